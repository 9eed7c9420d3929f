"""Finding the phrases of a list such as `resources/words/wordy.txt` in a sentence, and wording what replaces them."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from lexassist.language.parsing.phrases import exact_gap
from lexassist.language.parsing.syntax import tag_at, word_at
from lexassist.language.parsing.tokens import Gap, Sentence
from lexassist.language.wording.casing import is_in_name
from lexassist.language.wording.phrase_conditions import CONDITIONS
from lexassist.language.wording.replacement import Replacement, deletion, respelling
from lexassist.language.words.dialect import Dialect, in_dialect, to_us
from lexassist.language.words.inflection import all_forms, inflect
from lexassist.language.words.word_lists import word_rows
from lexassist.text.spans import Span

_DELETE = "-"


class ListedPhrase(NamedTuple):
    """`words` has the forms that each token may take. `inflected` is the place of the word that carries the ending."""

    words: tuple[frozenset[str], ...]
    inflected: int
    condition: str
    is_minor: bool
    substitutes: tuple[str, ...]


class PhraseUse(NamedTuple):
    gap: Gap
    phrase: ListedPhrase

    def replacements(self, dialect: Dialect | None) -> list[Replacement]:
        return [self._worded(in_dialect(substitute, dialect)) for substitute in self.phrase.substitutes]

    def _worded(self, substitute: str) -> Replacement:
        if substitute == _DELETE:
            return deletion(self.gap)
        lemma, tag = substitute.lstrip("~"), tag_at(self.gap.sentence, self.gap.first + self.phrase.inflected)
        if self.phrase.condition == "modal" and tag == "VBD":
            return respelling(self.gap, "could", lemma)
        return respelling(self.gap, lemma if substitute == lemma else inflect(lemma, tag), lemma)


def phrase_uses(name: str, sentence: Sentence) -> Iterator[PhraseUse]:
    """The uses of a list's phrases that meet their conditions, in order. Of two that overlap, the first and longest."""
    words = [to_us(token.text.lower()) for token in sentence.tokens]
    taken = 0
    for first, word in enumerate(words):
        for phrase in _by_first_word(name).get(word, ()):
            stop = first + len(phrase.words)
            if (
                first < taken
                or stop > len(words)
                or not all(map(frozenset.__contains__, phrase.words, words[first:stop], strict=False))
            ):
                continue
            gap = exact_gap(sentence, Span(sentence.tokens[first].start, sentence.tokens[stop - 1].end))
            if gap and _stands_free(gap) and CONDITIONS[phrase.condition](gap):
                taken = stop
                yield PhraseUse(gap, phrase)


@cache
def listed_words(name: str) -> frozenset[str]:
    """The entries of a list that are single words."""
    return frozenset(word for row in word_rows(name) if " " not in row[1] for word in row[1].lstrip("~").split("/"))


def _stands_free(gap: Gap) -> bool:
    """False in a name such as "Big Bang", or in a hyphenated word."""
    text, (start, end) = gap.sentence.text, gap.span
    is_joined = "-" in (text[start - 1 : start], text[end : end + 1]) or word_at(gap.sentence, gap.stop) == "'s"
    return not is_joined and not (is_in_name(gap) and gap.word != "OK")


@cache
def _by_first_word(name: str) -> dict[str, list[ListedPhrase]]:
    """Longest first."""
    index = defaultdict(list)
    phrases = [phrase for row in word_rows(name) for phrase in _phrases(*row)]
    for phrase in sorted(phrases, key=lambda phrase: -len(phrase.words)):
        for word in phrase.words[0]:
            index[word].append(phrase)
    return dict(index)


def _phrases(condition: str, pattern: str, *substitutes: str) -> Iterator[ListedPhrase]:
    """A line's phrase, with and without each optional word."""
    choices = [(part.strip("()"), "") if part.startswith("(") else (part,) for part in pattern.split()]
    for chosen in product(*choices):
        parts = [*filter(None, chosen)]
        inflected = next((place for place, part in enumerate(parts) if part.startswith("~")), 0)
        yield ListedPhrase(tuple(map(_forms, parts)), inflected, condition.rstrip("?"), "?" in condition, substitutes)


def _forms(part: str) -> frozenset[str]:
    words = part.lstrip("~").split("/")
    return frozenset(form for word in words for form in (all_forms(word) if part.startswith("~") else [word]))
