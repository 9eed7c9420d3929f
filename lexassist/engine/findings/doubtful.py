"""A word that is probably not the one that was meant."""

from collections.abc import Iterator
from itertools import starmap

from lexassist.engine.doubt.corrections import corrections_for
from lexassist.engine.doubt.model import Doubt, least_doubt, weigh, with_odds_times
from lexassist.engine.doubt.sweep import Judged
from lexassist.engine.findings.rule import Detector, Mark, Scene
from lexassist.engine.results import FindingKind
from lexassist.language.parsing.tokens import Gap
from lexassist.language.wording.replacement import Replacement

_MOST_RAISED = 6  # how many times over the document's counts are taken to raise the odds, at most
_CLOSER_LOOK = 0.25  # the share of the odds for a mark at which a rough guess is checked


def doubtful_words(scene: Scene, least: float) -> list[tuple[Doubt, Replacement]]:
    """The words with at least this chance of being wrong, each with its first correction."""
    suspects = _suspects(scene, with_odds_times(least, _CLOSER_LOOK if scene.models.predictor else 1))
    doubts = weigh(scene.models, [gap for gap, _ in suspects], [*starmap(scene.look_closer, suspects)], scene.words)
    found: list[tuple[Doubt, Replacement]] = []
    for doubt in sorted((doubt for doubt in doubts if doubt.wrong >= least), key=lambda doubt: -doubt.wrong):
        # One wrong word makes its neighbour look wrong too.
        if not any(_are_linked(doubt.gap, other.gap) for other, _ in found):
            found += [(doubt, wording) for _, wording in corrections_for(doubt, scene.dialect)[:1]]
    return found


def _suspects(scene: Scene, least: float) -> Judged:
    """The words, other than terms, to which the sweep and the document give this chance of being wrong."""
    floor = with_odds_times(least, 1 / _MOST_RAISED)
    near = [(gap, own) for gap, own in scene.judged if own.suspicion > floor and not scene.is_term(gap.word.lower())]
    doubts = weigh(scene.models, [gap for gap, _ in near], [own for _, own in near], scene.words)
    return [pair for pair, doubt in zip(near, doubts, strict=True) if doubt.wrong >= least]


def _detect(scene: Scene) -> Iterator[Mark]:
    for doubt, wording in doubtful_words(scene, least_doubt(scene.models, scene.level, scene.words)):
        degree = "fits this sentence much better" if doubt.wrong > 0.5 else "may fit this sentence better"
        yield Mark(doubt.gap, f"“{wording.text}” {degree} than “{doubt.gap.word}”.", confidence=doubt.confidence)


def _are_linked(gap: Gap, other: Gap) -> bool:
    tokens = gap.sentence.tokens
    is_near = abs(gap.head - other.head) == 1 or other.head == tokens[gap.head].head
    return gap.sentence is other.sentence and (is_near or gap.head == tokens[other.head].head)


DETECTOR = Detector(FindingKind.DOUBTFUL, _detect)
