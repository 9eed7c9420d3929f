"""Fitting the encoder's share of fit, and the doubt model, on edited prose that the light model never saw.

The sweep hides a word before it guesses, so one encoding serves for the word and for any error planted in its place.
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice

import numpy as np
from scipy.special import expit

from lexassist.engine.blind import rough_guesses, sweep_gaps
from lexassist.engine.chooser import document_values, sentence_values
from lexassist.engine.document_view import DocumentView
from lexassist.engine.doubt import document_features, is_fragment, sentence_breadth, sentence_features
from lexassist.engine.features.shape import zipf
from lexassist.engine.features.thesaurus import listed
from lexassist.engine.maxent import MaxEnt
from lexassist.engine.models import Models
from lexassist.engine.rivals import rivals_of, with_guesses
from lexassist.engine.scorer import Scorer, Values
from lexassist.language.inflection import inflect, lemma_of
from lexassist.language.lexicon import load_lexicon
from lexassist.language.predictor import Guess
from lexassist.language.spelling import look_alikes
from lexassist.language.thesaurus import load_thesaurus
from lexassist.language.tokens import Candidate, Choice, Gap
from lexassist.language.vectors import load_vectors
from lexassist.language.word_counts import WordCounts
from lexassist.text.progress import Progress, silent
from lexassist.training.corpus import CorpusDocument
from lexassist.training.scorers import Example, fit_scorer
from lexassist.training.tasks import candidate_for, synonym_set

_ERROR_RATE = 0.2  # of common content words in the plainest writing


@dataclass(frozen=True)
class Sample:
    """A sentence's content words, the encoder's guesses for them, and its document."""

    gaps: list[Gap]
    guesses: list[Guess] | None
    words: DocumentView


def sample_sentences(
    models: Models, documents: Sequence[CorpusDocument], count: int, seed: int, progress: Progress = silent
) -> Iterator[Sample]:
    """Sentences from each document in turn. Half stand alone, as a pasted sentence does."""
    generator, decks = random.Random(seed), []
    for document in documents:
        sentences = [s for paragraph in document.paragraphs() for s in paragraph if 6 <= len(s.tokens) <= 45]
        generator.shuffle(sentences)
        decks.append((sentences, WordCounts.of(document.text)))
    rounds = ((n, deck[n], words) for n in range(count) for deck, words in decks if n < len(deck))
    for done, (number, sentence, words) in enumerate(islice(rounds, count), 1):
        if gaps := sweep_gaps(sentence):
            guesses = rough_guesses(models.predictor, gaps) if models.predictor else None
            own = words if number % 2 else WordCounts.of(sentence.text)
            yield Sample(gaps, guesses, DocumentView(own))
        progress("Reading edited prose", done, count)


def fit_encoder_weights(models: Models, samples: Iterator[Sample]) -> dict[str, float]:
    """The weights of `full`'s fit, on the first paper's all-words task."""
    blocks, targets, names = [], [], ()
    for sample in samples:
        for gap, guess in zip(sample.gaps, sample.guesses or (), strict=True):
            lemmas = synonym_set(gap.lemma, gap.pos)
            if len(lemmas) > 1:
                choices = [Choice(gap, tuple(candidate_for(lemma, gap.tag) for lemma in lemmas))]
                values = sentence_values(models, choices, [guess]) | document_values(models, choices, sample.words)
                blocks.append(np.array([*values.values()], np.float64).T)
                targets += [float(lemma == gap.lemma) for lemma in lemmas]
                names = tuple(values)  # type: ignore[assignment]
    starts = np.cumsum([0, *map(len, blocks[:-1])])
    return dict(
        zip(
            names,
            MaxEnt(iterations=500).fit(np.vstack(blocks), starts, np.array(targets)).weights.tolist(),
            strict=True,
        )
    )


def fit_doubt(models: Models, samples: Iterator[Sample], seed: int) -> Scorer:
    generator = random.Random(seed)
    return fit_scorer(
        [example for sample in samples for example in doubt_examples(models, sample, generator)], stretches=3, penalty=2
    )


def doubt_examples(models: Models, sample: Sample, generator: random.Random) -> Iterator[Example]:
    """Each word as written, and a wrong word in its place that counts as a fraction of an error."""
    cases = []
    for index, gap in enumerate(sample.gaps):
        right = Candidate(gap.lemma, gap.word.lower())
        cases.append((index, right, 1.0))
        if wrong := plant(gap, generator):
            cases.append((index, wrong, _error_rate(gap, wrong, sample.words)))
    gaps = [sample.gaps[index] for index, _, _ in cases]
    guesses = [sample.guesses[index] for index, _, _ in cases] if sample.guesses else None
    rivals = [rivals_of(written, gap.pos, gap.tag) for (_, written, _), gap in zip(cases, gaps, strict=True)]
    if guesses:
        rivals = [*map(with_guesses, rivals, guesses, (gap.pos for gap in gaps))]
    values = {
        **sentence_features(models, gaps, rivals, guesses)[1],
        **document_features(models, gaps, rivals, sample.words)[1],
    }
    start = 0
    for (_, _, weight), gap, own in zip(cases, gaps, rivals, strict=True):
        rows = slice(start, start := start + len(own.candidates))
        targets = np.array([weight * (form == gap.word.lower()) for _, form in own.candidates])
        own_values = {name: column[rows] for name, column in values.items()}
        yield Example(own_values, targets * _noticeable(own_values, int(targets.argmax())))


def _noticeable(values: Values, right: int) -> float:
    """A planted word is an error only so far as the sentence asks for the right word and not for this one."""
    if right == 0:
        return 1.0
    if "fit: log-probability" not in values:
        return float(expit(values["fit: against yours"][right] - 3))
    expected, written = values["fit: log-probability"][right], values["yours: log-probability"][0]
    return float(1.5 * expit(expected + 3.5) * expit(-written - 4))


def _error_rate(gap: Gap, wrong: Candidate, words: DocumentView) -> float:
    """An assumption: writers confuse common words, and an odd word is likelier meant by one who knows many."""
    common = expit(2 * (zipf(wrong.form) - 4.3)) * expit(2 * (zipf(gap.word.lower()) - 4))
    breadth = np.exp(-14 * (sentence_breadth(gap.sentence.text) - 0.03) - 11 * (words.breadth - 0.05))
    deliberate = ('"' in gap.sentence.text) + (gap.sentence.tokens[gap.head].dep == "compound")
    return float(_ERROR_RATE * common * breadth * 0.4**deliberate * (0.25 if is_fragment(gap.sentence) else 1))


def plant(gap: Gap, generator: random.Random) -> Candidate | None:
    """A word that someone might write for this one by mistake. Most such words are common ones."""
    lemma, pos, form = gap.lemma, gap.pos, gap.word.lower()

    def inflected(weights: dict[str, float]) -> dict[Candidate, float]:
        return {Candidate(word, inflect(word, gap.tag)): weight for word, weight in weights.items() if word.isalpha()}

    usual = {
        word: 1 / (1 + 0.3 * words.index(lemma)) for word, _, words in load_thesaurus("confusions").listing(lemma, pos)
    }
    listing = {word: listed(word, pos)[lemma] ** 0.5 for word, _, _ in load_thesaurus().listing(lemma, pos)}
    near = dict.fromkeys((w for w in load_vectors().neighbours(lemma) if load_lexicon().senses(w, pos)), 1.0)
    kinds = [
        (0.3, inflected(usual)),
        (0.3, inflected(listing)),
        (0.2, inflected({word: 1 for word in near if word not in load_lexicon().antonyms(lemma)})),
        (0.07, inflected(dict.fromkeys(_everyday(pos), 1))),
        (0.09, {Candidate(lemma_of(word, pos), word): 1 / (0.3 + cost) ** 2 for word, cost in look_alikes(form)}),
        (0.04, {Candidate(word, word): 1.0 for word in load_lexicon().derivations(lemma) if word[:2] == lemma[:2]}),
    ]
    [options] = generator.choices([options for _, options in kinds], [share for share, _ in kinds])
    weights = {
        c: weight * 10 ** (0.6 * min(zipf(c.form), 5))
        for c, weight in options.items()
        if lemma != c.lemma and form != c.form
    }
    return generator.choices([*weights], [*weights.values()])[0] if weights else None


@cache
def _everyday(pos: str) -> list[str]:
    return [lemma for lemma, own in load_thesaurus("confusions").entries if own == pos]
