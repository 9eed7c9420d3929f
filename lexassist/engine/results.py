"""The engine's results. Offsets count code points in the text that was analysed."""

from dataclasses import dataclass
from enum import StrEnum

from lexassist.text.edits import Edit
from lexassist.text.spans import Span


@dataclass(frozen=True, slots=True)
class Term:
    """One feature's share of a score: `contribution` is `value` times `weight`."""

    feature: str
    value: float
    weight: float
    contribution: float


@dataclass(frozen=True, slots=True)
class Reason:
    """A group of terms, in a writer's words. `places` are the spans of the document that `detail` refers to."""

    name: str
    contribution: float
    detail: str
    places: tuple[Span, ...] = ()
    terms: tuple[Term, ...] = ()


class SuggestionKind(StrEnum):
    CORRECTION = "correction"
    ALTERNATIVE = "alternative"


@dataclass(frozen=True, slots=True)
class Suggestion:
    """`probability` is the chance that a reader accepts it, and the reasons' contributions sum to `score`.

    `text` is empty if the edit deletes the word, and has both words if it inserts one. `sense` identifies the WordNet
    synset that links the suggestion to the written word, if one does.
    """

    text: str
    lemma: str
    kind: SuggestionKind
    probability: float
    score: float
    reasons: tuple[Reason, ...]
    edit: Edit
    sense: int | None = None


class Verdict(StrEnum):
    DOUBTFUL = "doubtful"  # another word fits much better
    BEST = "best"  # the written word fits best
    FINE = "fine"  # it fits, and so do others
    NOTHING_CLOSE = "nothing close"  # no alternative is likely to be accepted
    UNKNOWN = "unknown"  # the model cannot judge this word


@dataclass(frozen=True, slots=True)
class Ranking:
    """The list for one gap. `span` may be wider than what was asked about, as for a phrasal verb.

    `written` is the written word as scored by fit, and `by_fit` has the suggestions scored likewise, in the same
    order. Use those two to compare a suggestion with the written word. `confidence` is the calibrated chance that
    the word is right as written, or None if the model cannot judge it.
    """

    word: str
    span: Span
    sentence: Span
    confidence: float | None
    verdict: Verdict
    suggestions: tuple[Suggestion, ...]
    written: Suggestion
    by_fit: tuple[Suggestion, ...]


class FindingKind(StrEnum):
    SPELLING = "spelling"
    GLOSSARY = "glossary"
    DOUBTFUL = "doubtful"
    MISSING = "missing"
    EXTRA = "extra"
    INCONSISTENT = "inconsistent"
    WORDY = "wordy"
    REPEATED = "repeated"
    PLAIN = "plain"


@dataclass(frozen=True, slots=True)
class Finding:
    """A word that deserves a second look. `reason` is one sentence, and `preferred` the lemma to use instead."""

    start: int
    end: int
    word: str
    kind: FindingKind
    confidence: float | None
    reason: str
    preferred: str | None = None
    suggestions: tuple[Suggestion, ...] = ()

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


@dataclass(frozen=True, slots=True)
class Overuse:
    """A word or phrase, its `places` in the document, and how many `times` its usual rate those are."""

    text: str
    places: tuple[Span, ...]
    times: float


@dataclass(frozen=True, slots=True)
class Match:
    """A word found by meaning."""

    start: int
    end: int
    word: str
