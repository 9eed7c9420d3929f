"""The substitution model: cheap features shortlist the candidates, then all features score the shortlist."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from lexassist.engine.model_interface import Alternative
from lexassist.engine.scoring.calibration import acceptance
from lexassist.engine.scoring.maxent import softmax
from lexassist.engine.scoring.reasons import Contributions, Reasons, details_by_topic
from lexassist.engine.scoring.scorer import Values
from lexassist.engine.suggest.candidates import gather
from lexassist.engine.suggest.features import FAMILIES
from lexassist.engine.suggest.pool import CandidatePool
from lexassist.engine.suggest.query import Query, cached_replacement
from lexassist.language.words.thesaurus import load_thesaurus
from lexassist.language.words.word_lists import zipf
from lexassist.language.words.wordnet_links import links
from lexassist.storage.bundles import Array

SHORTLIST = 18
_TOPICS = {family.name: family.topic for family in FAMILIES}


@dataclass(frozen=True)
class Shortlist:
    pool: CandidatePool
    values: Values


def substitution_alternatives(query: Query, top: int = 0, wanted: Sequence[str] = ()) -> list[Alternative]:
    """The shortlist for a list of `top`, and the lemmas in `wanted`, each with its final score."""
    short = shortlist(query, max(SHORTLIST, top + 5), wanted)
    if short is None:
        return []
    contributions = Contributions.of(query.models.scorers["substitution"], short.values, conditions(query))

    def explain(row: int, with_terms: bool) -> Reasons:
        details = details_by_topic((family.topic, family.evidence(short.pool, row)) for family in FAMILIES)
        return contributions.reasons(row, _TOPICS, details, with_terms)

    scores = contributions.scores
    probabilities = acceptance(scores, query.models.settings["acceptance"])
    senses = {lemma: link.target.synset for lemma, (_, link) in links(*query.headword).strongest.items()}
    return [
        Alternative(lemma, float(scores[row]), float(probabilities[row]), senses.get(lemma), partial(explain, row))
        for row, lemma in enumerate(short.pool.lemmas)
    ]


def acceptance_by_lemma(query: Query) -> dict[str, float]:
    """The chance that a reader accepts each word of the shortlist."""
    return {alternative.lemma: alternative.probability for alternative in substitution_alternatives(query)}


def measure(pool: CandidatePool, *, late: bool) -> dict[str, Array]:
    """The values of the early or the late features, each named `family: feature`."""
    return {
        f"{family.name}: {name}": values
        for family in FAMILIES
        if family.late == late
        for name, values in family.values(pool).items()
    }


def conditions(query: Query) -> dict[str, float]:
    """Properties of the gap. Each feature has an extra weight for each of them."""
    lemma, pos = query.headword
    return {
        "noun": pos == "n",
        "verb": pos == "v",
        "adjective": pos == "a",
        "adverb": pos == "r",
        "common word": (zipf(lemma) - 4.7) / 1.5,
        "many senses": (min(len(load_thesaurus().senses(lemma, pos)), 6) - 2.5) / 3,
    }


def shortlist(query: Query, size: int, wanted: Sequence[str]) -> Shortlist | None:
    """Gather the candidates and `narrow` them. None if there are none."""
    pool = gather(query, wanted)
    return narrow(pool, measure(pool, late=False), size, wanted) if pool.candidates else None


def narrow(pool: CandidatePool, early: Values, size: int = SHORTLIST, wanted: Iterable[str] = ()) -> Shortlist | None:
    """The best `size` candidates that are grammatical in the gap, and those in `wanted`, with all their features."""
    query = pool.query
    scores = query.models.scorers["shortlist"].scores(early, conditions(query))
    rows: list[int] = []
    for row in np.argsort(-scores, kind="stable").tolist():
        if len(rows) < size and cached_replacement(query.gap, pool.lemmas[row], None):
            rows.append(row)
    rows += [row for row in map(pool.lemmas.index, wanted) if row not in rows]
    if not rows:
        return None
    short = pool.shortlist(rows, softmax(scores))
    return Shortlist(short, {name: values[rows] for name, values in early.items()} | measure(short, late=True))
