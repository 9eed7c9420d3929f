"""The first paper's chooser: how well each candidate fits a gap, as a sum over named features."""

from collections.abc import Sequence

import numpy as np

from lexassist.engine.fit.batch import Batch
from lexassist.engine.fit.family import Family, Shared
from lexassist.engine.fit.features import DOCUMENT_FAMILIES, FAMILIES, SENTENCE_FAMILIES
from lexassist.engine.fit.weights import Weights, row_pos
from lexassist.engine.results import Term
from lexassist.language.corpus.counts import Counts
from lexassist.language.parsing.tokens import Candidate, Choice, Gap
from lexassist.language.words.word_counts import WordCounts
from lexassist.storage.bundles import Array


class FitModel:
    """A candidate's score is the sum of its families' scores; a softmax over its choice gives its probability.

    `base` is the model, `light` or `full`, that a writer's own model was trained for. The shipped one has none.
    """

    sentence_families = tuple(family.name for family in SENTENCE_FAMILIES)
    document_families = tuple(family.name for family in DOCUMENT_FAMILIES)

    def __init__(self, counts: Counts, weights: Weights, base: str | None = None) -> None:
        self.counts = counts
        self.weights = weights
        self.base = base
        self._latest: tuple[Gap, dict[Candidate, int], Batch] | None = None

    def sentence_scores(self, choices: Sequence[Choice]) -> Array:
        """A row for each candidate of each choice, and a column for each of `sentence_families`."""
        if len(choices) != 1:
            return self._sentence_scores(Batch.of(choices, self.counts))
        batch, rows = self.look_up(choices[0])
        return batch.shared(self._sentence_scores)[rows]

    def look_up(self, choice: Choice) -> tuple[Batch, list[int]]:
        """A batch that has these candidates, and their rows. A list asks about one gap often, so the last is kept."""
        latest = self._latest
        if latest is None or latest[0] is not choice.gap or not latest[1].keys() >= set(choice.candidates):
            rows = {candidate: row for row, candidate in enumerate(choice.candidates)}
            latest = self._latest = choice.gap, rows, Batch.of(choice, self.counts)
        return latest[2], [latest[1][candidate] for candidate in choice.candidates]

    def document_scores(self, choices: Sequence[Choice], words: WordCounts) -> Array:
        """Likewise for `document_families`. `words` counts the whole document, the gaps included."""
        return self.scores(Batch.of(choices, self.counts, words), DOCUMENT_FAMILIES)

    def scores(self, batch: Batch, families: Sequence[Family] = FAMILIES) -> Array:
        if not len(batch):
            return np.zeros((0, len(families)))
        return np.column_stack([self.weights.score(f.features(batch), batch.shared(row_pos)) for f in families])

    def terms(
        self, choice: Choice, words: WordCounts, indices: Sequence[int] | None = None
    ) -> list[dict[str, list[Term]]]:
        """For each candidate, or those at `indices`, the terms that sum to each family's score."""
        batch = Batch.of(choice, self.counts, words)
        wanted = range(len(batch)) if indices is None else indices
        terms: dict[int, dict[str, list[Term]]] = {row: {family.name: [] for family in FAMILIES} for row in wanted}
        for family in FAMILIES if terms else ():
            for feature in family.features(batch):
                weights = self.weights.of(feature, batch.shared(row_pos))
                rows = np.arange(len(batch)) if isinstance(feature, Shared) else feature.rows
                contributions = feature.values * weights
                for entry in np.flatnonzero((contributions != 0) & np.isin(rows, wanted, kind="table")).tolist():
                    name = (
                        feature.name if isinstance(feature, Shared) else f"{feature.name}[{feature.subscript(entry)}]"
                    )
                    term = Term(name, float(feature.values[entry]), float(weights[entry]), float(contributions[entry]))
                    terms[int(rows[entry])][family.name].append(term)
        return [terms[row] for row in wanted]

    def evidence(self, family: str, choice: Choice, index: int, words: WordCounts) -> str:
        """One plain sentence on what a family found for one candidate."""
        found = next(known for known in FAMILIES if known.name == family)
        alone = Choice(choice.gap, (choice.candidates[index],))
        if family in self.document_families:
            return found.evidence(Batch.of(alone, self.counts, words), 0)
        batch, [row] = self.look_up(alone)
        return found.evidence(batch, row)

    def _sentence_scores(self, batch: Batch) -> Array:
        return self.scores(batch, SENTENCE_FAMILIES)
