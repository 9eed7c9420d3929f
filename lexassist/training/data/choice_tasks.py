"""Lexical-choice tasks drawn from plain text, where the word written is the answer."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lexassist.engine.fit.batch import Batch, Surroundings
from lexassist.language.corpus.counts import Counts
from lexassist.language.corpus.gap_arrays import Gaps
from lexassist.language.corpus.tagged_text import CLOSING, LABELS, POS_OF_TAG, among
from lexassist.language.parsing.tokens import Candidate, Choice, Gap
from lexassist.language.words.inflection import inflect
from lexassist.language.words.lexicon import PARTS_OF_SPEECH, load_lexicon
from lexassist.language.words.word_counts import WordCounts, words_of
from lexassist.storage.bundles import Array
from lexassist.training.data.corpus import CorpusDocument
from lexassist.training.data.documents import Documents

# The tags whose words are gaps: the paper's two mappings, and the tags that the editor marks.
MAPPINGS = {"A": among("NN NNS NNP NNPS JJ JJR JJS VB VBD VBG VBN VBP VBZ"), "B": among("NN JJ VB")}
CONTENT_TAGS = among("NN NNS JJ JJR JJS VB VBD VBG VBN VBP VBZ RB RBR RBS")
EDMONDS_SETS = [
    ("a", ("difficult", "hard", "tough")),
    ("n", ("error", "mistake", "oversight")),
    ("n", ("duty", "job", "task")),
    ("n", ("burden", "commitment", "obligation", "responsibility")),
    ("n", ("material", "stuff", "substance")),
    ("v", ("give", "offer", "provide")),
    ("v", ("resolve", "settle")),
]
# From a lemma and its part of speech to the lemmas that compete with it, itself included, in alphabetical order.
Dictionary = Callable[[str, str], tuple[str, ...]]


def synonym_set(lemma: str, pos: str) -> tuple[str, ...]:
    return tuple(sorted(load_lexicon().synonyms(lemma, pos)))


def edmonds_set(lemma: str, pos: str) -> tuple[str, ...]:
    return next((words for set_pos, words in EDMONDS_SETS if set_pos == pos and lemma in words), ())


@lru_cache(500_000)
def candidate_for(lemma: str, tag: str) -> Candidate:
    return Candidate(lemma, inflect(lemma, tag))


@dataclass(frozen=True)
class Task:
    """Gaps of one token each, with their candidates and the index of the one written.

    `offsets` has a number for each row, to be added to its score in training if the candidates were sampled.
    """

    documents: Documents
    tokens: Array
    sets: list[tuple[Candidate, ...]]
    answers: Array
    offsets: Array | None = None

    def __len__(self) -> int:
        return len(self.tokens)

    @property
    def document(self) -> Array:
        return self.documents.starts.searchsorted(self.tokens, side="right") - 1

    @property
    def pos(self) -> Array:
        pos: Array = POS_OF_TAG[self.documents.text.tag[self.tokens]]
        return pos

    def select(self, wanted: Array) -> Task:
        sets = [candidates for candidates, kept in zip(self.sets, wanted, strict=True) if kept]
        offsets = None if self.offsets is None else self.offsets[wanted.repeat([*map(len, self.sets)])]
        return Task(self.documents, self.tokens[wanted], sets, self.answers[wanted], offsets)

    def batch(self, counts: Counts) -> Batch:
        text = self.documents.text
        words = {number: self._word_counts(number) for number in np.unique(self.document)}
        places = zip(self.document, self.tokens, strict=True)
        surroundings = [Surroundings(words[number], (*words_of(text.word(token)),)) for number, token in places]
        return Batch(Gaps.of_tokens(text, self.tokens), self.sets, counts, surroundings)

    def _word_counts(self, number: int) -> WordCounts:
        text, start = self.documents.text, self.documents.starts[number]
        forms = text.form[start : start + self.documents.sizes[number]]
        return WordCounts.of(" ".join(map(text.words.__getitem__, forms[forms > CLOSING].tolist())))


def draw_task(documents: Documents, dictionary: Dictionary, eligible: Array, limit: int, seed: int) -> Task:
    """Up to `limit` of the `eligible` tokens that have at least two candidates."""
    text, tokens = documents.text, np.flatnonzero(eligible)
    entries, entry_of = np.unique(text.lemma[tokens] * 4 + POS_OF_TAG[text.tag[tokens]], return_inverse=True)
    lemmas = [dictionary(text.words[entry // 4], PARTS_OF_SPEECH[entry % 4]) for entry in entries.tolist()]
    usable = np.flatnonzero(np.array([len(words) > 1 for words in lemmas], bool)[entry_of])
    drawn = np.sort(np.random.default_rng(seed).permutation(usable)[:limit])
    inflected = lru_cache(None)(lambda entry, tag: tuple(candidate_for(word, LABELS[tag]) for word in lemmas[entry]))
    tokens, chosen = tokens[drawn], entry_of[drawn].tolist()
    sets = [inflected(entry, tag) for entry, tag in zip(chosen, text.tag[tokens].tolist(), strict=True)]
    answers = [lemmas[entry].index(text.words[entries[entry] // 4]) for entry in chosen]
    return Task(documents, tokens, sets, np.array(answers, np.intp))


class SampledChoice(NamedTuple):
    """A choice, the index of the candidate that was written, and the words of its document."""

    choice: Choice
    answer: int
    words: WordCounts


def draw_questions(
    documents: Sequence[CorpusDocument], dictionary: Dictionary, limit: int, seed: int = 0
) -> Iterator[SampledChoice]:
    """A sample of one of the paper's tasks, in the order of the text, for a model that takes `Choice`s."""
    tagged = [document.sentences() for document in documents]
    sentences = [sentence for document in tagged for sentence in document]
    together = Documents.of(tagged)
    text = together.text
    task = draw_task(together, dictionary, MAPPINGS["A"][text.tag], limit, seed)
    words = [WordCounts.of(document.text) for document in documents]
    for token, number, candidates, answer in zip(task.tokens, task.document, task.sets, task.answers, strict=True):
        sentence = text.sentence[token] - 1
        gap = Gap.of_token(sentences[sentence], int(token - text.openings[sentence] - 1))
        gap = replace(gap, lemma=candidates[answer].lemma)
        yield SampledChoice(Choice(gap, candidates), int(answer), words[number])


def is_correct(scores: Array, sizes: Array, answers: Array) -> Array:
    """Whether each gap's top candidate is its answer. `sizes` counts each gap's rows, and the first wins a tie."""
    starts = sizes.cumsum() - sizes
    best = np.flatnonzero(scores == np.maximum.reduceat(scores, starts).repeat(sizes))
    right: Array = best[best.searchsorted(starts)] - starts == answers
    return right
