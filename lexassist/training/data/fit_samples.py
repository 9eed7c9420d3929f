"""Training gaps for the lexical-choice model: synonym sets and random distractors, in long and short documents."""

import numpy as np

from lexassist.language.corpus.tagged_text import LABELS, POS_OF_TAG, TaggedText, among
from lexassist.language.words.lexicon import PARTS_OF_SPEECH, load_lexicon
from lexassist.storage.bundles import Array
from lexassist.training.data.choice_tasks import CONTENT_TAGS, Task, candidate_for, draw_task, synonym_set
from lexassist.training.data.documents import Documents

_AUXILIARY = among("aux auxpass neg")
_ARBITRARY_SHARE = 0.3
_DISTRACTORS = 9
# Of the distractors: words of the same part of speech, of any, and those that only WordNet has.
_SOURCE_SHARES = np.array([0.85, 0.12, 0.03])
_SHORT_SHARE = 0.25


def markable(text: TaggedText) -> Array:
    """Whether each token is a content word that a writer might ask about."""
    alphabetic = np.array([word.isalpha() for word in text.words])
    tokens: Array = CONTENT_TAGS[text.tag] & ~_AUXILIARY[text.dep] & alphabetic[text.form] & alphabetic[text.lemma]
    return tokens


def draw_training_tasks(documents: Documents, eligible: Array, limit: int, seed: int) -> list[Task]:
    """About `limit` gaps among the `eligible` tokens. Some documents are cut short, as texts in the editor are."""
    random = np.random.default_rng(seed)
    short = np.exp(random.uniform(np.log(10), np.log(1000), len(documents))).astype(int)
    passages = documents.cut(np.where(random.random(len(documents)) < _SHORT_SHARE, short, len(documents.text)))
    eligible = eligible & markable(documents.text)
    arbitrary = int(limit * _ARBITRARY_SHARE)
    synonyms = draw_task(passages, _single_synonyms, eligible, limit - arbitrary, seed)
    return [synonyms, _arbitrary_task(passages, eligible, arbitrary, random)]


def _single_synonyms(lemma: str, pos: str) -> tuple[str, ...]:
    """One-word synonyms. A phrase is never the answer here, so including it would teach a bias against phrases."""
    return tuple(word for word in synonym_set(lemma, pos) if word.isalpha())


def _arbitrary_task(documents: Documents, eligible: Array, limit: int, random: np.random.Generator) -> Task:
    """Each word against others drawn at random: common, rare, unseen and of the wrong part of speech.

    With the log of each word's chance of being drawn taken off its score, this is a sampled softmax over all words.
    """
    text = documents.text
    tokens = np.sort(random.permutation(np.flatnonzero(eligible))[:limit])
    words = text.words + sorted({lemma for lemma in load_lexicon().lemmas if lemma.isalpha()} - set(text.words))
    drawn = np.empty((len(tokens), 1 + _DISTRACTORS), np.intp)
    drawn[:, 0] = text.lemma[tokens]
    offsets = np.empty(drawn.shape, np.float32)
    anywhere = np.bincount(text.lemma[eligible], minlength=len(words))
    unseen = np.arange(len(words)) >= len(text.words)
    for pos in range(len(PARTS_OF_SPEECH)):
        uses = np.bincount(text.lemma[eligible & (POS_OF_TAG[text.tag] == pos)], minlength=len(words))
        sources = np.array([uses**0.75, anywhere**0.75, unseen], np.float64)
        chances = (_SOURCE_SHARES / np.maximum(sources.sum(axis=1), 1)) @ sources
        chances /= chances.sum()
        own = POS_OF_TAG[text.tag[tokens]] == pos
        drawn[own, 1:] = random.choice(len(words), (int(own.sum()), _DISTRACTORS), p=chances)
        offsets[own] = -np.log(chances[drawn[own]])
    rows = zip(drawn.tolist(), text.tag[tokens].tolist(), strict=True)
    sets = [tuple(candidate_for(words[number], LABELS[tag]) for number in numbers) for numbers, tag in rows]
    return Task(documents, tokens, sets, np.zeros(len(tokens), np.intp), offsets.ravel())
