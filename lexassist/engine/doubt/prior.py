"""The document's own rate of suspects, which sets the prior chance that any one of its words is wrong."""

import math
import zlib
from collections.abc import Callable
from copy import copy
from functools import cached_property

import numpy as np

from lexassist.engine.document.manuscript import Manuscript, Passage
from lexassist.engine.doubt.sweep import Sweep
from lexassist.engine.scoring.calibration import sigmoid
from lexassist.text.quotations import quotations

USUAL_RATE = 0.01
_PRIOR_WORDS = 100  # a short text's rate is drawn towards the usual one, as if by so many more words
_SAMPLE_CHARACTERS = 7000
_CAREFUL = 0.25
_OPENING = 24  # characters of a paragraph that decide whether it is sampled
_STEP = 1.25  # the rate is rounded to powers of this, so that cached marks outlast small changes
_FICTION_SHARE = 1 / 3  # of the suspects in fiction that count, since old and literary wording looks faulty
_TOLERANCE = 1.5  # the factor by which an edit must change the rate before any mark follows it


class ErrorRate:
    """The rate is measured on a sample of paragraphs, so it is known long before the sweep ends.

    While a document is edited the rate keeps its value until the measure has moved far, so distant marks hold still.
    """

    def __init__(self, manuscript: Manuscript, sweep: Sweep, is_fiction: Callable[[], bool]) -> None:
        self._manuscript, self._sweep, self._is_fiction = manuscript, sweep, is_fiction
        self.measured: float | None = None  # on the present sample; a cache may supply it
        self._held: float | None = None

    def text_changed(self, *, is_edit: bool) -> None:
        self.__dict__.pop("sample", None)
        self.__dict__.pop("value", None)
        self.measured, self._held = None, self._held if is_edit else None

    def provisional(self) -> ErrorRate | None:
        """While nothing is known of the rate, a careful writer's: the true one then adds marks and seldom takes any."""
        if self.measured or self._held:
            return None
        assumed = copy(self)
        assumed.value = _CAREFUL * USUAL_RATE
        return assumed

    @cached_property
    def sample(self) -> list[Passage]:
        """Paragraphs in the order of a hash of their openings, which typing seldom changes."""
        passages = sorted(self._manuscript.passages, key=lambda one: zlib.crc32(one.text[:_OPENING].encode()))
        sizes = np.cumsum([len(passage.text) for passage in passages])
        return passages[: 1 + int(np.searchsorted(sizes, _SAMPLE_CHARACTERS))]

    @cached_property
    def value(self) -> float:
        self.measured = measured = self.measured or self._measure()
        if self._held is None or not 1 / _TOLERANCE < measured / self._held < _TOLERANCE:
            self._held = measured
        return self._held

    def _measure(self) -> float:
        """Quotations are left out: their errors are not the writer's."""
        self._sweep.advance_past_faults(self.sample)
        suspects, words = USUAL_RATE * _PRIOR_WORDS, _PRIOR_WORDS
        share = _FICTION_SHARE if self._is_fiction() else 1
        for passage in (passage for passage in self.sample if self._sweep.done[passage.text]):
            is_own = np.ones(len(passage.text), bool)
            for start, end in quotations(passage.text):
                is_own[start:end] = False
            for sentence in self._manuscript.sentences(passage):
                spans, odds, _ = self._sweep.of(sentence).screening
                own = odds[is_own[sentence.start + spans[:, 0]]]
                # The power counts a clear suspect as nearly one, and the faint ones of literary prose as nothing.
                suspects += share * float(np.nansum(sigmoid(own) ** 4))
                words += len(own)
        return float(USUAL_RATE * _STEP ** round(math.log(suspects / words / USUAL_RATE, _STEP)))
