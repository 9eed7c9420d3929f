"""The experiments of Relatives in Context, on the SemEval-2007 trial set and a sample of CoInCo."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np

from lexassist.engine.suggest.relatives.matches import wildcard_candidates
from lexassist.engine.suggest.relatives.ranking import load_relatives
from lexassist.engine.suggest.relatives.settings import (
    PAPER_SETTINGS,
    SETTINGS,
    CandidateSet,
    RelativesSettings,
    SenseFilter,
)
from lexassist.engine.suggest.relatives.weighted import weighted_scores
from lexassist.evaluation.table import Row, Table, percent
from lexassist.language.corpus.counts import load_counts
from lexassist.language.words.relatives import relatives_of
from lexassist.text.progress import Progress, silent, tracked
from lexassist.training.models.lexical_choice import training_documents
from lexassist.training.models.relatives import (
    VotedPool,
    best_scores,
    choose_settings,
    normal_spelling,
    voted_gaps,
    voted_pools,
)
from lexassist.training.resources.counts import MINIMUMS, FoldCounts

_SETS = {"trial": "semeval_trial", "CoInCo": "coinco_train"}
_PARTS = {"nouns": "n", "verbs": "v", "adjectives": "a", "adverbs": "r"}
_PAPER_COVERAGE = {CandidateSet.BASIC: (30, 66), CandidateSet.HYPE: (35, 76), CandidateSet.HYPE2: (36, 76)}
_SLICES = 64


def coverage(data: Path, progress: Progress = silent) -> Table:
    gaps = voted_gaps(data, "semeval_trial")

    def row(name: str, sets: list[set[str]], paper: tuple[int | None, int | None]) -> Row:
        found = [[word in lemmas for word in voted.shares] for voted, lemmas in zip(gaps, sets, strict=True)]
        substitutes, items = percent([hit for hits in found for hit in hits]), percent([any(hits) for hits in found])
        papers = {"paper's substitutes": paper[0], "paper's items": paper[1]}
        return {"set": name, "substitutes": substitutes, "items": items, **papers}

    rows, sets = [], []
    for kind, paper in _PAPER_COVERAGE.items():
        sets = [
            {normal_spelling(link.lemma) for link in relatives_of(g.lemma, g.pos) if kind.holds(link)} for g, _ in gaps
        ]
        rows.append(row(kind, sets, paper))
    wider = [{*lemmas, *wildcard_candidates(gap, load_counts())} for (gap, _), lemmas in zip(gaps, sets, strict=True)]
    rows.append(row("hype2 and ten wildcard matches", wider, (None, None)))
    return Table("WordNet's coverage of semeval_trial", rows, "The percentage of substitutes, and of items with one.")


def relatives(data: Path, progress: Progress = silent) -> Table:
    trial, coinco = (voted_pools(voted_gaps(data, name), load_counts(), progress) for name in _SETS.values())
    variants = {
        "The paper's settings": PAPER_SETTINGS,
        "Our settings": SETTINGS,
        "no syntactic filter": _changed(syntactic_filter=False),
        "no SemCor filter": _changed(sense_filter=SenseFilter.NONE),
        "no sense weighting": _changed(sense_weight=0.0),
        "no wildcards": _changed(wildcards=False),
    }

    def row(name: str, settings: Mapping[str, RelativesSettings], answers: int = 1) -> Row:
        by_pos = {part: percent(best_scores(_only(trial, pos), settings, answers)) for part, pos in _PARTS.items()}
        oot = percent([float(item.top_shares(settings, 10).sum()) for item in trial])
        on_trial, on_coinco = (percent(best_scores(items, settings, answers)) for items in (trial, coinco))
        return {"system": name, **by_pos, "trial": on_trial, "trial oot": oot, "CoInCo": on_coinco}

    rows = [row(name, settings) for name, settings in variants.items()]
    rows += [row(f"{answers} answers", SETTINGS, answers) for answers in (2, 3)]
    note = f"SemEval's best, on {len(trial)} trial items and {len(coinco):,} of CoInCo's. Both chose our settings."
    return Table("Relatives in Context", rows, note)


def relatives_weights(data: Path, progress: Progress = silent) -> Table:
    weights, rows = load_relatives()["weights"], []
    for heading, name in _SETS.items():
        items = voted_pools(voted_gaps(data, name, held_out=True), load_counts(), progress, wildcards=False)
        by_settings, fitted = np.array(best_scores(items, SETTINGS)), np.zeros(len(items))
        for number, (pool, shares) in enumerate(items):
            fitted[number] = shares[weighted_scores(pool, weights).order[:1]].sum() if shares.any() else 0
        for system, scores in {"settings": by_settings, "weights": fitted, "gain": fitted - by_settings}.items():
            error = _standard_error(scores.tolist(), items)
            rows.append(Row({"set": heading, "system": system, "best": percent(scores), "standard error": error}))
    note = "SemEval's best on items that did not fit the weights. The items of one word count as one cluster."
    return Table("Fitted weights against the paper's ranking with our settings", rows, note)


def _standard_error(scores: Sequence[float], items: Sequence[VotedPool]) -> float:
    """Of the mean, in percent. A word's sentences tend to succeed or fail together."""
    _, words = np.unique([item.pool.choice.gap.token.lemma for item in items], return_inverse=True)
    residuals = np.bincount(words, np.subtract(scores, np.mean(scores)))
    return round(100 * float(np.linalg.norm(residuals)) / len(scores), 2)


def relatives_settings(data: Path, progress: Progress = silent) -> Table:
    sets = [voted_pools(voted_gaps(data, name), load_counts(), progress, wildcards=False) for name in _SETS.values()]
    rows: list[Row] = []
    for part, pos in tracked(_PARTS.items(), progress, "Choosing settings"):
        chosen = asdict(choose_settings(sets, pos))
        rows.append({"part of speech": part, **{name.replace("_", " "): str(value) for name, value in chosen.items()}})
    return Table("The best settings of Relatives in Context", rows, "By best, over semeval_trial and a CoInCo sample.")


def relatives_growth(data: Path, progress: Progress = silent) -> Table:
    documents = training_documents(data, progress)
    slices = documents.random_folds(_SLICES, seed=0)
    minimums = {kind: least for kind, least in MINIMUMS.items() if kind not in ("windows", "arcs")}
    fold_counts = FoldCounts(documents.text, documents.per_token(slices), minimums, progress)
    rows: list[Row] = []
    for size in tracked((0, 1, 4, 16, _SLICES), progress, "Growing the corpus"):
        counts = fold_counts.counts(range(size))
        row: Row = {"tokens": int(documents.sizes[slices < size].sum())}
        for heading, name in _SETS.items():
            pools = voted_pools(voted_gaps(data, name), counts, wildcards=False)
            row[f"{heading}, paper's settings"] = percent(best_scores(pools, PAPER_SETTINGS))
            row[f"{heading}, ours"] = percent(best_scores(pools, SETTINGS))
        rows.append(row)
    return Table("Relatives in Context as the corpus grows", rows, "SemEval's best, with counts from random documents.")


def _changed(**changes: Any) -> dict[str, RelativesSettings]:
    return {pos: replace(settings, **changes) for pos, settings in SETTINGS.items()}


def _only(items: list[VotedPool], pos: str) -> list[VotedPool]:
    return [item for item in items if item.pool.choice.gap.pos == pos]
