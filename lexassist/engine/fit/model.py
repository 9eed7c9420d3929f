"""The lexical-choice model: how well each candidate fits a gap, as a weighted sum of named features."""

from collections.abc import Sequence

import numpy as np

from lexassist.engine.fit.batch import Batch
from lexassist.engine.fit.family import DenseFeature, FitFamily, Scope
from lexassist.engine.fit.features import FAMILIES
from lexassist.engine.fit.weights import Weights, row_pos
from lexassist.engine.results import Term
from lexassist.language.corpus.counts import Counts
from lexassist.language.parsing.tokens import Candidate, Choice, Gap
from lexassist.language.words.word_counts import UseCounts
from lexassist.storage.bundles import Array


class FitModel:
    """A candidate's score is the sum of its families' scores, and a softmax over its choice gives its probability.

    `base` is the model, `light` or `full`, that a writer's own model was trained for. The shipped one has none.
    """

    def __init__(
        self, counts: Counts, weights: Weights, base: str | None = None, families: Sequence[FitFamily] = FAMILIES
    ) -> None:
        self.counts, self.weights, self.base, self.families = counts, weights, base, families
        self.sentence_families = [family for family in families if family.scope is not Scope.DOCUMENT]
        self.context_families = [family for family in families if family.scope is Scope.SENTENCE]
        self.document_families = [family for family in families if family.scope is Scope.DOCUMENT]
        self._latest: tuple[Gap, dict[Candidate, int], Batch] | None = None

    def sentence_values(self, choices: Sequence[Choice]) -> dict[str, Array]:
        """The score of each of `sentence_families`, by name, with a row for each candidate of each choice."""
        if len(choices) == 1:
            batch, rows = self.look_up(choices[0])
            return _by_name(self.sentence_families, batch.shared(self._sentence_scores)[rows])
        return _by_name(self.sentence_families, self._sentence_scores(Batch.of(choices, self.counts)))

    def document_values(self, choices: Sequence[Choice], words: UseCounts) -> dict[str, Array]:
        """The same for `document_families`. `words` counts the whole document, the gaps included."""
        batch = Batch.of(choices, self.counts, words)
        return _by_name(self.document_families, self.scores(batch, self.document_families))

    def look_up(self, choice: Choice) -> tuple[Batch, list[int]]:
        """A batch that has these candidates, and their rows. The last is cached: a list asks about one gap often."""
        latest = self._latest
        if latest is None or latest[0] is not choice.gap or not latest[1].keys() >= set(choice.candidates):
            rows = {candidate: row for row, candidate in enumerate(choice.candidates)}
            latest = self._latest = choice.gap, rows, Batch.of(choice, self.counts)
        return latest[2], [latest[1][candidate] for candidate in choice.candidates]

    def scores(self, batch: Batch, families: Sequence[FitFamily] | None = None) -> Array:
        """A row for each candidate, and a column for each of `families`, or of all."""
        families = families or self.families
        if not len(batch):
            return np.zeros((0, len(families)))
        return np.column_stack([self.weights.score(f.features(batch), batch.shared(row_pos)) for f in families])

    def terms(
        self, choice: Choice, words: UseCounts, indices: Sequence[int] | None = None
    ) -> list[dict[str, list[Term]]]:
        """For each candidate, or those at `indices`, the terms that sum to each family's score."""
        batch = Batch.of(choice, self.counts, words)
        wanted = range(len(batch)) if indices is None else indices
        terms: dict[int, dict[str, list[Term]]] = {row: {family.name: [] for family in self.families} for row in wanted}
        is_wanted = np.isin(np.arange(len(batch)), wanted)
        for family in self.families if terms else ():
            for feature in family.features(batch):
                weights = self.weights.of(feature, batch.shared(row_pos))
                rows = np.arange(len(batch)) if isinstance(feature, DenseFeature) else feature.rows
                contributions = feature.values * weights
                for entry in np.flatnonzero((contributions != 0) & is_wanted[rows]).tolist():
                    name = feature.name + ("" if isinstance(feature, DenseFeature) else f"[{feature.subscript(entry)}]")
                    term = Term(name, float(feature.values[entry]), float(weights[entry]), float(contributions[entry]))
                    terms[int(rows[entry])][family.name].append(term)
        return [terms[row] for row in wanted]

    def evidence(self, family: FitFamily, choice: Choice, index: int, words: UseCounts) -> str:
        """One sentence on what a family found for one candidate."""
        alone = Choice(choice.gap, (choice.candidates[index],))
        if family.scope is Scope.DOCUMENT:
            return family.evidence(Batch.of(alone, self.counts, words), 0)
        batch, [row] = self.look_up(alone)
        return family.evidence(batch, row)

    def _sentence_scores(self, batch: Batch) -> Array:
        return self.scores(batch, self.sentence_families)


def _by_name(families: Sequence[FitFamily], scores: Array) -> dict[str, Array]:
    return {family.name: column for family, column in zip(families, scores.T, strict=True)}
