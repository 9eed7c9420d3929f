"""Slots: hashed descriptions of a gap's grammatical context. A lemma in a slot is counted under `slot + lemma`."""

from typing import NamedTuple

import numpy as np

from lexassist.language.corpus.gap_arrays import Gaps
from lexassist.language.corpus.hashing import STEP, power, salt
from lexassist.language.corpus.tagged_text import LABEL_KEYS, LABELS, NO_POS, POS_OF_TAG, among
from lexassist.language.parsing.constructions import Complement, complement_kind
from lexassist.language.words.lexicon import PARTS_OF_SPEECH
from lexassist.storage.bundles import Array

# The slot that every word is counted in, and the slot of each part of speech.
ANYWHERE = salt("anywhere")
POS_SLOTS = np.array([salt(f"part of speech {pos}") for pos in range(NO_POS + 1)])
VERB = PARTS_OF_SPEECH.index("v")
SLOT_NAMES = ("complement", "tag", "role", "dependents", "siblings", "tag before", "tag after", "tags around")
_SLOT_SALTS = np.array([salt(f"slot {name}") for name in SLOT_NAMES])
_GAP_MARKER = salt("gap")
_MODIFIER = among("amod compound nmod advmod aux auxpass poss neg nummod")
_PUNCTUATION, _AFTER_PREPOSITION, _UNINFORMATIVE = (
    among("punct"),
    among("pobj"),
    among("punct cc conj advcl aux mark dep"),
)
_PARTICIPLE, _ATTACHED = among("VBN"), among("acl amod")


# The counts do not distinguish these from the broader kind.
_COUNTED_AS = dict.fromkeys([Complement.PREDICATE_NOUN, Complement.PREPOSITIONAL_OBJECT], Complement.OBJECT)
_COUNTED_AS |= {Complement.MODIFYING_INFINITIVE: Complement.INFINITIVE}
# `complement_kind` as a table, indexed by a token's dependency and its tag.
_KINDS = np.array([[_COUNTED_AS.get(kind := complement_kind(dep, tag), kind) for tag in LABELS] for dep in LABELS])
_COMPLEMENT_KEYS = np.array([salt(f"complement {kind.name}") for kind in Complement])


class Complements(NamedTuple):
    """For each gap: the first kind of complement that it has, the token of that complement (or 0), and its slot."""

    kind: Array
    token: Array
    slot: Array


def complements_of(gaps: Gaps) -> Complements:
    text = gaps.text
    owners, tokens = gaps.dependents
    kinds = _KINDS[text.dep[tokens], text.tag[tokens]]
    kinds[(kinds > Complement.OBJECT) & (tokens < gaps.first[owners])] = Complement.NONE
    bare_participle = _PARTICIPLE[gaps.tag] & _ATTACHED[text.dep[gaps.top]]
    best = np.where(bare_participle, Complement.PASSIVE, Complement.NONE) * len(text)
    np.minimum.at(best, owners, kinds * len(text) + tokens)
    kind, token = np.divmod(best, len(text))
    named = (kind == Complement.PARTICLE) | (kind == Complement.PREPOSITION)
    description = _COMPLEMENT_KEYS[kind] + text.lemma_keys(token) * named
    return Complements(kind, token, _slot(gaps, description, _SLOT_SALTS[0]))


def _siblings(gaps: Gaps) -> tuple[Array, Array]:
    """The members of the smallest phrase around each gap, in order, as two arrays: gap numbers and tokens.

    A modifier belongs to its parent's phrase. As in the Penn Treebank, a verb's phrase is the verb and what
    follows it, and any other is the word and what precedes it.
    """
    text, numbers = gaps.text, np.arange(len(gaps))
    modifies = _MODIFIER[text.dep[gaps.top]] & (gaps.parent > 0)
    anchor = np.where(modifies, gaps.parent, gaps.head)
    owners, tokens = gaps.outside(*text.children.of(anchor))
    verbal = np.where(modifies, POS_OF_TAG[text.tag[anchor]], gaps.pos) == VERB
    kept = ((tokens > anchor[owners]) == verbal[owners]) & ~_PUNCTUATION[text.dep[tokens]]
    owners = np.concatenate([owners[kept], numbers, numbers[modifies]])
    tokens = np.concatenate([tokens[kept], gaps.head, anchor[modifies]])
    owners, tokens = np.divmod(np.sort(owners * len(text) + tokens), len(text))
    return owners, tokens


def subtree_keys(gaps: Gaps) -> Array:
    """The key of each gap's sequence of sibling tags."""
    owners, tokens = _siblings(gaps)
    own = LABEL_KEYS[gaps.tag[owners]] * _GAP_MARKER
    tags = np.where(tokens == gaps.head[owners], own, LABEL_KEYS[gaps.text.tag[tokens]])
    starts = owners.searchsorted(np.arange(len(gaps)))
    keys: Array = np.add.reduceat(tags * power(np.arange(len(owners)) - starts[owners]), starts)
    return keys


def subtree_name(gaps: Gaps, gap: int) -> str:
    """The sibling tags in the lexical-choice paper's notation: DT/NNP/*VBG/NN."""
    owners, tokens = _siblings(gaps)
    own, tags = f"*{LABELS[gaps.tag[gap]]}", gaps.text.tag
    return "/".join(own if token == gaps.head[gap] else LABELS[tags[token]] for token in tokens[owners == gap])


def slots_of(gaps: Gaps, subtrees: Array) -> Array:
    """Each gap's slots: a row for each of SLOT_NAMES, and a column for each gap."""
    text, role = gaps.text, gaps.text.dep[gaps.top]
    owners, tokens = gaps.dependents
    dependents = np.zeros(len(gaps), np.uint64)
    np.add.at(dependents, owners, LABEL_KEYS[text.dep[tokens]] * ~_UNINFORMATIVE[text.dep[tokens]])
    before, after = LABEL_KEYS[text.tag[gaps.around(1, 1)]]
    own = LABEL_KEYS[gaps.tag]
    descriptions = {
        "tag": own,
        "role": LABEL_KEYS[role] + text.lemma_keys(gaps.parent) * _AFTER_PREPOSITION[role],
        "dependents": dependents,
        "siblings": subtrees,
        "tag before": before * STEP + own,
        "tag after": own * STEP + after,
        "tags around": (before * STEP + own) * STEP + after,
    }
    others = _slot(gaps, np.array([descriptions[name] for name in SLOT_NAMES[1:]]), _SLOT_SALTS[1:, None])
    return np.vstack([complements_of(gaps).slot, others])


def _slot(gaps: Gaps, description: Array, kind: Array) -> Array:
    slot: Array = (description + POS_SLOTS[gaps.pos]) * kind
    return slot
