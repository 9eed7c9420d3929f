"""Recognising paragraphs that are not in English, so that they are left unmarked."""

from lexassist.language.words.spelling import load_vocabulary
from lexassist.language.words.word_counts import WORD
from lexassist.language.words.word_lists import frequency, word_set

# Frequent in English and in no other language of the Latin alphabet.
_DISTINCTIVE = frozenset(
    {"the", "and", "that", "with", "this", "which", "from", "they", "were", "you", "have", "would"}
)
_LATIN_END = "\u0250"
_EVERYDAY = 1e-5


def is_english(text: str) -> bool:
    """True unless there is evidence of another language: a heading or a list of names counts as English."""
    words = WORD.findall(text)
    letters = sum(map(len, words))
    if sum(len(word) for word in words if word[0] >= _LATIN_END and len(word) > 1) * 2 > letters:
        return False
    known = load_vocabulary().numbers
    english = unknown = foreign = 0.0
    for index, word in enumerate(words):
        lower = word.lower()
        if lower in word_set("foreign") and (word.islower() or index == 0):
            foreign += 1.5
        elif len(word) == 1 or not word[1:].islower():
            continue
        elif lower in known:
            english += 3 if lower in _DISTINCTIVE else 1 if frequency(lower) >= _EVERYDAY or len(word) > 6 else 0.25
        elif word[0].islower():
            unknown += 1 if word.isascii() else 1.5
        elif index == 0 or not word.isascii():
            unknown += 0.5
    # Unknown words alone may be technical terms or typos, so more of them are needed.
    return unknown + foreign < (2.5 if foreign else 4) or english >= unknown + foreign
