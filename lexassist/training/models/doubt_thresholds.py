"""Setting the thresholds for a mark, from how many marks may be undeserved."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lexassist.engine.assistant import Assistant
from lexassist.engine.doubt.paragraph import LEAST_DOUBT
from lexassist.engine.doubt.thresholds import Thresholds
from lexassist.engine.model_interface import Models
from lexassist.text.progress import Progress, tracked
from lexassist.training.data.corrected import Corrected

_PRECISION = Thresholds(content=1 / 2, other=2 / 3)  # of the marks in learners' texts
_PAPERS_PRECISION = 1 / 2  # their editors left many small errors alone
_FALSE_MARKS = Thresholds(content=0.4, other=1.6)  # in 1,000 words of edited prose
_LIGHT_SHARE = 0.8  # of those precisions; held to all of them, `light` would mark almost nothing
_HIGHEST = 0.9


class _Mark(NamedTuple):
    doubt: float
    is_content: bool
    is_deserved: bool


def fit_thresholds(
    models: Models,
    learners: Sequence[Corrected],
    papers: Sequence[Corrected],
    edited: Sequence[Corrected],
    progress: Progress,
) -> dict[str, Thresholds]:
    """The lowest thresholds that keep the marks in corrected texts precise enough, and those in edited prose rare."""
    lowest = Thresholds(LEAST_DOUBT, LEAST_DOUBT)
    assistant = Assistant(models.having(settings={"thresholds": {"fluent": lowest, "learner": lowest}}))
    marks = [
        sorted((mark for text in tracked(texts, progress, "Marking") for mark in _marks(assistant, text)), reverse=True)
        for texts in (learners, papers, edited)
    ]
    thousands = sum(len(text.text.split()) for text in edited) / 1000
    share = 1 if models.checkpoints else _LIGHT_SHARE
    learner, fluent = [], []
    for is_content, precision, rate in zip((True, False), _PRECISION, _FALSE_MARKS, strict=True):
        of_learners, of_papers, of_edited = ([m for m in own if m.is_content == is_content] for own in marks)
        learner.append(_lowest_precise(of_learners, share * precision))
        too_many = [mark.doubt for mark in of_edited[int(rate * thousands) :]]
        in_papers = (
            0 if is_content else _lowest_precise(of_papers, share * _PAPERS_PRECISION)
        )  # too few are on content words
        fluent.append(min(_HIGHEST, max(learner[-1], in_papers, *too_many)))
    return {"learner": Thresholds(*learner), "fluent": Thresholds(*fluent)}


def _lowest_precise(marks: Sequence[_Mark], precision: float) -> float:
    is_precise = np.cumsum([mark.is_deserved for mark in marks]) >= precision * np.arange(1, len(marks) + 1)
    return min([_HIGHEST, *(mark.doubt for mark, ok in zip(marks, is_precise, strict=True) if ok)])


def _marks(assistant: Assistant, text: Corrected) -> Iterator[_Mark]:
    """A mark is deserved if it lies on a correction, or beside a missing word."""
    analysis = assistant.analyse(text.text)
    analysis.finish()
    for passage, context in analysis.contexts():
        for error in context.errors:
            start, end = passage.place(error.gap.span, error.gap.sentence)
            slacks = ((span, 2 * (span.start == span.end)) for span, _, _ in text.corrections)
            is_deserved = any(start < span.end + slack and end > span.start - slack for span, slack in slacks)
            yield _Mark(1 - error.doubt.confidence, error.is_content, is_deserved)
