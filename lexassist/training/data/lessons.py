"""What the adapter learns from: sentences with their errors, and with votes for their words' substitutes."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from lexassist.language.encoder.reader import word_spans
from lexassist.language.encoder.substituter import own_forms
from lexassist.language.parsing.phrases import exact_gap
from lexassist.language.words.dialect import to_us
from lexassist.text.spans import Span
from lexassist.training.data.corpus import shared_tagger
from lexassist.training.data.corrected import Corrected, LabelledEdit
from lexassist.training.data.labelled import TWSI, LabelledItem
from lexassist.training.data.own_data import training_data
from lexassist.training.data.planting import Planter

_LABELLED = re.compile(r"\[([^][|]+)\|([^][|]+)\]")


class VotedSpan(NamedTuple):
    """`forms` are the written word's own, which are never its substitutes."""

    span: Span
    votes: dict[str, float]
    forms: set[str]


class Lesson(NamedTuple):
    sentence: Corrected
    voted: Sequence[VotedSpan] = ()


def read_substitutes() -> list[str]:
    """The model-written sentences, in which `[word|best substitute, next, ...]` marks each labelled word."""
    files = sorted(training_data("substitutes").glob("*.txt"))
    return [line for file in files for line in file.read_text(encoding="utf-8").splitlines() if _LABELLED.search(line)]


def lessons_with_errors(
    lines: Sequence[str], planter: Planter, strengths: Sequence[float], generator: random.Random
) -> Iterator[Lesson]:
    """Lines of `read_substitutes`, each with errors planted at one of `strengths`, so that it teaches both tasks."""
    parsed = [*map(_parse, lines)]
    for (_, votes), sentences in zip(parsed, shared_tagger().tag(text for text, _ in parsed), strict=True):
        for sentence in sentences:
            strength = generator.choice(strengths)
            spoilt = planter.plant(sentence, strength, generator) if strength else Corrected(sentence.text)
            voted = [
                VotedSpan(new, votes[old.shifted(sentence.start)], own_forms(gap))
                for old, new in _unchanged_words(sentence.text, spoilt.text)
                if old.shifted(sentence.start) in votes and (gap := exact_gap(sentence, old))
            ]
            yield Lesson(spoilt, voted)


def voted_lessons(items: Iterable[LabelledItem]) -> list[Lesson]:
    """Each CoInCo sentence once, with all its voted words. Nobody checked it, so no word counts as right or wrong.

    TWSI is left out: with one voted word a sentence, and one set of votes a sense, it teaches little for its cost.
    """
    voted = defaultdict(list)
    for item in (item for item in items if item.source != TWSI):
        gap = item.site.gap
        voted[gap.sentence.text].append(VotedSpan(gap.span, item.labels, own_forms(gap)))
    return [
        Lesson(Corrected(text, (LabelledEdit(Span(0, len(text)), None, certain=False),)), own)
        for text, own in voted.items()
    ]


def _parse(line: str) -> tuple[str, dict[Span, dict[str, float]]]:
    """The sentence, and the votes for each labelled word, which fall with a substitute's place in its list."""
    parts, votes = _LABELLED.split(line), {}
    text = parts[0]
    for word, substitutes, following in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        ranked = enumerate(to_us(other.strip().lower()) for other in substitutes.split(","))
        votes[Span(len(text), len(text) + len(word))] = {other: 1 / (1.5 + rank) for rank, other in ranked}
        text += word + following
    return text, votes


def _unchanged_words(before: str, after: str) -> Iterator[tuple[Span, Span]]:
    old, new = word_spans(before), word_spans(after)
    matcher = SequenceMatcher(None, [span.of(before) for span in old], [span.of(after) for span in new], autojunk=False)
    for first, other, size in matcher.get_matching_blocks():
        yield from zip(old[first : first + size], new[other : other + size], strict=True)
