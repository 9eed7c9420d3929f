"""A writer's habits: the words and phrases that a document uses far more than ordinary English does.

They are ranked by log-likelihood keyness. Names and the document's subject are frequent for good reason, and are left
out. Nothing is tagged, so the result does not wait for the sweep.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from lexassist.engine.document.manuscript import Manuscript, Passage
from lexassist.engine.findings.repeated import has_alternatives
from lexassist.engine.options import Genre
from lexassist.engine.results import Overuse
from lexassist.engine.suggest.preferences import HouseStyle
from lexassist.language.corpus.counts import load_counts
from lexassist.language.words.dialect import to_us
from lexassist.language.words.inflection import all_forms, base_form
from lexassist.language.words.lexicon import PARTS_OF_SPEECH, load_lexicon
from lexassist.language.words.word_lists import frequency, word_set
from lexassist.text.progress import Progress
from lexassist.text.quotations import quotations
from lexassist.text.spans import Span

_MOST_WORDS, _MOST_PHRASES = 10, 6
_LEAST_USES, _LEAST_TIMES, _LEAST_KEYNESS = 4, 3.0, 10.8  # that keyness has p < 0.001
_LEAST_RATE = 2e-5  # a rarer word is ranked as if it had this rate, or jargon would always lead
# So many times its usual rate, a noun or another word is taken for the document's subject.
_SUBJECT_TIMES, _SUBJECT_TIMES_IN_FICTION = (10, 30), (30, math.inf)
_SHORT_TEXT = 2000  # words; in a shorter text, any repeated word has a high rate
_DETERMINERS = frozenset({"a", "an", "the", "this", "these", "each", "of", "his", "her", "its", "our", "their"})
_PHRASE_LENGTHS = (2, 3, 4)
_LEAST_IN_CORPUS = 10  # a phrase that is rarer in the corpus belongs to the subject, and is no stock phrase
_WORD = r"[^\W\d_]+(?:['-][^\W\d_]+)*"
_INNER_CAPITAL = re.compile(r"(?<=[a-z] )[A-Z][a-z]+")
_STRETCH = re.compile(rf"{_WORD}(?: {_WORD})*")  # words with no punctuation between them


class _Stretch(NamedTuple):
    """Adjacent words in lower case, and where each starts in the passage. A name is the empty string."""

    passage: Passage
    words: list[str]
    starts: list[int]

    def place(self, first: int, length: int) -> Span:
        last = first + length - 1
        return self.passage.place(Span(self.starts[first], self.starts[last] + len(self.words[last])))


_Uses = list[tuple[_Stretch, int]]  # each with the index of its first word


def overused(manuscript: Manuscript, style: HouseStyle, progress: Progress) -> list[Overuse]:
    stretches: list[_Stretch] = []
    names = {name for passage in manuscript.passages for name in _INNER_CAPITAL.findall(passage.text)}
    names -= {word.title() for word in word_set("function_words")}
    for done, passage in enumerate(manuscript.passages):
        progress("Counting words", done, len(manuscript.passages))
        stretches += _stretches(passage, names, skip_speech=style.genre is Genre.FICTION)
    length = sum(len(stretch.words) for stretch in stretches)
    by_lemma: defaultdict[str, _Uses] = defaultdict(list)
    for stretch in stretches:
        for index, word in enumerate(stretch.words):
            by_lemma[base_form(word)].append((stretch, index))
    frequent = {lemma: uses for lemma, uses in by_lemma.items() if lemma and len(uses) >= _LEAST_USES}
    subjects = {*style.glossary.terms, *(one for one in frequent if _is_subject(one, frequent[one], length, style))}
    habits = (one for one in frequent if one not in subjects and _is_a_choice(one, frequent[one]))
    words = _ranked([(lemma, frequent[lemma], _rate(lemma)) for lemma in habits], length)[:_MOST_WORDS]
    phrases = _ranked([*_stock_phrases(stretches, frequent.keys() - subjects)], length)
    return [_placed(*entry) for entry in [*words, *_apart(phrases)[:_MOST_PHRASES]]]


def _stretches(passage: Passage, names: set[str], *, skip_speech: bool) -> Iterator[_Stretch]:
    text = passage.text
    for span in quotations(text) if skip_speech else ():
        text = text[: span.start] + "." * (span.end - span.start) + text[span.end :]
    for match in _STRETCH.finditer(text):
        found = [*re.finditer(_WORD, match[0])]
        words = [word[0] if word[0].islower() else "" for word in found]
        words[0] = "" if found[0][0] in names else found[0][0].lower()  # its capital may be the sentence's
        yield _Stretch(passage, words, [match.start() + word.start() for word in found])


def _rate(lemma: str) -> float:
    return sum(map(frequency, all_forms(lemma)))


@lru_cache(20_000)
def _usual_class(lemma: str) -> str:
    """Its commonest part of speech. A word that is in no dictionary counts as a noun."""
    senses = load_lexicon().senses
    return max(PARTS_OF_SPEECH, key=lambda pos: sum(sense.uses + 0.5 for sense in senses(to_us(lemma), pos)))


def _class_here(lemma: str, uses: _Uses) -> str:
    """Its usual class, but a verb that often follows a determiner is used as a noun: "the set", "of training"."""
    pos = _usual_class(lemma)
    after_determiner = sum(index > 0 and stretch.words[index - 1] in _DETERMINERS for stretch, index in uses)
    return "n" if pos == "v" and after_determiner >= len(uses) / 4 else pos


def _is_subject(lemma: str, uses: _Uses, length: int, style: HouseStyle) -> bool:
    pos, rate = _class_here(lemma, uses), len(uses) / max(length, _SHORT_TEXT)
    if pos == "r" or any(lemma in word_set(name) for name in ("vague", "striking", "function_words")):
        return False
    of_noun, of_other = _SUBJECT_TIMES_IN_FICTION if style.genre is Genre.FICTION else _SUBJECT_TIMES
    return rate >= (of_noun if pos == "n" else of_other) * _rate(lemma)


def _is_a_choice(lemma: str, uses: _Uses) -> bool:
    """Whether the writer could as well have used another word, or none."""
    pos = _class_here(lemma, uses)
    if pos == "n" or lemma in word_set("function_words"):
        return lemma in word_set("vague") or lemma in word_set("striking")
    return has_alternatives(to_us(lemma), pos)


def _stock_phrases(stretches: Sequence[_Stretch], allowed: set[str]) -> Iterator[tuple[str, _Uses, float]]:
    """The phrases of `allowed` lemmas that are frequent here and known in the corpus, with their rates there."""
    found: defaultdict[tuple[str, ...], _Uses] = defaultdict(list)
    for stretch in stretches:
        usable = [base_form(word) in allowed for word in stretch.words]
        for length in _PHRASE_LENGTHS:
            for first in range(len(usable) - length + 1):
                if all(usable[first : first + length]):
                    found[tuple(stretch.words[first : first + length])].append((stretch, first))
    counts = load_counts()
    for words, uses in found.items():
        is_candidate = len(uses) >= _LEAST_USES and _is_a_unit(words)
        if is_candidate and (usual := counts.phrase(" ".join(words))) >= _LEAST_IN_CORPUS:
            yield " ".join(words), uses, usual / float(counts.totals[-1])


def _is_a_unit(words: Sequence[str]) -> bool:
    """False for a run of function words, one that ends in an article, or one content word with its function word."""
    content = [
        word for word in words if word not in word_set("function_words") and base_form(word) not in ("be", "have")
    ]
    return len(content) >= (2 if len(words) == 2 else 1) and words[-1] not in ("a", "an", "the", "and")


def _ranked(entries: Sequence[tuple[str, _Uses, float]], length: int) -> list[tuple[str, _Uses, float]]:
    """Of these texts with their uses and usual rates, the overused ones, worst first, with how many times over."""
    keyness = {}
    for text, uses, rate in entries:
        expected = length * max(rate, _LEAST_RATE)
        if len(uses) >= _LEAST_TIMES * expected:
            keyness[text] = 2 * (len(uses) * math.log(len(uses) / expected) - len(uses) + expected)
    kept = [entry for entry in entries if keyness.get(entry[0], 0) >= _LEAST_KEYNESS]
    kept.sort(key=lambda entry: (-keyness[entry[0]], -len(entry[0])))
    return [(text, uses, len(uses) / (length * (rate or _LEAST_RATE))) for text, uses, rate in kept]


def _apart(phrases: Sequence[tuple[str, _Uses, float]]) -> list[tuple[str, _Uses, float]]:
    """Leave out a phrase that shares two adjacent words with an earlier one."""
    kept, taken = [], set[tuple[str, str]]()
    for phrase in phrases:
        if taken.isdisjoint(pairs := {*pairwise(phrase[0].split())}):
            kept.append(phrase)
        taken |= pairs
    return kept


def _placed(text: str, uses: _Uses, times: float) -> Overuse:
    """A word is named by the form that the writer uses most."""
    length = len(text.split())
    [(form, _)] = Counter(" ".join(stretch.words[first : first + length]) for stretch, first in uses).most_common(1)
    return Overuse(form, tuple(stretch.place(first, length) for stretch, first in uses), times)
