"""The stretch of text that an encoder reads round a gap."""

import re
from typing import NamedTuple

from lexassist.text.spans import Span

_MOST_CHARACTERS_A_WORD = 9  # on average, over a side; bounds the cost of text that is not made of words
_WORD = re.compile(r"\S+")


class Window(NamedTuple):
    left: str
    word: str
    right: str

    @classmethod
    def around(cls, text: str, span: Span, reach: int) -> Window:
        """Up to `reach` words on each side. Text in capitals is read as lower case."""
        limit = reach * _MOST_CHARACTERS_A_WORD
        left, right = text[max(0, span.start - limit) : span.start], text[span.end : span.end + limit]
        before = [word.start() for word in _WORD.finditer(left)][span.start > limit :][-reach:]
        after = [word.end() for word in _WORD.finditer(right)][: -1 if span.end + limit < len(text) else None][:reach]
        parts = left[before[0] if before else len(left) :].rstrip(), span.of(text), right[: after[-1] if after else 0]
        return cls(*map(quiet, parts))


def quiet(text: str) -> str:
    return text.lower() if text.isupper() and len(text) > 3 else text
