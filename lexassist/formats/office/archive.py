"""A zip package: checked against the limits, read a part at a time, and written again with some parts replaced."""

import codecs
import io
import re
import shutil
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from xml.parsers.expat import ExpatError
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from lexassist.errors import InputError
from lexassist.formats import limits
from lexassist.formats.limits import check_limit
from lexassist.formats.office.tree import Node, parse

PASSWORD = "It is protected by a password. Save a copy without the password, and open that."
_PARAGRAPH = re.compile(rb"<(?:\w+:)?([ph])[\s/>]")
_DIRECTORY_ENTRY = b"PK\x01\x02"


def damaged(detail: str) -> InputError:
    return InputError(f"It is damaged ({detail}). Let Word or LibreOffice repair it, or use a backup.")


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError, ExpatError) as error:
        raise damaged(str(error) or "it ends too soon") from error


@dataclass(frozen=True, eq=False)
class Part:
    """An XML member. `data` is in UTF-8, whatever `encoding` it is stored in."""

    name: str
    data: bytes
    encoding: str
    namespaces: Mapping[str, str]


class Archive:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self._xml_bytes = self._elements = self._paragraphs = 0
        check_limit(data.count(_DIRECTORY_ENTRY), limits.MAX_MEMBERS, "files in a package")
        with _reading():
            self._zip = ZipFile(io.BytesIO(data))
        members = self._zip.infolist()
        self._members = {member.filename.lower(): member for member in members}
        check_limit(sum(member.file_size for member in members), limits.MAX_UNPACKED, "bytes unpacked")
        if any(member.flag_bits & 1 for member in members):
            raise InputError(PASSWORD)
        if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
            raise damaged("it is compressed in a way that office files never are")

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._members

    def read(self, name: str) -> bytes:
        if name not in self:
            raise damaged(f"{name} is missing")
        member = self._members[name.lower()]
        self._xml_bytes += member.file_size
        check_limit(self._xml_bytes, limits.MAX_XML, "bytes of XML")
        with _reading(), self._zip.open(member) as file:
            return file.read(member.file_size)  # with a size, a member that understates its own is not inflated

    def xml(self, name: str) -> tuple[Part, Node]:
        data = self.read(name)
        encoding = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}.get(data[:2], "utf-8")
        with _reading():
            data = data if encoding == "utf-8" else data.decode(encoding).encode()
            self._elements += data.count(b"<") - data.count(b"</")
            check_limit(self._elements, limits.MAX_ELEMENTS, "XML elements")
            self._paragraphs += len(_PARAGRAPH.findall(data))
            check_limit(self._paragraphs, limits.MAX_PARAGRAPHS, "paragraphs")
            root, namespaces = parse(data)
        return Part(self._members[name.lower()].filename, data, encoding, namespaces), root

    def verify(self) -> None:
        """Find a damaged picture now, and not when there is work to save."""
        with _reading():
            if name := self._zip.testzip():
                raise damaged(f"{name} cannot be unpacked")

    def rewritten(self, parts: Mapping[Part, bytes]) -> bytes:
        """The package with these parts replaced. Members keep their order, dates and method of compression.

        A part that it lacks is added at the end.
        """
        replaced = {part.name: data.decode().encode(part.encoding) for part, data in parts.items()}
        output = io.BytesIO()
        with ZipFile(output, "w") as target:
            target.comment = self._zip.comment
            for name, member in {member.filename: member for member in self._zip.infolist()}.items():
                copy = ZipInfo(name, member.date_time)
                copy.compress_type, copy.create_system = member.compress_type, member.create_system
                copy.external_attr = member.external_attr
                old = io.BytesIO(replaced[name]) if name in replaced else self._zip.open(member)
                with old, target.open(copy, "w") as new:
                    shutil.copyfileobj(old, new)
            for name in (name for name in replaced if name not in self):
                target.writestr(ZipInfo(name), replaced[name], ZIP_DEFLATED)
        return output.getvalue()
