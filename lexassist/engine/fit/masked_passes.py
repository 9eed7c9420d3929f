"""Ways to get the encoder's prediction for a gap with the written word masked."""

from collections.abc import Callable, Iterator, Sequence

from lexassist.language.encoder.predictor import Prediction, Predictor
from lexassist.language.encoder.windows import Window
from lexassist.language.parsing.tokens import Gap
from lexassist.text.spans import Span

MaskedPasses = Callable[[Predictor, Sequence[Gap]], list[Prediction]]
REACH = 12  # words on each side of a gap that the encoders read
_PASSES = 2
_STRETCH, _MARGIN = 48, 6  # tokens; a longer sentence is read in overlapping stretches
_AMOUNTS = frozenset({"lot", "number", "couple", "deal", "bit", "amount", "plenty", "kind", "sort"})


def separate_passes(predictor: Predictor, gaps: Sequence[Gap]) -> list[Prediction]:
    """One pass for each gap, with the rest of its sentence visible."""
    return [predict_span(predictor, gap.sentence.text, gap.span, REACH) for gap in gaps]


def shared_passes(predictor: Predictor, gaps: Sequence[Gap]) -> list[Prediction]:
    """Two passes for all of one sentence's gaps, each masking about half. It is faster and less accurate."""
    predictions: dict[Span, Prediction] = {}
    for offset, text, passes in _stretches(gaps):
        predictions |= {span.shifted(offset): found for span, found in predictor.masked(text, passes).items()}
    return [predictions[gap.span] for gap in gaps]


def predict_span(predictor: Predictor, text: str, span: Span, reach: int) -> Prediction:
    """The prediction for one span, from `reach` words on each side."""
    left, word, right = Window.around(text, span, reach)
    place = Span(len(left) + 1, len(left) + 1 + len(word))
    return predictor.masked(f"{left} {word}{right}", [(place,)])[place]


def _stretches(gaps: Sequence[Gap]) -> Iterator[tuple[int, str, list[tuple[Span, ...]]]]:
    """Each stretch of the sentence that has gaps: its offset, its text, and the spans that each pass masks."""
    if not gaps:
        return
    tokens = gaps[0].sentence.tokens
    stretches = -(-len(tokens) // _STRETCH)
    size = -(-len(tokens) // stretches)
    for first in range(0, len(tokens), size):
        start, end = tokens[max(0, first - _MARGIN)].start, tokens[: first + size + _MARGIN][-1].end
        if passes := _passes([gap for gap in gaps if first <= gap.first < first + size]):
            spans = [tuple(gap.span.shifted(-start) for gap in hidden) for hidden in passes]
            yield start, gaps[0].sentence.text[start:end], spans


def _passes(gaps: Sequence[Gap]) -> list[list[Gap]]:
    """Put each word in the pass that masks least of its evidence: its neighbours, its head and its dependents."""
    passes: list[list[Gap]] = [[] for _ in range(_PASSES)]
    for gap in gaps:
        losses = [sum(_dependence(earlier, gap) for earlier in hidden) for hidden in passes]
        passes[losses.index(min(losses))].append(gap)
    return [hidden for hidden in passes if hidden]


def _dependence(earlier: Gap, later: Gap) -> float:
    are_linked = _governor(earlier) == later.first or _governor(later) == earlier.first
    return float(are_linked + 2 / (later.first - earlier.first) ** 1.5)


def _governor(gap: Gap) -> int:
    """The word's syntactic head, skipping prepositions and "a lot of"."""
    tokens = gap.sentence.tokens
    head = tokens[gap.first].head
    while tokens[head].head != head and (tokens[head].tag == "IN" or tokens[head].lemma in _AMOUNTS):
        head = tokens[head].head
    return head
