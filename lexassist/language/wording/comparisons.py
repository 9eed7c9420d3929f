"""Words that hold a comparison or a measure together: "as good as", "the same as", "ten years old"."""

from lexassist.language.parsing.syntax import children, tag_at, word_at
from lexassist.language.parsing.tokens import Gap
from lexassist.language.wording.wording import Phrasing, Wording, drop_before, refuse, rewrite

_DIMENSIONS = frozenset({"old", "long", "wide", "tall", "high", "deep", "thick", "broad"})
_SIZES = frozenset({"age", "length", "width", "height", "depth", "thickness", "breadth", "diameter", "duration"})
_ALIKE = frozenset(
    {"identical", "equivalent", "similar", "equal", "comparable", "analogous", "akin", "parallel", "tantamount"}
)
# After "had" or "would" these make a helping verb.
_OF_PREFERENCE = {"better": "best", "best": "better", "rather": "sooner", "sooner": "rather"}


def comparison_phrasing(gap: Gap) -> Phrasing | None:
    """The rule for this gap, if it is such a word."""
    sentence, word = gap.sentence, gap.word.lower()
    before, after = word_at(sentence, gap.first - 1), word_at(sentence, gap.stop)
    if word in _DIMENSIONS and gap.first - 1 in children(sentence, gap.head, "npadvmod"):
        return _for_dimension
    if word == "percent" and before[:1].isdigit():
        return _for_percent
    if word == "as" and gap.pos == "r":
        return _for_as
    if (before, word, after) == ("the", "same", "as"):
        return _for_the_same
    if word in _OF_PREFERENCE and before in ("had", "would", "'d") and after != "than":
        return _for_preference
    multiplies = word == "times" and (tag_at(sentence, gap.stop) in ("JJR", "RBR") or after == "as")
    is_correlative = before == "the" and word in ("more", "less") and gap.pos == "r"  # "the more we know"
    return refuse if multiplies or is_correlative or word == "fewer" else None


def _for_dimension(gap: Gap, lemma: str) -> Wording | None:
    if lemma.removeprefix("in ") in _SIZES:
        return Wording(f"in {lemma.removeprefix('in ')}")
    return Wording(lemma) if lemma in _DIMENSIONS | {"across", "of age"} else None


def _for_percent(gap: Gap, lemma: str) -> Wording | None:
    form = {"per cent": lemma, "percentage point": "percentage points"}.get(lemma)
    return Wording(form) if form else None


def _for_as(gap: Gap, lemma: str) -> Wording | None:
    """The second "as" of a comparison needs the first."""
    is_negated = any(token.dep == "neg" for token in gap.sentence.tokens[: gap.first])
    is_qualified = gap.first > 0 and gap.sentence.tokens[gap.first - 1].tag in ("RB", "PDT", "NNS", "CD")
    if is_qualified and not is_negated:  # "twice as many"
        return None
    is_completed = any(token.text == "as" for token in gap.sentence.tokens[gap.stop :])
    fits = lemma in ("just as", "equally as") or (lemma == "so" and is_negated)
    return Wording(lemma) if fits or (not is_completed and lemma in ("equally", "similarly")) else None


def _for_the_same(gap: Gap, lemma: str) -> Wording | None:
    """Turn "is the same as" into "is identical to"."""
    if lemma in ("exact same", "very same"):
        return Wording(lemma)
    is_predicate = gap.sentence.tokens[gap.head].dep in ("attr", "acomp")
    edits = drop_before(gap.sentence, gap.first - 1), rewrite(gap.sentence, gap.stop, "to")
    return Wording(lemma, edits) if lemma in _ALIKE and is_predicate else None


def _for_preference(gap: Gap, lemma: str) -> Wording | None:
    form = {"well": "best", "good": "best", "soon": "sooner"}.get(lemma, lemma)
    return Wording(form) if form == _OF_PREFERENCE[gap.word.lower()] else None
