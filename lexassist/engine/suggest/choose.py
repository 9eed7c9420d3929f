"""The lexical-choice task: which of some given words belongs in a gap?"""

from collections.abc import Sequence

import numpy as np

from lexassist.engine.document.manuscript import Manuscript, Site
from lexassist.engine.fit.masked_passes import predict_span
from lexassist.engine.model_interface import Models
from lexassist.engine.scoring.maxent import softmax
from lexassist.errors import InputError
from lexassist.language.encoder.predictor import Prediction, Predictor
from lexassist.language.parsing.tokens import Candidate, Choice, Gap
from lexassist.language.threads import with_one_blas_thread
from lexassist.language.words.inflection import inflect, lemma_of, spellings
from lexassist.language.words.lexicon import load_lexicon
from lexassist.language.words.word_counts import WordCounts
from lexassist.storage.bundles import Array
from lexassist.text.spans import Span

_REACH = 40  # words on each side that the encoder reads
_MOST_CANDIDATES, _LONGEST_CANDIDATE = 5000, 200


def choose(models: Models, manuscript: Manuscript, span: Span, words: Sequence[str]) -> list[float]:
    """Each word's probability by fit."""
    site, choice = choice_at(manuscript, span, words)
    probabilities: list[float] = softmax(choice_scores(models, choice, site.passage.text, manuscript.words)).tolist()
    return probabilities


def choice_at(manuscript: Manuscript, span: Span, words: Sequence[str]) -> tuple[Site, Choice]:
    """`words` may be lemmas, or already inflected for the gap."""
    if isinstance(words, str) or not 0 < len(words) <= _MOST_CANDIDATES:
        raise InputError(f"Give a list of 1 to {_MOST_CANDIDATES} candidates.")
    if not all(isinstance(word, str) and word.strip() and len(word) <= _LONGEST_CANDIDATE for word in words):
        raise InputError("Each candidate must be a word or a short phrase.")
    site = manuscript.site(span, exact=True)
    gap = site.gap
    choice = Choice(gap, tuple(_candidate(" ".join(word.lower().replace("_", " ").split()), gap) for word in words))
    return site, choice


@with_one_blas_thread
def choice_scores(models: Models, choice: Choice, paragraph: str, words: WordCounts) -> Array:
    """Each candidate's fit. The encoder reads beyond the gap's sentence, in the text of its `paragraph`."""

    def in_paragraph(predictor: Predictor, gaps: Sequence[Gap]) -> list[Prediction]:
        return [predict_span(predictor, paragraph, gap.span.shifted(gap.sentence.start), _REACH) for gap in gaps]

    predictions = models.masked_predictions([choice.gap], in_paragraph)
    return models.fit_scores(models.choice_values(choice, predictions, words)).astype(np.float64)


def _candidate(word: str, gap: Gap) -> Candidate:
    lemma = lemma_of(word, gap.pos)
    if word in spellings(lemma, gap.tag):
        return Candidate(lemma, word)
    lemma = word if load_lexicon().senses(word, gap.pos) else lemma
    return Candidate(lemma, inflect(lemma, gap.tag) if lemma == word else word)
