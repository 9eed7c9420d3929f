"""American and British spelling."""

import re
from enum import StrEnum
from functools import cache, lru_cache

from breame.data.spelling_constants import BRITISH_ENGLISH_SPELLINGS

from lexassist.language.words.word_counts import WORD, WordCounts
from lexassist.language.words.word_lists import word_set

_IZE = re.compile(r"is(?=e|ing|ation|abl)")


class Dialect(StrEnum):
    US = "us"
    UK = "uk"


def detect_dialect(counts: WordCounts) -> Dialect | None:
    """The dialect with more of its distinctive spellings in a document, or None for a tie."""
    british, american = (
        sum(counts.forms[word] for word in _distinctive(one).intersection(counts.forms))
        for one in (Dialect.UK, Dialect.US)
    )
    return None if british == american else Dialect.UK if british > american else Dialect.US


@lru_cache(20_000)
def in_dialect(word: str, dialect: Dialect | None) -> str:
    """A lower-case word or phrase in this spelling."""
    if dialect is None:
        return word
    table = respellings(dialect)
    if word.isalpha():
        return table.get(word, word)
    return WORD.sub(lambda match: table.get(match[0], match[0]), word)


@lru_cache(20_000)
def to_us(word: str) -> str:
    return in_dialect(word, Dialect.US)


@cache
def respellings(dialect: Dialect) -> dict[str, str]:
    """From the other dialect's spelling to this one's, without the words that this one also uses."""
    pairs = BRITISH_ENGLISH_SPELLINGS.items()
    if dialect == Dialect.US:
        return {british: american for british, american in pairs if british not in word_set("also_american")}
    return {american: british for british, american in pairs if american not in word_set("also_british")}


@cache
def _distinctive(dialect: Dialect) -> frozenset[str]:
    """The spellings that only this dialect has. British writers use -ize too."""
    if dialect is Dialect.UK:
        return frozenset(respellings(Dialect.US))
    return frozenset(us for us, uk in respellings(Dialect.UK).items() if _IZE.sub("iz", uk) != us)
