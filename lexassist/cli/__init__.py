"""The command line: one module a command. Commands import the engine and Qt only when they run."""

import errno
import gc
import io
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from lexassist import __version__
from lexassist.cli.console import print_error
from lexassist.errors import LexAssistError

# Each is a module here with a function of the same name. Anything else on the command line is a file to edit.
COMMANDS = ["edit", "text", "suggest", "choose", "check", "improve", "apply", "find"]
COMMANDS += ["lsp", "serve", "train", "evaluate", "rebuild", "download"]
_OBJECTS_A_COLLECTION = 30_000  # the models and their caches are many objects, and none is garbage


class _WithoutTorch:
    """An import hook. spaCy imports PyTorch wherever it is installed, which costs seconds and 200 MB."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> None:
        if name == "torch":
            raise ModuleNotFoundError("Only `rebuild` and `evaluate` may import PyTorch.", name=name)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"lexassist {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Alternatives for a word, ranked for its sentence and document. `lexassist [FILE]` opens the editor."""


def run(arguments: list[str]) -> int:
    """Run one command and return its exit status."""
    if not arguments or arguments[0] not in (*COMMANDS, "--help", "--version"):
        arguments = ["edit", *arguments]
    app = typer.Typer(add_completion=False, callback=_options, pretty_exceptions_enable=False, rich_markup_mode=None)
    for name in [arguments[0]] if arguments[0] in COMMANDS else COMMANDS:
        app.command(name)(getattr(import_module(f"lexassist.cli.{name}"), name))
    try:
        return app(arguments, prog_name="lexassist", standalone_mode=False) or 0
    except LexAssistError as error:
        print_error(str(error))
    except typer.TyperException as error:
        print_error(error.format_message())
    except typer.Abort, KeyboardInterrupt:
        return 130
    except OSError as error:
        if _is_broken_pipe(error):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 1  # as Typer does for those that it recognises
        print_error(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    return 2


def _is_broken_pipe(error: OSError) -> bool:
    """Whatever read the output has ended. Windows calls that an invalid argument."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or (on_windows and not getattr(error, "winerror", None))


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    if isinstance(sys.stderr, io.TextIOWrapper):  # on Windows, a pipe would get the local code page
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    if sys.argv[1:2] not in (["rebuild"], ["evaluate"]):
        sys.meta_path.insert(0, _WithoutTorch)
    status = run(sys.argv[1:])
    gc.freeze()  # or Python searches the models for garbage as it exits
    sys.exit(status)
