"""Counting a tagged text, fold by fold, so that counts without any one fold are quick to make."""

from collections.abc import Collection, Iterator, Mapping

import numpy as np

from lexassist.language.corpus.arcs import AS_DEPENDENT, AS_GOVERNOR, arcs_of
from lexassist.language.corpus.counts import LONGEST_NGRAM, WINDOW_REACH, Counts, nearest_levels, window_keys
from lexassist.language.corpus.gap_arrays import Gaps
from lexassist.language.corpus.hashing import ANY, STEP
from lexassist.language.corpus.key_table import KeyTable
from lexassist.language.corpus.slots import ANYWHERE, POS_SLOTS, complements_of, slots_of, subtree_keys
from lexassist.language.corpus.tagged_text import IS_CONTENT, IS_WORD, LABELS, POS_OF_TAG, TaggedText, among
from lexassist.language.words.lexicon import PARTS_OF_SPEECH, load_lexicon
from lexassist.storage.bundles import Array, pack_words
from lexassist.text.progress import Progress, silent

# The kinds of key, each with the least count that is kept.
NGRAM_MINIMUMS = {"1-grams": 1, "2-grams": 1, "3-grams": 2, "4-grams": 2, "5-grams": 3, "6-grams": 3}
WINDOW_MINIMUMS = {"lemmas": 1, "windows": 2}
MINIMUMS = NGRAM_MINIMUMS | WINDOW_MINIMUMS | {"arcs": 1, "slots": 2}
# Look-ups ignore a key's last byte, so it can carry a fold or a count through a sort.
_LAST_BYTE = np.uint64(255)
_WILDCARD_MINIMUM = 4
_PROPER, _PARTICLE = among("NNP NNPS"), among("prt")


class FoldCounts:
    """The count of every key in each fold. `folds` gives each token's fold, below 256."""

    def __init__(
        self, text: TaggedText, folds: Array, minimums: Mapping[str, int] = MINIMUMS, progress: Progress = silent
    ) -> None:
        self._parts: list[tuple[int, Array, Array]] = []
        folds = folds.astype(np.uint8)
        for kind, tokens, keys in _all_keys(text, minimums):
            progress("Counting phrases", [*minimums].index(kind), len(minimums))
            keys_by_fold, counts = np.unique(keys & ~_LAST_BYTE | folds[tokens], return_counts=True)
            self._parts.append((minimums[kind], keys_by_fold, counts.astype(np.int32)))
        progress("Counting phrases", len(minimums), len(minimums))

    def table(self, folds: Collection[int]) -> KeyTable:
        """The pruned counts of these folds together."""
        wanted = np.isin(np.arange(256), list(folds))
        entries = [np.zeros(0, np.uint64)]
        for minimum, keys_by_fold, counts in self._parts:
            kept = wanted[keys_by_fold.astype(np.uint8)]
            keys = keys_by_fold[kept] & ~_LAST_BYTE
            if len(keys):
                starts = np.flatnonzero(np.append(True, keys[1:] != keys[:-1]))
                totals = np.add.reduceat(counts[kept], starts)
                common = totals >= minimum
                entries.append(keys[starts[common]] | nearest_levels(totals[common]))
        merged = np.sort(np.concatenate(entries))
        return KeyTable.of(merged, merged.astype(np.uint8))

    def counts(self, folds: Collection[int]) -> Counts:
        return Counts(self.table(folds))


def wildcard_vocabulary(text: TaggedText) -> dict[str, Array]:
    """For each tag of a content word, the lemmas in WordNet that the text has with it a few times."""
    lexicon, vocabulary = load_lexicon(), {}
    for tag in np.flatnonzero(IS_CONTENT & ~_PROPER):
        uses = np.bincount(text.lemma[text.tag == tag])
        lemmas = [text.words[number] for number in np.flatnonzero(uses >= _WILDCARD_MINIMUM)]
        pos = PARTS_OF_SPEECH[POS_OF_TAG[tag]]
        known = [lemma for lemma in lemmas if lemma.isalpha() and pos in lexicon.parts_of_speech(lemma)]
        vocabulary[LABELS[tag]] = pack_words(sorted(known))
    return vocabulary


