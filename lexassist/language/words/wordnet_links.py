"""A word's WordNet relatives, weighted by closeness and by how often SemCor has each sense."""

from collections import defaultdict
from functools import cache, lru_cache
from typing import NamedTuple

from lexassist.language.words.lexicon import PARTS_OF_SPEECH, Relation, Sense, load_lexicon
from lexassist.language.words.relatives import Relative, relatives_of
from lexassist.storage.bundles import Array

_KINDS = {Relation.SYNONYM: "synonym", Relation.HYPERNYM: "more general", Relation.HYPONYM: "more specific"}
_CLOSENESS = {"synonym": 1.0, "similar": 0.4, "more general": 0.4, "far more general": 0.1, "more specific": 0.1}


class WordNetLinks(NamedTuple):
    """`tables` has weights by feature and lemma, `strongest` each lemma's best link, and `senses` lemmas by synset."""

    tables: dict[str, dict[str, float]]
    strongest: dict[str, tuple[float, Relative]]
    senses: dict[int, list[str]]


def link_kind(relative: Relative) -> str:
    return "far more general" if relative.steps == 2 else _KINDS.get(relative.relation, "similar")


@cache
def _sense_totals() -> Array:
    return load_lexicon().sense_totals(lambda uses, rank, _: uses + 1 / rank)


def sense_shares(senses: list[Sense], pos: str) -> list[float]:
    """For each sense, the chance that a use of its lemma has it."""
    totals = _sense_totals()[load_lexicon().numbers(sense.lemma for sense in senses), PARTS_OF_SPEECH.find(pos)]
    return [(sense.uses + 1 / sense.rank) / total for sense, total in zip(senses, totals.tolist(), strict=True)]


@lru_cache(500)
def links(lemma: str, pos: str) -> WordNetLinks:
    features = (*_CLOSENESS, "its sense", "your sense")
    found = WordNetLinks({name: defaultdict(float) for name in features}, {}, defaultdict(list))
    relatives = [one for one in relatives_of(lemma, pos) if not (one.sense.capitalised or one.target.capitalised)]
    shares = sense_shares([one.target for one in relatives], pos), sense_shares([one.sense for one in relatives], pos)
    for relative, written, own in zip(relatives, *shares, strict=True):
        kind, other = link_kind(relative), relative.lemma
        weight = (written * own) ** 0.5
        found.tables[kind][other] += weight
        found.tables["its sense"][other] = max(own * _CLOSENESS[kind], found.tables["its sense"][other])
        found.tables["your sense"][other] = max(written * _CLOSENESS[kind], found.tables["your sense"][other])
        strength = weight * _CLOSENESS[kind] * (1 + relative.sense.uses) ** 0.3
        if other not in found.strongest or strength > found.strongest[other][0]:
            found.strongest[other] = strength, relative
        if _CLOSENESS[kind] > 0.1:
            found.senses[relative.target.synset].append(other)
    return found


@lru_cache(500)
def opposites(lemma: str, pos: str) -> frozenset[str]:
    """The antonyms' own synonyms and similar words, unless they are relatives of the word too."""
    relatives = (one for word in load_lexicon().antonyms(lemma) for one in relatives_of(word, pos))
    near = (one.lemma for one in relatives if one.relation <= Relation.ALSO_SEE)
    return frozenset(near).difference(links(lemma, pos).strongest)
