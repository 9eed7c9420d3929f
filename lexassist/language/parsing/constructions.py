"""The construction that a word stands in: what follows a verb or an adjective, and how a noun is counted."""

from enum import StrEnum
from typing import NamedTuple

from lexassist.language.parsing.syntax import children, subtree_end, tag_at, word_at
from lexassist.language.parsing.tokens import Sentence
from lexassist.language.words.word_lists import word_set

COUNTING_WORDS = frozenset({"a", "an", "one", "each", "every", "another", "either", "neither"})
_BEFORE_PREPOSITION = frozenset(
    {"not", "also", "more", "most", "less", "much", "little", "very", "so", "too", "well", "hard", "again", "often"}
)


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
    """`preposition` is the token of the one that comes straight after the word, or after its object."""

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
    if COUNTING_WORDS.intersection(determiners):
        return Number.COUNTED
    is_argument = sentence.tokens[index].dep in ("nsubj", "nsubjpass", "dobj", "pobj", "attr")
    return Number.BARE if is_argument and set(determiners) <= {"some", "all"} else Number.EITHER


def construction_of(sentence: Sentence, head: int, stop: int, tag: str) -> Construction:
    """The construction of the word or phrase that `head` heads and that ends before `stop`."""
    pattern = _verb_pattern(sentence, head, tag) if tag.startswith("VB") else _clause_pattern(sentence, head)
    if pattern is Pattern.OBJECT and (objects := children(sentence, head, "dobj")):
        stop = max(stop, subtree_end(sentence, objects[-1]) + 1)
    while word_at(sentence, stop).endswith("ly") or word_at(sentence, stop) in _BEFORE_PREPOSITION:
        stop += 1
    if pattern in (Pattern.ALONE, Pattern.OBJECT, Pattern.PASSIVE, Pattern.UNCLEAR) and _is_preposition(sentence, stop):
        return Construction(pattern, stop if sentence.tokens[stop].head == head else None)
    return Construction(pattern)


def _is_preposition(sentence: Sentence, index: int) -> bool:
    return word_at(sentence, index) in word_set("prepositions") and sentence.tokens[index].dep in ("prep", "dative")


def _verb_pattern(sentence: Sentence, verb: int, tag: str) -> Pattern:
    objects = children(sentence, verb, "dobj")
    clause = _clause_pattern(sentence, verb)
    passive = tag == "VBN" and not _is_perfect(sentence, verb)
    if objects or passive:
        if clause is Pattern.INFINITIVE:
            return Pattern.OBJECT_INFINITIVE
        if children(sentence, verb, "oprd", "acomp") and word_at(sentence, verb + 1) != ",":
            return Pattern.OBJECT_PREDICATE
        if passive and not objects:
            return Pattern.PASSIVE
        if any(sentence.tokens[i].tag not in ("IN", "TO") for i in children(sentence, verb, "dative")):
            return Pattern.TWO_OBJECTS
        return Pattern.OBJECT
    if clause is not Pattern.ALONE:
        return clause
    if children(sentence, verb, "acomp", "attr", "oprd"):
        return Pattern.PREDICATE
    token = sentence.tokens[verb]
    is_main = token.dep in ("ROOT", "advcl", "ccomp", "conj", "xcomp") and not children(sentence, verb, "ccomp")
    shares_object = any(
        children(sentence, other, "dobj") for other in children(sentence, verb, "conj") if other < verb + 3
    )
    asks = any(other.tag in ("WP", "WDT") or other.text in ("as", "than") for other in sentence.tokens[:verb])
    quotes = '"' in (word_at(sentence, verb + 1), word_at(sentence, verb + 2))
    return Pattern.ALONE if is_main and not (shares_object or asks or quotes) else Pattern.UNCLEAR


def _is_perfect(sentence: Sentence, verb: int) -> bool:
    while not children(sentence, verb, "aux", "auxpass") and sentence.tokens[verb].dep == "conj":
        verb = sentence.tokens[verb].head
    helpers = [sentence.tokens[i] for i in children(sentence, verb, "aux", "auxpass")]
    return bool(helpers) and helpers[-1].dep == "aux" and helpers[-1].lemma != "be"


def _clause_pattern(sentence: Sentence, head: int) -> Pattern:
    later = [i for i in children(sentence, head, "xcomp", "ccomp") if i > head]
    if not later or any(token.text in ',;:"' for token in sentence.tokens[head : head + 2]):
        return Pattern.ALONE
    clause = later[0]
    tag = sentence.tokens[clause].tag
    helpers = children(sentence, clause, "aux", "auxpass")
    has_to = bool(helpers) and word_at(sentence, helpers[0]) == "to"
    if tag_at(sentence, head + 1) in ("WRB", "WP"):
        return Pattern.CLAUSE
    if sentence.tokens[clause].dep == "xcomp":
        return Pattern.INFINITIVE if has_to else Pattern.GERUND if tag == "VBG" else Pattern.UNCLEAR
    if children(sentence, clause, "mark") or (helpers and not has_to) or tag in ("VBD", "VBZ", "VBP"):
        return Pattern.CLAUSE
    if has_to:
        return Pattern.OBJECT_INFINITIVE
    if tag == "VB":
        return Pattern.OBJECT_VERB
    return Pattern.OBJECT_PREDICATE if tag[:2] in ("JJ", "NN") or clause <= head + 3 else Pattern.OBJECT
