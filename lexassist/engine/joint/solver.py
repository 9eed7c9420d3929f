"""The search for choices that agree: decide the clearest first, then revise each in the light of the others."""

from collections.abc import Hashable, Sequence
from typing import Protocol

import numpy as np

from lexassist.storage.bundles import Array
from lexassist.text.progress import Progress, silent

_MOST_PASSES = 4


class Decisions(Protocol):
    """Numbered decisions. `ties` has a set for each, and two bear on each other only if their sets meet."""

    ties: list[set[Hashable]]

    def scores(self, decisions: Sequence[int]) -> list[Array]:
        """The score of each option of some open decisions, given the options that the others hold."""

    def hold(self, decision: int, option: int | None) -> None:
        """Take an option, or with None open the decision again."""


def choose_jointly(decisions: Decisions, progress: Progress = silent) -> list[Array]:
    """Leave every decision holding its best option, and return the scores by which each was last made."""
    count = len(decisions.ties)
    scores = decisions.scores(range(count)) if count else []
    waves = _waves(decisions.ties, sorted(range(count), key=lambda decision: -_lead(scores[decision])))
    held: dict[int, int] = {}
    decided_at = [0] * count
    changed_at: dict[Hashable, int] = {}
    for step, wave in enumerate(waves * _MOST_PASSES, 1):
        progress("Making the choices agree", step, len(waves) * _MOST_PASSES)
        stale = [n for n in wave if any(changed_at.get(tie, 0) > decided_at[n] for tie in decisions.ties[n])]
        for decision in stale:
            decisions.hold(decision, None)
        for decision, own in zip(stale, decisions.scores(stale) if stale else (), strict=True):
            scores[decision] = own
        for decision in dict.fromkeys([*stale, *(n for n in wave if n not in held)]):
            best = int(scores[decision].argmax())
            if held.get(decision) != best:
                changed_at |= dict.fromkeys(decisions.ties[decision], step)
            held[decision], decided_at[decision] = best, step
            decisions.hold(decision, best)
    return scores


def _lead(scores: Array) -> float:
    """The logarithm of the best option's share."""
    return float(scores.max() - np.logaddexp.reduce(scores))


def _waves(ties: Sequence[set[Hashable]], order: list[int]) -> list[list[int]]:
    """The order, cut into batches of decisions that do not bear on each other and so can be scored at once."""
    waves: list[list[int]] = []
    free_from: dict[Hashable, int] = {}
    for decision in order:
        wave = max((free_from.get(tie, 0) for tie in ties[decision]), default=0)
        waves += [[]] if wave == len(waves) else []
        waves[wave].append(decision)
        free_from |= dict.fromkeys(ties[decision], wave + 1)
    return waves
