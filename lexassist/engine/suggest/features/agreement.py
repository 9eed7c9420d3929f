"""Whether a candidate shares a sense with the other high-scoring ones, which together indicate the word's sense."""

from collections.abc import Iterable

import numpy as np

from lexassist.engine.scoring.reasons import Topic
from lexassist.engine.scoring.scorer import Values
from lexassist.engine.suggest.family import SubstitutionFamily
from lexassist.engine.suggest.pool import CandidatePool
from lexassist.language.words.thesaurus import listed, load_thesaurus
from lexassist.language.words.wordnet_links import links
from lexassist.storage.bundles import Array

_TOP = 12


def _sense_mass(pool: CandidatePool, senses: Iterable[list[str]]) -> Array:
    """The first-pass probability of the other words in each candidate's likeliest sense."""
    best: dict[str, float] = {}
    for words in senses:
        mass = sum(pool.first_pass.get(word, 0) for word in set(words))
        best |= {word: max(best.get(word, 0), mass - pool.first_pass.get(word, 0)) for word in words}
    mass_of_others: Array = np.sqrt(pool.lookup(best).clip(0))
    return mass_of_others


def _values(pool: CandidatePool) -> Values:
    lemma, pos = pool.query.headword
    best = sorted(pool.first_pass, key=pool.first_pass.__getitem__, reverse=True)[:_TOP]
    weights = np.array([[pool.first_pass[other] * (other != own) for other in best] for own in pool.lemmas])
    weights /= weights.sum(axis=1, keepdims=True) + 1e-9
    cosines = pool.vectors @ pool.query.models.vectors.of(best).T
    linked = [
        [listed(other, pos).get(own, 0) + listed(own, pos).get(other, 0) for other in best] for own in pool.lemmas
    ]
    return {
        "near the others": (weights * cosines).sum(axis=1),
        "very near another": (weights * cosines.clip(0) ** 4).sum(axis=1),
        "listed with the others": (weights * np.sqrt(linked)).sum(axis=1),
        "thesaurus sense": _sense_mass(pool, load_thesaurus().senses(lemma, pos)),
        "dictionary sense": _sense_mass(pool, links(lemma, pos).senses.values()),
    }


FAMILY = SubstitutionFamily("agreement", Topic.MEANING, _values, lambda pool, row: "", late=True)
