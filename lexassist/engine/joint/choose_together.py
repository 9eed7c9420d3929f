"""The lexical-choice task with many blanks: which of its candidates belongs in each, given the others?"""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from lexassist.engine.document.manuscript import Manuscript
from lexassist.engine.joint.filled_gaps import BLANK, FilledGaps, by_choice, sentence_id_of
from lexassist.engine.joint.solver import choose_jointly
from lexassist.engine.model_interface import Models
from lexassist.engine.scoring.maxent import softmax
from lexassist.engine.suggest.choose import choice_at
from lexassist.errors import InputError
from lexassist.language.parsing.tokens import Choice
from lexassist.language.words.inflection import base_form
from lexassist.language.words.word_counts import WordCounts
from lexassist.storage.bundles import Array
from lexassist.text.edits import Edit, ordered_edits
from lexassist.text.progress import Progress
from lexassist.text.spans import Span

Blank = tuple[int, int, Sequence[str]]  # start, end and candidates
_BATCH = 200
_TRUST = 0.6  # another blank's word is only a guess, and counts for less than a written one


def fill_blanks(
    models: Models, manuscript: Manuscript, blanks: Sequence[Blank], progress: Progress
) -> list[list[float]]:
    """For each blank, in the order given, its candidates' probabilities once the others are filled."""
    ordered_edits([Edit(start, end, "") for start, end, _ in blanks], len(manuscript.text))
    order = sorted(range(len(blanks)), key=lambda index: blanks[index][:2])
    found = [choice_at(manuscript, Span(*blanks[index][:2]), blanks[index][2]) for index in order]
    if any(first.span.overlaps(second.span) for (first, _), (second, _) in pairwise(found)):
        raise InputError("Two gaps lie in one word. Give each a word of its own.")
    choices, sentence_ids = [choice for _, choice in found], [sentence_id_of(site) for site, _ in found]
    scores = dict(
        zip(order, choose_jointly(Blanks(models, choices, sentence_ids, manuscript.words), progress), strict=True)
    )
    return [softmax(own).tolist() for _, own in sorted(scores.items())]


class Blanks:
    """The `Decisions` for blanks in text order. Their written words are masked, and subtracted from `words`.

    `alone` has each blank's scores with all the others empty.
    """

    def __init__(
        self, models: Models, choices: Sequence[Choice], sentence_ids: Sequence[int], words: WordCounts
    ) -> None:
        self._models, self._choices = models, choices
        self._filled = FilledGaps(models, [choice.gap for choice in choices], sentence_ids)
        self._filled.fills = dict.fromkeys(range(len(choices)), BLANK)
        self._words = WordCounts()
        self._words.change(words.forms)
        for choice in choices:
            self._words.add(choice.gap.word, -1)
        self.dependencies: list[set[Hashable]] = [
            {sentence_id, *(base_form(candidate.lemma) for candidate in choice.candidates)}
            for choice, sentence_id in zip(choices, sentence_ids, strict=True)
        ]
        self.alone = self._fit(range(len(choices)))

    def scores(self, decisions: Sequence[int]) -> list[Array]:
        if len(decisions) == len(self.alone):  # nothing is decided yet
            return [self.alone[n] for n in decisions]
        fits = self._fit(decisions)
        return [self.alone[n] + _TRUST * (fit - self.alone[n]) for n, fit in zip(decisions, fits, strict=True)]

    def _fit(self, decisions: Sequence[int]) -> list[Array]:
        batches = (decisions[first : first + _BATCH] for first in range(0, len(decisions), _BATCH))
        return [scores for batch in batches for scores in self._fit_batch(batch)]

    def _fit_batch(self, decisions: Sequence[int]) -> list[Array]:
        choices = [replace(self._choices[n], gap=self._filled.in_context(n, BLANK)) for n in decisions]
        in_document = self._models.fit_scores(self._models.fit.document_values(choices, self._words))
        return [*map(np.add, self._filled.sentence_fit(choices), by_choice(in_document, choices), strict=True)]

    def hold(self, decision: int, option: int | None) -> None:
        fill = BLANK if option is None else self._choices[decision].candidates[option]
        self._words.add(self._filled.fills[decision].form, -1)
        self._words.add(fill.form)
        self._filled.fills[decision] = fill
