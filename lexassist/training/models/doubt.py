"""Fitting the encoder's share of fit, and the doubt model.

Both read edited prose that the light model never saw, and doubt also the model-written sentences with wrong words.

The sweep hides a word before it predicts, so one encoding serves for the word and for any error planted in its place.
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from lexassist.engine.document.tracked_counts import TrackedCounts
from lexassist.engine.doubt.model import document_features, sentence_features
from lexassist.engine.doubt.rivals import rivals_of, with_predictions
from lexassist.engine.fit.masked_passes import shared_passes
from lexassist.engine.model_interface import Models
from lexassist.engine.scoring.maxent import MaxEnt
from lexassist.engine.scoring.scorer import Scorer, Values
from lexassist.language.encoder.predictor import Prediction
from lexassist.language.parsing.content_words import content_gaps
from lexassist.language.parsing.tokens import Candidate, Choice, Gap
from lexassist.language.words.word_counts import WordCounts
from lexassist.text.progress import Progress, silent
from lexassist.training.data.choice_tasks import candidate_for, synonym_set
from lexassist.training.data.corpus import CorpusDocument, shared_tagger
from lexassist.training.data.planting import error_rate, noticeable, plant
from lexassist.training.data.wrong_words import read_wrong_words
from lexassist.training.models.scorers import Example, fit_scorer

_WRITTEN_WEIGHT = 0.1  # against edited prose; these errors are more glaring than real ones
_PAGE = 16  # sentences


@dataclass(frozen=True)
class Sample:
    """A sentence's content words, the encoder's predictions for them, and its document."""

    gaps: list[Gap]
    predictions: list[Prediction]
    words: TrackedCounts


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
        if gaps := content_gaps(sentence):
            yield _sample(models, gaps, TrackedCounts(words if number % 2 else WordCounts.of(sentence.text)))
        progress("Reading edited prose", done, count)


def fit_encoder_weights(models: Models, samples: Iterator[Sample], seed: int) -> dict[str, float]:
    """The weights of `full`'s fit, on the first paper's all-words task with one gap from each sentence."""
    generator = random.Random(seed)
    blocks, targets, names = [], [], ()
    for sample in samples:
        if gaps := [gap for gap in sample.gaps if len(synonym_set(gap.lemma, gap.pos)) > 1]:
            gap = generator.choice(gaps)
            lemmas = synonym_set(gap.lemma, gap.pos)
            choice = Choice(gap, tuple(candidate_for(lemma, gap.tag) for lemma in lemmas))
            values = models.choice_values(choice, models.masked_predictions([gap]), sample.words)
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


def fit_doubt(models: Models, samples: Iterator[Sample], seed: int, progress: Progress = silent) -> Scorer:
    generator = random.Random(seed)
    planted = [example for sample in samples for example in planted_examples(models, sample, generator)]
    return fit_scorer([*planted, *written_examples(models, progress)], stretches=3, penalty=2)


def planted_examples(models: Models, sample: Sample, generator: random.Random) -> Iterator[Example]:
    """Each word as written, and a wrong word in its place that counts as a fraction of an error."""
    cases = []
    for index, gap in enumerate(sample.gaps):
        cases.append((index, _as_written(gap), 1.0))
        if wrong := plant(gap, generator):
            cases.append((index, wrong, error_rate(gap, wrong, sample.words)))
    measured = _measured(models, sample, [(index, word) for index, word, _ in cases])
    for (index, _, weight), (forms, values) in zip(cases, measured, strict=True):
        targets = weight * (np.array(forms) == sample.gaps[index].word.lower())
        yield Example(values, targets * noticeable(values, int(targets.argmax())))


def written_examples(models: Models, progress: Progress = silent) -> Iterator[Example]:
    """Each content word of the model-written sentences. Half stand alone, and half on a page with their neighbours."""
    errors = [*read_wrong_words()]
    tagged = shared_tagger().tag(error.text for error in errors)
    for number, (error, sentences) in enumerate(zip(errors, tagged, strict=True)):
        page = errors[max(0, number - _PAGE // 2) :][:_PAGE] if number % 2 else [error]
        words = TrackedCounts(WordCounts.of(" ".join(other.text for other in page)))
        shares = dict.fromkeys(error.corrections, 0.5) | {error.corrections[0]: 1.0}
        for gaps in filter(None, map(content_gaps, sentences)):
            measured = _measured(models, _sample(models, gaps, words), [*enumerate(map(_as_written, gaps))])
            for gap, (forms, values) in zip(gaps, measured, strict=True):
                is_wrong = gap.span.shifted(gap.sentence.start).overlaps(error.span)
                targets = np.array([shares.get(form, 0) if is_wrong else form == forms[0] for form in forms], float)
                yield Example(values, _WRITTEN_WEIGHT * targets / (targets.sum() or 1))
        progress("Reading wrong words", number + 1, len(errors))


def _sample(models: Models, gaps: list[Gap], words: TrackedCounts) -> Sample:
    return Sample(gaps, models.masked_predictions(gaps, shared_passes), words)


def _as_written(gap: Gap) -> Candidate:
    return Candidate(gap.lemma, gap.word.lower())


def _measured(
    models: Models, sample: Sample, cases: Sequence[tuple[int, Candidate]]
) -> Iterator[tuple[list[str], Values]]:
    """For a word in each numbered gap, its form and its rivals', and the features of them all."""
    gaps = [sample.gaps[index] for index, _ in cases]
    predictions = [sample.predictions[index] for index, _ in cases] if sample.predictions else []
    rivals = [rivals_of(written, gap.pos, gap.tag) for (_, written), gap in zip(cases, gaps, strict=True)]
    if predictions:
        rivals = [*map(with_predictions, rivals, predictions, (gap.pos for gap in gaps))]
    values = {
        **sentence_features(models, gaps, rivals, predictions)[1],
        **document_features(models, gaps, rivals, sample.words)[1],
    }
    start = 0
    for own in rivals:
        rows = slice(start, start := start + len(own.candidates))
        yield [form for _, form in own.candidates], {name: column[rows] for name, column in values.items()}
