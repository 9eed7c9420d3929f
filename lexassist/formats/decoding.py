"""Turning a text file's bytes into text that can be saved as the same bytes."""

import codecs
import re
from typing import NamedTuple

from lexassist.errors import InputError

# A byte that is not valid UTF-8, as Python's "surrogateescape" keeps it.
STRAY_BYTE = re.compile(r"[\udc80-\udcff]")
_MULTIBYTE = re.compile(r"[^\0-\x7f\udc80-\udcff]")
_BINARY = re.compile(r"[\x01-\x06\x0e-\x19\x1c-\x1f]")
_ONLY_A_MARK = {codecs.BOM_UTF16_LE: "utf-16le", codecs.BOM_UTF16_BE: "utf-16be"}  # as Notepad saves an empty file
# These codecs would write a byte order mark of their own.
_WITHOUT_MARK = {"utf-8": "utf-8", "utf-8-sig": "utf-8", "utf-16": "utf-16le", "utf-32": "utf-32le"}


class Decoded(NamedTuple):
    byte_order_mark: bytes
    text: str
    encoding: str


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    """With no `encoding`, the byte order mark decides; then UTF-8 is tried, and then Windows-1252."""
    from bs4.dammit import EncodingDetector, UnicodeDammit  # slow to import, and `suggest` reads no file

    body, marked = (b"", _ONLY_A_MARK[data]) if data in _ONLY_A_MARK else EncodingDetector.strip_byte_order_mark(data)
    if encoding:
        decoded = _decode_as(encoding, data, body, marked)
    else:
        guess = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]) if body else None
        text, name = (guess and guess.unicode_markup) or "", (guess and guess.original_encoding) or marked or "utf-8"
        decoded = Decoded(data[: len(data) - len(body)], text, name)
    if "\0" in decoded.text or len(_BINARY.findall(decoded.text)) > 2 + len(decoded.text) // 50:
        raise InputError(
            "It is binary: it holds NUL or other control bytes. If it is UTF-16 text, say so with --encoding utf-16."
        )
    errors = "surrogateescape" if encoding else "replace"
    if decoded.byte_order_mark + decoded.text.encode(decoded.encoding, errors) != data:
        raise InputError("Its encoding is unknown, so it could not be saved as it is. Name it with --encoding.")
    return decoded


def _decode_as(encoding: str, data: bytes, body: bytes, marked: str | None) -> Decoded:
    try:
        name = _WITHOUT_MARK.get(codecs.lookup(encoding).name, encoding.lower())
        if marked and codecs.lookup(marked).name[:6] == codecs.lookup(name).name[:6]:  # the mark gives the byte order
            name = marked
        else:
            body = data
        text = body.decode(name, "surrogateescape" if name == "utf-8" else "strict")
        # UTF-8 with a few bytes pasted from another encoding is still UTF-8.
        if len(STRAY_BYTE.findall(text)) > len(_MULTIBYTE.findall(text)):
            text = body.decode(name)
    except UnicodeDecodeError as error:
        line = body.count(b"\n", 0, error.start) + 1
        raise InputError(f"Line {line} is not valid {encoding}. Choose another encoding.") from None
    except LookupError, ValueError:
        raise InputError(f"“{encoding}” is not an encoding. Try utf-8, windows-1252 or mac-roman.") from None
    return Decoded(data[: len(data) - len(body)], text, name)
