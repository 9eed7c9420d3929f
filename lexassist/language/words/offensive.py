"""Slurs and obscenities."""

from functools import cache, lru_cache

from lexassist.language.words.inflection import base_form, forms_of
from lexassist.language.words.word_counts import WORD
from lexassist.language.words.word_lists import word_rows, word_set

_STEMS = ("fuck", "shit", "nigger")
# These contain a listed word or one of its forms, and are not offensive.
_HARMLESS = frozenset({"homo sapiens", "cum laude", "blue tit", "tit for tat", "booby trap", "cocked", "pricked"})


@lru_cache(20_000)
def is_offensive(lemma: str) -> bool:
    """Whether a lower-case word or phrase is, or holds, a slur or an obscenity in any form."""
    if lemma in _HARMLESS:
        return False
    return any(map(_is_listed, {lemma, *WORD.findall(lemma)})) or any(stem in lemma for stem in _STEMS)


def _is_listed(word: str) -> bool:
    listed = word_set("offensive")
    return word in listed or word.removesuffix("s") in listed or (word in _forms() and base_form(word) in listed)


@cache
def _forms() -> frozenset[str]:
    return frozenset(form for word in word_set("offensive") for pos in "nva" for form in forms_of(word, pos))


def offends(written: str, lemma: str) -> bool:
    """Whether a candidate is offensive, always or in place of this word, while the written word is not."""
    return (is_offensive(lemma) or (written, lemma) in _rude_pairs()) and not is_offensive(written)


@cache
def _rude_pairs() -> frozenset[tuple[str, str]]:
    rows = ((row[: row.index("|")], row[row.index("|") + 1 :]) for row in word_rows("rude_senses"))
    return frozenset((written, lemma) for rude, targets in rows for lemma in rude for written in targets)
