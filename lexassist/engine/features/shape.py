"""The candidate by itself: how common it is, whether it is of the right class, and whether it repeats the word."""

import math
from functools import lru_cache

import numpy as np

from lexassist.engine.features.family import Family, Topic
from lexassist.engine.pool import Pool
from lexassist.engine.scorer import Values
from lexassist.language.articles import indefinite_article
from lexassist.language.lexicon import load_lexicon
from lexassist.language.syntax import word_at
from lexassist.language.word_lists import frequency
from lexassist.storage.bundles import Array

_STEM = 4


@lru_cache(100_000)
def zipf(phrase: str) -> float:
    """The logarithm of uses in a billion words. Each further word of a phrase makes it ten times rarer."""
    words = phrase.replace("-", " ").split() or [phrase]
    return max(1.0, math.log10(min(map(frequency, words)) + 1e-8) + 10 - len(words))


def zipfs(pool: Pool) -> Array:
    return np.array([zipf(lemma) for lemma in pool.lemmas])


@lru_cache(100_000)
def _profile(lemma: str, pos: str) -> tuple[float, ...]:
    lexicon = load_lexicon()
    uses = {other: sum(s.uses + 0.5 for s in lexicon.senses(lemma, other) if not s.capitalised) for other in "nvar"}
    own = uses.get(pos, 0)
    senses = len(lexicon.senses(lemma, pos))
    return own > 0, own / (sum(uses.values()) + 0.1), math.log1p(own), math.log1p(senses), lemma.count(" "), len(lemma)


def _values(pool: Pool) -> Values:
    gap, common = pool.question.gap, pool.shared(zipfs)
    names = ("of this class", "mostly of this class", "uses in SemCor", "senses", "further words", "letters")
    values = dict(zip(names, np.array([_profile(lemma, gap.pos) for lemma in pool.lemmas]).T, strict=True))
    article, head = word_at(gap.sentence, gap.first - 1), gap.lemma.split()[0]
    return values | {
        "common": common,
        "more common than yours": common - zipf(gap.lemma),
        "common in this form": np.array([zipf(form) for form in pool.forms]) - common,
        "same stem": np.array([lemma[:_STEM] == head[:_STEM] for lemma in pool.lemmas]),
        "holds your word": np.array([head in lemma for lemma in pool.lemmas]),
        "is part of your word": np.array([lemma in gap.lemma for lemma in pool.lemmas]),
        "changes the article": np.array(
            [article in ("a", "an") and indefinite_article(f) != article for f in pool.forms]
        ),
    }


def _evidence(pool: Pool, row: int) -> str:
    lemma, written = pool.lemmas[row], pool.question.gap.lemma
    ratio = 10 ** (zipf(lemma) - zipf(written))
    if " " in lemma or " " in written:
        return f"“{lemma}” is {'a phrase' if ' ' in lemma else 'a single word'}."
    if 1 / 2 < ratio < 2:
        return f"“{lemma}” is about as common as “{written}”."
    times = float(f"{max(ratio, 1 / ratio):.1g}")
    return f"“{lemma}” is about {times:,.0f} times {'more common' if ratio > 1 else 'rarer'} than “{written}”."


FAMILY = Family("shape", Topic.WORD, _values, _evidence)
