"""Telling English paragraphs from others, so that those are left unmarked."""

from lexassist.language.words.spelling import load_vocabulary
from lexassist.language.words.word_counts import WORD
from lexassist.language.words.word_lists import frequency, word_set

# Frequent in English and in no other language of the Latin alphabet.
_TELLING = frozenset({"the", "and", "that", "with", "this", "which", "from", "they", "were", "you", "have", "would"})
_LATIN_END = "\u0250"
_EVERYDAY = 1e-5


def is_english(text: str) -> bool:
    """True unless there is evidence of another language: a heading or a list of names counts as English."""
    words = WORD.findall(text)
    letters = sum(map(len, words))
    if sum(len(word) for word in words if word[0] >= _LATIN_END and len(word) > 1) * 2 > letters:
        return False
    known = load_vocabulary().numbers
    english = strange = foreign = 0.0
    for index, word in enumerate(words):
        lower = word.lower()
        if lower in word_set("foreign") and (word.islower() or index == 0):
            foreign += 1.5
        elif len(word) == 1 or not word[1:].islower():
            continue
        elif lower in known:
            english += 3 if lower in _TELLING else 1 if frequency(lower) >= _EVERYDAY or len(word) > 6 else 0.25
        elif word[0].islower():
            strange += 1 if word.isascii() else 1.5
        elif index == 0 or not word.isascii():
            strange += 0.5
    # Unknown words alone may be terms or slips, so it takes more of them.
    return strange + foreign < (2.5 if foreign else 4) or english >= strange + foreign
