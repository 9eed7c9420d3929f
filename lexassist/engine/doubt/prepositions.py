"""Which prepositions a verb, an adjective or a noun takes, from the corpus."""

from collections import Counter
from functools import lru_cache

from lexassist.language.parsing.tokens import Gap, Token
from lexassist.language.words.usage import load_usage, with_preposition
from lexassist.language.words.word_lists import word_set

_LEAST_USES = 8
_GOVERNED = ("of", "in", "on", "to", "for", "with", "at", "from", "about", "by", "into", "as")


def governor(gap: Gap) -> Token | None:
    """The content word just before a preposition."""
    before = gap.sentence.tokens[gap.first - 1]
    is_governed = gap.first and gap.word in word_set("prepositions") and before.pos in ("n", "v", "a")
    return before if is_governed and before.lemma not in ("be", "have") and before.text.islower() else None


def governed_counts(gap: Gap) -> Counter[str]:
    """How often each preposition follows the gap's governor. It is empty where that is too rare to tell."""
    word = governor(gap) if gap.word in _GOVERNED else None
    return _counts(word.lemma, word.pos) if word else Counter()


@lru_cache(20_000)
def _counts(lemma: str, pos: str) -> Counter[str]:
    usage = load_usage().of(lemma, pos)
    counts = Counter({p: sum(usage[with_preposition(use, p)] for use in ("alone", "passive")) for p in _GOVERNED})
    return +counts if counts.total() >= _LEAST_USES else Counter()
