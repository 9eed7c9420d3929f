"""Whether a noun is counted, judged from the corpus."""

from functools import lru_cache

from lexassist.language.parsing.constructions import Number
from lexassist.language.words.inflection import inflect, lemma_of
from lexassist.language.words.usage import load_usage
from lexassist.language.words.word_lists import frequency, word_set


@lru_cache(50_000)
def is_plural(noun: str) -> bool:
    return noun in word_set("plural_nouns") or (noun not in word_set("mass_nouns") and lemma_of(noun, "n") != noun)


@lru_cache(50_000)
def has_no_plural(noun: str) -> bool:
    if noun in word_set("mass_nouns"):
        return True
    if noun.endswith(("ness", "ism")) and frequency(inflect(noun, "NNS")) < 1e-7:
        return True
    is_rare = frequency(inflect(noun, "NNS")) < frequency(noun) * 0.01
    counts = load_usage().of(noun, "n")
    if counts[Number.BARE] >= 30 and counts[Number.PLURAL] < counts[Number.BARE] * 0.01:
        return True
    return is_rare and frequency(noun) > 1e-6 and counts[Number.PLURAL] < 2 and _share(noun, Number.COUNTED) < 0.08


@lru_cache(50_000)
def is_mass(noun: str) -> bool:
    counts = load_usage().of(noun, "n")
    if noun in word_set("mass_nouns") or counts[Number.BARE] > (counts[Number.COUNTED] + 1) * 20:
        return True
    return has_no_plural(noun) and _share(noun, Number.COUNTED) < 0.02 and _share(noun, Number.BARE) > 0.15


@lru_cache(50_000)
def is_count(noun: str, most_bare: float = 0.06) -> bool:
    counted = _share(noun, Number.COUNTED) + _share(noun, Number.PLURAL)
    return counted > 0.25 and _share(noun, Number.BARE) < most_bare * min(1, counted * 2)


def _share(noun: str, number: Number) -> float:
    counts = load_usage().of(noun, "n")
    return counts[number] / (sum(counts[kind] for kind in Number) + 3)
