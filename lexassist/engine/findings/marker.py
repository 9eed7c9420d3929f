"""Running the rules over swept paragraphs. A paragraph's detections are cached until what they read changes."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from lexassist.engine.document.manuscript import Manuscript, pruned
from lexassist.engine.document.tracked_counts import DocumentProfile, TrackedCounts, coarsened
from lexassist.engine.doubt.prior import ErrorRate
from lexassist.engine.doubt.sweep import Position, Sweep
from lexassist.engine.findings.rule import ParagraphContext, Rule
from lexassist.engine.model_interface import Models
from lexassist.engine.options import CheckOptions, Level
from lexassist.engine.results import Finding, FindingKind
from lexassist.engine.suggest.preferences import HouseStyle
from lexassist.errors import skipping_faults
from lexassist.language.parsing.tokens import Gap, Sentence
from lexassist.language.threads import with_one_blas_thread
from lexassist.language.words.word_counts import WordCounts
from lexassist.text.quotations import quotations
from lexassist.text.spans import Span


class ParagraphFinding(NamedTuple):
    """A finding whose `span` counts in its paragraph."""

    span: Span
    kind: FindingKind
    confidence: float | None
    reason: str
    preferred: str | None


class ParagraphMarks(NamedTuple):
    """One paragraph's findings, and the words whose counts were read for them."""

    found: list[ParagraphFinding]
    read: set[str]
    read_coarsely: set[str]


_AFTER_A_FAULT = ParagraphMarks([], set(), set())


