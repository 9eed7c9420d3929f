"""Keeping or changing the preposition that the written word governs."""

from functools import lru_cache

from lexassist.language.parsing.clause_roles import times_seen
from lexassist.language.parsing.constructions import Construction, Pattern
from lexassist.language.parsing.phrases import begins_fixed_phrase
from lexassist.language.parsing.syntax import word_at
from lexassist.language.parsing.tokens import Gap
from lexassist.language.wording.valency import final_preposition, governs, own_preposition, preposition_share, uses
from lexassist.language.wording.wording import Wording, rewrite
from lexassist.language.words.inflection import lemma_of
from lexassist.language.words.lexicon import load_lexicon
from lexassist.language.words.usage import load_usage

_ATTESTED = 0.03


def governed_preposition(gap: Gap, construction: Construction) -> int | None:
    index = construction.preposition
    if index is None or not governs(gap.lemma, gap.pos, _counted_as(construction), word_at(gap.sentence, index)):
        return None
    return None if begins_fixed_phrase(gap.sentence, index) else index  # "build on top of"


def merge_prepositions(gap: Gap, form: str, index: int) -> Wording:
    """Word a phrase that ends in a preposition so that this one takes the place of the written one."""
    words, _, preposition = form.rpartition(" ")
    if word_at(gap.sentence, index) == preposition:
        return Wording(words)
    return Wording(words, (rewrite(gap.sentence, index, preposition),))


def keeps_preposition(gap: Gap, lemma: str, construction: Construction, index: int) -> bool:
    """Whether the corpus shows the candidate with the written preposition."""
    pattern, preposition = _counted_as(construction), word_at(gap.sentence, index)
    # Any verb can be followed by "at" with a place, which says nothing about the "at" of "look at".
    is_weak_proof = gap.pos == "v" and preposition == "at" and governs(gap.lemma, "v", pattern, preposition)
    needed = _ATTESTED * (4 if is_weak_proof else 0.5 if uses(lemma, gap.pos) > 1000 else 1)
    if gap.pos == "v" and (pattern, preposition) == (Pattern.ALONE, "in") and _has_only(gap.lemma, preposition):
        needed = 0.25
    if gap.pos == "a" and preposition == own_preposition(gap.lemma, "a", pattern):
        needed = _ATTESTED * 2
    return preposition_share(*_reading(lemma, gap.pos, pattern), preposition) >= needed


@lru_cache(20_000)
def _reading(lemma: str, pos: str, pattern: Pattern) -> tuple[str, str, Pattern]:
    """A participle such as "filled" is counted as the passive of its verb."""
    verb = lemma_of(lemma, "v") if pos == "a" and lemma.endswith("ed") else lemma
    is_passive = verb != lemma and load_usage().of(verb, "v")[Pattern.PASSIVE] > uses(lemma, "a")
    return (verb, "v", Pattern.PASSIVE) if is_passive else (lemma, pos, pattern)


def _has_only(verb: str, preposition: str) -> bool:
    """Whether it is like the "in" of "result in", which names no place."""
    return preposition_share(verb, "v", Pattern.ALONE, preposition) >= 0.55


def with_own_preposition(gap: Gap, lemma: str, form: str, construction: Construction, index: int) -> Wording | None:
    """The candidate with the preposition that it needs, if it has one."""
    own = own_preposition(*_reading(lemma, gap.pos, _counted_as(construction)))
    return merge_prepositions(gap, f"{form} {own}", index) if own else None


def before_preposition(gap: Gap, lemma: str, form: str, construction: Construction) -> Wording | None:
    """Word a noun or an adjective for whatever preposition follows."""
    index = governed_preposition(gap, construction)
    if final_preposition(lemma):
        doubled = word_at(gap.sentence, gap.stop) == final_preposition(lemma)
        index = gap.stop if doubled else index
        return None if index is None else merge_prepositions(gap, form, index)
    if index == gap.stop and gap.pos == "a" and lemma in ("like", "unlike"):  # they take an object
        return Wording(form, (rewrite(gap.sentence, index, ""),))
    if index is None or keeps_preposition(gap, lemma, construction, index):
        return Wording(form)
    if gap.pos == "n" and word_at(gap.sentence, index) == "of":  # any noun can have it
        return Wording(form)
    if changed := with_own_preposition(gap, lemma, form, construction, index):
        return changed
    is_tight = word_at(gap.sentence, index) == own_preposition(gap.lemma, gap.pos, _counted_as(construction))
    is_known = times_seen(lemma, "a") >= (10 if is_tight else 60) or uses(lemma, "a") >= (5 if is_tight else 20)
    is_doubtful = is_tight and (lemma.endswith(("ed", "ing")) or not load_lexicon().senses(lemma, "a"))
    return None if gap.pos == "a" and (is_known or is_doubtful) else Wording(form)


def _counted_as(construction: Construction) -> Pattern:
    return Pattern.ALONE if construction.pattern is Pattern.UNCLEAR else construction.pattern
