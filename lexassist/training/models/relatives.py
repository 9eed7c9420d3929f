"""Relatives in Context: choosing the paper's settings, and fitting the shipped weights and probabilities."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from lexassist.engine.scoring.maxent import MaxEnt
from lexassist.engine.suggest.relatives.ranking import RELATIVES_KIND, calibration_inputs
from lexassist.engine.suggest.relatives.scores import RelativePool
from lexassist.engine.suggest.relatives.settings import (
    PAPER_SETTINGS,
    TIES_ONLY,
    BackOff,
    CandidateSet,
    Length,
    RelativesSettings,
    SenseFilter,
)
from lexassist.engine.suggest.relatives.weighted import relative_features, weighted_scores
from lexassist.language.corpus.counts import Counts, load_counts
from lexassist.language.parsing.tokens import Gap
from lexassist.language.words.dialect import to_us
from lexassist.storage.bundles import Array, Bundle, save_bundle
from lexassist.text.progress import Progress, silent, tracked
from lexassist.training.data.labelled import LabelledItem, read_items

_COINCO_SAMPLE = 4000
_LISTED = 20
_OPTIONS: dict[str, list[Any]] = {
    "sense_weight": [0.0, TIES_ONLY, 1.0, 2.0, 4.0, 8.0],
    "both_senses": [False, True],
    "candidates": [*CandidateSet],
    "sense_filter": [*SenseFilter],
    "length": [*Length],
    "back_off": [*BackOff],
}


class VotedGap(NamedTuple):
    """A gap, and each substitute's share of the votes for it."""

    gap: Gap
    shares: dict[str, float]


class VotedPool(NamedTuple):
    """A gap's pool, and the share of the votes that each candidate got."""

    pool: RelativePool
    shares: Array

    def top_shares(self, settings: Mapping[str, RelativesSettings], answers: int = 1) -> Array:
        """The shares of the first `answers` candidates, as ranked under the settings for its part of speech."""
        pos = self.pool.choice.gap.pos
        shares: Array = self.shares[self.pool.scores(settings[pos]).order[:answers] if pos in settings else []]
        return shares


def normal_spelling(lemma: str) -> str:
    """The spelling in which a candidate is matched with the votes."""
    return to_us(lemma).replace("-", " ")


@cache
def _items(data: Path, name: str) -> list[LabelledItem]:
    return read_items(data, name, whole_documents=False)


def voted_gaps(data: Path, name: str, seed: int = 0, *, held_out: bool = False) -> list[VotedGap]:
    """A labelled set, or a sample of it if it is large. The `held_out` sample of a large set is another one."""
    items = _items(data, name)
    shuffled, gaps = np.random.default_rng(seed).permutation(len(items)), []
    for number in sorted(shuffled[-_COINCO_SAMPLE:] if held_out else shuffled[:_COINCO_SAMPLE]):
        shares: dict[str, float] = {}
        for lemma, votes in items[number].labels.items():
            shares[normal_spelling(lemma)] = shares.get(normal_spelling(lemma), 0) + votes / sum(
                items[number].labels.values()
            )
        gaps.append(VotedGap(items[number].site.gap, shares))
    return gaps


def voted_pools(
    gaps: Sequence[VotedGap], counts: Counts, progress: Progress = silent, *, wildcards: bool = True
) -> list[VotedPool]:
    pools = []
    for gap, shares in tracked(gaps, progress, "Finding relatives"):
        pool = RelativePool(gap, counts, wildcards=wildcards)
        pools.append(
            VotedPool(pool, np.array([shares.get(normal_spelling(lemma), 0.0) for lemma, _ in pool.choice.candidates]))
        )
    return pools


def best_scores(items: Sequence[VotedPool], settings: Mapping[str, RelativesSettings], answers: int = 1) -> list[float]:
    """SemEval's `best` for each item: the mean share of the votes that the answers got."""
    return [float(shares.mean()) if len(shares := item.top_shares(settings, answers)) else 0.0 for item in items]


def choose_settings(sets: Sequence[Sequence[VotedPool]], pos: str) -> RelativesSettings:
    """From the paper's settings, change one at a time while `best` rises over all the items of a part of speech."""
    items = [item for pools in sets for item in pools if item.pool.choice.gap.pos == pos]
    quality = cache(lambda settings: sum(best_scores(items, {pos: settings})))
    current = PAPER_SETTINGS[pos]
    while quality(best := max(_neighbours(current), key=quality)) > quality(current):
        current = best
    return current


def _neighbours(settings: RelativesSettings) -> Iterator[RelativesSettings]:
    return (replace(settings, **{name: value}) for name, values in _OPTIONS.items() for value in values)


def fit_weights(items: Sequence[VotedPool]) -> Array:
    """The max-ent weights under which each gap's relatives get their shares of the votes."""
    groups = []
    for pool, shares in (item for item in items if item.shares.any()):
        features, links = relative_features(pool)
        if shares[rows := (links >= 0) & pool.grammatical].any():
            groups.append((features[rows], shares[rows]))
    starts = np.cumsum([0, *(len(shares) for _, shares in groups[:-1])])
    features, shares = map(np.concatenate, zip(*groups, strict=True))
    return MaxEnt().fit(features, starts, shares).weights


def build_relatives(data: Path, path: Path, progress: Progress = silent, seed: int = 0) -> None:
    """Fit the weights, and then the chance that any of CoInCo's annotators gave a word."""
    from sklearn.linear_model import LogisticRegression

    gaps = [voted for voted in voted_gaps(data, "coinco_train", seed) if voted.gap.pos]
    items = [item for item in voted_pools(gaps, load_counts(), progress) if item.pool.choice.candidates]
    weights, inputs, accepted = fit_weights(items), [], []
    for pool, shares in items:
        scores = weighted_scores(pool, weights)
        inputs.append(calibration_inputs(pool, scores, scores.order[:_LISTED]))
        accepted.append(shares[scores.order[:_LISTED]] > 0)
    fitted = LogisticRegression(fit_intercept=False, max_iter=1000).fit(np.vstack(inputs), np.concatenate(accepted))
    save_bundle(path, RELATIVES_KIND, Bundle({"weights": weights, "calibration": fitted.coef_[0]}, {}))
