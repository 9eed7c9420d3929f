"""Whether the rest of the document, or the sentence itself, already uses a candidate."""

import numpy as np

from lexassist.engine.fit.features.document import uses_in_document
from lexassist.engine.scoring.reasons import Topic
from lexassist.engine.scoring.scorer import Values
from lexassist.engine.suggest.family import SubstitutionFamily
from lexassist.engine.suggest.pool import CandidatePool
from lexassist.language.words.dialect import Dialect, in_dialect


def _uses(pool: CandidatePool) -> list[int]:
    """Each candidate's uses in the document, in American or British spelling."""
    words = pool.query.words
    spellings = ({lemma, in_dialect(lemma, Dialect.UK)} for lemma in pool.lemmas)
    return [sum(words.lemma_uses(word) or words.form_uses(word) for word in own) for own in spellings]


def _values(pool: CandidatePool) -> Values:
    uses = np.array(pool.shared(_uses))
    expected = pool.query.words.length * 10 ** (pool.zipfs - 9)
    in_sentence = {token.lemma for token in pool.query.gap.sentence.tokens}
    return {
        "used elsewhere": uses > 0,
        "used more than usual": np.log((uses + 0.5) / (expected + 0.5)).clip(0),
        "used in this sentence": np.array([lemma in in_sentence for lemma in pool.lemmas]),
    }


def _evidence(pool: CandidatePool, row: int) -> str:
    return uses_in_document(pool.lemmas[row], pool.shared(_uses)[row])


FAMILY = SubstitutionFamily("document", Topic.DOCUMENT, _values, _evidence)
