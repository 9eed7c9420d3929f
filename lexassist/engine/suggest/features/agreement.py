"""Whether a candidate has the same sense as the other strong ones, which together show what the word means."""

from collections.abc import Iterable

import numpy as np

from lexassist.engine.scoring.reasons import Topic
from lexassist.engine.scoring.scorer import Values
from lexassist.engine.suggest.family import SubstitutionFamily
from lexassist.engine.suggest.pool import CandidatePool
from lexassist.language.words.thesaurus import listed, load_thesaurus
from lexassist.language.words.wordnet_links import links
from lexassist.storage.bundles import Array

_LEADERS = 12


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
    leaders = sorted(pool.first_pass, key=pool.first_pass.__getitem__, reverse=True)[:_LEADERS]
    weights = np.array([[pool.first_pass[leader] * (leader != own) for leader in leaders] for own in pool.lemmas])
    weights /= weights.sum(axis=1, keepdims=True) + 1e-9
    cosines = pool.vectors @ pool.query.models.vectors.of(leaders).T
    linked = [
        [listed(leader, pos).get(own, 0) + listed(own, pos).get(leader, 0) for leader in leaders] for own in pool.lemmas
    ]
    return {
        "near the others": (weights * cosines).sum(axis=1),
        "very near another": (weights * cosines.clip(0) ** 4).sum(axis=1),
        "listed with the others": (weights * np.sqrt(linked)).sum(axis=1),
        "thesaurus sense": _sense_mass(pool, load_thesaurus().senses(lemma, pos)),
        "dictionary sense": _sense_mass(pool, links(lemma, pos).senses.values()),
    }


FAMILY = SubstitutionFamily("agreement", Topic.MEANING, _values, lambda pool, row: "", late=True)
