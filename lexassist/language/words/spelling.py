"""Which strings are English words, and which words a writer may have meant. Words are in lower case."""

import math
import re
from collections import defaultdict
from functools import cache, cached_property, lru_cache

from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from lexassist.language.words.dialect import Dialect, in_dialect
from lexassist.language.words.inflection import TAGS, inflect, lemmas_of, spellings
from lexassist.language.words.lexicon import load_lexicon
from lexassist.language.words.regular_forms import INFLECTED_TAGS, regular_stems
from lexassist.language.words.slips import homophone_cost, slip_cost, sound_key
from lexassist.language.words.word_lists import frequency, word_set, word_table
from lexassist.storage.bundles import Bundle, load_bundle, unpack_words
from lexassist.storage.folders import shipped

SPELLING_FILE = "resources/spelling.npz"
_LONGEST = 40
_PLAIN_WORD = re.compile(rf"[a-z]{{2,{_LONGEST}}}")
_MAX_CORRECTIONS = 8
_ODDS = 100  # a correction that is this many times less likely than the best is dropped
_SUFFIXES = ("ly", "ness", "less", "like", "wise", "able", "ish", "ful", "ism", "ist", "er", "ize", "ise", "al", "ic")
# A slip of cost c occurs at most exp((_FREE_COST - c) * _RARITY) times as often as the word that was meant.
_RARITY = 7.0
_FREE_COST = 0.15
# The assumed frequency of a word that wordfreq lacks: one built from known parts, and any other.
_DERIVED, _UNSEEN = 2e-8, 1e-10


