"""Setting how doubtful a word must be, from how many marks right words may get."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from typing import Any

from lexassist.engine.analysis import Analysis
from lexassist.engine.assistant import Assistant
from lexassist.engine.findings.doubtful import doubtful_words
from lexassist.engine.options import Level
from lexassist.text.progress import Progress, silent
from lexassist.text.spans import Span
from lexassist.training.data.corpus import CorpusDocument

# The most doubtful marks in 1,000 words: of edited prose, and of the right words in learners' sentences.
_RATES = {Level.QUIET: (0.7, 4.0), Level.NORMAL: (4.0, 13.2), Level.THOROUGH: (6.0, 20.0)}
_LIGHT_SHARE = 0.5  # without the encoder, a mark is deserved less often
_LEAST = 0.04


def swept_excerpts(
    assistant: Assistant, documents: Sequence[CorpusDocument], words: int, progress: Progress = silent
) -> Iterator[tuple[Analysis, int]]:
    """Each whole document, swept from its middle for an equal share of `words`, with the number of words swept."""
    for done, document in enumerate(documents, 1):
        analysis, swept = assistant.analyse(document.text), 0
        middle = Span(len(document.text) // 2, len(document.text))
        while swept < words / len(documents) and analysis.step(middle):
            swept = sum(len(passage.text.split()) for passage, _ in analysis.contexts())
        yield analysis, swept
        progress("Sweeping edited prose", done, len(documents))


def doubt_thresholds(
    assistant: Assistant, excerpts: Iterator[tuple[Analysis, int]], learners: Sequence[dict[str, Any]]
) -> dict[str, float]:
    """For each level, the lowest threshold that keeps both kinds of text within their rates."""
    edited, edited_words = [], 0
    for analysis, swept in excerpts:
        edited += [chance for _, chance in _chances(analysis)]
        edited_words += swept
    learned, learned_words = [], 0
    for row in learners:
        analysis = assistant.analyse(row["text"])
        analysis.finish()
        learned += [chance for span, chance in _chances(analysis) if not span.overlaps(Span(row["start"], row["end"]))]
        learned_words += len(row["text"].split()) - 1
    share = 1 if assistant.models.checkpoints else _LIGHT_SHARE
    return {
        str(level): max(_cut(edited, edited_words, share * rates[0]), _cut(learned, learned_words, share * rates[1]))
        for level, rates in _RATES.items()
    }


def _chances(analysis: Analysis) -> Iterator[tuple[Span, float]]:
    for passage, context in analysis.contexts():
        for doubt, _ in doubtful_words(context, _LEAST):
            yield passage.place(doubt.gap.span, doubt.gap.sentence), doubt.wrong


def _cut(chances: list[float], words: int, rate: float) -> float:
    return min(nlargest(int(rate * words / 1000), chances), default=max(chances, default=_LEAST))
