"""Joint choice by coordinate ascent: make the most confident decision first, then revise each given the others."""

from collections.abc import Hashable, Sequence
from typing import Protocol

import numpy as np

from lexassist.storage.bundles import Array
from lexassist.text.progress import Progress, silent

_MOST_PASSES = 4


class Decisions(Protocol):
    """Numbered decisions. Two can affect each other only if their sets of `dependencies` intersect."""

    dependencies: list[set[Hashable]]

    def scores(self, decisions: Sequence[int]) -> list[Array]:
        """For each of these undecided decisions, its options' scores given the others' current options."""

    def hold(self, decision: int, option: int | None) -> None:
        """Set a decision's current option. None makes it undecided."""


def choose_jointly(decisions: Decisions, progress: Progress = silent) -> list[Array]:
    """Set every decision to its best option, and return the scores by which each was last made."""
    count = len(decisions.dependencies)
    scores = decisions.scores(range(count)) if count else []
    batches = _batches(
        decisions.dependencies, sorted(range(count), key=lambda decision: -_confidence(scores[decision]))
    )
    held: dict[int, int] = {}
    decided_at = [0] * count
    changed_at: dict[Hashable, int] = {}
    for step, batch in enumerate(batches * _MOST_PASSES, 1):
        progress("Making the choices agree", step, len(batches) * _MOST_PASSES)
        stale = [
            n
            for n in batch
            if any(changed_at.get(dependency, 0) > decided_at[n] for dependency in decisions.dependencies[n])
        ]
        for decision in stale:
            decisions.hold(decision, None)
        for decision, own in zip(stale, decisions.scores(stale) if stale else (), strict=True):
            scores[decision] = own
        for decision in dict.fromkeys([*stale, *(n for n in batch if n not in held)]):
            best = int(scores[decision].argmax())
            if held.get(decision) != best:
                changed_at |= dict.fromkeys(decisions.dependencies[decision], step)
            held[decision], decided_at[decision] = best, step
            decisions.hold(decision, best)
    return scores


def _confidence(scores: Array) -> float:
    """The log-probability of the best option."""
    return float(scores.max() - np.logaddexp.reduce(scores))


def _batches(dependencies: Sequence[set[Hashable]], order: list[int]) -> list[list[int]]:
    """The decisions in `order`, grouped into batches of independent ones that can be scored together."""
    batches: list[list[int]] = []
    free_from: dict[Hashable, int] = {}
    for decision in order:
        batch = max((free_from.get(dependency, 0) for dependency in dependencies[decision]), default=0)
        batches += [[]] if batch == len(batches) else []
        batches[batch].append(decision)
        free_from |= dict.fromkeys(dependencies[decision], batch + 1)
    return batches
