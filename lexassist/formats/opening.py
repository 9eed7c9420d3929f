"""The ways to get a document."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from lexassist.errors import InputError
from lexassist.formats.disk import read_file
from lexassist.formats.document import Document
from lexassist.formats.known import suffix_of
from lexassist.formats.plain import PLAIN
from lexassist.formats.source import unify_line_ends
from lexassist.formats.syntax import Scanner
from lexassist.storage.recovery import Draft
from lexassist.text.prose import Prose


def open_document(path: Path | str, *, format: str | None = None, encoding: str | None = None) -> Document:
    """`format` (text, markdown, latex, docx or odt) and `encoding` override what the name and the bytes suggest."""
    path = Path(path)
    try:
        return Document(read_file(path), suffix_of(path), path.absolute(), format=format, encoding=encoding)
    except InputError as error:
        raise type(error)(f"Cannot open {path}: {error}") from error


def new_document(text: str = "", suffix: str = ".txt") -> Document:
    """An untitled document in a text format."""
    return Document(unify_line_ends(text).encode(errors="replace"), suffix)


def restore_document(draft: Draft) -> Document:
    """The document with its unsaved work. Should this release read its file differently, the text comes untitled."""
    for attempt in (draft, replace(draft, format=PLAIN.name)):
        with suppress(InputError):
            return Document.from_draft(attempt)
    return Document.from_draft(Draft.of_text(draft.text))


def plain_prose(text: str) -> Prose:
    """The prose of a plain text with any line ends, in the text's own offsets."""
    same_length = text.replace("\r\n", " \n").replace("\r", "\n").replace("\0", " ")
    return Prose(text, Scanner(PLAIN).prose(same_length).blocks)
