"""A word's relatives in WordNet, for each of its senses."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from lexassist.language.words.lexicon import Relation, Sense, load_lexicon


class Relative(NamedTuple):
    """One link from the written word's `target` sense to a lemma's own `sense`. A hypernym may be two `steps` up."""

    lemma: str
    relation: Relation
    steps: int
    target: Sense
    sense: Sense


@lru_cache(500)
def relatives_of(lemma: str, pos: str) -> list[Relative]:
    """Every link, by the written word's senses in order, so a lemma may come several times. Do not alter the list."""
    lexicon = load_lexicon()
    return [
        Relative(sense.lemma, relation, steps, target, sense)
        for target in lexicon.senses(lemma, pos)
        for relation, steps, synset in _linked_synsets(target.synset)
        for sense in lexicon.members(synset)
        if sense.lemma != lemma
    ]


def _linked_synsets(synset: int) -> Iterator[tuple[Relation, int, int]]:
    related = load_lexicon().related
    yield Relation.SYNONYM, 0, synset
    for relation, other in related(synset):
        yield relation, 1, other
        if relation is Relation.HYPERNYM:
            yield from ((relation, 2, above) for further, above in related(other) if further is relation)
