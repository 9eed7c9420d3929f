"""Single words that say as much as a word and its modifier: *snap* for *say angrily*."""

from functools import cache

from lexassist.language.words.thesaurus import load_thesaurus
from lexassist.language.words.word_lists import word_rows

_NEAR_SYNONYMS = 3  # of a modifier that is not listed itself


def condensed(head: str, pos: str, modifier: str, modifier_pos: str) -> tuple[str, ...]:
    """The likeliest first. A modifier that is not listed counts as its nearest synonym that is."""
    first_sense = next(iter(load_thesaurus().senses(modifier, modifier_pos)), [])
    found = (_table().get((head, pos, word)) for word in (modifier, *first_sense[:_NEAR_SYNONYMS]))
    return next(filter(None, found), ())


@cache
def _table() -> dict[tuple[str, str, str], tuple[str, ...]]:
    table: dict[tuple[str, str, str], tuple[str, ...]] = {}
    for row in word_rows("condensed"):
        phrase, words = ",".join(row).split(": ")
        heads, modifiers = phrase.split(" + ")
        for head in heads[:-2].split(","):
            for modifier in modifiers.split(","):
                table.setdefault((head, heads[-1], modifier), tuple(words.split(",")))
    return table
