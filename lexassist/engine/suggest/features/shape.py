"""The candidate out of context: its frequency, its part of speech, and its overlap with the written word."""

from functools import cache

import numpy as np

from lexassist.engine.scoring.reasons import Topic
from lexassist.engine.scoring.scorer import Values
from lexassist.engine.suggest.family import SubstitutionFamily
from lexassist.engine.suggest.pool import CandidatePool
from lexassist.language.parsing.syntax import word_at
from lexassist.language.words.articles import indefinite_article
from lexassist.language.words.lexicon import PARTS_OF_SPEECH, load_lexicon
from lexassist.language.words.word_lists import zipf
from lexassist.storage.bundles import Array

_STEM = 4


@cache
def _sense_totals() -> tuple[Array, Array]:
    """Each lemma's uses in SemCor, other than as a name, and its number of senses."""
    totals = load_lexicon().sense_totals
    return totals(lambda uses, _, is_name: (uses + 0.5) * ~is_name), totals(lambda uses, *_: np.ones(len(uses)))


def _part_of_speech_values(pool: CandidatePool) -> dict[str, Array]:
    rows = load_lexicon().numbers(pool.lemmas)
    is_own = np.array([pos == pool.query.gap.pos for pos in PARTS_OF_SPEECH])
    uses, senses = (totals[rows] for totals in _sense_totals())
    own = uses @ is_own
    return {
        "of this class": own > 0,
        "mostly of this class": own / (uses.sum(axis=1) + 0.1),
        "uses in SemCor": np.log1p(own),
        "senses": np.log1p(senses @ is_own),
    }


def _values(pool: CandidatePool) -> Values:
    gap, common = pool.query.gap, pool.zipfs
    article, head = word_at(gap.sentence, gap.first - 1), gap.lemma.split()[0]
    return _part_of_speech_values(pool) | {
        "further words": np.array([lemma.count(" ") for lemma in pool.lemmas]),
        "letters": np.array([*map(len, pool.lemmas)]),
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


def _evidence(pool: CandidatePool, row: int) -> str:
    lemma, written = pool.lemmas[row], pool.query.gap.lemma
    ratio = 10 ** (zipf(lemma) - zipf(written))
    if " " in lemma or " " in written:
        return f"“{lemma}” is {'a phrase' if ' ' in lemma else 'a single word'}."
    if 1 / 2 < ratio < 2:
        return f"“{lemma}” is about as common as “{written}”."
    times = float(f"{max(ratio, 1 / ratio):.1g}")
    return f"“{lemma}” is about {times:,.0f} times {'more common' if ratio > 1 else 'rarer'} than “{written}”."


FAMILY = SubstitutionFamily("shape", Topic.WORD, _values, _evidence)
