"""The position of a word in its clause. `usage.npz` counts how often each word has each one."""

from enum import StrEnum
from functools import lru_cache

from lexassist.language.parsing.syntax import children, tag_at, word_at
from lexassist.language.parsing.tokens import Sentence
from lexassist.language.words.inflection import lemmas_of
from lexassist.language.words.usage import load_usage


class Place(StrEnum):
    BEFORE_NOUN = "before a noun"
    AS_NOUN = "as a noun"  # the poor
    BEFORE_INFINITIVE = "before an infinitive"  # she is likely to win
    IMPERSONAL_INFINITIVE = "before an impersonal infinitive"  # it is hard to win
    BEFORE_CLAUSE = "before a clause"  # she is sure that he won
    IMPERSONAL_CLAUSE = "before an impersonal clause"  # it is clear that he won
    OPENING = "opening"
    BEFORE_VERB = "before a verb"
    AFTER_VERB = "after a verb"
    AS_PREDICATE = "as a predicate"  # they are together
    AFTER_NOUN = "after a noun"  # the table below
    BEFORE_ADJECTIVE = "before an adjective"
    BEFORE_COMPARATIVE = "before a comparative"
    BEFORE_ADVERB = "before an adverb"
    BEFORE_PHRASE = "before a phrase"  # soon after lunch
    BEFORE_AMOUNT = "before an amount"  # nearly all
    QUOTING = "quoting"  # "No," said Ann
    PREVENTING = "preventing"  # kept her from going
    TELLING = "telling"  # told her that it was late
    KEEPING = "keeping"  # kept her waiting
    ELSEWHERE = "elsewhere"


_SUBJECT_PRONOUNS = frozenset({"i", "he", "she", "we", "they"})
_OPEN_A_CLAUSE = _SUBJECT_PRONOUNS | {"that", "whether", "if", "how", "why", "what", "where"}


def place_of(sentence: Sentence, first: int, stop: int, head: int, pos: str) -> Place:
    """The place of the word or phrase from `first` up to `stop`, read as this part of speech."""
    token = sentence.tokens[head]
    if pos == "r":
        return _adverb_place(sentence, first, stop, head)
    if pos == "v":
        return _verb_place(sentence, first, stop, head)
    if token.dep in ("amod", "compound", "nmod") and token.head >= stop:
        return Place.BEFORE_NOUN
    return _adjective_place(sentence, first, stop, head) if pos == "a" else Place.ELSEWHERE


def _is_gerund(sentence: Sentence, index: int) -> bool:
    word = word_at(sentence, index)
    return tag_at(sentence, index) == "VBG" or (word.endswith("ing") and bool(lemmas_of(word, "v")))


def _adjective_place(sentence: Sentence, first: int, stop: int, head: int) -> Place:
    token = sentence.tokens[head]
    if token.dep in ("nsubj", "dobj", "pobj") and word_at(sentence, first - 1) == "the":
        return Place.AS_NOUN
    earlier = [word_at(sentence, first - back) for back in range(1, 6)]
    if {"too", "so"}.intersection(earlier[:2]):  # the complement belongs to "too" or "so"
        return Place.ELSEWHERE
    is_impersonal = "it" in earlier
    if tag_at(sentence, stop) == "TO":
        return Place.IMPERSONAL_INFINITIVE if is_impersonal else Place.BEFORE_INFINITIVE
    following = word_at(sentence, stop)
    if (following == "that" and tag_at(sentence, stop) == "IN") or following in _SUBJECT_PRONOUNS:
        return Place.IMPERSONAL_CLAUSE if is_impersonal else Place.BEFORE_CLAUSE
    return Place.ELSEWHERE


def _adverb_place(sentence: Sentence, first: int, stop: int, head: int) -> Place:
    index = sentence.tokens[head].head
    parent = sentence.tokens[index]
    if index < first:
        if parent.pos == "v" and parent.lemma != "be":
            return Place.AFTER_VERB
        if parent.lemma == "be" and tag_at(sentence, stop) == "JJ" and sentence.tokens[stop].head == index:
            return Place.BEFORE_ADJECTIVE
        if parent.lemma == "be":
            ends_phrase = not tag_at(sentence, stop).startswith(("IN", "DT", "JJ", "RB", "NN", "VBG", "VBN", "CD"))
            has_complement = children(sentence, index, "attr", "acomp", "ccomp", "xcomp", "prep")
            return Place.AS_PREDICATE if ends_phrase and not has_complement else Place.ELSEWHERE
        return Place.AFTER_NOUN if parent.pos == "n" and index == first - 1 else Place.ELSEWHERE
    if parent.pos == "v" and index >= stop:
        is_set_off = word_at(sentence, stop) == "," or not word_at(sentence, first - 1).isalnum()
        subjects = children(sentence, index, "nsubj", "nsubjpass", "expl")
        return Place.OPENING if is_set_off or any(stop <= i < index for i in subjects) else Place.BEFORE_VERB
    if parent.tag in ("CD", "DT", "PDT") and index >= stop:
        return Place.BEFORE_AMOUNT
    if index != stop:
        return Place.ELSEWHERE
    if parent.tag in ("JJR", "RBR"):
        return Place.BEFORE_COMPARATIVE
    if parent.tag == "IN":
        return Place.BEFORE_PHRASE
    return {"a": Place.BEFORE_ADJECTIVE, "r": Place.BEFORE_ADVERB}.get(parent.pos, Place.ELSEWHERE)


def _verb_place(sentence: Sentence, first: int, stop: int, head: int) -> Place:
    if tag_at(sentence, head) in ("VBD", "VBZ", "VBN"):
        quote = first - 1 - (tag_at(sentence, first - 1) in ("PRP", "NNP"))
        if word_at(sentence, quote) == '"' and word_at(sentence, quote - 1) in (",", "?", "!"):
            return Place.QUOTING
    prepositions = (i for i in range(stop, min(stop + 8, len(sentence.tokens))) if word_at(sentence, i) == "from")
    if any(sentence.tokens[i].head == head and _is_gerund(sentence, i + 1) for i in prepositions):
        return Place.PREVENTING
    if word_at(sentence, stop) == "that" and word_at(sentence, first - 1) == "it":
        return Place.IMPERSONAL_CLAUSE
    return _place_with_object(sentence, stop, head)


def _place_with_object(sentence: Sentence, stop: int, verb: int) -> Place:
    objects = [i for i in children(sentence, verb, "dobj", "dative") if i >= stop and tag_at(sentence, i) != "IN"]
    for clause in (i for i in children(sentence, verb, "ccomp", "xcomp") if i > stop):
        if tag_at(sentence, clause) == "VBG" and not children(sentence, clause, "aux", "mark"):
            return Place.KEEPING
        if objects and objects[0] < clause and word_at(sentence, objects[0] + 1) in _OPEN_A_CLAUSE:
            return Place.TELLING
    return Place.ELSEWHERE


@lru_cache(20_000)
def times_seen(lemma: str, pos: str) -> int:
    """The corpus count of a word in all places."""
    return sum(map(load_usage().of(lemma, pos).__getitem__, Place))
