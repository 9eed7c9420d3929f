"""Fitting the model of plain words on Smart Word Suggestions."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from lexassist.engine.assistant import Assistant
from lexassist.engine.doubt.rivals import RivalFit
from lexassist.engine.findings.plain import comparisons
from lexassist.engine.findings.plain_choice import better_word, closes_a_circle
from lexassist.engine.findings.plain_model import plain_features
from lexassist.engine.model_interface import Models
from lexassist.language.parsing.tokens import Gap
from lexassist.language.words.dialect import to_us
from lexassist.language.words.inflection import lemma_of
from lexassist.training.models.scorers import Example, fit_scorer

_FOLDS = 5


@dataclass(frozen=True)
class Essay:
    """One labelled text: each swept word with the votes for better ones, and the number of spans that had votes."""

    row: dict[str, Any]
    words: list[tuple[Gap, RivalFit, dict[str, int]]]

    def tallies(self) -> Counter[str]:
        keys = []
        for gap, _, votes in self.words:
            lemma, others = to_us(gap.lemma), {to_us(lemma_of(form, gap.pos)) for form in votes}
            keys += [lemma, *[f"{lemma}>"] * bool(votes)]
            keys += [key for other in sorted(others) for key in (f"{lemma}>{other}", f">{other}")]
        return Counter(keys)


def read_essays(assistant: Assistant, rows: Sequence[dict[str, Any]]) -> list[Essay]:
    essays = []
    for row in rows:
        analysis = assistant.analyse(row["text"])
        analysis.finish()
        votes = {(t["start"], t["end"]): {w.lower(): n for w, n in t["votes"].items()} for t in row["targets"]}
        words = [
            (gap, comparison, votes.get(passage.place(gap.span, gap.sentence), {}))
            for passage, context in analysis.contexts()
            for gap, comparison in comparisons(context)
            if len(comparison.fit) > 1
        ]
        essays.append(Essay(row, words))
    return essays


def with_plain_model(models: Models, essays: Sequence[Essay]) -> Models:
    """The models with a plain-word model fitted on these essays. Its threshold is the best under cross-validation."""
    outcomes = [(1.0, False)]  # so that there is a threshold even if nothing is offered
    for fold in range(_FOLDS):
        trial = _fitted(models, [essay for number, essay in enumerate(essays) if number % _FOLDS != fold])
        for gap, comparison, votes in (word for essay in essays[fold::_FOLDS] for word in essay.words):
            better = better_word(trial, gap, comparison)
            if better and not closes_a_circle(trial, gap, better):
                outcomes.append((better.chance, better.candidate.form in votes))
    chances, hits = np.array(sorted(outcomes, reverse=True)).T
    wanted = sum(len(essay.row["targets"]) for essay in essays)
    f_half = hits.cumsum() / (np.arange(1, len(hits) + 1) + wanted / 4)
    # The curve is flat round its peak, so take the fewest marks that come close to it.
    threshold = float(chances[np.argmax(f_half >= 0.99 * f_half.max())])
    return _fitted(models, essays).having(settings={"plain": threshold})


def _fitted(models: Models, essays: Sequence[Essay]) -> Models:
    tallies: Counter[str] = Counter()
    for essay in essays:
        tallies.update(essay.tallies())
    examples = []
    for essay in essays:
        others = tallies - essay.tallies()
        for gap, comparison, votes in essay.words:
            targets = np.array([votes.get(form, 0) for _, form in comparison.rivals.candidates], np.float64)
            targets[0] = not targets[1:].any()
            examples.append(Example(plain_features(models, gap, comparison, others), targets / targets.sum()))
    scorer = fit_scorer(examples, stretches=2, penalty=3)
    return models.having(scorers={"plain": scorer}, settings={"tallies": tallies})
