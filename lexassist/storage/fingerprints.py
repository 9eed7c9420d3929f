"""Recognising a text after its file has moved, even if it was also revised."""

import heapq
import re
from zlib import crc32

Fingerprint = tuple[int, ...]
_SIZE = 64
_PIECE = re.compile(rb"[^.\s][^.\n]*")


def fingerprint(text: str) -> Fingerprint:
    """The smallest checksums of its sentences or lines: a sample that edits elsewhere in the text leave alone."""
    return tuple(heapq.nsmallest(_SIZE, set(map(crc32, _PIECE.findall(text.encode(errors="replace"))))))


def are_alike(first: Fingerprint, second: Fingerprint) -> bool:
    return 2 * len({*first} & {*second}) > max(len(first), len(second))
