"""Keeping footnotes and endnotes in step with their marks, after marks were moved, copied or cut."""

import re
from collections.abc import Callable
from itertools import count

from lexassist.formats.office.tree import BytePatch, parse, patched

_COPY = b"copy"
_ID = rb"""\s(?:[^>]*?\s)?\w+:id=["'])([^"']*)"""
_ANY_MARK = re.compile(rb"(<(?:\w+:)?(?:foot|end)noteReference" + _ID)
_OWN_ID = re.compile(rb"(<[^\s>]+" + _ID)


def with_copied_marks(xml: bytes) -> bytes:
    """Its marks ask `renumbered` for copies of their notes."""
    return _ANY_MARK.sub(rb"\1" + _COPY + rb"\2", xml)


def renumbered(old_body: bytes, body: bytes, notes: bytes, copy: Callable[[bytes], bytes]) -> tuple[bytes, bytes]:
    """The body and the notes, with one note for each mark, numbered in order. LibreOffice relies on that order."""
    if _ANY_MARK.findall(old_body) == _ANY_MARK.findall(body):
        return body, notes
    root = parse(notes)[0]
    mark = re.compile(rb"(<(?:\w+:)?" + root.name[2:-1].encode() + b"Reference" + _ID)
    old_marks, marks = ([found for _, found in mark.findall(xml)] for xml in (old_body, body))
    by_id = {(note.attribute("id") or "").encode(): note for note in root.elements}
    marked = {key: by_id[key] for key in old_marks if key in by_id}
    if old_marks == marks or not marked:
        return body, notes
    first = min((int(key) for key in marked if key.isdigit()), default=1)
    free = (key for key in (b"%d" % number for number in count(first)) if key in marked or key not in by_id)
    written: list[bytes] = []

    def renumber(match: re.Match[bytes]) -> bytes:
        key, new = match[2].removeprefix(_COPY), next(free)
        if key in marked:
            xml = marked[key].raw if key == match[2] else copy(marked[key].raw)
            written.append(_OWN_ID.sub(lambda own: own[1] + new, xml, count=1))
        return match[1] + new

    body = mark.sub(renumber, body)
    earliest = min(marked.values(), key=lambda note: note.start)
    patches = (BytePatch(note.start, note.end, b"".join(written) * (note is earliest)) for note in marked.values())
    return body, patched(notes, patches)
