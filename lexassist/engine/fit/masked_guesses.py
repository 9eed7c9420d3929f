"""The sweep's gaps, and the encoder's guess for each without sight of the word written there."""

from collections.abc import Iterator, Sequence

from lexassist.language.encoder.predictor import Guess, Predictor
from lexassist.language.encoder.windows import Window
from lexassist.language.parsing.tokens import Gap
from lexassist.text.spans import Span

REACH = 12  # words on each side of one gap that the encoders read
_PASSES = 2
_STRETCH, _MARGIN = 48, 6  # tokens; a longer sentence is read in overlapping stretches
_AMOUNTS = frozenset({"lot", "number", "couple", "deal", "bit", "amount", "plenty", "kind", "sort"})


def rough_guesses(predictor: Predictor, gaps: Sequence[Gap]) -> list[Guess]:
    """A rough guess for each of one sentence's `sweep_gaps`, with about half of them hidden at once."""
    guesses: dict[Span, Guess] = {}
    for offset, text, passes in _stretches(gaps):
        guesses |= {span.shifted(offset): guess for span, guess in predictor.blind(text, passes).items()}
    return [guesses[gap.span] for gap in gaps]


def blind_guess(predictor: Predictor, gap: Gap) -> Guess:
    """The guess for one gap, with all the words round it in sight."""
    return lone_guess(predictor, gap.sentence.text, gap.span, REACH)


def lone_guess(predictor: Predictor, text: str, span: Span, reach: int) -> Guess:
    """The guess for one span, from `reach` words on each side."""
    left, word, right = Window.around(text, span, reach)
    place = Span(len(left) + 1, len(left) + 1 + len(word))
    return predictor.blind(f"{left} {word}{right}", [(place,)])[place]


def _stretches(gaps: Sequence[Gap]) -> Iterator[tuple[int, str, list[tuple[Span, ...]]]]:
    """Each stretch of the sentence that has gaps: its offset, its text, and the spans that each pass hides."""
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
    """Each word goes into the pass that hides least of what it is judged by: its neighbours and its partners."""
    passes: list[list[Gap]] = [[] for _ in range(_PASSES)]
    for gap in gaps:
        losses = [sum(_tie(earlier, gap) for earlier in hidden) for hidden in passes]
        passes[losses.index(min(losses))].append(gap)
    return [hidden for hidden in passes if hidden]


def _tie(earlier: Gap, later: Gap) -> float:
    are_partners = _governor(earlier) == later.first or _governor(later) == earlier.first
    return float(are_partners + 2 / (later.first - earlier.first) ** 1.5)


def _governor(gap: Gap) -> int:
    """The word that this one hangs on, looking through prepositions and "a lot of"."""
    tokens = gap.sentence.tokens
    head = tokens[gap.first].head
    while tokens[head].head != head and (tokens[head].tag == "IN" or tokens[head].lemma in _AMOUNTS):
        head = tokens[head].head
    return head
