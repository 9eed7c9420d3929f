"""A quick test, by word vectors, of whether a word is used in a sense that another word lacks."""

from functools import lru_cache

import numpy as np

from lexassist.language.corpus.vectors import WordVectors, unit
from lexassist.language.parsing.tokens import Gap
from lexassist.language.words.dialect import to_us
from lexassist.language.words.lexicon import load_lexicon
from lexassist.language.words.thesaurus import load_thesaurus
from lexassist.storage.bundles import Array

_REACH = 12  # tokens on each side
_MOST_CUES = 40
_NO_CLUE = 0.3  # the cosine below which a context word says nothing about a sense
_SHARED = 0.3  # a sense is shared if its cosine to the other word is within this of the best
_LEAD = 0.07  # how much closer to the context an unshared sense must be


def is_other_sense(vectors: WordVectors, gap: Gap, other: str) -> bool:
    """Whether the context is closer to a sense of the gap's word that `other` lacks than to any that it shares."""
    lemma, around = to_us(gap.lemma), gap.tokens_around(_REACH)
    clues = [token.lemma for token in around if token.pos and token.lemma not in (lemma, "be", "have", "do")]
    cues, centres = _senses(vectors, lemma, gap.pos)
    if not clues or not cues:
        return False
    wanted = vectors.of([other])
    closeness = centres @ wanted[0]
    shared = np.array([other in words for words in cues]) | (closeness >= closeness.max() - _SHARED)
    context = vectors.of(clues).T
    towards = (np.vstack([centres[shared], wanted]) @ context).max(initial=_NO_CLUE)
    return bool((centres[~shared] @ context).max(initial=0) > towards + _LEAD)


@lru_cache(2000)
def _senses(vectors: WordVectors, lemma: str, pos: str) -> tuple[list[list[str]], Array]:
    """The words of each sense in the thesaurus and in WordNet, and their mean vectors."""
    lexicon, cues = load_lexicon(), [*load_thesaurus().senses(lemma, pos)]
    for sense in lexicon.senses(lemma, pos):
        synsets = [sense.synset, *(related for _, related in lexicon.related(sense.synset))]
        words = [m.lemma for synset in synsets for m in lexicon.members(synset) if m.lemma != lemma][:_MOST_CUES]
        rests = [" ".join(part for part in word.split() if part != lemma) for word in words]  # "geological (fault)"
        cues += [[*dict.fromkeys(words + rests)]] if words else []
    return cues, np.array([unit(vectors.of(words).sum(axis=0)) for words in cues])
