"""Failures to save that the writer can answer with a choice."""

from lexassist.errors import InputError


class ChangedOnDisk(InputError):
    """Something else has written the file since it was read. Saving with `overwrite` goes ahead."""


class CannotEncode(InputError):
    """The file's encoding lacks a character of the text. Saving with `utf8` goes ahead."""
