"""The candidates that are never offered, whatever their source and score."""

from functools import lru_cache
from heapq import nlargest

from lexassist.language.words.inflection import all_forms
from lexassist.language.words.lexicon import load_lexicon
from lexassist.language.words.offensive import offends
from lexassist.language.words.thesaurus import listed
from lexassist.language.words.variants import solid


@lru_cache(20_000)
def is_admissible(lemma: str, pos: str, other: str) -> bool:
    """Not the word itself in another form or spelling, an antonym, an agent noun ("bidder") or an insult."""
    if solid(other) == solid(lemma) or other in all_forms(lemma):
        return False
    is_agent = pos == "n" and other.endswith(("er", "or")) != lemma.endswith(("er", "or")) and other[:3] == lemma[:3]
    is_agent = is_agent and other in load_lexicon().derivations(lemma)
    return not (other in _antonyms(lemma, pos) or is_agent or offends(lemma, other))


@lru_cache(1000)
def _antonyms(lemma: str, pos: str) -> frozenset[str]:
    """Its antonyms, and those of its first substitutes: WordNet opposes "arrive" to "leave" but not to "depart"."""
    antonyms, substitutes = load_lexicon().antonyms, listed(lemma, pos)
    indirect = {
        opposite for word in nlargest(4, substitutes, key=substitutes.__getitem__) for opposite in antonyms(word)
    }.difference(substitutes)
    return frozenset([*antonyms(lemma), *indirect, f"un{lemma}", f"non{lemma}", f"non-{lemma}", f"not {lemma}"])
