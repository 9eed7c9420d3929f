"""How good the suggestions are, where the candidates come from, and what each family of features adds."""

import zlib
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from lexassist.engine.assistant import Assistant
from lexassist.engine.model_interface import Models
from lexassist.engine.models import load_models
from lexassist.engine.options import RankOptions
from lexassist.engine.scoring.scorer import Scorer
from lexassist.engine.suggest.candidates import SOURCES
from lexassist.engine.suggest.features import FAMILIES
from lexassist.errors import InputError
from lexassist.evaluation.metrics import Answer, semeval_scores, swords_scores
from lexassist.evaluation.table import Row, Table, percent
from lexassist.language.words.dialect import to_us
from lexassist.text.progress import Progress, tracked
from lexassist.training.data.labelled import TWSI, labelled_rows, read_items, voted_items
from lexassist.training.disk_cache import DiskCache
from lexassist.training.models.scorers import fit_scorer
from lexassist.training.models.substitution import (
    PENALTY,
    ExampleMaker,
    Shortlisted,
    acceptance_rows,
    fit_second_stage,
    training_items,
)

_FOLDS = 4
_SHORTLISTS: dict[tuple[str, Path, str], list[Shortlisted]] = {}
_BANDS = (0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 1)


@cache
def cached_assistant(model: str) -> Assistant:
    """The shipped model, with its encoder's results kept on disk."""
    return Assistant(load_models(model, cache=DiskCache()))


def _shortlists(model: str, data: Path, name: str, progress: Progress) -> list[Shortlisted]:
    """The shortlists of a labelled set or of the "training" sample. They take minutes, so they are cached."""
    if (model, data, name) not in _SHORTLISTS:
        items = training_items(data) if name == "training" else read_items(data, name)
        maker = ExampleMaker(cached_assistant(model).models, voted_items(data))
        _SHORTLISTS[model, data, name] = maker.second_stage(items, progress)
    return _SHORTLISTS[model, data, name]


def _swords_folds(model: str, data: Path, progress: Progress) -> list[tuple[Models, list[Shortlisted]]]:
    """For each fold of Swords dev, the model fitted again without it, and its items."""
    voted, judged = (_shortlists(model, data, name, progress) for name in ("training", "swords_dev"))
    parts = [[row for row in judged if _fold(row.item.row["id"], _FOLDS) == fold] for fold in range(_FOLDS)]
    rests = ([row for other in parts if other is not part for row in other] for part in parts)
    models = cached_assistant(model).models
    return [(fit_second_stage(models, voted, rest), part) for rest, part in zip(rests, parts, strict=True)]


def quality(data: Path, progress: Progress) -> Table:
    rows: list[Row] = []
    trial, swords = labelled_rows(data, "semeval_trial"), labelled_rows(data, "swords_dev")
    for model in ("full", "light", "relatives"):
        assistant, answers = cached_assistant(model), []
        folds = [] if model == "relatives" else _swords_folds(model, data, progress)
        for fold in range(_FOLDS):
            models = folds[fold][0] if folds else assistant.models
            tested = [row for row in swords if _fold(row["id"], _FOLDS) == fold]
            answers += _answers(assistant.with_models(models), tested, progress)
        rows.append({"model": model, **semeval_scores(_answers(assistant, trial, progress)), **swords_scores(answers)})
    note = f"The first three columns are SemEval-2007 trial, and the rest Swords dev in {_FOLDS} folds."
    return Table("Suggestions", rows, note)


def _answers(assistant: Assistant, rows: Sequence[dict[str, Any]], progress: Progress) -> list[Answer]:
    def lemmas(row: dict[str, Any]) -> list[str]:
        try:
            ranking = assistant.suggest(row["text"], row["start"], row["end"], RankOptions(details=False))
        except InputError:
            return []
        return [suggestion.lemma for suggestion in ranking.suggestions]

    task = f"Ranking with {assistant.model}"
    return [(row.get("votes") or row["approval"], lemmas(row)) for row in tracked(rows, progress, task)]


def sources(data: Path, progress: Progress) -> Table:
    maker = ExampleMaker(cached_assistant("full").models, voted_items(data))
    coinco = [item for item in training_items(data) if item.source != TWSI]
    sets = {"SemEval trial": read_items(data, "semeval_trial"), "CoInCo": coinco[:1000]}
    rows: dict[str, Row] = {name: {"source": name} for name in (*SOURCES, "all, once filtered")}
    for heading, items in sets.items():
        pools = [maker.pool(item) for item in items]
        found = {name: [{*map(to_us, source(pool.query))} for pool in pools] for name, source in SOURCES.items()}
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
    measured, trial = (_shortlists("full", data, name, progress) for name in ("training", "semeval_trial"))
    features = [*measured[0].example.values]
    variants = {"nothing": features} | {
        family.name: [name for name in features if not name.startswith(f"{family.name}:")] for family in FAMILIES
    }
    rows: list[Row] = []
    for left_out, kept in tracked(variants.items(), progress, "Leaving out families"):
        held_out: list[Answer] = []
        trial_scores: list[Answer] = []
        for fold in range(2):
            rest = [row.example for row in measured if _fold(row.item.fold, 2) != fold]
            scorer = fit_scorer(rest, penalty=PENALTY, features=kept)
            tested = [row for row in measured if _fold(row.item.fold, 2) == fold and row.item.source != TWSI]
            held_out += [_ranked(row, scorer) for row in tested]
            trial_scores += [_ranked(row, scorer) for row in trial]
        columns = {"CoInCo": semeval_scores(held_out), "trial": semeval_scores(trial_scores)}
        rows.append(
            {"left out": left_out, **{f"{s} {m}": own[m] for s, own in columns.items() for m in ("best", "P@1")}}
        )
    note = "The last stage of `full`, fitted again on each half of the training sample; the shortlist stays as it is."
    return Table("What each family of features adds", rows, note)


def calibration(data: Path, progress: Progress) -> Table:
    rows: list[Row] = [{"stated chance": f"{low:.0%} to {high:.0%}"} for low, high in pairwise(_BANDS)]
    for model in ("full", "light"):
        stated, approved = [], []
        for models, tested in _swords_folds(model, data, progress):
            inputs, approvals = acceptance_rows(models.scorers["substitution"], tested)
            stated += (1 / (1 + np.exp(-inputs @ models.settings["acceptance"]))).tolist()
            approved += approvals.tolist()
        bands = np.digitize(stated, _BANDS) - 1
        for band, row in enumerate(rows):
            within = bands == band
            row[f"{model}: words"] = int(within.sum())
            row[f"{model}: stated"] = percent(np.array(stated)[within])
            row[f"{model}: accepted"] = percent(np.array(approved)[within])
    return Table("Calibration", rows, f"The judged words among the first ten on Swords dev, in {_FOLDS} folds.")


def _fold(name: str, folds: int) -> int:
    return zlib.crc32(name.encode()) // 7 % folds


def _ranked(measured: Shortlisted, scorer: Scorer) -> Answer:
    item, lemmas, example = measured
    return item.labels, [lemmas[row] for row in np.argsort(-scorer.scores(example.values, example.conditions))]
