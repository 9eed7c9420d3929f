"""Failures to open or save that the writer can answer with a choice."""

from lexassist.errors import InputError


class UnreadMarkup(InputError):
    """The file is in a markup or language that LexAssist does not read. Opening it with `format="text"` goes ahead."""

    ADVICE = " To open it as plain text all the same, use --format text."

    @property
    def problem(self) -> str:
        """The message without its advice for the command line."""
        return str(self).removesuffix(self.ADVICE)


class ChangedOnDisk(InputError):
    """Something else has written the file since it was read. Saving with `overwrite` goes ahead."""


class CannotEncode(InputError):
    """The file's encoding lacks a character of the text. Saving with `utf8` goes ahead."""
