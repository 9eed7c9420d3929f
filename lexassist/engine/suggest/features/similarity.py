"""How near a candidate's word vector is to the written word's, and to those of the words round it."""

from lexassist.engine.scoring.reasons import Topic
from lexassist.engine.scoring.scorer import Values
from lexassist.engine.suggest.family import SubstitutionFamily
from lexassist.engine.suggest.pool import CandidatePool
from lexassist.language.corpus.vectors import unit
from lexassist.language.words.thesaurus import load_thesaurus
from lexassist.storage.bundles import Array

_REACH = 12  # tokens on each side
_DEGREES = {0.7: "very close", 0.45: "close", 0.2: "some way apart"}  # by least cosine


def _cosines(pool: CandidatePool) -> Array:
    cosines: Array = pool.vectors @ pool.query.models.vectors.of([pool.query.headword[0]])[0]
    return cosines


def _values(pool: CandidatePool) -> Values:
    gap, table = pool.query.gap, pool.query.models.vectors
    tokens, around = gap.sentence.tokens, gap.tokens_around(_REACH)
    partners = [token for token in around if token.head == gap.head or token is tokens[tokens[gap.head].head]]
    topic, partner = (unit(table.of([t.lemma for t in group if t.pos]).sum(axis=0)) for group in (around, partners))
    senses = load_thesaurus().senses(*pool.query.headword)
    on_topic = pool.vectors @ topic
    return {
        "to your word": pool.shared(_cosines),
        "to its substitutes": pool.vectors @ unit(table.of([w for words in senses for w in words[:4]]).sum(axis=0)),
        "to the sentence": on_topic,
        "to the words it goes with": pool.vectors @ partner,
        "its sense to the sentence": pool.group_support(senses, 15 * on_topic),
    }


def _evidence(pool: CandidatePool, row: int) -> str:
    cosine = pool.shared(_cosines)[row]
    degree = next((degree for least, degree in _DEGREES.items() if cosine > least), "far apart")
    return f"Out of context the two words are {degree}."


FAMILY = SubstitutionFamily("similarity", Topic.MEANING, _values, _evidence)
