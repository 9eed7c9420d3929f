"""Whether the words round a word point away from the senses that it shares with another."""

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
# Cosines: below the first a word is no clue to a sense, a sense within the second of the nearest one is shared too,
# and another sense must lead by the third.
_NO_CLUE, _SHARED, _LEAD = 0.3, 0.3, 0.07


def is_other_sense(vectors: WordVectors, gap: Gap, other: str) -> bool:
    """Whether a word nearby lies closer to a sense that `other` lacks than any does to a sense that it has."""
    lemma, tokens = to_us(gap.lemma), gap.sentence.tokens
    around = [*tokens[max(0, gap.first - _REACH) : gap.first], *tokens[gap.stop : gap.stop + _REACH]]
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
