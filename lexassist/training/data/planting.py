"""Planting errors in correct prose, of the kinds and at about the rates that the drafts show."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from lexassist.language.parsing.tokens import Sentence, Token
from lexassist.language.words.articles import indefinite_article
from lexassist.language.words.inflection import inflect, lemma_of
from lexassist.language.words.lexicon import load_lexicon
from lexassist.language.words.spelling import look_alikes
from lexassist.language.words.thesaurus import load_thesaurus
from lexassist.language.words.word_lists import frequency, word_set
from lexassist.training.data.corpus import shared_tagger
from lexassist.training.data.corrected import Corrected, bracketed, parse

Rates = dict[str, float]  # the chance of each wrong wording; "" drops the word
_PRIOR_USES = 12  # a word seen this often in the drafts gets half of the rate that they show
# The chance that a word with the first tag is written with each other tag.
_FORM_RATES = {
    "NN": {"NNS": 0.008},
    "NNS": {"NN": 0.04},
    "VB": {"VBG": 0.012, "VBD": 0.012, "VBZ": 0.008},
    "VBP": {"VBZ": 0.03, "VBG": 0.01},
    "VBZ": {"VBP": 0.045},
    "VBD": {"VB": 0.015, "VBG": 0.004, "VBN": 0.01},
    "VBG": {"VB": 0.06, "VBN": 0.01},
    "VBN": {"VB": 0.035, "VBG": 0.008, "VBD": 0.02},
    "JJR": {"JJ": 0.02, "JJS": 0.01},
    "JJS": {"JJ": 0.02, "JJR": 0.02},
}
_PREPOSITIONS = {"in": 5, "to": 4, "of": 4, "on": 3, "for": 3, "at": 2, "with": 2, "about": 1, "from": 1, "by": 1}


class Planter:
    """Learns from the drafts what writers put for each word, and between which words they add one.

    General mechanisms cover the words that the drafts lack: other forms, look-alikes, near words and typing slips.
    """

    def __init__(self, drafts: Sequence[Corrected]) -> None:
        self._uses: Counter[str] = Counter()
        self._wrong: dict[str, Counter[str]] = defaultdict(Counter)
        self._extra: dict[str, Counter[str]] = defaultdict(Counter)
        mended = [_mended(draft) for draft in drafts]
        for (_, errors), sentences in zip(mended, shared_tagger().tag(text for text, _ in mended), strict=True):
            for sentence in sentences:
                for index, token in enumerate(sentence.tokens):
                    self._uses.update([token.text.lower(), *_contexts(sentence, index)])
                    wrong, right = errors.get(sentence.start + token.start, ("", ""))
                    if right == token.text:
                        self._wrong[right.lower()][wrong.lower()] += 1
                    elif wrong and not right:
                        for context in _contexts(sentence, index):
                            self._extra[context][wrong.lower()] += 1
        self._rates = lru_cache(100_000)(self._word_rates)

    def plant(self, sentence: Sentence, strength: float, generator: random.Random, slips: float = 1) -> Corrected:
        """The sentence with errors at `strength` times the usual rates.

        `slips` raises the rates of a fluent writer's errors further: doubled words, a for an, and look-alikes.
        """
        text = re.sub(r"[][]", " ", sentence.text)
        source, position = "", 0
        for index, token in enumerate(sentence.tokens):
            word = re.match(r"[A-Za-z]+(?:'[a-z]+)?(?![\w'-])", text[token.start :])
            if not word or text[token.start - 1 : token.start] not in ("", " "):
                continue
            right, change = word[0], ""
            if extra := _draw(self._extra_rates(sentence, index, slips), strength, generator):
                if extra in ("a", "an"):
                    extra = indefinite_article(right)
                is_name = token.tag.startswith("NNP") or right == "I"
                opens = index == 0 and right.istitle()
                change = f"[{extra.title() if opens else extra}|] {right.lower() if opens and not is_name else right}"
            elif right == "I" or right.islower() or (index == 0 and right.istitle() and token.tag[:3] != "NNP"):
                wrong = _draw(self._rates(right.lower(), token.tag, slips), strength, generator)
                if wrong == "?":
                    wrong = _mistyped(right.lower(), generator)
                if wrong is not None and wrong != right.lower():
                    change = f"[{wrong.capitalize() if index == 0 else wrong}|{right}]"
            if change:
                source, position = source + text[position : token.start] + change, token.start + len(right)
        source = re.sub(r"^(\[\|[^]]+\] \[?)(\w)", lambda m: m[1] + m[2].upper(), source + text[position:])
        return parse(
            re.sub(r"\b([Aa])n? (?=\[([a-z]+)\|\w)", lambda m: m[1] + indefinite_article(m[2])[1:] + " ", source)
        )

    def _extra_rates(self, sentence: Sentence, index: int, slips: float) -> Rates:
        rates: Rates = defaultdict(float)
        for context in _contexts(sentence, index):
            for word, count in self._extra.get(context, {}).items():
                rates[word] += 0.5 * count / (self._uses[context] + 2 * _PRIOR_USES)
        before = sentence.tokens[index - 1]
        if index and before.text.lower() in word_set("function_words"):
            rates[before.text.lower()] += 0.0008 * slips
        if sentence.tokens[index].tag[:2] in ("NN", "JJ") and (not index or before.tag[:2] in ("IN", "VB", "TO")):
            rates["the"] += 0.025
            rates["a"] += 0.008
        if before.pos == "v" and sentence.tokens[index].tag in ("DT", "PRP", "PRP$"):
            for word, weight in _PREPOSITIONS.items():
                rates[word] += 0.0006 * weight
        return rates

    def _word_rates(self, word: str, tag: str, slips: float) -> Rates:
        """The wording "?" stands for a slip of typing."""
        rates: Rates = defaultdict(float)
        for wrong, count in self._wrong.get(word, {}).items():
            rates[wrong] += count / (self._uses[word] + _PRIOR_USES)
        pos = Token(word, 0, word, tag, "", 0).pos
        lemma = lemma_of(word, pos) if pos else word
        for other, rate in _FORM_RATES.get(tag, {}).items():
            rates[inflect(lemma, other)] += rate * (0.3 if lemma == "be" else 1)
        if "'" in word:
            return {**rates, word.replace("'", ""): 0.08}
        if tag == "NNS" and word.endswith("s"):
            rates[word[:-1] + "'s"] += 0.002
        if word in ("a", "an"):
            rates["a" if word == "an" else "an"] += (0.04 if word == "an" else 0.006) * slips
        if word in word_set("function_words"):
            rates[""] += 0.03 if tag == "DT" else 0.006
        groups = [(0.005 * slips**0.7, {other: 1 / (0.3 + cost) ** 2 for other, cost in look_alikes(word)})]
        if word in word_set("prepositions"):
            rates[""] += 0.01
            rates.update({other: rates[other] + 0.0012 * weight for other, weight in _PREPOSITIONS.items()})
        if pos and lemma not in ("be", "have"):
            groups += _content_confusions(word, lemma, pos, tag)
        for share, options in groups:
            weights = {other: weight * min(frequency(other), 1e-4) ** 0.6 for other, weight in options.items()}
            # A writer seldom reaches for a rare word by mistake.
            total = max(sum(weights.values()), 2e-5**0.6)
            for other, weight in weights.items():
                rates[other] += share * weight / total
        rates["?"] = 0.001 + 0.0012 * max(0, min(len(word), 10) - 3)
        return rates


def with_some_errors(draft: Corrected, share: float, generator: random.Random) -> Corrected:
    """The draft with only a share of its errors left in, as a more careful writer would have it."""
    parts = (
        part if isinstance(part, str) else f"[{part[0]}|{part[1]}] " if generator.random() < share else f"{part[1]} "
        for part in bracketed(draft)
    )
    return parse(_tidied("".join(parts)))


def _tidied(text: str) -> str:
    return re.sub(r" +(?=[ ,.;:!?)\n'-])", "", text)


def _content_confusions(word: str, lemma: str, pos: str, tag: str) -> Iterator[tuple[float, Rates]]:
    def inflected(thesaurus: str) -> Rates:
        listings = load_thesaurus(thesaurus).listing(lemma, pos)
        return {inflect(w, tag): 1 / (1 + 0.5 * words.index(lemma)) for w, _, words in listings if w.isalpha()}

    yield 0.02, inflected("confusions")
    yield 0.003, inflected("thesaurus")
    family = [other for other in load_lexicon().derivations(lemma) if other[:3] == lemma[:3]]
    yield 0.012, dict.fromkeys(family, 1.0)
    if pos in "ar":
        yield 0.04 if pos == "r" else 0.006, {word.removesuffix("ly") if pos == "r" else word + "ly": 1.0}


def _contexts(sentence: Sentence, index: int) -> tuple[str, ...]:
    """The place before a token, named by the word on one side and the tag on the other."""
    token = sentence.tokens[index]
    before = sentence.tokens[index - 1] if index else Token("", 0, "", "", "", 0)
    noun = sentence.tokens[token.head].tag if token.dep in ("amod", "compound") else ""
    return f"{before.lemma} <{token.tag}>", f"<{before.tag}> {token.lemma}", f"<{before.tag}> <{token.tag} {noun}>"


def _mended(draft: Corrected) -> tuple[str, dict[int, tuple[str, str]]]:
    """The corrected text, and by offset in it each error's wording and fix."""
    text, errors = "", {}
    for part in bracketed(draft):
        if isinstance(part, str):
            text += part.lstrip(" ") if text.endswith(" ") else part
        else:
            errors[len(text)] = part
            text += part[1] + " " * (not part[0])
    return text.replace("\n", " "), errors


def _draw(rates: Rates, strength: float, generator: random.Random) -> str | None:
    left = generator.random() / strength
    return next((word for word, rate in rates.items() if (left := left - rate) < 0), None)


def _mistyped(word: str, generator: random.Random) -> str:
    """The word with a letter dropped, doubled, swapped with the next, or changed for a vowel."""
    at = generator.randrange(len(word) > 2, len(word))
    head, letter, tail = word[:at], word[at], word[at + 1 :]
    vowel = generator.choice("aeiou") if letter in "aeiouy" else ""
    return generator.choice(
        [head + tail, head + letter * 2 + tail, head + tail[:1] + letter + tail[1:], head + vowel + tail]
    )