class Vocabulary:
    """The common, correctly spelled words, and the look-alikes of each."""

    def __init__(self, bundle: Bundle) -> None:
        self._arrays = bundle.arrays
        self.words = unpack_words(bundle.arrays["words"])
        self.numbers = {word: number for number, word in enumerate(self.words)}

    @cached_property
    def by_sound(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for key, word in zip(unpack_words(self._arrays["sounds"]), self.words, strict=True):
            index[key].append(word)
        return dict(index)

    def look_alikes(self, word: str) -> list[tuple[str, float]]:
        if word not in self.numbers:
            return []
        rows = slice(*self._arrays["starts"][self.numbers[word] : self.numbers[word] + 2])
        pairs = zip(self._arrays["others"][rows].tolist(), self._arrays["costs"][rows].tolist(), strict=True)
        return [(self.words[other], cost / 100) for other, cost in pairs]


@cache
def load_vocabulary() -> Vocabulary:
    return Vocabulary(load_bundle(shipped(SPELLING_FILE), "spelling"))


def look_alikes(word: str) -> list[tuple[str, float]]:
    """Up to eight common words that look or sound like this one, likeliest first, each with its `slip_cost`."""
    return load_vocabulary().look_alikes(word)


@lru_cache(20_000)
def is_word(word: str) -> bool:
    """False only if no dictionary has it and it is better explained as a slip for a near word than as a term."""
    word = word.lower()
    if word in word_table("misspellings"):
        return False
    if word in load_vocabulary().numbers or not _PLAIN_WORD.fullmatch(word) or in_dictionary(word):
        return True
    if _is_quality_noun(word):
        return True
    assumed = _DERIVED if _is_derived(word) else _UNSEEN
    # A known stem with a suffix can only be a slip for a word with that ending: "truely" is, "impenetrably" is not.
    ending = word[-2:] if _is_suffixed(word) else ""
    return not any(is_slip_for(word, w, cost, assumed) for w, cost in corrections(word) if w.endswith(ending))


def is_known(word: str) -> bool:
    """Whether a dictionary has the word, or it is common and correctly spelled."""
    return word in load_vocabulary().numbers or in_dictionary(word)


def is_slip_for(word: str, meant: str, cost: float, assumed: float = _UNSEEN) -> bool:
    """Whether slips for `meant` are enough to explain how often `word` is seen."""
    # Most strings of a few letters are near some word, and many are abbreviations.
    discount = 0.05 if len(word) < 5 and cost > 0.5 else 1
    return max(frequency(word), assumed) < _slip_frequency(meant, cost) * discount


@lru_cache(20_000)
def in_dictionary(word: str) -> bool:
    """Whether WordNet, lemminflect or breame has the word, or a lemma that correctly inflects to it."""
    if word in word_table("misspellings"):
        return False
    if word in load_lexicon() or in_dialect(word, Dialect.US) != word or in_dialect(word, Dialect.UK) != word:
        return True
    readings = ((lemma, tag) for pos in TAGS for lemma in lemmas_of(word, pos) for tag in TAGS[pos])
    return any(_is_right_form(word, lemma, tag) for lemma, tag in readings)


def _is_right_form(word: str, lemma: str, tag: str) -> bool:
    if word == lemma:
        return True
    if word not in spellings(lemma, tag) or lemma not in load_lexicon():
        return False
    if tag == "NNS" and lemma in word_set("mass_nouns"):
        return frequency(word) > frequency(lemma) * 0.03
    usual = inflect(lemma, tag)  # lemminflect also lists slips of doubling, such as "occured"
    return word == usual or slip_cost(word, usual) > 0.35 or frequency(word) > frequency(usual) * 0.08


@lru_cache(10_000)
def corrections(word: str) -> list[tuple[str, float]]:
    """Up to eight words that a misspelling may stand for, likeliest first, each with its `slip_cost`."""
    word = word.lower()
    if not 1 < len(word) <= _LONGEST:
        return []
    vocabulary = load_vocabulary()
    max_distance = 1 if len(word) < 5 else 2
    near = extract(word, vocabulary.words, scorer=OSA.distance, score_cutoff=max_distance, limit=60)
    costs = {other: slip_cost(word, other) for other, _, _ in near}
    for other in vocabulary.by_sound.get(sound_key(word), ()) if len(word) > 4 else ():
        if OSA.distance(word, other) <= len(word) // 3 + 1:
            costs[other] = homophone_cost(word, other)
    costs |= {pair: 0.3 if pair.endswith(" the") else 0.7 for pair in _splits(word)}
    costs |= dict.fromkeys(_irregular_forms(word), 0.5)
    costs.pop(word, None)
    if word in word_table("misspellings"):
        return [(word_table("misspellings")[word][0], 0.3)]
    chances = {other: _slip_frequency(other, cost) for other, cost in costs.items() if cost <= 0.6 + len(word) * 0.15}
    likeliest = sorted(chances, key=lambda other: (-chances[other], other))[:_MAX_CORRECTIONS]
    return [(other, round(costs[other], 2)) for other in likeliest if chances[other] * _ODDS >= chances[likeliest[0]]]


def _slip_frequency(meant: str, cost: float) -> float:
    first, _, second = meant.partition(" ")
    common = min(frequency(first), frequency(second)) * 0.02 if second else frequency(meant)
    return common * math.exp((_FREE_COST - cost) * _RARITY)


def _splits(word: str) -> list[str]:
    """Two words run together, one of them a function word: "ofthe", "infact", but not "whereon"."""
    small, known = word_set("function_words") - word_set("prefixes") - {"i", "under"}, load_vocabulary().numbers
    pairs = [(word[:cut], word[cut:]) for cut in range(1, len(word) - 1) if not word[:cut].endswith("here")]
    common = small | {p for pair in pairs for p in pair if len(p) > 2 and p in known and frequency(p) > 5e-5}
    return [" ".join(pair) for pair in pairs if not small.isdisjoint(pair) and common.issuperset(pair)]


def _irregular_forms(word: str) -> list[str]:
    """The right form where a regular ending was put on an irregular word: "childs", "buyed"."""
    stems = ((stem, tag) for tag in ("NNS", "VBD", "VBN") for stem in regular_stems(word, tag))
    forms = (inflect(stem, tag) for stem, tag in stems if stem in lemmas_of(stem, tag[0].lower()))
    return [form for form in forms if form in load_vocabulary().numbers]


def _is_quality_noun(word: str) -> bool:
    """Whether it is in use as the regular noun in -ity of a dictionary adjective, as many technical terms are."""
    root = word.removesuffix("ity")
    adjectives = (
        (root, root + "e", root.removesuffix("il") + "le") if root.endswith(("il", "ic", "al", "iv", "in")) else ()
    )
    return root != word and frequency(word) > 0 and any(load_lexicon().senses(one, "a") for one in adjectives)


def _is_suffixed(word: str) -> bool:
    roots = [word.removesuffix(suffix) for suffix in _SUFFIXES if word.endswith(suffix)]
    stems = [stem for root in roots for stem in (root, root + "e", root + "le", re.sub(r"i$", "y", root))]
    return any(len(stem) > 3 and stem in load_vocabulary().numbers for stem in stems)


def _is_derived(word: str, depth: int = 2) -> bool:
    """Whether affixes or compounding make the word from known ones."""
    known = load_vocabulary().numbers
    prefixes = (*word_set("prefixes"), "under", "over", "out")
    stems = [word.removeprefix(prefix) for prefix in prefixes if word.startswith(prefix)]
    if _is_suffixed(word) or any(len(stem) > 3 and stem in known for stem in stems):
        return True
    if any(word[:cut] in known and word[cut:] in known for cut in range(4, len(word) - 2)):
        return True
    stems += [stem for tag in INFLECTED_TAGS for stem in regular_stems(word, tag)]
    return depth > 1 and any(_is_derived(stem, depth - 1) for stem in set(stems))