class Marker:
    """Marks paragraphs under the options and the house style last given to `configure`."""

    def __init__(
        self, rules: Sequence[Rule], manuscript: Manuscript, sweep: Sweep, error_rate: ErrorRate, models: Models
    ) -> None:
        self._rules, self._manuscript, self._sweep, self._models = rules, manuscript, sweep, models
        self._error_rate = error_rate
        self._rate_of_marks: float | None = None
        self._valid: dict[tuple[str, str], ParagraphMarks] = {}  # by the text of the previous paragraph and its own
        self._latest: dict[str, ParagraphMarks] = {}  # valid or stale, by the paragraph's text
        self._settings: tuple[CheckOptions, HouseStyle, DocumentProfile] | None = None

    @property
    def settings(self) -> object | None:
        """All that the marks depend on besides the models, their own text and the counts that they read."""
        return (*self._settings, self._rate_of_marks) if self._settings and self._rate_of_marks else None

    def configure(self, options: CheckOptions, style: HouseStyle) -> bool:
        """Returns whether every paragraph must be marked again."""
        settings = options, style, DocumentProfile.of(self._manuscript.words)
        if changed := settings != self._settings:
            self._settings, self._valid = settings, {}
        return changed

    def follow_error_rate(self) -> bool:
        """Returns whether every paragraph must be marked again, because the document's rate has moved."""
        if changed := self._settings is not None and self._error_rate.value != self._rate_of_marks:
            self._rate_of_marks, self._valid = self._error_rate.value, {}
        return changed

    def counts_changed(self, forms: Mapping[str, int]) -> None:
        """Invalidate the marks that read the counts of these forms, which have just changed by these amounts."""
        if not self._settings:
            return
        self.configure(*self._settings[:2])
        change, now = WordCounts(), self._manuscript.words
        change.change(forms)
        changed = {*change.forms, *change.lemmas}
        changed_coarsely = {
            word
            for differences, counts in ((change.forms, now.forms), (change.lemmas, now.lemmas))
            for word, difference in differences.items()
            if coarsened(counts[word]) != coarsened(counts[word] - difference)
        }
        self._valid = {
            key: marks
            for key in map(self._key, range(len(self._manuscript.passages)))
            if (marks := self._valid.get(key))
            and changed.isdisjoint(marks.read)
            and changed_coarsely.isdisjoint(marks.read_coarsely)
        }
        self._latest = pruned(self._latest, self._manuscript.passages)

    def is_marked(self, index: int) -> bool:
        return self._key(index) in self._valid

    def has_failed(self, index: int) -> bool:
        return self._valid.get(self._key(index)) is _AFTER_A_FAULT

    def sound_marks(self, index: int) -> ParagraphMarks | None:
        """A paragraph's valid marks, unless an internal error cut them short."""
        return None if self.has_failed(index) else self._valid.get(self._key(index))

    def adopt(self, index: int, marks: ParagraphMarks) -> None:
        """Take these as the paragraph's valid marks."""
        key = self._key(index)
        self._valid[key] = self._latest[key[1]] = marks

    def is_due(self, index: int) -> bool:
        """Whether a swept paragraph has still to be marked."""
        key = self._key(index)
        return self._settings is not None and key not in self._valid and self._sweep.done.get(key[1], False)

    @with_one_blas_thread
    def mark(self, indices: Iterable[int]) -> None:
        due = [*filter(self.is_due, indices)]
        if len(due) > 1:
            with suppress(Exception):  # marking the paragraph at fault reports it
                self._sweep.judge(wanted for index in due for wanted in self._suspects(index))
        for index in due:
            marks = _AFTER_A_FAULT
            with skipping_faults(self._manuscript.passages[index].offset):
                marks = self._run_rules(index)
            self.adopt(index, marks)

    @with_one_blas_thread
    def preview(self, visible: Span) -> bool:
        """One step towards marking a span while the error rate is unknown. Returns False if there is none to take.

        The paragraphs stay due, and show these marks until they get their own.
        """
        manuscript, rate = self._manuscript, self._error_rate.provisional()
        first, last = map(manuscript.index_at, visible)
        for index, passage in enumerate(
            manuscript.passages[first : last + 1] if rate and self._settings else (), first
        ):
            if passage.text not in self._latest and self._sweep.done.get(passage.text, True):
                self._sweep.advance_past_faults([passage], self._models.step_sentences)
                if self._sweep.done.get(passage.text):
                    self._latest[passage.text] = _AFTER_A_FAULT
                    with suppress(Exception):  # marking it in its turn reports it
                        self._latest[passage.text] = self._run_rules(index, rate)
                return True
        return False

    def findings(self) -> list[Finding]:
        """A paragraph that is due keeps its last marks until it gets new ones."""
        findings = []
        for index, passage in enumerate(self._manuscript.passages):
            marks = self._valid.get(self._key(index)) or self._latest.get(passage.text)
            for own, kind, confidence, reason, preferred in marks.found if marks else ():
                span = passage.place(own)
                findings.append(Finding(*span, span.of(self._manuscript.text), kind, confidence, reason, preferred))
        return findings

    def context(self, index: int, level: Level, style: HouseStyle, focus: Gap | None = None) -> ParagraphContext:
        manuscript, passage = self._manuscript, self._manuscript.passages[index]
        return ParagraphContext(
            sentences=manuscript.sentences(passage),
            previous=manuscript.sentences(manuscript.passages[index - 1]) if index else (),
            gaps=[gap for gaps in manuscript.gaps(passage) for gap in gaps],
            quoted=quotations(passage.text),
            focus=focus,
            sweep=self._sweep,
            error_rate=self._error_rate,
            words=TrackedCounts(manuscript.words),
            models=self._models,
            level=level,
            style=style,
        )

    def _key(self, index: int) -> tuple[str, str]:
        passages = self._manuscript.passages
        return passages[index - 1].text if index else "", passages[index].text

    def _suspects(self, index: int) -> list[tuple[Sentence, list[Position]]]:
        assert self._settings
        options, style, _ = self._settings
        context = self.context(index, options.level, style)
        return [(sentence, context.doubts.suspects(sentence, options.level)) for sentence in context.sentences]

    def _run_rules(self, index: int, error_rate: ErrorRate | None = None) -> ParagraphMarks:
        assert self._settings
        options, style, _ = self._settings
        context = replace(self.context(index, options.level, style), error_rate=error_rate or self._error_rate)
        taken = [*context.quoted] if options.skip_quotes else []
        by_span = {}
        for rule in self._rules:
            for detection in rule.detections(context) if rule.kind in options.kinds else ():
                span = detection.gap.span.shifted(detection.gap.sentence.start)
                if not any(span.overlaps(other) for other in taken):
                    taken.append(_with_article(detection.gap) if rule.is_decisive else span)
                    by_span[span] = rule.kind, detection
        found = []
        for span, (kind, one) in sorted(by_span.items()):
            confidence = context.doubts.confidence(one.gap) if one.confidence is None else one.confidence
            found.append(ParagraphFinding(span, kind, confidence and float(confidence), one.reason, one.preferred))
        return ParagraphMarks(found, context.words.read, context.words.coarse.read)


def _with_article(gap: Gap) -> Span:
    """The gap in its paragraph, with an "a" or "an" before it. That follows the correction, so it gets no mark."""
    start = gap.before.start if gap.before.lower in ("a", "an") else gap.span.start
    return Span(start, gap.span.end).shifted(gap.sentence.start)
