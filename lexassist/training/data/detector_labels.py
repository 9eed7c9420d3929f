"""From a sentence with its corrections to the detector's targets."""

from typing import NamedTuple

from lexassist.engine.doubt.faults import fault_of
from lexassist.language.encoder.detector import MISSING, Fault
from lexassist.language.encoder.reader import word_spans
from lexassist.text.spans import Span
from lexassist.training.data.corrected import Corrected

IGNORED, SOME_FAULT = -1, -2


class Labels(NamedTuple):
    """For each word its `Fault`, the class of what is missing before it, and the word that was meant, if one was."""

    words: list[Span]
    faults: list[int]
    missing: list[int]
    meant: list[str]


def labels_of(sentence: Corrected) -> Labels:
    text, words = sentence.text, word_spans(sentence.text)
    labels = Labels(words, [Fault.NONE] * len(words), [0] * len(words), [""] * len(words))
    for span, fix, certain in sorted(sentence.corrections, key=lambda correction: correction.certain):
        inside = [index for index, word in enumerate(words) if word.overlaps(span) and span.start < span.end]
        if not inside:
            word = "a" if fix == "an" else (fix or "").lower()
            for index in [index for index, other in enumerate(words) if other.start >= span.start][:1]:
                labels.missing[index] = IGNORED if not certain else MISSING.index(word if word in MISSING else "?")
        for index in inside:
            if fix is None or not certain:
                labels.faults[index], labels.missing[index] = SOME_FAULT if certain else IGNORED, IGNORED
            elif len(inside) > 1 or " " in fix:
                labels.faults[index] = Fault.PHRASE
            else:
                labels.faults[index], labels.meant[index] = fault_of(span.of(text).lower(), fix.lower()), fix
    return labels
