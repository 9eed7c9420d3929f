"""Fitting the doubt model, and the calibration of the screening that chooses its suspects."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from lexassist.engine.assistant import Assistant
from lexassist.engine.document.tracked_counts import TrackedCounts
from lexassist.engine.doubt.edits import Action, EditOption
from lexassist.engine.doubt.features import document_features
from lexassist.engine.doubt.model import measure, scorer_name
from lexassist.engine.doubt.sweep import SweptSentence
from lexassist.engine.doubt.thresholds import GATE
from lexassist.engine.model_interface import Models
from lexassist.language.encoder.detector import Fault
from lexassist.storage.bundles import Array
from lexassist.text.progress import Progress, tracked
from lexassist.text.spans import Span
from lexassist.training.data.corrected import Corrected
from lexassist.training.data.detector_labels import IGNORED, labels_of
from lexassist.training.models.scorers import Example

_TRAINING_GATE = 0.7 * GATE  # a little wider than in use, so that the weights hold at the gate's edge


class LabelledSentence(NamedTuple):
    """`is_fault` is like the screening's `odds`: 1 for a fault, 0 for none, NaN if unknown. `fixes` is like it too."""

    swept: SweptSentence
    words: TrackedCounts
    error_rate: float
    is_fault: Array
    fixes: dict[tuple[int, int], str]


def labelled_sentences(assistant: Assistant, texts: Sequence[Corrected], progress: Progress) -> list[LabelledSentence]:
    found = []
    for text in tracked(texts, progress, "Screening corrected texts"):
        analysis = assistant.analyse(text.text)
        analysis.finish()
        for passage, context in analysis.contexts():
            for sentence in context.sentences:
                start, end = passage.place(Span(0, len(sentence.text)), sentence)
                part = text.part(Span(start, end))
                if len(part.text) == len(sentence.text) or not part.corrections:  # or the offsets would be off
                    swept = context.sweep.of(sentence)
                    labels = _labels(Corrected(sentence.text, part.corrections))
                    found.append(LabelledSentence(swept, context.words, analysis.error_rate.value, *labels))
    return found


def fit_screening(sentences: Sequence[LabelledSentence]) -> list[float]:
    """The weights of `screened_chance`."""
    odds = np.concatenate([one.swept.screening.odds.ravel() for one in sentences])
    rates = np.concatenate([np.full(one.is_fault.size, np.log(one.error_rate)) for one in sentences])
    is_fault = np.concatenate([one.is_fault.ravel() for one in sentences])
    known = ~np.isnan(odds + is_fault)
    fitted = LogisticRegression().fit(np.column_stack([odds, rates])[known], is_fault[known])
    return [*fitted.coef_[0].tolist(), float(fitted.intercept_[0])]


def doubt_examples(
    models: Models, sentences: Sequence[LabelledSentence], progress: Progress
) -> Iterator[tuple[str, Example]]:
    """Each suspect's example, with the name of its scorer."""
    suspects = [
        (one, place, suspect)
        for one in sentences
        for place in replace(one.swept, models=models).places(one.error_rate, _TRAINING_GATE)
        if not np.isnan(one.is_fault[place]) and (suspect := one.swept.suspect(place))
    ]
    measured = measure(models, [suspect for _, _, suspect in suspects])
    for (one, place, suspect), (options, values) in zip(tracked(suspects, progress, "Judging"), measured, strict=True):
        values |= document_features(models, suspect, options, one.words, one.error_rate)
        targets = _targets(options, one.fixes[place]) if one.is_fault[place] else np.eye(len(options))[0]
        yield scorer_name(suspect), Example(values, targets)


def _labels(sentence: Corrected) -> tuple[Array, dict[tuple[int, int], str]]:
    words, faults, missing, meant = labels_of(sentence)
    classes = np.array([faults, missing]).T
    is_fault = np.where(classes == IGNORED, np.nan, classes != 0)
    inserted = {span.start: fix or "?" for span, fix, _ in sentence.corrections if span.start == span.end}
    fixes: dict[tuple[int, int], str] = {}
    for row, fault in enumerate(faults):
        fixes[row, 0] = "?" if fault == Fault.PHRASE else meant[row]
        fixes[row, 1] = inserted.get(words[row].start, inserted.get(words[row].start - 1, "?"))
    return is_fault, fixes


def _targets(options: Sequence[EditOption], fix: str) -> Array:
    is_fix = [option.word.form == fix.lower() if fix else option.action == Action.DELETE for option in options]
    return np.array(is_fix if any(is_fix) else [option.action == Action.REWORD for option in options], float)
