"""What kind of fault lies between a written word and the word that was meant, and the faults that need no model."""

from functools import lru_cache

from lexassist.language.encoder.detector import Fault
from lexassist.language.words.articles import indefinite_article
from lexassist.language.words.inflection import base_form
from lexassist.language.words.spelling import is_word
from lexassist.language.words.word_lists import word_set
from lexassist.text.prose import OBJECT
from lexassist.text.spans import Span

_MAY_BE_DOUBLED = frozenset({"had", "that", "very", "really", "so", "no", "far", "long", "many", "ha", "her", "well"})


@lru_cache(20_000)
def fault_of(written: str, meant: str) -> Fault:
    """Both words are in lower case. `meant` is empty if the written word is extra."""
    if not meant:
        return Fault.EXTRA
    if not is_word(written):
        return Fault.SPELLING
    written, meant = written.replace("'", ""), meant.replace("'", "")
    if base_form(written) == base_form(meant):
        return Fault.FORM
    if is_small_word(written) and is_small_word(meant):
        return Fault.SMALL
    return Fault.FORM if written[:4] == meant[:4] else Fault.CONTENT


def is_small_word(word: str) -> bool:
    return word in word_set("function_words") or word in word_set("prepositions")


def is_doubled(sentence: str, span: Span) -> bool:
    """Whether the word repeats the one just before it, and is not one that English does double."""
    word, before = span.of(sentence), sentence[max(0, 2 * span.start - span.end - 3) : span.start]
    return word.islower() and word not in _MAY_BE_DOUBLED and f" {before.lower()}".endswith(f" {word} ")


def other_article(sentence: str, span: Span) -> str:
    """For an "a" or "an" that disagrees with the sound of the next word, the right one."""
    word, following = span.of(sentence), sentence[span.end + 1 : span.end + 30]
    is_article = word in ("a", "an") or (word in ("A", "An") and span.start < 2)
    if not is_article or sentence[span.end : span.end + 1] != " " or not following[:1].isalnum():
        return ""
    first = following.split()[0]
    # "a" may be a variable or a label, and the sound of an abbreviation or a formula is a guess.
    if is_small_word(first) or OBJECT in first or len(first) < 3 or not first[1:3].islower():
        return ""
    if first.startswith(("histor", "herb", "hotel", "hypoth", "habitu", "humbl")):  # said with and without the h
        return ""
    article = indefinite_article(following)
    return article if article != word.lower() else ""
