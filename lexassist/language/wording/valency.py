"""Which complements and prepositions a word takes, from corpus counts and, for rare verbs, WordNet's verb frames."""

from functools import cache, lru_cache, reduce
from operator import or_

from lexassist.language.parsing.constructions import Pattern
from lexassist.language.words.lexicon import load_lexicon
from lexassist.language.words.usage import load_usage, with_preposition
from lexassist.language.words.word_lists import word_rows, word_set

TRANSITIVE = (Pattern.OBJECT, Pattern.PASSIVE)
_TRANSITIVE_FRAMES = (5, 8, 9, 10, 11, 14, 15, 16, 17, 18, 19, 20, 21, 24, 25, 30, 31)
_FRAMES = {  # WordNet's verb frames, by number, that allow each pattern
    Pattern.ALONE: (1, 2, 3, 4, 12, 13, 22, 23, 27),
    Pattern.OBJECT: _TRANSITIVE_FRAMES,
    Pattern.PASSIVE: _TRANSITIVE_FRAMES,
    Pattern.TWO_OBJECTS: (14,),
    Pattern.OBJECT_INFINITIVE: (24,),
    Pattern.OBJECT_VERB: (25,),
    Pattern.OBJECT_PREDICATE: (5, 14),
    Pattern.INFINITIVE: (28,),
    Pattern.GERUND: (33,),
    Pattern.CLAUSE: (26, 29, 34),
    Pattern.PREDICATE: (6, 7),
}
# The share of a verb's uses that a pattern needs, without and with a WordNet frame for it. Less may be parser errors.
_SHARE_WITHOUT_FRAME = {Pattern.ALONE: 0.2, Pattern.OBJECT: 0.25, Pattern.PASSIVE: 0.25, Pattern.CLAUSE: 0.03}
_SHARE_WITH_FRAME = {Pattern.ALONE: 0.04, Pattern.OBJECT: 0.04, Pattern.PASSIVE: 0.04, Pattern.OBJECT_PREDICATE: 0.02}
_WELL_KNOWN = 30
# These usually begin an adverbial of time or place, so they need a higher share to count as governed by a word.
_ADVERBIAL = frozenset({"in", "at", "by", "on", "as", "over", "under", "through", "between", "among"})
_GOVERNABLE = _ADVERBIAL | {"of", "to", "for", "from", "with", "upon", "into", "about", "against"}


def frame_mask(*patterns: Pattern) -> int:
    """A bit for each WordNet frame that allows any of these patterns."""
    return sum({1 << frame for pattern in patterns for frame in _FRAMES[pattern]})


@lru_cache(20_000)
def verb_frames(verb: str) -> int:
    """A bit for each WordNet frame of any sense of a verb."""
    return reduce(or_, (sense.frames for sense in load_lexicon().senses(verb, "v")), 0)


@lru_cache(20_000)
def takes(verb: str, pattern: Pattern) -> bool:
    """Whether a verb is used in a pattern. An unknown verb is taken to be both transitive and intransitive."""
    if pattern is Pattern.UNCLEAR:
        return True
    if pattern in TRANSITIVE and verb in word_set("intransitive"):
        return False
    if verb in _listed(f"no {pattern}"):
        return False
    if verb in _listed(pattern):
        return True
    if verb.startswith("be ") and pattern in (Pattern.INFINITIVE, Pattern.CLAUSE):  # "be able", "be afraid"
        return uses(verb[3:], "a", pattern) >= max(2, uses(verb[3:], "a") * 0.05)
    if pattern in (Pattern.INFINITIVE, Pattern.CLAUSE) and (" a " in verb or " an " in verb):  # "make an effort"
        return True
    if pattern is Pattern.GERUND and verb.endswith(" on"):
        return True
    seen, total = uses(verb, "v", *(TRANSITIVE if pattern in TRANSITIVE else [pattern])), uses(verb, "v")
    if not load_lexicon().senses(verb, "v") and total < 5:
        return pattern in (Pattern.ALONE, *TRANSITIVE)
    if verb_frames(verb) & frame_mask(pattern):
        is_little_known = total < (10 if pattern in TRANSITIVE else _WELL_KNOWN)
        return is_little_known or seen >= total * _SHARE_WITH_FRAME.get(pattern, 0.01)
    return seen >= max(1 if total < 10 else 2, total * _SHARE_WITHOUT_FRAME.get(pattern, 0.04))


@cache
def _listed(heading: str) -> frozenset[str]:
    return frozenset(verb for row in word_rows("verb_patterns") if row[0] == heading for verb in row[1:])


def is_typical(verb: str, pattern: Pattern) -> bool:
    """Whether a verb takes a pattern often enough to trust a parse that shows it."""
    total = uses(verb, "v")
    needed = 0.12 if pattern is Pattern.ALONE else 0.02
    return takes(verb, pattern) and (total < _WELL_KNOWN or uses(verb, "v", pattern) >= total * needed)


@lru_cache(20_000)
def uses(lemma: str, pos: str, *patterns: Pattern) -> int:
    """The corpus count of a word in these patterns, or in any if none is given."""
    counts = load_usage().of(lemma, pos)
    return sum(counts[pattern] for pattern in patterns or Pattern)


def preposition_share(lemma: str, pos: str, pattern: Pattern, preposition: str) -> float:
    """The share of the word's uses in this pattern that the preposition follows, discounted by half a use."""
    counts = load_usage().of(lemma, pos)
    total = counts[pattern] + (counts[Pattern.UNCLEAR] if pattern is Pattern.ALONE else 0)
    return max(0, counts[with_preposition(pattern, preposition)] - 0.5) / (total + 1)


def governs(lemma: str, pos: str, pattern: Pattern, preposition: str) -> bool:
    """Whether the word selects this preposition, as "depend" does "on"."""
    if preposition not in _GOVERNABLE:
        return False
    needed = 0.25 if preposition in _ADVERBIAL else 0.05 if (pattern, preposition) == (Pattern.OBJECT, "with") else 0.1
    return preposition_share(lemma, pos, pattern, preposition) >= needed


@lru_cache(20_000)
def own_preposition(lemma: str, pos: str, pattern: Pattern) -> str | None:
    """The preposition that the word nearly always needs in this pattern, if there is one."""
    shares = {word: preposition_share(lemma, pos, pattern, word) for word in sorted(_GOVERNABLE - {"upon", "by"})}
    best = max(shares, key=shares.__getitem__)
    return best if shares[best] >= (0.5 if best in _ADVERBIAL else 0.35) else None


def final_preposition(phrase: str) -> str | None:
    """The preposition that ends a phrase such as "rely on". The particle of "carry on" does not count."""
    before, _, last = phrase.rpartition(" ")
    if not before or last not in word_set("prepositions"):
        return None
    if last not in word_set("particles") or " " in before or phrase in word_set("prepositional_verbs"):
        return last
    as_preposition = load_usage().of(before, "v")[with_preposition(Pattern.ALONE, last)]
    return last if last != "off" and as_preposition > uses(phrase, "v") * 2 else None
