"""A gap's candidate substitutes, with the values that several features need."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import repeat

import numpy as np

from lexassist.engine.scoring.memo import Memoised
from lexassist.engine.suggest.query import Query
from lexassist.language.parsing.tokens import Candidate, Choice
from lexassist.language.words.thesaurus import load_thesaurus
from lexassist.language.words.word_lists import zipf
from lexassist.language.words.wordnet_links import links
from lexassist.storage.bundles import Array


@dataclass(frozen=True, eq=False)
class CandidatePool(Memoised):
    """In a shortlist, `first_pass` has the probability under the early features of each lemma of the whole pool."""

    query: Query
    candidates: tuple[Candidate, ...]
    first_pass: Mapping[str, float] = field(default_factory=dict)

    def shortlist(self, rows: Sequence[int], probabilities: Array) -> CandidatePool:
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
        return Choice(self.query.gap, (*self.candidates, self.query.written))

    @cached_property
    def vectors(self) -> Array:
        return self.query.models.vectors.of(self.lemmas)

    @cached_property
    def zipfs(self) -> Array:
        return np.array([zipf(lemma) for lemma in self.lemmas])

    def lookup(self, table: Mapping[str, float]) -> Array:
        """Each candidate's value in a table by lemma, or 0."""
        return np.fromiter(map(table.get, self.lemmas, repeat(0.0)), np.float32, len(self.lemmas))

    def sense_support(self, signal: Array) -> dict[str, Array]:
        """`group_support` for the written word's senses in the thesaurus and in WordNet, as named features."""
        return {
            "its thesaurus sense": self.group_support(load_thesaurus().senses(*self.query.headword), signal),
            "its dictionary sense": self.group_support([*links(*self.query.headword).senses.values()], signal),
        }

    def group_support(self, groups: Sequence[Sequence[str]], signal: Array) -> Array:
        """For each candidate, exp(the mean `signal` of its best group - that of the best group of all), or 0."""
        rows = {lemma: row for row, lemma in enumerate(self.lemmas)}
        members = [found for group in groups if (found := [rows[word] for word in group if word in rows])]
        lifts = (signal - signal.mean()).tolist()
        means = [sum(lifts[row] for row in group) / (len(group) + 1) for group in members]
        support, best = np.zeros(len(rows), np.float32), max(means, default=0)
        for mean, group in sorted(zip(means, members, strict=True)):
            support[group] = np.exp(mean - best)
        return support
