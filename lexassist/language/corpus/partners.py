"""The words that a word typically goes with in the corpus: an adjective's nouns, a verb's objects, and so on."""

from functools import lru_cache

import numpy as np

from lexassist.language.corpus.arcs import AS_DEPENDENT, AS_GOVERNOR
from lexassist.language.corpus.counts import Counts
from lexassist.language.corpus.hashing import ANY, word_key
from lexassist.language.corpus.slots import POS_SLOTS
from lexassist.language.corpus.tagged_text import LABEL_KEYS, LABEL_NUMBERS
from lexassist.language.words.inflection import forms_of
from lexassist.language.words.lexicon import PARTS_OF_SPEECH, load_lexicon
from lexassist.language.words.offensive import is_offensive
from lexassist.language.words.word_lists import zipf
from lexassist.storage.bundles import Array, unpack_words

# For each part of speech: the relation, the partner's tag, whether the partner governs, and how the pair is shown.
_RELATIONS = {
    "a": [("amod", "NN", True, "~ {}")],
    "n": [("amod", "JJ", False, "{} ~"), ("dobj", "VB", True, "{} ~")],
    "v": [("dobj", "NN", False, "~ {}"), ("advmod", "RB", False, "~ {}")],
    "r": [("advmod", "VB", True, "{} ~"), ("advmod", "JJ", True, "~ {}")],
}
_PREPOSITIONS = ("about", "against", "at", "for", "from", "in", "into", "of", "on", "to", "with")
_LEAST_COUNT, _LEAST_ASSOCIATION = 3, 4  # uses together, and times as often as by chance
_MOST = 3
_TOO_COMMON = {"NN": 6.4, "VB": 6.2, "JJ": 6.0, "RB": 5.6}  # Zipf frequencies
_USUAL, _LEAST_USES = 0.4, 15  # the share of a word's uses that one preposition follows, and the uses needed


@lru_cache(2000)
def typical_partners(counts: Counts, lemma: str, pos: str) -> tuple[str, ...]:
    """Such as "~ rain" and "raw ~". The most frequent and most strongly associated come first."""
    if not lemma.isalpha():
        return ()
    own, strengths = np.array([word_key(lemma)], np.uint64), {}
    uses = float(counts.of(own + POS_SLOTS[PARTS_OF_SPEECH.index(pos)])[0])
    share = uses / counts.totals[PARTS_OF_SPEECH.index(pos)]
    for relation, tag, is_governor, pattern in _RELATIONS[pos]:
        words, contexts, with_any = _contexts(counts, relation, tag, is_governor)
        seen = counts.of(contexts + own * (AS_DEPENDENT if is_governor else AS_GOVERNOR))
        rows = np.flatnonzero(seen >= _LEAST_COUNT)
        for row, total in zip(rows.tolist(), with_any[rows].tolist(), strict=True):
            ratio = seen[row] / (total * share + 0.3)
            # A pair that outnumbers either word is a hash collision.
            if ratio >= _LEAST_ASSOCIATION and seen[row] <= min(total, uses) and _is_ordinary(words[row]):
                strengths[pattern.format(words[row])] = float(seen[row] ** 0.5 * np.log(ratio) ** 2)
    return tuple(sorted(strengths, key=lambda word: -strengths[word])[:_MOST])


@lru_cache(2000)
def usual_preposition(counts: Counts, lemma: str, pos: str) -> str:
    """The word that follows a verb or an adjective in much of its use, as "on" follows "depend", or ""."""
    forms = forms_of(lemma, pos)
    uses = counts.phrases(forms).sum()
    if pos not in ("v", "a") or uses < _LEAST_USES:
        return ""
    followed = counts.phrases(f"{form} {word}" for form in forms for word in _PREPOSITIONS)
    totals = followed.reshape(len(forms), -1).sum(axis=0)
    return _PREPOSITIONS[totals.argmax()] if totals.max() >= _USUAL * uses else ""


def _is_ordinary(word: str) -> bool:
    """False for an insult, and for a word that needs a capital, since the counts are in lower case."""
    senses = (sense for pos in PARTS_OF_SPEECH for sense in load_lexicon().senses(word, pos))
    return not is_offensive(word) and any(not sense.capitalised for sense in senses)


@lru_cache(16)
def _contexts(counts: Counts, relation: str, tag: str, is_governor: bool) -> tuple[list[str], Array, Array]:
    """The words that are often enough in this relation to be a partner, their keys in it, and their counts in it."""
    words, keys = _vocabulary(counts, tag)
    theirs, ours = (AS_GOVERNOR, AS_DEPENDENT) if is_governor else (AS_DEPENDENT, AS_GOVERNOR)
    contexts = keys * theirs + LABEL_KEYS[LABEL_NUMBERS[relation]]
    totals = counts.of(contexts + np.array([ANY]) * ours)
    rows = np.flatnonzero(totals >= _LEAST_COUNT)
    return [words[row] for row in rows], contexts[rows], totals[rows]


def _vocabulary(counts: Counts, tag: str) -> tuple[list[str], Array]:
    """The possible partners and their keys. Spellings share a key, and the commonest words go with everything."""
    listed = unpack_words(counts.vocabulary[tag]) if tag in counts.vocabulary else []
    telling = (word for word in listed if zipf(word) < _TOO_COMMON[tag] and (tag != "RB" or word.endswith("ly")))
    by_key = {word_key(word): word for word in sorted(telling, key=zipf)}
    return [*by_key.values()], np.fromiter(by_key, np.uint64, len(by_key))
