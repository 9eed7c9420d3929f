"""A gap's candidate substitutes, with all that the features may read about them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from itertools import repeat
from typing import Any, TypeVar

import numpy as np

from lexassist.engine.document.tracked_counts import DocumentView
from lexassist.engine.fit.masked_guesses import REACH, blind_guess
from lexassist.engine.models import Models
from lexassist.language.encoder.predictor import Guess
from lexassist.language.encoder.windows import Window
from lexassist.language.parsing.tokens import Candidate, Choice, Gap
from lexassist.language.threads import lanes
from lexassist.language.wording.replacement import Replacement, replacement
from lexassist.language.words.dialect import Dialect, to_us
from lexassist.storage.bundles import Array

_T = TypeVar("_T")


@dataclass(frozen=True, eq=False)
class Question:
    """A gap in a document, put to some models."""

    gap: Gap
    words: DocumentView
    models: Models

    @cached_property
    def entry(self) -> tuple[str, str]:
        """The lemma, in the spelling of the word lists, and its part of speech."""
        return to_us(self.gap.lemma), self.gap.pos

    @cached_property
    def written(self) -> Candidate:
        return Candidate(self.gap.lemma, self.gap.word.lower())

    @cached_property
    def wording(self) -> Callable[[str, Dialect | None], Replacement | None]:
        """`replacement` for this gap, remembered: a candidate is worded for the shortlist and again for the list."""
        return cache(partial(replacement, self.gap))

    @cached_property
    def window(self) -> Window:
        return Window.around(self.gap.sentence.text, self.gap.span, REACH)

    @cached_property
    def blind(self) -> Guess | None:
        return blind_guess(self.models.predictor, self.gap) if self.models.predictor else None

    @cached_property
    def informed(self) -> Mapping[str, Guess]:
        """The guesses that see the written word."""
        if not (predictor := self.models.predictor):
            return {}
        with lanes() as other:
            echo = other.submit(predictor.echo, self.window)
            aside, _ = predictor.aside(self.window), self.blind  # together as long as the echo, and both are needed
            return echo.result() | {"aside": aside}


@dataclass(frozen=True, eq=False)
class Pool:
    """`first_pass` is each lemma's probability under the cheap features, once those have been scored."""

    question: Question
    candidates: tuple[Candidate, ...]
    first_pass: Mapping[str, float] = field(default_factory=dict)
    _shared: dict[Any, Any] = field(default_factory=dict, init=False)

    def shared(self, compute: Callable[["Pool"], _T]) -> _T:
        """`compute(self)`, worked out once however many features and pieces of evidence need it."""
        if compute not in self._shared:
            self._shared[compute] = compute(self)
        result: _T = self._shared[compute]
        return result

    def shortlist(self, rows: Sequence[int], probabilities: Array) -> "Pool":
        first_pass = dict(zip(self.lemmas, probabilities.tolist(), strict=True))
        return replace(self, candidates=tuple(self.candidates[row] for row in rows), first_pass=first_pass)

    @cached_property
    def lemmas(self) -> list[str]:
        return [candidate.lemma for candidate in self.candidates]

    @cached_property
    def forms(self) -> list[str]:
        return [candidate.form for candidate in self.candidates]

    @cached_property
    def choice(self) -> Choice:
        """The candidates and, last, the written word."""
        return Choice(self.question.gap, (*self.candidates, self.question.written))

    @cached_property
    def vectors(self) -> Array:
        return self.question.models.vectors.of(self.lemmas)

    def lookup(self, table: Mapping[str, float]) -> Array:
        """Each candidate's value in a table by lemma, or 0."""
        return np.fromiter(map(table.get, self.lemmas, repeat(0.0)), np.float32, len(self.lemmas))

    def group_support(self, groups: Sequence[Sequence[str]], signal: Array) -> Array:
        """For each candidate, how its best group's mean `signal` compares with the best of all groups."""
        rows = {lemma: row for row, lemma in enumerate(self.lemmas)}
        members = [found for group in groups if (found := [rows[word] for word in group if word in rows])]
        lifts = (signal - signal.mean()).tolist()
        means = [sum(lifts[row] for row in group) / (len(group) + 1) for group in members]
        support, best = np.zeros(len(rows), np.float32), max(means, default=0)
        for mean, group in sorted(zip(means, members, strict=True)):
            support[group] = np.exp(mean - best)
        return support
