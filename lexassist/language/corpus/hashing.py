"""Words and phrases as 64-bit keys. Keys combine by wrapping arithmetic, so whole arrays are hashed at once."""

import re
from functools import lru_cache
from hashlib import blake2b

import numpy as np

from lexassist.language.words.dialect import to_us
from lexassist.storage.bundles import Array

_MODULUS = 1 << 64
_PIECE = re.compile(r"'s\b|[^\s'-]+|[-']")


def _digest(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=8).digest(), "little")


def salt(name: str) -> np.uint64:
    """An odd constant derived from a name, which keeps one kind of key from colliding with the others."""
    return np.uint64(_digest(f"\0{name}") | 1)


# A sequence's key is a polynomial in STEP, so it can be put together from the keys of its parts.
STEP = salt("step")
POWERS = np.array([pow(int(STEP), exponent, _MODULUS) for exponent in range(64)], np.uint64)
# A wildcard word: a context's total is counted under its key with ANY in the word's position.
ANY = salt("any")


@lru_cache(20_000)
def word_key(word: str) -> int:
    """The key of a lower-case token. Numbers share one, as do a and an, and British and American spellings."""
    return _digest("0" if word[:1].isdigit() else "a" if word == "an" else to_us(word))


def phrase_key(phrase: str) -> tuple[int, int]:
    """The key of a lower-case word or phrase, and its length in tokens."""
    if phrase.isalpha():
        return word_key(phrase), 1
    key, pieces = 0, _PIECE.findall(phrase) or [phrase]
    for piece in pieces:
        key = (key * int(STEP) + word_key(piece)) % _MODULUS
    return key, len(pieces)


def power(exponents: Array) -> Array:
    result: Array = POWERS.take(exponents, mode="clip")
    return result
