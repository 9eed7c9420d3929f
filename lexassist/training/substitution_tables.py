"""How good the suggestions are, where the candidates come from, and what each family of features adds."""

import zlib
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from lexassist.engine.assistant import Assistant
from lexassist.engine.candidates import SOURCES
from lexassist.engine.features import FAMILIES
from lexassist.engine.models import load_models
from lexassist.engine.options import RankOptions
from lexassist.errors import InputError
from lexassist.language.dialect import to_us
from lexassist.text.progress import Progress
from lexassist.training.disk_cache import DiskCache
from lexassist.training.labelled import Item, labelled_rows, read_items
from lexassist.training.metrics import Answer, semeval_scores, swords_scores
from lexassist.training.ranking import training_items, voters
from lexassist.training.scorers import Example, fit_scorer
from lexassist.training.substitution import Lessons, acceptance_rows, fit_acceptance
from lexassist.training.tables import Row, Table, percent

Measured = tuple[Item, list[str], Example]
_BANDS = (0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 1)


@cache
def cached_assistant(model: str) -> Assistant:
    """The shipped model, with its encoder's results kept on disk."""
    return Assistant(load_models(model, cache=DiskCache()))


def quality(data: Path, progress: Progress) -> Table:
    rows: list[Row] = []
    for model in ("full", "light", "relatives"):
        trial, swords = (_answers(model, data, name, progress) for name in ("semeval_trial", "swords_dev"))
        rows.append({"model": model, **semeval_scores(trial), **swords_scores(swords)})
    return Table("Suggestions", rows, "The first three columns are SemEval-2007 trial, and the rest Swords dev.")


def _answers(model: str, data: Path, name: str, progress: Progress) -> list[Answer]:
    def lemmas(row: dict[str, Any]) -> list[str]:
        try:
            ranking = cached_assistant(model).suggest(row["text"], row["start"], row["end"], RankOptions(details=False))
        except InputError:
            return []
        return [suggestion.lemma for suggestion in ranking.suggestions]

    answers: list[Answer] = []
    for row in (rows := labelled_rows(data, name)):
        answers.append((row.get("votes") or row["approval"], lemmas(row)))
        progress(f"{name}, {model}", len(answers), len(rows))
    return answers


def sources(data: Path, progress: Progress) -> Table:
    lessons = Lessons(cached_assistant("full").models, voters(data))
    sets = {"SemEval trial": read_items(data, "semeval_trial"), "CoInCo": _coinco(training_items(voters(data)))[:1000]}
    rows: dict[str, Row] = {name: {"source": name} for name in (*SOURCES, "all, once filtered")}
    for heading, items in sets.items():
        pools = [lessons.pool(item) for item in items]
        found = {name: [{*map(to_us, source(pool.question))} for pool in pools] for name, source in SOURCES.items()}
        for name, offered in (found | {"all, once filtered": [set(pool.lemmas) for pool in pools]}).items():
            reached = [
                sum(i.labels.get(w, 0) for w in own) / sum(i.labels.values())
                for i, own in zip(items, offered, strict=True)
            ]
            rows[name] |= {heading: percent(reached), "candidates a word": round(float(np.mean([*map(len, offered)])))}
    return Table(
        "Recall of each source of candidates", [*rows.values()], "The share of people's votes that it reaches."
    )


def ablation(data: Path, progress: Progress) -> Table:
    lessons = Lessons(cached_assistant("full").models, voters(data))
    measured = [*lessons.late(training_items(voters(data)), progress)]
    trial = [*lessons.late(read_items(data, "semeval_trial"), progress)]
    features = [*measured[0][2].values]
    variants = {"nothing": features} | {
        family.name: [name for name in features if not name.startswith(f"{family.name}:")] for family in FAMILIES
    }
    rows: list[Row] = []
    for left_out, kept in variants.items():
        held_out: list[Answer] = []
        trial_scores = []
        for fold in range(2):
            scorer = fit_scorer([example for item, _, example in measured if _fold(item, 2) != fold], features=kept)
            tested = [row for row in measured if _fold(row[0], 2) == fold and row[0].source != "twsi_train"]
            held_out += [_ranked(row, scorer.scores(row[2].values, row[2].conditions)) for row in tested]
            trial_scores += [_ranked(row, scorer.scores(row[2].values, row[2].conditions)) for row in trial]
        columns = {"CoInCo": semeval_scores(held_out), "trial": semeval_scores(trial_scores)}
        rows.append(
            {"left out": left_out, **{f"{s} {m}": own[m] for s, own in columns.items() for m in ("best", "P@1")}}
        )
        progress("Leaving out families", len(rows), len(variants))
    note = "The last stage of `full`, fitted again on each half of the training sample; the shortlist stays as it is."
    return Table("What each family of features adds", rows, note)


def calibration(data: Path, progress: Progress) -> Table:
    rows: list[Row] = [{"stated chance": f"{low:.0%} to {high:.0%}"} for low, high in pairwise(_BANDS)]
    for model in ("full", "light"):
        models = cached_assistant(model).models
        measured = Lessons(models, voters(data)).late(read_items(data, "swords_dev"), progress)
        scored = [
            (i, lemmas, models.scorers["substitution"].scores(e.values, e.conditions)) for i, lemmas, e in measured
        ]
        stated, approved = [], []
        for fold in range(5):
            inputs, approvals = acceptance_rows(scored[fold::5])
            weights = fit_acceptance([row for number, row in enumerate(scored) if number % 5 != fold])
            stated += (1 / (1 + np.exp(-inputs @ weights))).tolist()
            approved += approvals.tolist()
        bands = np.digitize(stated, _BANDS) - 1
        for band, row in enumerate(rows):
            within = bands == band
            row[f"{model}: words"] = int(within.sum())
            row |= {
                f"{model}: {name}": percent(np.array(v)[within])
                for name, v in (("stated", stated), ("accepted", approved))
            }
    return Table("Calibration", rows, "The judged words among the first ten on Swords dev, in five folds.")


def _coinco(items: Sequence[Item]) -> list[Item]:
    return [item for item in items if item.source != "twsi_train"]


def _fold(item: Item, folds: int) -> int:
    return zlib.crc32(item.fold.encode()) // 7 % folds


def _ranked(measured: Measured, scores: Any) -> Answer:
    item, lemmas, _ = measured
    return item.labels, [lemmas[row] for row in np.argsort(-scores)]
