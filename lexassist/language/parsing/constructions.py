"""The complements of a word, the construction that they make together, and how a noun is counted.

`complement_kind` classifies one dependent. `corpus/slots.py` counts a word under the first kind that it has, and
`construction_of` combines the kinds into a `Pattern`. Changing either needs a rebuild of the counts or of `usage.npz`.
"""

from collections import defaultdict
from enum import IntEnum, StrEnum
from typing import NamedTuple

from lexassist.language.parsing.syntax import children, subtree_end, tag_at, word_at
from lexassist.language.parsing.tokens import Sentence
from lexassist.language.words.word_lists import word_set

_SINGULAR_DETERMINERS = frozenset({"a", "an", "one", "each", "every", "another", "either", "neither"})
_BEFORE_PREPOSITION = frozenset(
    {"not", "also", "more", "most", "less", "much", "little", "very", "so", "too", "well", "hard", "again", "often"}
)


class Complement(IntEnum):
    """What a dependent is to its head."""

    PASSIVE = 0  # the auxiliary or the agent of a passive
    TWO_OBJECTS = 1  # an indirect object
    OBJECT = 2
    CLAUSE = 3
    INFINITIVE = 4
    GERUND = 5
    ADJECTIVE = 6
    PARTICLE = 7
    PREPOSITION = 8
    NONE = 9
    PREDICATE_NOUN = 10  # became a doctor
    PREPOSITIONAL_OBJECT = 11  # including doctors
    MODIFYING_INFINITIVE = 12  # a chance to go


_Complements = defaultdict[Complement, list[int]]  # the tokens of each kind, in order
_KIND_OF_DEP = {
    "auxpass": Complement.PASSIVE,
    "agent": Complement.PASSIVE,
    "dative": Complement.TWO_OBJECTS,
    "dobj": Complement.OBJECT,
    "ccomp": Complement.CLAUSE,
    "xcomp": Complement.INFINITIVE,
    "acomp": Complement.ADJECTIVE,
    "oprd": Complement.ADJECTIVE,
    "prt": Complement.PARTICLE,
    "prep": Complement.PREPOSITION,
    "attr": Complement.PREDICATE_NOUN,
    "pobj": Complement.PREPOSITIONAL_OBJECT,
}


def complement_kind(dep: str, tag: str) -> Complement:
    """The kind of complement that a token with this dependency label and tag is."""
    if dep in ("acl", "amod") and tag == "VB":
        return Complement.MODIFYING_INFINITIVE
    return Complement.GERUND if (dep, tag) == ("xcomp", "VBG") else _KIND_OF_DEP.get(dep, Complement.NONE)


class Pattern(StrEnum):
    ALONE = "alone"
    OBJECT = "object"
    PASSIVE = "passive"
    TWO_OBJECTS = "two objects"  # gave her a book
    OBJECT_INFINITIVE = "object infinitive"  # asked her to go; was asked to go
    OBJECT_VERB = "object verb"  # let her go
    OBJECT_PREDICATE = "object predicate"  # made her happy
    INFINITIVE = "infinitive"
    GERUND = "gerund"
    CLAUSE = "clause"
    PREDICATE = "predicate"  # seems happy
    UNCLEAR = "unclear"  # the object may stand elsewhere: the book that I read; "Go," she said


class Construction(NamedTuple):
    """`preposition` is the index of the one that directly follows the word or its object."""

    pattern: Pattern
    preposition: int | None = None

    @property
    def counted_as(self) -> Pattern:
        """The pattern under which its preposition is counted."""
        return Pattern.ALONE if self.pattern is Pattern.UNCLEAR else self.pattern


class Number(StrEnum):
    PLURAL = "plural"
    COUNTED = "counted"  # a hint
    BARE = "bare"  # advice
    EITHER = "either"  # the hint, the advice


def number_of(sentence: Sentence, index: int, tag: str) -> Number:
    if tag.endswith("S"):
        return Number.PLURAL
    determiners = [word_at(sentence, i) for i in children(sentence, index, "det", "poss", "nummod")]
    if _SINGULAR_DETERMINERS.intersection(determiners):
        return Number.COUNTED
    is_argument = sentence.tokens[index].dep in ("nsubj", "nsubjpass", "dobj", "pobj", "attr")
    return Number.BARE if is_argument and set(determiners) <= {"some", "all"} else Number.EITHER


