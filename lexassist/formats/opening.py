"""The ways to get a document."""

from pathlib import Path

from lexassist.errors import InputError
from lexassist.formats.disk import read_file
from lexassist.formats.document import Document
from lexassist.formats.plain import PLAIN
from lexassist.formats.source import unify_line_ends
from lexassist.formats.syntax import Scanner
from lexassist.storage.recovery import Draft
from lexassist.text.prose import Prose


def open_document(path: Path | str) -> Document:
    path = Path(path)
    try:
        return Document(read_file(path), path.suffix.lower(), path.absolute())
    except InputError as error:
        raise InputError(f"Cannot open {path}: {error}") from error


def new_document(text: str = "", suffix: str = ".txt") -> Document:
    """An untitled document in a text format."""
    return Document(unify_line_ends(text).encode(errors="replace"), suffix)


def restore_document(draft: Draft) -> Document:
    """The document with its unsaved work. Should this release read its file differently, the text comes untitled."""
    try:
        return Document.from_draft(draft)
    except InputError:
        return Document.from_draft(Draft.of_text(draft.text))


def plain_prose(text: str) -> Prose:
    """The prose of a plain text with any line ends, in the text's own offsets."""
    same_length = text.replace("\r\n", " \n").replace("\r", "\n").replace("\0", " ")
    return Prose(text, Scanner(PLAIN).prose(same_length).blocks)
