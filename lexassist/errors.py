"""Errors that a user can act on. Each message is one line: what happened, and what to do next."""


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
