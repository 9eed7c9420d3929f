"""Phrases of amount, such as "a lot of" and "a small number of", and the quantifiers that can stand for them."""

from typing import NamedTuple


class Quantifiers(NamedTuple):
    """The quantifiers of one meaning, by the nouns that they go with: plural, mass or both."""

    plural: tuple[str, ...]
    mass: tuple[str, ...]
    both: tuple[str, ...] = ()


_LARGE = Quantifiers(
    ("many", "numerous", "multiple", "countless", "a large number of"),
    ("much", "considerable", "substantial", "a great deal of", "a large amount of"),
    ("a lot of", "plenty of", "lots of"),
)
_SMALL = Quantifiers(("a few", "a handful of", "a small number of"), ("a little", "a small amount of"), ("some",))
_SOME = Quantifiers(("several", "various", "multiple", "a few", "a number of"), (), ("some",))
_VARIED = Quantifiers(("many", "various", "diverse", "different", "several", "a range of", "a variety of"), ("varied",))
_BY_NOUN = {
    noun: quantifiers
    for nouns, quantifiers in {
        "lot load ton heap host multitude myriad wealth abundance plenty plethora deal dozen score": _LARGE,
        "handful couple bit smattering": _SMALL,
        "number amount quantity bunch": _SOME,
        "variety range array assortment": _VARIED,
    }.items()
    for noun in nouns.split()
}
_BY_ADJECTIVE = dict.fromkeys(("large", "great", "huge", "vast", "considerable", "substantial", "high"), _LARGE)
_BY_ADJECTIVE |= dict.fromkeys(("small", "tiny", "limited", "low", "narrow"), _SMALL)
_NEUTRAL = frozenset({"a", "an", "very", "whole", "good", "wide", "broad", "fair", "certain", "awful", "little"})


def quantifiers_for(phrase: str) -> Quantifiers | None:
    """The quantifiers that can replace a lower-case phrase, or None if it is not a phrase of amount."""
    *words, last = phrase.split(" ")
    if last != "of" or not words or not all(word in _BY_ADJECTIVE or word in _NEUTRAL for word in words[:-1]):
        return None
    if words[0] not in ("a", "an") and not words[-1].endswith(("s", "plenty")):  # "the number of"
        return None
    by_noun = _BY_NOUN.get(words[-1].removesuffix("s"))
    return by_noun and next((_BY_ADJECTIVE[word] for word in words if word in _BY_ADJECTIVE), by_noun)
