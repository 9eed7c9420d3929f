"""Fitting the weights with which `full` joins the encoder's prediction to the lexical-choice model."""

import random
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from lexassist.engine.model_interface import Models
from lexassist.engine.scoring.maxent import MaxEnt
from lexassist.language.parsing.content_words import content_gaps
from lexassist.language.parsing.tokens import Choice, Sentence
from lexassist.language.words.word_counts import WordCounts
from lexassist.text.progress import Progress, tracked
from lexassist.training.data.choice_tasks import candidate_for, synonym_set
from lexassist.training.data.corpus import CorpusDocument

_SENTENCES = 2400


def fit_encoder_weights(
    models: Models, documents: Sequence[CorpusDocument], seed: int, progress: Progress
) -> dict[str, float]:
    """The task is to choose the written word among its synonyms, with one gap from each sentence."""
    generator = random.Random(seed)
    blocks, targets, names = [], [], list[str]()
    for sentence, words in tracked([*_sample(documents, seed)], progress, "Reading edited prose"):
        if gaps := [gap for gap in content_gaps(sentence) if len(synonym_set(gap.lemma, gap.pos)) > 1]:
            gap = generator.choice(gaps)
            lemmas = synonym_set(gap.lemma, gap.pos)
            choice = Choice(gap, tuple(candidate_for(lemma, gap.tag) for lemma in lemmas))
            values = models.choice_values(choice, models.masked_predictions([gap]), words)
            blocks.append(np.array([*values.values()], np.float64).T)
            targets += [float(lemma == gap.lemma) for lemma in lemmas]
            names = [*values]
    starts = np.cumsum([0, *map(len, blocks[:-1])])
    weights = MaxEnt(iterations=500).fit(np.vstack(blocks), starts, np.array(targets)).weights
    return dict(zip(names, weights.tolist(), strict=True))


def _sample(documents: Sequence[CorpusDocument], seed: int) -> Iterator[tuple[Sentence, WordCounts]]:
    """Sentences from each document in turn, with its counts. Half stand alone, as a pasted sentence does."""
    generator, decks = random.Random(seed), []
    for document in documents:
        sentences = [sentence for sentence in document.sentences() if 6 <= len(sentence.tokens) <= 45]
        generator.shuffle(sentences)
        decks.append((sentences, WordCounts.of(document.text)))
    rounds = ((n, deck[n], words) for n in range(_SENTENCES) for deck, words in decks if n < len(deck))
    for number, sentence, words in islice(rounds, _SENTENCES):
        yield sentence, words if number % 2 else WordCounts.of(sentence.text)
