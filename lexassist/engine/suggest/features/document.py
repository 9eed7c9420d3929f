"""Whether the rest of the document, or the sentence itself, already uses a candidate."""

import numpy as np

from lexassist.engine.scoring.scorer import Values
from lexassist.engine.suggest.family import Family, Topic
from lexassist.engine.suggest.features.shape import zipfs
from lexassist.engine.suggest.pool import Pool
from lexassist.language.words.dialect import Dialect, in_dialect


def _uses(pool: Pool) -> list[int]:
    """In either spelling."""
    forms, lemmas = pool.question.words.forms, pool.question.words.lemmas
    spellings = ({lemma, in_dialect(lemma, Dialect.UK)} for lemma in pool.lemmas)
    return [sum(lemmas[word] or forms[word] for word in own) for own in spellings]


def _values(pool: Pool) -> Values:
    uses = np.array(pool.shared(_uses))
    expected = pool.question.words.forms.total() * 10 ** (pool.shared(zipfs) - 9)
    in_sentence = {token.lemma for token in pool.question.gap.sentence.tokens}
    return {
        "used elsewhere": uses > 0,
        "used more than usual": np.log((uses + 0.5) / (expected + 0.5)).clip(0),
        "used in this sentence": np.array([lemma in in_sentence for lemma in pool.lemmas]),
    }


def _evidence(pool: Pool, row: int) -> str:
    uses, lemma = pool.shared(_uses)[row], pool.lemmas[row]
    if not lemma.isalpha():
        return "Only single words are counted in this document."
    if not uses:
        return f"You use “{lemma}” nowhere else in this document."
    return f"You use “{lemma}” {'once' if uses == 1 else f'{uses} times'} elsewhere in this document."


FAMILY = Family("document", Topic.DOCUMENT, _values, _evidence)
