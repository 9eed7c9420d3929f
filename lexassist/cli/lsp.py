"""`lexassist lsp`"""

import os
import sys
from typing import Annotated

import typer

from lexassist.cli.engine_options import DialectName, GlossaryFile
from lexassist.cli.file_options import FormatName
from lexassist.cli.server_options import LevelOverride, ModelOverride, overrides


def lsp(
    model: ModelOverride = None,
    level: LevelOverride = None,
    glossary: GlossaryFile = None,
    dialect: DialectName = None,
    format: FormatName = None,
    stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = False,  # some clients always pass it
) -> None:
    """Be a language server on standard input and output, with the editor's preferences."""
    from lexassist.servers.lsp.server import run_language_server

    # The protocol gets private copies of both streams, so that no library can print into it or wait on its input.
    reader, writer = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    status = run_language_server(overrides(model, level, glossary, dialect), format, reader, writer)
    sys.stderr.flush()
    os._exit(status)  # the worker may be inside a library, where it cannot be stopped