def ngram_keys(text: TaggedText, longest: int) -> Iterator[tuple[Array, Array]]:
    """For each length from 1, the first tokens and the keys of the n-grams that lie within a sentence."""
    forms = keys = text.form_keys(slice(None))
    for length in range(1, longest + 1):
        tokens = np.flatnonzero(text.sentence[: len(keys)] == text.sentence[length - 1 :])
        yield tokens, keys[tokens]
        keys = keys[:-1] * STEP + forms[length:]


def _all_keys(text: TaggedText, kinds: Collection[str]) -> Iterator[tuple[str, Array, Array]]:
    """Keys by kind, each with a token of its sentence. No key occurs in two batches."""
    longest = sum(f"{length}-grams" in kinds for length in range(1, LONGEST_NGRAM + 1))
    for length, (tokens, keys) in enumerate(ngram_keys(text, longest), 1):
        yield f"{length}-grams", tokens, keys
    for kind, batches in {"lemmas": _lemmas, "windows": _windows, "arcs": _arcs, "slots": _slots}.items():
        if kind in kinds:
            yield from ((kind, tokens, keys) for tokens, keys in batches(text))


def _in_slot(tokens: Array, slots: Array, lemmas: Array) -> Iterator[tuple[Array, Array]]:
    yield tokens, slots + lemmas
    yield tokens, slots + ANY


def _lemmas(text: TaggedText) -> Iterator[tuple[Array, Array]]:
    words = np.flatnonzero(IS_WORD[text.tag])
    yield from _in_slot(words, np.full(len(words), ANYWHERE), text.lemma_keys(words))
    yield from _in_slot(words, POS_SLOTS[POS_OF_TAG[text.tag[words]]], text.lemma_keys(words))
    verbs, phrases = _phrasal_verbs(text)
    yield verbs.head, POS_SLOTS[verbs.pos] + phrases


def _windows(text: TaggedText) -> Iterator[tuple[Array, Array]]:
    lemmas, word, content = text.lemma_keys(slice(None)), IS_WORD[text.tag], IS_CONTENT[text.tag]
    tokens, keys = [], []
    for gap in range(1, WINDOW_REACH + 1):
        together = (text.sentence[:-gap] == text.sentence[gap:]) & word[:-gap] & word[gap:]
        tokens.append(np.flatnonzero(together & (content[:-gap] | content[gap:])).astype(np.int32))
        keys.append(window_keys(lemmas[tokens[-1]], lemmas[tokens[-1] + gap]))
    yield np.concatenate(tokens), np.concatenate(keys)


def _arcs(text: TaggedText) -> Iterator[tuple[Array, Array]]:
    governor, relation = arcs_of(text)
    tokens = np.flatnonzero(governor)
    above, below = text.lemma_keys(governor[tokens]) * AS_GOVERNOR, text.lemma_keys(tokens) * AS_DEPENDENT
    any_above, any_below = np.array([AS_GOVERNOR, AS_DEPENDENT]) * ANY
    for ends in (above + below, any_above + below, above + any_below):
        yield tokens, ends + relation[tokens]


def _slots(text: TaggedText) -> Iterator[tuple[Array, Array]]:
    gaps = Gaps.of_tokens(text, np.flatnonzero(IS_CONTENT[text.tag]))
    lemmas = text.lemma_keys(gaps.head)
    for slots in slots_of(gaps, subtree_keys(gaps)):
        yield from _in_slot(gaps.head, slots, lemmas)
    verbs, phrases = _phrasal_verbs(text)
    yield verbs.head, complements_of(verbs).slot + phrases


def _phrasal_verbs(text: TaggedText) -> tuple[Gaps, Array]:
    """Each verb with its particle right after it, and the key of the two as one lemma."""
    verbs = np.flatnonzero(_PARTICLE[text.dep] & (text.reach == -1)) - 1
    phrases = text.lemma_keys(verbs) * STEP + text.lemma_keys(verbs + 1)
    return Gaps(text, verbs, verbs + 2, verbs, text.tag[verbs]), phrases
