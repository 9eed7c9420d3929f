"""The word lists in `resources/words/`, and how common a word is."""

import gzip
import math
from collections.abc import Mapping
from functools import cache, lru_cache

import msgpack

from lexassist.storage.folders import library_file, shipped


@cache
def word_rows(name: str) -> tuple[tuple[str, ...], ...]:
    """The comma-separated entries of each line of a list. A line that starts with # is a comment."""
    lines = shipped(f"resources/words/{name}.txt").read_text(encoding="utf-8").splitlines()
    return tuple(tuple(map(str.strip, line.split(","))) for line in lines if line and not line.startswith("#"))


@cache
def word_set(name: str) -> frozenset[str]:
    return frozenset(entry for row in word_rows(name) for entry in row)


@cache
def word_table(name: str) -> Mapping[str, tuple[str, ...]]:
    """From the first entry of each line to the others."""
    return {row[0]: row[1:] for row in word_rows(name)}


@cache
def frequencies() -> Mapping[str, float]:
    """Each lower-case word's share of running English. Common misspellings are among them.

    It equals wordfreq's `get_frequency_dict("en")`, which takes three times as long with its imports.
    """
    shares: dict[str, float] = {}
    with gzip.open(library_file("wordfreq", "data/large_en.msgpack.gz")) as file:
        rows = msgpack.Unpacker(file)
        rows.read_array_header()
        rows.skip()  # the header; each row after it has the words that are one centibel rarer
        for centibels, words in enumerate(rows):
            shares |= dict.fromkeys(words, 10 ** (-centibels / 100))
    return shares


def frequency(word: str) -> float:
    return frequencies().get(word, 0.0)


@lru_cache(20_000)
def zipf(phrase: str) -> float:
    """The Zipf frequency (log10 of uses in a billion words) of the rarest word, minus 1 for each extra word."""
    words = phrase.replace("-", " ").split() or [phrase]
    return max(1.0, math.log10(min(map(frequency, words)) + 1e-8) + 10 - len(words))
