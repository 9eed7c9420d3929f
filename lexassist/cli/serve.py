"""`lexassist serve`"""

import os
from contextlib import suppress
from queue import SimpleQueue
from typing import Annotated

import typer

from lexassist.cli.console import print_error
from lexassist.cli.engine_options import DialectName, GlossaryFile
from lexassist.cli.server_options import LevelOverride, ModelOverride, overrides
from lexassist.errors import ModelError
from lexassist.servers.languagetool import DEFAULT_PORT


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port on 127.0.0.1; 0 takes any.")] = DEFAULT_PORT,
    model: ModelOverride = None,
    level: LevelOverride = None,
    glossary: GlossaryFile = None,
    dialect: DialectName = None,
) -> None:
    """Answer LanguageTool's HTTP requests from this computer, with the editor's preferences."""
    from lexassist.language.glossary.csv_format import read_glossary
    from lexassist.servers.languagetool.server import LanguageToolServer
    from lexassist.servers.preferences import StoredPreferences, fallback_cause
    from lexassist.session.jobs import Dispatcher
    from lexassist.session.worker import Worker

    if glossary:
        read_glossary(glossary)  # a file that was named must be usable
    worker = Worker(Dispatcher.immediate())
    preferences = StoredPreferences(
        worker, overrides(model, level, glossary, dialect), print_error, report_fallback=not model
    )
    with LanguageToolServer(worker, port, preferences.refresh) as server:
        problems: SimpleQueue[str] = SimpleQueue()
        worker.loaded.connect(lambda loaded: problems.put(fallback_cause(loaded) if model else ""))
        worker.failed.connect(problems.put)
        worker.start()
        if problem := problems.get():
            raise ModelError(problem)
        worker.failed.connect(print_error)
        print(f"Serving at {server.url}", flush=True)
        with suppress(KeyboardInterrupt):
            server.serve_forever()
    os._exit(130)  # the worker may be inside a library, where it cannot be stopped
