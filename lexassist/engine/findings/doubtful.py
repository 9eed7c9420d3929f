"""A word that is probably not the one that was meant."""

from collections.abc import Iterator

from lexassist.engine.corrections import corrections_for
from lexassist.engine.doubt import weigh
from lexassist.engine.findings.scene import Detector, Mark, Scene
from lexassist.engine.results import FindingKind
from lexassist.language.tokens import Gap

_WORTH_WEIGHING = 0.02  # the document never turns less suspicion than this into a mark


def _detect(scene: Scene) -> Iterator[Mark]:
    suspects = [(gap, own) for gap, own in scene.judged if own.suspicion > _WORTH_WEIGHING]
    doubts = weigh(scene.models, [gap for gap, _ in suspects], [own for _, own in suspects], scene.words)
    doubts = [doubt for doubt in doubts if doubt.wrong >= scene.models.settings["doubt"][scene.level]]
    marked: list[Mark] = []
    for doubt in sorted(doubts, key=lambda doubt: -doubt.wrong):
        gap = doubt.gap
        # One wrong word makes its neighbour look wrong too.
        if scene.is_term(gap.word.lower()) or any(_are_linked(gap, mark.gap) for mark in marked):
            continue
        if found := corrections_for(doubt, scene.dialect):
            marked.append(Mark(gap, f"“{found[0][1].text}” fits this sentence much better than “{gap.word}”."))
    yield from marked


def _are_linked(gap: Gap, other: Gap) -> bool:
    tokens = gap.sentence.tokens
    is_near = abs(gap.head - other.head) == 1 or other.head == tokens[gap.head].head
    return gap.sentence is other.sentence and (is_near or gap.head == tokens[other.head].head)


DETECTOR = Detector(FindingKind.DOUBTFUL, _detect)
