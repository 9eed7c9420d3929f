"""The paper's evidence as features with fitted weights. The paper ranks by one criterion after another instead."""

import numpy as np

from lexassist.engine.suggest.relatives.scores import RelativePool, RelativeScores
from lexassist.engine.suggest.relatives.settings import Length
from lexassist.language.words.lexicon import load_lexicon
from lexassist.language.words.relatives import Relative
from lexassist.language.words.word_lists import zipf
from lexassist.language.words.wordnet_links import sense_shares
from lexassist.storage.bundles import Array

FEATURES = ("length", "hits", "synonym", "distant", "sense", "frequency", "phrase")
TERMS = (*FEATURES, "wildcard")
_CLOSENESS = (1.0, 0.35, 0.08)  # of a link, by its steps
_USUAL_ZIPF = 5.0  # people choose neither rare words nor the very commonest
_WILDCARD = -40.0  # below every relative


def relative_features(pool: RelativePool) -> tuple[Array, Array]:
    """A row of FEATURES for each candidate, less their mean, and the index of its strongest link.

    A candidate that only a wildcard query found has zeros and -1.
    """
    size, found = len(pool.choice.candidates), pool.matches(Length.CANDIDATE_AS_ONE)
    strengths, steps = _strengths(pool), np.array([link.steps for link in pool.links])
    links, weakest_first = np.full(size, -1), np.argsort(-strengths, kind="stable")[::-1]
    links[pool.rows[weakest_first]] = weakest_first
    is_related, lemmas = links >= 0, [candidate.lemma for candidate in pool.choice.candidates]

    def has_link(is_of_kind: Array) -> Array:
        return np.isin(np.arange(size), pool.rows[is_of_kind])

    columns = {
        "length": np.maximum(found.length - 1, 0),
        "hits": np.log1p(found.hits) * (found.length > 1),
        "synonym": has_link(steps == 0),
        "distant": ~has_link(steps < 2),
        "sense": np.log(np.bincount(pool.rows, strengths, size) + ~is_related),
        "frequency": -np.square([zipf(lemma) - _USUAL_ZIPF for lemma in lemmas]),
        "phrase": [" " in lemma for lemma in lemmas],
    }
    features = np.column_stack([columns[name] for name in FEATURES])
    mean = features[is_related].sum(axis=0) / max(is_related.sum(), 1)
    return (features - mean) * is_related[:, None], links


def weighted_scores(pool: RelativePool, weights: Array) -> RelativeScores:
    """The parts are TERMS. Wildcard matches keep their order, after the relatives."""
    features, links = relative_features(pool)
    return RelativeScores(np.column_stack([features * weights, _WILDCARD * (links < 0)]), links, pool.grammatical)


def _strengths(pool: RelativePool) -> Array:
    """For each link: how usual its two senses are by SemCor, how short it is, and how early its synset lists it."""
    links, pos = pool.links, pool.choice.gap.pos
    written, own = (sense_shares(senses, pos) for senses in ([n.target for n in links], [n.sense for n in links]))
    closeness = [_CLOSENESS[link.steps] / (1 + _place(link) / 2) for link in links]
    strengths: Array = np.array(written) * np.sqrt(own) * closeness
    return strengths


def _place(link: Relative) -> int:
    """WordNet lists a synset's usual words first."""
    others = [member.lemma for member in load_lexicon().members(link.sense.synset) if member.lemma != link.target.lemma]
    return others.index(link.lemma)
