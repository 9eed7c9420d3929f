"""Other correct spellings of a word."""

from functools import cache, lru_cache

from lexassist.language.words.dialect import Dialect, in_dialect
from lexassist.language.words.inflection import base_form, forms_of
from lexassist.language.words.word_lists import word_rows


@lru_cache(20_000)
def other_spelling(word: str) -> str | None:
    """The other spelling of a lower-case form, if it has two: "colours" for "colors", "towards" for "toward"."""
    spellings = (_listed().get(word, word), in_dialect(word, Dialect.US), in_dialect(word, Dialect.UK))
    return next((other for other in spellings if other != word), None)


@lru_cache(10_000)
def forms_spelled_like(word: str) -> frozenset[str]:
    """The inflections that share a word's spelling: "coloured" for "colour", but for "travelled" only itself."""
    lemma = base_form(word)
    forms = forms_of(lemma, "n") | forms_of(lemma, "v") if other_spelling(lemma) else frozenset()
    return frozenset({word, *(form for form in forms if other_spelling(form) not in (None, *forms))})


def is_respelling(word: str, other: str) -> bool:
    return word.replace("-", "") == other.replace("-", "") or other_spelling(word) == other


def solid(compound: str) -> str:
    return compound.replace("-", "").replace(" ", "")


@cache
def _listed() -> dict[str, str]:
    return {row[side]: row[1 - side] for row in word_rows("variants") for side in (0, 1)}
