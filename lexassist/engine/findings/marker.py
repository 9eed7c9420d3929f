"""From swept paragraphs to findings. A paragraph's marks are kept until something that they rest on changes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from lexassist.engine.document.manuscript import Manuscript, pruned
from lexassist.engine.document.tracked_counts import DocumentView, Outline, rough
from lexassist.engine.doubt.model import judge_closely, weigh
from lexassist.engine.doubt.sweep import Judged, Sweep
from lexassist.engine.findings import DETECTORS
from lexassist.engine.findings.rule import Mark, Scene
from lexassist.engine.models import Models
from lexassist.engine.options import CheckOptions, Level
from lexassist.engine.results import Finding, FindingKind
from lexassist.language.glossary.entries import Glossary
from lexassist.language.threads import with_one_blas_thread
from lexassist.language.words.dialect import Dialect
from lexassist.language.words.word_counts import WordCounts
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
    """Marks paragraphs for the options and the house that it last aimed at."""

    def __init__(self, manuscript: Manuscript, sweep: Sweep, models: Models) -> None:
        self._manuscript, self._sweep, self._models = manuscript, sweep, models
        self._current: dict[tuple[str, str], _Entry] = {}  # by the texts of the paragraph before and of its own
        self._latest: dict[str, _Entry] = {}  # current or not
        self._aim: tuple[CheckOptions, House, Outline] | None = None

    def aim_at(self, options: CheckOptions, house: House) -> bool:
        """Returns whether every paragraph must be marked anew."""
        aim = options, house, Outline.of(self._manuscript.words)
        if changed := aim != self._aim:
            self._aim, self._current = aim, {}
        return changed

    def counts_changed(self, forms: Mapping[str, int]) -> None:
        """Forget the marks that read these counts, which have just changed by these amounts."""
        if not self._aim:
            return
        self.aim_at(*self._aim[:2])
        change, now = WordCounts(), self._manuscript.words
        change.change(forms)
        pairs = (change.forms, now.forms), (change.lemmas, now.lemmas)
        exactly = {*change.forms, *change.lemmas}
        roughly = {w for moved, own in pairs for w, by in moved.items() if rough(own[w]) != rough(own[w] - by)}
        self._current = {
            key: entry
            for key in map(self._key, range(len(self._manuscript.passages)))
            if (entry := self._current.get(key))
            and exactly.isdisjoint(entry.read)
            and roughly.isdisjoint(entry.read_roughly)
        }
        self._latest = pruned(self._latest, self._manuscript.passages)

    def is_due(self, index: int) -> bool:
        """Whether a swept paragraph has still to be marked."""
        key = self._key(index)
        return self._aim is not None and key not in self._current and self._sweep.done.get(key[1]) is not None

    @with_one_blas_thread
    def mark(self, indices: Iterable[int]) -> None:
        for index in filter(self.is_due, indices):
            key = self._key(index)
            self._current[key] = self._latest[key[1]] = self._entry(index)

    def findings(self) -> list[Finding]:
        """A paragraph that is due keeps its last marks until it gets new ones."""
        findings = []
        for index, passage in enumerate(self._manuscript.passages):
            entry = self._current.get(self._key(index)) or self._latest.get(passage.text)
            for kind, mark, confidence in entry.marks if entry else ():
                span = passage.place(mark.gap.span, mark.gap.sentence)
                word = span.of(self._manuscript.text)
                findings.append(Finding(*span, word, kind, confidence, mark.reason, mark.preferred))
        return findings

    def scene(self, index: int, judged: Judged, level: Level, house: House) -> Scene:
        manuscript = self._manuscript
        before = manuscript.sentences(manuscript.passages[index - 1]) if index else ()
        words = DocumentView(manuscript.words)
        sentences = manuscript.sentences(manuscript.passages[index])
        gaps = [gap for own in manuscript.gaps(manuscript.passages[index]) for gap in own]
        closer = self._sweep.look_closer
        return Scene(sentences, before, gaps, judged, closer, words, self._models, level, house.glossary, house.dialect)

    def _key(self, index: int) -> tuple[str, str]:
        passages = self._manuscript.passages
        return passages[index - 1].text if index else "", passages[index].text

    def _entry(self, index: int) -> _Entry:
        assert self._aim
        (options, house, _), text = self._aim, self._manuscript.passages[index].text
        scene = self.scene(index, self._sweep.done[text] or [], options.level, house)
        taken = quotations(text) if options.skip_quotes else []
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
    gaps = [mark.gap for mark in marks if mark.confidence is None]
    judgements = [swept.get((gap.sentence.start, gap.span)) or judge_closely(scene.models, gap) for gap in gaps]
    doubts = iter(weigh(scene.models, gaps, judgements, scene.words))
    return [next(doubts).confidence if mark.confidence is None else mark.confidence for mark in marks]
