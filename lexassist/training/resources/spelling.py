"""Building the list of correctly spelled common words, and the table of their look-alikes."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist, extract

from lexassist.language.words.dialect import to_us
from lexassist.language.words.inflection import TAGS, lemmas_of
from lexassist.language.words.lexicon import load_lexicon
from lexassist.language.words.offensive import is_offensive
from lexassist.language.words.slips import homophone_cost, slip_cost, sound_key
from lexassist.language.words.spelling import in_dictionary, is_slip_for
from lexassist.language.words.word_lists import frequencies, frequency, word_set
from lexassist.storage.bundles import Bundle, pack_words, save_bundle
from lexassist.text.progress import Progress, silent
from lexassist.training.data.corpus import CorpusDocument
from lexassist.training.resources.lexicon import row_starts

_LOWER_CASE_WORD = re.compile(r"(?<![\w'’-])[a-z]+(?:'[a-z]+)?(?![\w'’-])")
_RAREST_WORD = 6e-8
_RAREST_WRITTEN = 2e-7
_RAREST_MEANT = 1.5e-6
_FEWEST_DOCUMENTS = 5
_MOST_LOOK_ALIKES = 8
_BATCH = 500


def build_spelling(documents: Sequence[CorpusDocument], path: Path, progress: Progress = silent) -> None:
    attested = _attested(documents)
    words = _vocabulary(attested, progress)
    numbers = {word: number for number, word in enumerate(words)}
    table = dict(_look_alikes(words, attested, progress))
    rows = [table.get(word, []) for word in words]
    arrays = {
        "words": pack_words(words),
        "sounds": pack_words(map(sound_key, words)),
        "starts": row_starts(map(len, rows)),
        "others": np.array([numbers[other] for row in rows for other, _ in row], np.int32),
        "costs": np.array([round(cost * 100) for row in rows for _, cost in row], np.uint8),
    }
    save_bundle(path, "spelling", Bundle(arrays, {}))


def _attested(documents: Sequence[CorpusDocument]) -> set[str]:
    """The words that several documents write in lower case."""
    texts = (document.text.replace("’", "'") for document in documents)
    counts = Counter(word for text in texts for word in set(_LOWER_CASE_WORD.findall(text)))
    return {word for word, count in counts.items() if count >= _FEWEST_DOCUMENTS}


def _vocabulary(attested: set[str], progress: Progress) -> list[str]:
    """Dictionary words, and corpus words that are not likely misspellings of those, commonest first."""
    progress("Listing words", 0, 0)
    common = [word for word, share in frequencies().items() if share >= _RAREST_WORD and word.isascii()]
    listed = [word for word in common if word.isalpha() and len(word) > 2 and in_dictionary(word)]
    words = {*listed, *word_set("function_words"), *word_set("prepositions")}
    for word in attested.intersection(common) - words - {"ofthe", "im", "ve", "st", "los"}:  # fragments of other words
        near = extract(word, listed, scorer=OSA.distance, score_cutoff=1, limit=10)
        is_slip = any(is_slip_for(word, other, slip_cost(word, other)) for other, _, _ in near)
        is_contraction = word.endswith(("n't", "'re", "'ve", "'ll")) or word in ("it's", "that's", "let's")
        if is_contraction or (word.isalpha() and (frequency(word) > 3e-5 or (len(word) > 3 and not is_slip))):
            words.add(word)
    return [word for word in common if word in words]


def _look_alikes(
    words: list[str], attested: set[str], progress: Progress
) -> Iterator[tuple[str, list[tuple[str, float]]]]:
    written = [word for word in words if frequency(word) >= _RAREST_WRITTEN and len(word) > 2]
    meant = [
        word for word in written if frequency(word) >= _RAREST_MEANT and word in attested and not is_offensive(word)
    ]
    keys = {word: sound_key(word) for word in written}
    by_sound = defaultdict(list)
    for word in meant:
        by_sound[keys[word]].append(word)
    for start in range(0, len(written), _BATCH):
        batch = written[start : start + _BATCH]
        distances = cdist(batch, meant, scorer=OSA.distance, score_cutoff=3, dtype=np.uint8)
        for word, row in zip(batch, distances, strict=True):
            reach = 1 if len(word) < 6 else 2 if len(word) < 9 else 3
            near = {meant[index] for index in np.flatnonzero(row <= reach)}
            near.update(other for other in by_sound[keys[word]] if OSA.distance(word, other) <= max(2, reach))
            yield word, _likeliest(word, near, keys)
        progress("Finding look-alikes", start + len(batch), len(written))


def _likeliest(word: str, near: set[str], keys: dict[str, str]) -> list[tuple[str, float]]:
    costs = {}
    own = _lemmas(word)
    for other in near:
        if own.isdisjoint(_lemmas(other)) and other not in load_lexicon().antonyms(word):
            costs[other] = homophone_cost(word, other) if keys[word] == keys[other] else slip_cost(word, other)
    close = [other for other, cost in costs.items() if cost <= min(2.2, 0.55 + len(word) * 0.17)]
    # Frequency has a small weight, so that "the" does not displace a closer look-alike.
    close.sort(key=lambda other: (costs[other] - 0.07 * math.log(min(frequency(other), 2e-4)), other))
    return [(other, costs[other]) for other in close[:_MOST_LOOK_ALIKES]]


def _lemmas(word: str) -> set[str]:
    """Other forms and spellings of one word are not look-alikes."""
    return {to_us(word), *(to_us(lemma) for pos in TAGS for lemma in lemmas_of(word, pos))}
