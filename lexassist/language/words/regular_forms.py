"""English spelling rules for endings, for words that no table lists."""

import re

_ENDINGS = {"NNS": "s", "VBZ": "s", "VBD": "ed", "VBN": "ed", "VBG": "ing"}
_ENDINGS |= {"JJR": "er", "JJS": "est", "RBR": "er", "RBS": "est"}
_SHORT_SYLLABLE = re.compile(r"(?:[^aeiou]*|s?qu)[aeiou][bdfgklmnprtvz]")
_CONSONANT_Y = re.compile(r"[^aeiou]y$")
INFLECTED_TAGS = tuple(_ENDINGS)


def regular_form(lemma: str, tag: str) -> str:
    ending = _ENDINGS[tag]
    if _CONSONANT_Y.search(lemma) and ending != "ing":
        return lemma[:-1] + ("ies" if ending == "s" else "i" + ending)
    if ending == "s":
        if tag == "NNS" and lemma.endswith("sis"):
            return lemma[:-2] + "es"
        return lemma + ("es" if lemma.endswith(("s", "x", "z", "ch", "sh")) else "s")
    if ending == "ing" and lemma.endswith(("ie", "ee", "oe", "ye")):
        return lemma[:-2] + "ying" if lemma.endswith("ie") else lemma + ending
    if _SHORT_SYLLABLE.fullmatch(lemma):
        return lemma + lemma[-1] + ending
    return lemma.removesuffix("e") + ending


def regular_stems(word: str, tag: str) -> list[str]:
    """Every string from which the rules, or a doubled last letter, would make this word."""
    ending = _ENDINGS[tag]
    if not word.endswith(ending) or len(word) < len(ending) + 3:
        return []
    stem = word.removesuffix(ending)
    guesses = (stem, stem + "e", stem[:-1], stem[:-1] + "y", stem[:-2] + "y", stem[:-1] + "is")
    stems = [guess for guess in guesses if regular_form(guess, tag) == word]
    return [*stems, stem[:-1]] if ending != "s" and stem[-1] == stem[-2] else stems
