"""The project's model-written sentences, each with one wrong word and its corrections."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lexassist.text.spans import Span
from lexassist.training.data.own_data import training_data

_LINE = re.compile(r"^([^#].*?|)\[(.+?)>(.+?)\](.*)$", re.MULTILINE)


class WrongWord(NamedTuple):
    """`corrections` are in lower case, the likeliest first."""

    text: str
    span: Span
    corrections: list[str]


def read_wrong_words() -> Iterator[WrongWord]:
    lines = training_data("wrong_words.txt").read_text(encoding="utf-8")
    for before, word, corrections, after in _LINE.findall(lines):
        yield WrongWord(before + word + after, Span(len(before), len(before + word)), corrections.lower().split("|"))
