"""Finding compound nouns that are written as two words."""

from collections.abc import Iterator
from itertools import pairwise

from lexassist.language.parsing.syntax import tag_at, word_at
from lexassist.language.parsing.tokens import Gap, Sentence
from lexassist.language.words.inflection import lemma_of
from lexassist.language.words.word_lists import word_set

_BEFORE_SET = frozenset({"data", "tool", "rule", "test", "skill", "chip"})


def open_compounds(sentence: Sentence) -> Iterator[Gap]:
    """Each noun-noun compound, like "data set". Other pairs of words change meaning when joined: "every day"."""
    for index, (first, second) in enumerate(pairwise(sentence.tokens), 1):
        are_nouns = first.dep == "compound" and first.head in (index, second.head) and first.pos == second.pos == "n"
        if are_nouns or _is_set_compound(sentence, index):
            halves = sentence.text[first.start : second.end].lower().split(" ")
            is_bare = not sentence.text.endswith("-", 0, first.start) and not sentence.text.startswith("-", second.end)
            if is_bare and len(halves) == 2 and all(map(_can_be_half, halves)):
                tag = second.tag if are_nouns else "NNS" if halves[1] == "sets" else "NN"
                yield Gap(sentence, index - 1, index + 1, index, f"{halves[0]} {lemma_of(halves[1], 'n')}", tag)


def _is_set_compound(sentence: Sentence, index: int) -> bool:
    """Whether this is the noun "set", and not the verb of "the data set a record" or "a rule set by law"."""
    if word_at(sentence, index) not in ("set", "sets") or word_at(sentence, index - 1) not in _BEFORE_SET:
        return False
    has_object = tag_at(sentence, index + 1) in ("DT", "PRP$", "NNS", "RP")
    return not has_object and word_at(sentence, index + 1) not in ("by", "aside", "forth", "out", "up", "off")


def _can_be_half(word: str) -> bool:
    return len(word) > 2 and word.isalpha() and word not in word_set("particles")
