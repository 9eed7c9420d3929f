"""A candidate's class: its parts of speech, and whether a noun is plural, mass or count in the corpus."""

from functools import lru_cache

from lexassist.language.parsing.constructions import Number
from lexassist.language.words.inflection import inflect, lemma_of, lemmas_of, split_at_head
from lexassist.language.words.lexicon import Relation, load_lexicon
from lexassist.language.words.usage import load_usage
from lexassist.language.words.word_lists import frequency, word_set


@lru_cache(20_000)
def could_be(lemma: str, classes: str) -> bool:
    """Whether a word may have one of these parts of speech. An unknown word may have any."""
    known = load_lexicon().parts_of_speech(lemma)
    if not known and " " in lemma:
        if "n" not in classes:
            return True
        return lemma.partition(" ")[0] not in word_set("function_words") and could_be(split_at_head(lemma, "n")[1], "n")
    if not known and classes == "v" and "-" in lemma:
        return lemma.partition("-")[0] in word_set("prefixes")
    if lemma in word_set("function_words"):
        return "r" in classes and "r" in known
    known += "".join(pos for pos in "nvar" if lemmas_of(lemma, pos))
    return not known or any(pos in known for pos in classes)


@lru_cache(20_000)
def is_descriptive(adjective: str) -> bool:
    """Whether an adjective names a quality, as "truthful" does, and does not just classify, as "federal" does."""
    lexicon = load_lexicon()
    links = (link for sense in lexicon.senses(adjective, "a")[:1] for link in lexicon.related(sense.synset))
    return any(relation is Relation.SIMILAR for relation, _ in links)


@lru_cache(20_000)
def is_plural(noun: str) -> bool:
    return noun in word_set("plural_nouns") or (noun not in word_set("mass_nouns") and lemma_of(noun, "n") != noun)


@lru_cache(20_000)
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


@lru_cache(20_000)
def is_mass(noun: str) -> bool:
    counts = load_usage().of(noun, "n")
    if noun in word_set("mass_nouns") or counts[Number.BARE] > (counts[Number.COUNTED] + 1) * 20:
        return True
    return has_no_plural(noun) and _share(noun, Number.COUNTED) < 0.02 and _share(noun, Number.BARE) > 0.15


@lru_cache(20_000)
def is_count(noun: str, max_bare_share: float = 0.06) -> bool:
    counted = _share(noun, Number.COUNTED) + _share(noun, Number.PLURAL)
    return counted > 0.25 and _share(noun, Number.BARE) < max_bare_share * min(1, counted * 2)


def _share(noun: str, number: Number) -> float:
    counts = load_usage().of(noun, "n")
    return counts[number] / (sum(counts[kind] for kind in Number) + 3)
