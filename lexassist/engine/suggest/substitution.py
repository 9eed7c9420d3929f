"""The substitution model: cheap features shortlist the candidates, then all features score the shortlist."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from lexassist.engine.doubt.model import rivals_for
from lexassist.engine.scoring.maxent import softmax
from lexassist.engine.scoring.scorer import Values
from lexassist.engine.suggest.candidates import gather
from lexassist.engine.suggest.family import Family
from lexassist.engine.suggest.features import FAMILIES
from lexassist.engine.suggest.pool import Pool, Question
from lexassist.language.parsing.tokens import Choice
from lexassist.language.words.thesaurus import load_thesaurus
from lexassist.language.words.word_lists import zipf
from lexassist.storage.bundles import Array

SHORTLIST = 18


@dataclass(frozen=True)
class Shortlist:
    pool: Pool
    values: Values


def families(question: Question) -> list[Family]:
    return [family for family in FAMILIES if question.models.predictor or not family.needs_encoder]


def measure(pool: Pool, *, late: bool) -> dict[str, Array]:
    """The early or the late features, each named `family: feature`."""
    return {
        f"{family.name}: {name}": values
        for family in families(pool.question)
        if family.late == late
        for name, values in family.values(pool).items()
    }


def conditions(question: Question) -> dict[str, float]:
    """What kind of gap this is. A feature may count for more or less in each kind."""
    lemma, pos = question.entry
    return {
        "noun": pos == "n",
        "verb": pos == "v",
        "adjective": pos == "a",
        "adverb": pos == "r",
        "common word": (zipf(lemma) - 4.7) / 1.5,
        "many senses": (min(len(load_thesaurus().senses(lemma, pos)), 6) - 2.5) / 3,
    }


def shortlist(question: Question, size: int = SHORTLIST, also: Sequence[str] = ()) -> Shortlist | None:
    """The best `size` candidates that can read correctly, and those in `also`. None if there are none."""
    pool = gather(question, also)
    # The list's other parts ask about the word's rivals, and one pass over the corpus counts serves them all.
    [rivals] = rivals_for([question.gap], [question.blind] if question.blind else None)
    question.models.fit.look_up(Choice(question.gap, pool.choice.candidates + rivals.candidates))
    return narrow(pool, measure(pool, late=False), size, also) if pool.candidates else None


def narrow(pool: Pool, early: Values, size: int = SHORTLIST, also: Iterable[str] = ()) -> Shortlist | None:
    question = pool.question
    scores = question.models.scorers["shortlist"].scores(early, conditions(question))
    rows: list[int] = []
    for row in np.argsort(-scores, kind="stable").tolist():
        if len(rows) < size and question.wording(pool.lemmas[row], None):
            rows.append(row)
    rows += [row for row in map(pool.lemmas.index, also) if row not in rows]
    if not rows:
        return None
    short = pool.shortlist(rows, softmax(scores))
    return Shortlist(short, {name: values[rows] for name, values in early.items()} | measure(short, late=True))
