"""How WordNet relates a candidate to the written word, weighted by how often SemCor has each sense."""

import numpy as np

from lexassist.engine.scoring.reasons import Topic
from lexassist.engine.scoring.scorer import Values
from lexassist.engine.suggest.family import SubstitutionFamily
from lexassist.engine.suggest.pool import CandidatePool
from lexassist.language.words.lexicon import load_lexicon
from lexassist.language.words.wordnet_links import link_kind, links, opposites

_WORDING = {
    "synonym": "“{other}” shares a dictionary sense with “{word}”",
    "similar": "The dictionary has “{other}” as close to “{word}”",
    "more general": "“{other}” is a more general word for “{word}”",
    "far more general": "“{other}” is a far more general word for “{word}”",
    "more specific": "“{other}” is a more specific word for “{word}”",
}


def _values(pool: CandidatePool) -> Values:
    found, opposed = links(*pool.query.headword), opposites(*pool.query.headword)
    values = {name: pool.lookup(table) for name, table in found.tables.items()}
    return values | {
        "any synonym": values["synonym"] > 0,
        "any relative": values["its sense"] > 0,
        "near an opposite": np.array([lemma in opposed for lemma in pool.lemmas]),
    }


def _evidence(pool: CandidatePool, row: int) -> str:
    found, word, other = links(*pool.query.headword), pool.query.gap.lemma, pool.lemmas[row]
    if other not in found.strongest:
        return ""
    relative = found.strongest[other][1]
    others = [
        sense.lemma for sense in load_lexicon().members(relative.target.synset) if sense.lemma not in (word, other)
    ]
    sense = f", as in “{', '.join(others[:3])}”" if others else ""
    return _WORDING[link_kind(relative)].format(word=word, other=other) + sense + "."


FAMILY = SubstitutionFamily("dictionary", Topic.MEANING, _values, _evidence)
