"""A or an, by the sound that follows."""

import re

_SILENT_H = re.compile(r"hour(?!i)|heir|honest|hono|hors d")
_CONSONANT_SOUND = re.compile(
    r"e[uw]|onc?es?\b|oneness|oneself|onetime|oui|ufo|ugand|ukr"
    r"|uni(?!n|m(?!od)|d(?!i)|r|ll|ss)|unanim|unary|u[bcfhjklmqrstv][aeiou]"
)
_LETTER_WITH_VOWEL = "aefhilmnorsx"
_NUMBER_WITH_VOWEL = re.compile(r"8|1[18](?:\d\d|(?:,?\d{3})*)(?![\d,])")
_READ_AS_WORD = re.compile(r"[A-Z]{1,2}[AEIOU][A-Z]{2,}|[A-Z][AEIOU][A-Z][A-Z]+")


def indefinite_article(text: str) -> str:
    """The article for the text that follows it, as cased there: "an MRI scan", "a unique custom"."""
    text = text.lstrip("\"'([“‘ ")
    word = re.split(r"[\s.-]", text, maxsplit=1)[0]
    lower = text.lower()
    if word[:1].isdigit():
        vowel = bool(_NUMBER_WITH_VOWEL.match(word))
    elif len(word) == 1 or (word.isupper() and not _READ_AS_WORD.fullmatch(word)):
        vowel = lower[0] in _LETTER_WITH_VOWEL
    else:
        vowel = bool(_SILENT_H.match(lower) or (lower[:1] in tuple("aeioué") and not _CONSONANT_SOUND.match(lower)))
    return "an" if vowel else "a"
