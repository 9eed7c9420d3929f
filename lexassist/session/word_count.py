"""How many words of prose a document has, for the status bar."""

import re
from functools import lru_cache

from lexassist.text.paragraphs import read_block
from lexassist.text.prose import Block, Prose

_WORD = re.compile(r"\w\S*")


def count_words(prose: Prose) -> int:
    return sum(_count_block(block) for _, block in prose.blocks)


@lru_cache(maxsize=1 << 16)
def _count_block(block: Block) -> int:
    texts = [paragraph.text for paragraph in read_block(block)] if block.markup or block.objects else [block.source]
    return sum(len(_WORD.findall(text)) for text in texts)
