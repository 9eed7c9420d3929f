"""Where the project's thesaurus lists a candidate and the written word."""

from collections import defaultdict
from functools import lru_cache

import numpy as np

from lexassist.engine.scoring.reasons import Topic
from lexassist.engine.scoring.scorer import Values
from lexassist.engine.suggest.family import SubstitutionFamily
from lexassist.engine.suggest.pool import CandidatePool
from lexassist.language.words.thesaurus import listed, load_thesaurus, prominence


@lru_cache(200)
def tables(lemma: str, pos: str) -> dict[str, dict[str, float]]:
    """For each feature, the weight of each lemma that the thesaurus connects with this one."""
    found: dict[str, dict[str, float]] = {
        name: defaultdict(float)
        for name in ("early in a sense", "early sense", "lists it", "listed beside it", "two steps")
    }
    for sense, words in enumerate(load_thesaurus().senses(lemma, pos)):
        for place, word in enumerate(words):
            found["early in a sense"][word] = max(prominence(0, place), found["early in a sense"][word])
            found["early sense"].setdefault(word, prominence(sense, 0))
    for word, weight in listed(lemma, pos).items():
        for further, onward in listed(word, pos).items():
            found["two steps"][further] += weight * onward
    for headword, sense, words in load_thesaurus().listing(lemma, pos):
        place = words.index(lemma)
        found["lists it"][headword] += prominence(sense, place)
        for other_place, word in enumerate(words):
            found["listed beside it"][word] += prominence(0, abs(place - other_place))
    return {"listed": listed(lemma, pos), **found}


def _values(pool: CandidatePool) -> Values:
    values = {name: np.log1p(pool.lookup(table)) for name, table in tables(*pool.query.headword).items()}
    forward, backward = values["listed"] > 0, values["lists it"] > 0
    return values | {"listed at all": forward, "lists it at all": backward, "both ways": forward & backward}


def _evidence(pool: CandidatePool, row: int) -> str:
    other = pool.lemmas[row]
    sense = next((words for words in load_thesaurus().senses(*pool.query.headword) if other in words), None)
    if sense is None:
        return ""
    beside = [word for word in sense if word != other][:2]
    return "The thesaurus lists it" + (f" with “{'” and “'.join(beside)}”." if beside else ".")


FAMILY = SubstitutionFamily("thesaurus", Topic.MEANING, _values, _evidence)
