"""From swept paragraphs to findings. A paragraph's marks are kept until something that they rest on changes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from lexassist.engine.document_view import DocumentView, Outline, rough
from lexassist.engine.doubt import judge_closely, weigh
from lexassist.engine.findings import DETECTORS
from lexassist.engine.findings.scene import Mark, Scene
from lexassist.engine.manuscript import Manuscript
from lexassist.engine.models import Models
from lexassist.engine.options import CheckOptions, Level
from lexassist.engine.results import Finding, FindingKind
from lexassist.engine.sweep import Judged, Sweep
from lexassist.language.dialect import Dialect
from lexassist.language.glossary import Glossary
from lexassist.language.word_counts import WordCounts
from lexassist.text.quotations import quotations


@dataclass(frozen=True)
class House:
    """The writer's standing choices."""

    glossary: Glossary
    dialect: Dialect | None


class _Marked(NamedTuple):
    kind: FindingKind
    mark: Mark
    confidence: float


class _Entry(NamedTuple):
    marks: list[_Marked]
    read: set[str]
    read_roughly: set[str]


class Marker:
    def __init__(self, manuscript: Manuscript, sweep: Sweep, models: Models) -> None:
        self._manuscript, self._sweep, self._models = manuscript, sweep, models
        self._entries: dict[tuple[str, str], _Entry] = {}
        self._basis: object = None

    def counts_changed(self, forms: Mapping[str, int]) -> None:
        """Forget the marks that read these counts, which have just changed by these amounts."""
        change, now = WordCounts(), self._manuscript.words
        change.change(forms)
        pairs = (change.forms, now.forms), (change.lemmas, now.lemmas)
        exactly = {*change.forms, *change.lemmas}
        roughly = {w for moved, own in pairs for w, by in moved.items() if rough(own[w]) != rough(own[w] - by)}
        self._entries = {
            key: entry
            for key, entry in self._entries.items()
            if exactly.isdisjoint(entry.read) and roughly.isdisjoint(entry.read_roughly)
        }

    def findings(self, options: CheckOptions, house: House) -> list[Finding]:
        basis = options, house, Outline.of(self._manuscript.words)
        known = self._entries if basis == self._basis else {}
        entries, findings, before = {}, [], ""
        for index, passage in enumerate(self._manuscript.passages):
            key, before = (before, passage.text), passage.text
            if (judged := self._sweep.done.get(passage.text)) is None:
                continue
            entry = entries[key] = known.get(key) or self._mark(index, judged, options, house)
            for kind, mark, confidence in entry.marks:
                span = passage.place(mark.gap.span, mark.gap.sentence)
                word = span.of(self._manuscript.text)
                findings.append(Finding(*span, word, kind, confidence, mark.reason, mark.preferred))
        self._entries, self._basis = entries, basis
        return findings

    def scene(self, index: int, judged: Judged, level: Level, house: House) -> Scene:
        manuscript = self._manuscript
        before = manuscript.sentences(manuscript.passages[index - 1]) if index else ()
        words = DocumentView(manuscript.words)
        sentences = manuscript.sentences(manuscript.passages[index])
        gaps = [gap for own in manuscript.gaps(manuscript.passages[index]) for gap in own]
        return Scene(sentences, before, gaps, judged, words, self._models, level, house.glossary, house.dialect)

    def _mark(self, index: int, judged: Judged, options: CheckOptions, house: House) -> _Entry:
        scene = self.scene(index, judged, options.level, house)
        taken = quotations(self._manuscript.passages[index].text) if options.skip_quotes else []
        marks = []
        for detector in DETECTORS:
            for mark in detector.marks(scene) if detector.kind in options.kinds else ():
                span = mark.gap.span.shifted(mark.gap.sentence.start)
                if not any(span.overlaps(other) for other in taken):
                    taken.append(span)
                    marks.append((span, detector.kind, mark))
        marks.sort(key=lambda found: found[0])
        confidences = _confidences(scene, [mark for _, _, mark in marks])
        marked = [
            _Marked(kind, mark, confidence) for (_, kind, mark), confidence in zip(marks, confidences, strict=True)
        ]
        return _Entry(marked, scene.words.read, scene.words.roughly.read)


def _confidences(scene: Scene, marks: list[Mark]) -> list[float]:
    swept = {(gap.sentence.start, gap.span): judgement for gap, judgement in scene.judged} if marks else {}
    gaps = [mark.gap for mark in marks]
    judgements = [swept.get((gap.sentence.start, gap.span)) or judge_closely(scene.models, [gap])[0] for gap in gaps]
    return [doubt.confidence for doubt in weigh(scene.models, gaps, judgements, scene.words)]