def construction_of(sentence: Sentence, head: int, stop: int, tag: str) -> Construction:
    """The construction of the word or phrase that `head` heads and that ends before `stop`."""
    found = _complements(sentence, head)
    pattern = _clause_pattern(sentence, head, found)
    if tag.startswith("VB"):
        pattern = _verb_pattern(sentence, head, tag, found, pattern)
    if pattern is Pattern.OBJECT and found[Complement.OBJECT]:
        stop = max(stop, subtree_end(sentence, found[Complement.OBJECT][-1]) + 1)
    while word_at(sentence, stop).endswith("ly") or word_at(sentence, stop) in _BEFORE_PREPOSITION:
        stop += 1
    is_plain = pattern in (Pattern.ALONE, Pattern.OBJECT, Pattern.PASSIVE, Pattern.UNCLEAR)
    is_own = stop in found[Complement.PREPOSITION] + found[Complement.TWO_OBJECTS]  # "to her" is a dative too
    has_preposition = is_plain and is_own and word_at(sentence, stop) in word_set("prepositions")
    return Construction(pattern, stop if has_preposition else None)


def _complements(sentence: Sentence, head: int) -> _Complements:
    found: _Complements = defaultdict(list)
    for index, token in enumerate(sentence.tokens):
        if token.head == head != index:
            found[complement_kind(token.dep, token.tag)].append(index)
    return found


def _verb_pattern(sentence: Sentence, verb: int, tag: str, found: _Complements, clause: Pattern) -> Pattern:
    objects, passive = found[Complement.OBJECT], tag == "VBN" and not _is_perfect(sentence, verb)
    if objects or passive:
        if clause is Pattern.INFINITIVE:
            return Pattern.OBJECT_INFINITIVE
        if found[Complement.ADJECTIVE] and word_at(sentence, verb + 1) != ",":
            return Pattern.OBJECT_PREDICATE
        has_indirect = any(sentence.tokens[i].tag not in ("IN", "TO") for i in found[Complement.TWO_OBJECTS])
        return Pattern.PASSIVE if not objects else Pattern.TWO_OBJECTS if has_indirect else Pattern.OBJECT
    if clause is not Pattern.ALONE:
        return clause
    if found[Complement.ADJECTIVE] or found[Complement.PREDICATE_NOUN]:
        return Pattern.PREDICATE
    is_main = sentence.tokens[verb].dep in ("ROOT", "advcl", "ccomp", "conj", "xcomp") and not found[Complement.CLAUSE]
    shares_object = any(children(sentence, i, "dobj") for i in children(sentence, verb, "conj") if i < verb + 3)
    asks = any(other.tag in ("WP", "WDT") or other.text in ("as", "than") for other in sentence.tokens[:verb])
    quotes = '"' in (word_at(sentence, verb + 1), word_at(sentence, verb + 2))
    return Pattern.ALONE if is_main and not (shares_object or asks or quotes) else Pattern.UNCLEAR


def _is_perfect(sentence: Sentence, verb: int) -> bool:
    while not children(sentence, verb, "aux", "auxpass") and sentence.tokens[verb].dep == "conj":
        verb = sentence.tokens[verb].head
    auxiliaries = [sentence.tokens[i] for i in children(sentence, verb, "aux", "auxpass")]
    return bool(auxiliaries) and auxiliaries[-1].dep == "aux" and auxiliaries[-1].lemma != "be"


def _clause_pattern(sentence: Sentence, head: int, found: _Complements) -> Pattern:
    later = [i for i in found[Complement.CLAUSE] + found[Complement.INFINITIVE] + found[Complement.GERUND] if i > head]
    if not later or any(token.text in ',;:"' for token in sentence.tokens[head : head + 2]):
        return Pattern.ALONE
    clause = min(later)
    tag = sentence.tokens[clause].tag
    auxiliaries = children(sentence, clause, "aux", "auxpass")
    has_to = bool(auxiliaries) and word_at(sentence, auxiliaries[0]) == "to"
    if tag_at(sentence, head + 1) in ("WRB", "WP"):
        return Pattern.CLAUSE
    if clause not in found[Complement.CLAUSE]:
        is_gerund = clause in found[Complement.GERUND]
        return Pattern.INFINITIVE if has_to else Pattern.GERUND if is_gerund else Pattern.UNCLEAR
    if children(sentence, clause, "mark") or (auxiliaries and not has_to) or tag in ("VBD", "VBZ", "VBP"):
        return Pattern.CLAUSE
    if has_to:
        return Pattern.OBJECT_INFINITIVE
    if tag == "VB":
        return Pattern.OBJECT_VERB
    return Pattern.OBJECT_PREDICATE if tag[:2] in ("JJ", "NN") or clause <= head + 3 else Pattern.OBJECT
