"""The words that a written word may be a mistake for, and how easily each is confused with it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from heapq import nlargest
from itertools import islice
from typing import NamedTuple

import numpy as np

from lexassist.engine.model_interface import Models
from lexassist.language.corpus.vectors import load_vectors
from lexassist.language.encoder.predictor import Prediction
from lexassist.language.parsing.tokens import Candidate, Choice, Gap
from lexassist.language.words.dialect import to_us
from lexassist.language.words.inflection import all_forms, inflect, lemma_of
from lexassist.language.words.lexicon import load_lexicon
from lexassist.language.words.offensive import offends
from lexassist.language.words.spelling import corrections, is_word, look_alikes
from lexassist.language.words.thesaurus import listed, load_thesaurus
from lexassist.language.words.word_lists import zipf
from lexassist.language.words.wordnet_links import links
from lexassist.storage.bundles import Array

LINKS = ("usual mistake", "synonym", "look-alike", "same family")
CHANNEL = (*LINKS, "near in meaning", "more common")
_GUESSED = 10
_RAREST_KIN = 3.5


class Rivals(NamedTuple):
    """The written word and then its rivals, with a `CHANNEL` row for each."""

    candidates: tuple[Candidate, ...]
    channel: Array

    @property
    def signals(self) -> dict[str, Array]:
        """Each column of `channel`, by its name."""
        return dict(zip(CHANNEL, self.channel.T, strict=True))


class RivalFit(NamedTuple):
    """A word's rivals, and how well the word and each of them fits its sentence."""

    rivals: Rivals
    fit: Array


def is_slip(links: Mapping[str, float]) -> bool:
    """Whether only its spelling or its family links a rival to the written word."""
    linked = {name for name in LINKS if links[name]}
    return bool(linked) and linked <= {"look-alike", "same family"}


def compare(
    models: Models, gaps: Sequence[Gap], predictions: Sequence[Prediction], supposed: Sequence[Candidate] = ()
) -> list[RivalFit]:
    """With `supposed`, each gap is compared as if that word were written in it."""
    if not gaps:
        return []
    written = supposed or [Candidate(gap.lemma, gap.word.lower()) for gap in gaps]
    rivals = [rivals_of(word, gap.pos, gap.tag) for word, gap in zip(written, gaps, strict=True)]
    if predictions:
        rivals = [*map(_with_prediction, rivals, predictions, (gap.pos for gap in gaps), strict=True)]
    choices = [Choice(gap, own.candidates) for gap, own in zip(gaps, rivals, strict=True)]
    fit = models.fit_scores(models.sentence_values(choices, predictions)).astype(np.float32)
    return [*map(RivalFit, rivals, np.split(fit, np.cumsum([len(own.candidates) for own in rivals[:-1]])), strict=True)]


@lru_cache(20_000)
def rivals_of(written: Candidate, pos: str, tag: str) -> Rivals:
    lemma = to_us(written.lemma)
    mistakes = {word: 1 / (1 + 0.3 * n) for sense in _confusions(lemma, pos) for n, word in enumerate(sense)}
    synonyms = listed(lemma, pos) or {
        word: min(weight, 0.5) for word, (weight, _) in links(lemma, pos).strongest.items()
    }
    lemmas = dict.fromkeys([*mistakes, *nlargest(10, synonyms, key=synonyms.__getitem__)])
    rows = {
        inflect(word, tag): (word, {"usual mistake": mistakes.get(word, 0), "synonym": synonyms.get(word, 0)})
        for word in lemmas
    }
    for form, cost in (look_alikes if is_word(written.form) else corrections)(written.form):
        rows.setdefault(form, (lemma_of(form, pos), {}))[1]["look-alike"] = 1 / (1 + cost)
    for word in load_lexicon().derivations(lemma):
        if word[:2] == lemma[:2] and zipf(word) > _RAREST_KIN:
            rows.setdefault(word, (word, {}))[1]["same family"] = 1
    kept = {Candidate(word, form): row for form, (word, row) in rows.items() if _may_replace(written, word, form)}
    candidates = (written, *kept)
    strengths = [[row.get(name, 0) for name in LINKS] for row in [{}, *kept.values()]]
    channel = np.hstack([np.array(strengths), _nearness(written, candidates)], dtype=np.float32)
    channel[0] = 0
    return Rivals(candidates, channel)


def _with_prediction(rivals: Rivals, prediction: Prediction, pos: str) -> Rivals:
    """Add the encoder's first words of the same class."""
    written, taken = rivals.candidates[0], {candidate.form for candidate in rivals.candidates}
    guessed = (_guessed(written, form, pos) for form in islice(prediction.likeliest, _GUESSED) if form not in taken)
    antonyms = load_lexicon().antonyms(written.lemma)
    added = tuple(candidate for candidate in guessed if candidate and candidate.lemma not in antonyms)
    rows = np.hstack([np.zeros((len(added), len(LINKS))), _nearness(written, added)], dtype=np.float32)
    return Rivals(rivals.candidates + added, np.vstack([rivals.channel, rows]))


def _guessed(written: Candidate, form: str, pos: str) -> Candidate | None:
    lemma = lemma_of(form, pos)
    fits = len(form) > 1 and load_lexicon().senses(lemma, pos) and _may_replace(written, lemma, form)
    return Candidate(lemma, form) if fits else None


def _confusions(lemma: str, pos: str) -> list[list[str]]:
    return load_thesaurus("confusions").senses(lemma, pos)


def _may_replace(written: Candidate, lemma: str, form: str) -> bool:
    """Another form or spelling of the same word is a matter of grammar or dialect, and not of choice."""
    same = (
        to_us(lemma) == to_us(written.lemma) or to_us(form) == to_us(written.form) or form in all_forms(written.lemma)
    )
    return not same and not offends(written.lemma, lemma)


def _nearness(written: Candidate, candidates: tuple[Candidate, ...]) -> Array:
    vectors = load_vectors().of([written.lemma, *(candidate.lemma for candidate in candidates)])
    return np.column_stack([vectors[1:] @ vectors[0], [zipf(c.form) - zipf(written.form) for c in candidates]])
