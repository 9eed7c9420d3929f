"""The formats that LexAssist reads, and what it says about those that it does not."""

from lexassist.errors import InputError
from lexassist.formats.content import Content
from lexassist.formats.disk import ZIP_SIGNATURE
from lexassist.formats.latex import LATEX
from lexassist.formats.markdown import MARKDOWN
from lexassist.formats.office.archive import PASSWORD, Archive, damaged
from lexassist.formats.office.docx import DOCX
from lexassist.formats.office.odt import ODT
from lexassist.formats.office.package import Package
from lexassist.formats.plain import PLAIN
from lexassist.formats.source import Source
from lexassist.formats.syntax import Syntax

SYNTAXES = (PLAIN, MARKDOWN, LATEX)
PACKAGES = (DOCX, ODT)
SUFFIXES = tuple(suffix for known in (*SYNTAXES, *PACKAGES) for suffix in known.suffixes)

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


def read_content(data: bytes, suffix: str) -> tuple[Content, str]:
    """The content of a file, and the suffix of the format that it really has."""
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
    return Source(data, syntax_for(suffix)), suffix


def _holds_encrypted_package(data: bytes, suffix: str) -> bool:
    """Word wraps an encrypted DOCX in the container of its old format, whose streams are named in UTF-16."""
    is_old, is_encrypted = (name.encode("utf-16-le") in data for name in ("WordDocument", "EncryptionInfo"))
    return is_encrypted or (is_package(suffix) and not is_old)
