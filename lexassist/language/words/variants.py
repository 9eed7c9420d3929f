"""Other right spellings of a word."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise

from lexassist.language.parsing.syntax import tag_at, word_at
from lexassist.language.parsing.tokens import Gap, Sentence
from lexassist.language.words.dialect import Dialect, in_dialect
from lexassist.language.words.inflection import base_form, forms_of, lemma_of
from lexassist.language.words.word_lists import word_rows, word_set

# The tagger mostly takes "set" in these for a verb.
_SETS = frozenset({"data", "tool", "rule", "test", "skill", "chip"})


@lru_cache(100_000)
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


def open_compounds(sentence: Sentence) -> Iterator[Gap]:
    """Each noun that is written as two, like "data set". Other pairs mean something else when joined: "every day"."""
    for index, (first, second) in enumerate(pairwise(sentence.tokens), 1):
        are_nouns = first.dep == "compound" and first.head in (index, second.head) and first.pos == second.pos == "n"
        if are_nouns or _is_set_of(sentence, index):
            halves = sentence.text[first.start : second.end].lower().split(" ")
            is_bare = not sentence.text.endswith("-", 0, first.start) and not sentence.text.startswith("-", second.end)
            if is_bare and len(halves) == 2 and all(map(_can_be_half, halves)):
                tag = second.tag if are_nouns else "NNS" if halves[1] == "sets" else "NN"
                yield Gap(sentence, index - 1, index + 1, index, f"{halves[0]} {lemma_of(halves[1], 'n')}", tag)


def _is_set_of(sentence: Sentence, index: int) -> bool:
    """Whether this is the noun "set", and not the verb of "the data set a record" or "a rule set by law"."""
    if word_at(sentence, index) not in ("set", "sets") or word_at(sentence, index - 1) not in _SETS:
        return False
    has_object = tag_at(sentence, index + 1) in ("DT", "PRP$", "NNS", "RP")
    return not has_object and word_at(sentence, index + 1) not in ("by", "aside", "forth", "out", "up", "off")


def _can_be_half(word: str) -> bool:
    return len(word) > 2 and word.isalpha() and word not in word_set("particles")


@cache
def _listed() -> dict[str, str]:
    return {row[side]: row[1 - side] for row in word_rows("variants") for side in (0, 1)}
