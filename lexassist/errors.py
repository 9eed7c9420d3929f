"""Errors that a user can act on. Each message is one line: what happened, and what to do next."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class LexAssistError(Exception):
    """The base of every error that is shown as a message and not as a traceback."""


class InputError(LexAssistError, ValueError):
    """A file, span, edit or option that cannot be used."""


class ModelError(LexAssistError):
    """A model or resource that is missing, damaged or from a newer release."""


class Cancelled(LexAssistError):
    """Raised by a progress callback to stop the job that reports to it."""

    def __init__(self) -> None:
        super().__init__("Cancelled.")


@contextmanager
def skipping_faults(offset: int) -> Iterator[None]:
    """Contain a bug to the word or paragraph at an offset, so that the rest of the document is still served.

    One line is logged. It leaves out the error's message, which may quote the writer's text.
    """
    try:
        yield
    except LexAssistError, MemoryError:
        raise
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        where = f"{type(error).__name__} in {Path(frame.filename).name}, line {frame.lineno}"
        logging.getLogger("lexassist.faults").warning(
            "lexassist: the text at offset %d was skipped after an internal error (%s).", offset, where
        )
