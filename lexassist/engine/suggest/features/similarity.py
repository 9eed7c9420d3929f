"""How near a candidate's word vector is to the written word's, and to those of the words round it."""

from lexassist.engine.scoring.scorer import Values
from lexassist.engine.suggest.family import Family, Topic
from lexassist.engine.suggest.pool import Pool
from lexassist.language.corpus.vectors import unit
from lexassist.language.words.thesaurus import load_thesaurus
from lexassist.storage.bundles import Array


def _cosines(pool: Pool) -> Array:
    cosines: Array = pool.vectors @ pool.question.models.vectors.of([pool.question.entry[0]])[0]
    return cosines


def _values(pool: Pool) -> Values:
    gap, table = pool.question.gap, pool.question.models.vectors
    tokens = gap.sentence.tokens
    around = [*tokens[max(0, gap.first - 12) : gap.first], *tokens[gap.stop : gap.stop + 12]]
    partners = [token for token in around if token.head == gap.head or token is tokens[tokens[gap.head].head]]
    topic, partner = (unit(table.of([t.lemma for t in group if t.pos]).sum(axis=0)) for group in (around, partners))
    senses = load_thesaurus().senses(*pool.question.entry)
    on_topic = pool.vectors @ topic
    return {
        "to your word": pool.shared(_cosines),
        "to its substitutes": pool.vectors @ unit(table.of([w for words in senses for w in words[:4]]).sum(axis=0)),
        "to the sentence": on_topic,
        "to the words it goes with": pool.vectors @ partner,
        "its sense to the sentence": pool.group_support(senses, 15 * on_topic),
    }


def _evidence(pool: Pool, row: int) -> str:
    cosine = pool.shared(_cosines)[row]
    degree = (
        "very close"
        if cosine > 0.7
        else "close"
        if cosine > 0.45
        else "some way apart"
        if cosine > 0.2
        else "far apart"
    )
    return f"Out of context the two words are {degree}."


FAMILY = Family("similarity", Topic.MEANING, _values, _evidence)
