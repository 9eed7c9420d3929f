"""The formats that LexAssist reads, and what it says about those that it does not."""

import re
from pathlib import PurePath

from lexassist.errors import InputError
from lexassist.formats.content import Content
from lexassist.formats.disk import ZIP_SIGNATURE
from lexassist.formats.latex.syntax import LATEX
from lexassist.formats.markdown.syntax import MARKDOWN
from lexassist.formats.office.archive import PASSWORD, Archive, damaged
from lexassist.formats.office.docx import DOCX
from lexassist.formats.office.odt import ODT
from lexassist.formats.office.package import Package
from lexassist.formats.plain import PLAIN
from lexassist.formats.source import Source
from lexassist.formats.syntax import Syntax
from lexassist.formats.unread import refuse_unread_markup

SYNTAXES = (PLAIN, MARKDOWN, LATEX)
PACKAGES = (DOCX, ODT)
SUFFIXES = tuple(suffix for known in (*SYNTAXES, *PACKAGES) for suffix in known.suffixes)

_BACKUP_SUFFIXES = (".bak", ".orig", ".old", ".backup")
_LATEX_START = re.compile(rb"(?:\xef\xbb\xbf)?(?:\s|%.*)*+\\documentclass\b")
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_SAVE_AS = "Save it as DOCX or ODT in Word or LibreOffice, and open that."
_REFUSED = {
    b"%PDF-": "It is a PDF, which cannot be edited. Open the document that it was made from.",
    b"{\\rtf": f"It is an RTF file. {_SAVE_AS}",
    _COMPOUND_FILE: f"It is in Word's old .doc format. {_SAVE_AS}",
}
_REFUSED_SUFFIXES = (".doc", ".pdf", ".rtf", ".fodt", ".pages")


def syntax_for(suffix: str) -> Syntax:
    """A name that no format claims is plain text."""
    return next((syntax for syntax in SYNTAXES if suffix.lower() in syntax.suffixes), PLAIN)


def is_package(suffix: str) -> bool:
    return any(suffix.lower() in package.suffixes for package in PACKAGES)


def is_foreign(suffix: str) -> bool:
    return suffix.lower() in _REFUSED_SUFFIXES


def suffix_of(path: PurePath) -> str:
    """The suffix that names a file's format. A backup, such as `paper.tex~` or `paper.tex.bak`, has its original's."""
    suffix = path.suffix.lower().rstrip("~")
    inner = PurePath(path.stem).suffix.lower()
    return inner if suffix in _BACKUP_SUFFIXES and inner else suffix


def format_suffix(format: str) -> str:
    """The usual suffix of a format, which is given by its name or by any of its suffixes."""
    names = {syntax.name: syntax.suffixes for syntax in SYNTAXES}
    names |= {package.suffixes[0][1:]: package.suffixes for package in PACKAGES}
    for name, suffixes in names.items():
        if format.lower() == name or f".{format.lower().lstrip('.')}" in suffixes:
            return suffixes[0]
    raise InputError(f"“{format}” is not a format. Choose one of {', '.join(names)}.")


def read_content(
    data: bytes, suffix: str, format: str | None = None, encoding: str | None = None
) -> tuple[Content, str]:
    """The content of a file, and the suffix of the format that it really has.

    `format` and `encoding` override what the suffix and the bytes suggest. A package states its own encoding.
    """
    if format and not is_package(format_suffix(format)):
        if data.startswith(ZIP_SIGNATURE):
            raise InputError(f"It is a zip package, as DOCX and ODT files are, so it cannot be read as {format}.")
        return Source(data, syntax_for(format_suffix(format)), encoding), "" if is_package(suffix) else suffix
    suffix = format_suffix(format) if format and not is_package(suffix) else suffix
    if data.startswith(ZIP_SIGNATURE):
        archive = Archive(data)
        for package in PACKAGES:
            if package.recognises(archive):
                return Package(archive, package), suffix if suffix in package.suffixes else package.suffixes[0]
        if is_package(suffix):
            raise damaged("its main parts are missing")
        raise InputError("It is an archive, but no DOCX or ODT document. Export it as one of those, or as text.")
    if data.startswith(_COMPOUND_FILE) and _holds_encrypted_package(data, suffix):
        raise InputError(PASSWORD)
    for signature, message in _REFUSED.items():
        if data.startswith(signature):
            raise InputError(message)
    if is_foreign(suffix):
        raise InputError(f"LexAssist does not read {suffix} files. {_SAVE_AS}")
    if is_package(suffix):
        raise damaged("it is empty" if not data else "it is not a zip package")
    if suffix not in SUFFIXES:
        if _LATEX_START.match(data):
            return Source(data, LATEX, encoding), suffix
        refuse_unread_markup(data, suffix)
    return Source(data, syntax_for(suffix), encoding), suffix


def _holds_encrypted_package(data: bytes, suffix: str) -> bool:
    """Word wraps an encrypted DOCX in the container of its old format, whose streams are named in UTF-16."""
    is_old, is_encrypted = (name.encode("utf-16-le") in data for name in ("WordDocument", "EncryptionInfo"))
    return is_encrypted or (is_package(suffix) and not is_old)
