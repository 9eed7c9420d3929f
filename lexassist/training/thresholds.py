"""Setting how doubtful a word must be, from how many marks edited prose may get."""

from collections.abc import Iterator, Sequence

from lexassist.engine.analysis import Analysis
from lexassist.engine.assistant import Assistant
from lexassist.engine.findings.doubtful import doubtful_words
from lexassist.engine.options import Level
from lexassist.text.progress import Progress, silent
from lexassist.text.spans import Span
from lexassist.training.corpus import CorpusDocument

# Doubtful marks in 1,000 words of edited prose.
_RATES = {Level.QUIET: 1.0, Level.NORMAL: 4.0, Level.THOROUGH: 5.5}


def swept_excerpts(
    assistant: Assistant, documents: Sequence[CorpusDocument], words: int, progress: Progress = silent
) -> Iterator[tuple[Analysis, int]]:
    """Each whole document, swept from its middle for an equal share of `words`, with the number of words swept."""
    for done, document in enumerate(documents, 1):
        analysis, swept = assistant.analyse(document.text), 0
        middle = Span(len(document.text) // 2, len(document.text))
        while swept < words / len(documents) and analysis.step(middle):
            swept = sum(len(passage.text.split()) for passage, _ in analysis.scenes())
        yield analysis, swept
        progress("Sweeping edited prose", done, len(documents))


def doubt_thresholds(excerpts: Iterator[tuple[Analysis, int]]) -> dict[str, float]:
    chances, words = [], 0
    for analysis, swept in excerpts:
        chances += [doubt.wrong for _, scene in analysis.scenes() for doubt, _ in doubtful_words(scene, 0.05)]
        words += swept
    chances.sort(reverse=True)
    return {str(level): chances[int(rate * words / 1000)] for level, rate in _RATES.items()}
