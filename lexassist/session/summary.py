"""What is known of a file without the models: its styles, its headings and its number of words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from lexassist.formats import Style
from lexassist.formats.headings import SectionHeading, headings_of
from lexassist.text.paragraphs import read_block
from lexassist.text.prose import Block, Prose

_WORD = re.compile(r"\w\S*")


@dataclass(frozen=True)
class FileSummary:
    styles: Sequence[Style]
    headings: Sequence[SectionHeading]
    words: int


def summarise(prose: Prose, styles: Sequence[Style]) -> FileSummary:
    return FileSummary(styles, headings_of(prose, styles), sum(_count_block(block) for _, block in prose.blocks))


@lru_cache(maxsize=1 << 16)
def _count_block(block: Block) -> int:
    texts = [paragraph.text for paragraph in read_block(block)] if block.markup or block.objects else [block.source]
    return sum(len(_WORD.findall(text)) for text in texts)
