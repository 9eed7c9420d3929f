"""Pairs of words that the parse joins, such as a verb and its object, and the keys under which they are counted."""

from typing import NamedTuple

import numpy as np

from lexassist.language.corpus.gap_arrays import Gaps
from lexassist.language.corpus.hashing import salt
from lexassist.language.corpus.tagged_text import IS_WORD, LABEL_KEYS, LABEL_NUMBERS, Children, TaggedText, among
from lexassist.storage.bundles import Array

AS_GOVERNOR, AS_DEPENDENT = salt("governor"), salt("dependent")
_SUBJECT, _PASSIVE_SUBJECT, _PREDICATE, _AFTER_PREPOSITION = map(among, ("nsubj", "nsubjpass", "acomp", "pobj"))
_OBJECT_KEY, _MODIFIER_KEY = LABEL_KEYS[[LABEL_NUMBERS["dobj"], LABEL_NUMBERS["amod"]]]


class Links(NamedTuple):
    """Arcs with a gap at one end. With a lemma's key in the gap, an arc's key is `context + lemma * factor`."""

    gap: Array
    partner: Array
    context: Array
    factor: Array


def arcs_of(text: TaggedText) -> tuple[Array, Array]:
    """Each token's governor, or 0, and the key of their relation.

    Paraphrases share an arc: "heavy rain" and "the rain is heavy", "do research" and "research was done".
    The object of a preposition is joined, by that preposition, to the word before it.
    """
    governor, relation = text.parent.copy(), LABEL_KEYS[text.dep]
    relation[_PASSIVE_SUBJECT[text.dep]] = _OBJECT_KEY

    objects = np.flatnonzero(_AFTER_PREPOSITION[text.dep])
    governor[objects], relation[objects] = text.parent[text.parent[objects]], text.lemma_keys(text.parent[objects])

    subject_of = np.zeros(len(text), np.intp)
    subjects = np.flatnonzero(_SUBJECT[text.dep])
    subject_of[text.parent[subjects]] = subjects
    predicates = np.flatnonzero(_PREDICATE[text.dep] & (subject_of[text.parent] > 0))
    governor[predicates], relation[predicates] = subject_of[text.parent[predicates]], _MODIFIER_KEY
    return governor * IS_WORD[text.tag], relation


def links_of(gaps: Gaps) -> Links:
    text = gaps.text
    governor, relation = arcs_of(text)
    governed = np.flatnonzero(governor[gaps.top])
    upward, governors = gaps.outside(governed, governor[gaps.top[governed]])

    owners, tokens = gaps.tokens
    places, children = Children(governor).of(tokens)
    downward, children = gaps.outside(owners[places], children)
    # A preposition inside the gap is replaced with it, so its object counts as a direct object.
    taken = _AFTER_PREPOSITION[text.dep[children]] & gaps.contain(downward, text.parent[children])
    contexts = [
        text.lemma_keys(governors) * AS_GOVERNOR + relation[gaps.top[upward]],
        text.lemma_keys(children) * AS_DEPENDENT + np.where(taken, _OBJECT_KEY, relation[children]),
    ]
    factors = np.array([AS_DEPENDENT, AS_GOVERNOR]).repeat([len(upward), len(downward)])
    owners, partners = np.concatenate([upward, downward]), np.concatenate([governors, children])
    return Links(owners, partners, np.concatenate(contexts), factors)
