"""Choosing the settings of Relatives in Context, and calibrating its probabilities."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from lexassist.engine.suggest.relatives.ranking import CALIBRATION_KIND, calibration_inputs
from lexassist.engine.suggest.relatives.scores import RelativePool
from lexassist.engine.suggest.relatives.settings import (
    PAPER_SETTINGS,
    SETTINGS,
    TIES_ONLY,
    BackOff,
    CandidateSet,
    Length,
    RelativesSettings,
    SenseFilter,
)
from lexassist.language.corpus.counts import Counts, load_counts
from lexassist.language.parsing.tokens import Gap
from lexassist.language.words.dialect import to_us
from lexassist.storage.bundles import Array, Bundle, save_bundle
from lexassist.text.progress import Progress, silent, tracked
from lexassist.training.data.labelled import read_items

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
def voted_gaps(data: Path, name: str, seed: int = 0) -> list[VotedGap]:
    """A labelled set, or a sample of it if it is large."""
    items = read_items(data, name, whole_documents=False)
    gaps = []
    for number in sorted(np.random.default_rng(seed).permutation(len(items))[:_COINCO_SAMPLE]):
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


def build_relatives_calibration(data: Path, path: Path, progress: Progress = silent, seed: int = 0) -> None:
    """Fit the chance that any of CoInCo's annotators gave a word, from its place in the list and its link."""
    from sklearn.linear_model import LogisticRegression

    inputs, accepted = [], []
    for pool, shares in voted_pools(voted_gaps(data, "coinco_train", seed), load_counts(), progress):
        if pool.choice.gap.pos in SETTINGS:
            scores = pool.scores(SETTINGS[pool.choice.gap.pos])
            inputs.append(calibration_inputs(pool, scores, scores.order[:_LISTED]))
            accepted.append(shares[scores.order[:_LISTED]] > 0)
    fitted = LogisticRegression(fit_intercept=False, max_iter=1000).fit(np.vstack(inputs), np.concatenate(accepted))
    save_bundle(path, CALIBRATION_KIND, Bundle({"weights": fitted.coef_[0]}, {}))
