"""What a kind of finding may look at, and what it reports."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from lexassist.engine.document.tracked_counts import DocumentView
from lexassist.engine.doubt.model import Judgement
from lexassist.engine.doubt.sweep import Judged
from lexassist.engine.models import Models
from lexassist.engine.options import Level
from lexassist.engine.results import FindingKind
from lexassist.language.glossary.entries import Glossary
from lexassist.language.parsing.phrases import gap_at
from lexassist.language.parsing.tokens import Gap, Sentence
from lexassist.language.words.dialect import Dialect


@dataclass(frozen=True)
class Scene:
    """One paragraph in its document. A detector reads nothing else, so its marks last until one of these changes.

    `before` is the previous paragraph, `gaps` the content words, and `judged` what the sweep made of each.
    """

    sentences: tuple[Sentence, ...]
    before: tuple[Sentence, ...]
    gaps: list[Gap]
    judged: Judged
    look_closer: Callable[[Gap, Judgement], Judgement]
    words: DocumentView
    models: Models
    level: Level
    glossary: Glossary
    dialect: Dialect | None

    def is_term(self, word: str) -> bool:
        """Whether a lower-case word belongs to the document's, the field's or the glossary's own vocabulary."""
        return word in self.glossary.terms or self.words.is_term(word, self.models)


@dataclass(frozen=True)
class Mark:
    """`preferred` is a lemma that should head the word's list. `earlier` are marked uses whose lists should differ."""

    gap: Gap
    reason: str
    preferred: str | None = None
    earlier: tuple[Gap, ...] = ()
    confidence: float | None = None  # in the word, if the detector has worked it out


@dataclass(frozen=True)
class Detector:
    """One that `steers` the lists of its words also runs for one list, when `judged` has its sentence at most."""

    kind: FindingKind
    detect: Callable[[Scene], Iterable[Mark]]
    steers: bool = False
    within_phrases: bool = False

    def marks(self, scene: Scene) -> Iterator[Mark]:
        """Part of a phrasal verb or a fixed phrase cannot be replaced alone, though it can be spelled another way."""
        for mark in self.detect(scene):
            unit = gap_at(mark.gap.sentence, mark.gap.span)
            if unit and (self.within_phrases or (unit.span, unit.lemma) == (mark.gap.span, mark.gap.lemma)):
                yield mark
