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

_ATTESTED = 0.03


def governed_preposition(gap: Gap, construction: Construction) -> int | None:
    index = construction.preposition
    if index is None or not governs(gap.lemma, gap.pos, construction.counted_as, word_at(gap.sentence, index)):
        return None
    return None if begins_fixed_phrase(gap.sentence, index) else index  # "build on top of"


def merge_prepositions(gap: Gap, form: str, index: int) -> Wording:
    """For a form that ends in a preposition, put that one in place of the written preposition at `index`."""
    words, _, preposition = form.rpartition(" ")
    if word_at(gap.sentence, index) == preposition:
        return Wording(words)
    return Wording(words, (rewrite(gap.sentence, index, preposition),))


def keeps_preposition(gap: Gap, lemma: str, construction: Construction, index: int) -> bool:
    """Whether the corpus shows the candidate with the written preposition."""
    pattern, preposition = construction.counted_as, word_at(gap.sentence, index)
    # Any verb can be followed by "at" and a place, so the "at" of "look at" needs a higher share.
    is_weak_evidence = gap.pos == "v" and preposition == "at" and governs(gap.lemma, "v", pattern, preposition)
    needed = _ATTESTED * (4 if is_weak_evidence else 0.5 if uses(lemma, gap.pos) > 1000 else 1)
    is_verb_in = (gap.pos, pattern, preposition) == ("v", Pattern.ALONE, "in")
    if is_verb_in and preposition_share(gap.lemma, "v", pattern, "in") >= 0.55:  # "result in" names no place
        needed = 0.25
    if gap.pos == "a" and preposition == own_preposition(gap.lemma, "a", pattern):
        needed = _ATTESTED * 2
    return preposition_share(*_usage_entry(lemma, gap.pos, pattern), preposition) >= needed


@lru_cache(20_000)
def _usage_entry(lemma: str, pos: str, pattern: Pattern) -> tuple[str, str, Pattern]:
    """The lemma, class and pattern to look up. A participle such as "filled" is counted as its verb's passive."""
    verb = lemma_of(lemma, "v") if pos == "a" and lemma.endswith("ed") else lemma
    is_passive = verb != lemma and uses(verb, "v", Pattern.PASSIVE) > uses(lemma, "a")
    return (verb, "v", Pattern.PASSIVE) if is_passive else (lemma, pos, pattern)


def with_own_preposition(gap: Gap, lemma: str, form: str, construction: Construction, index: int) -> Wording | None:
    """The candidate with the preposition that it needs, if it has one."""
    own = own_preposition(*_usage_entry(lemma, gap.pos, construction.counted_as))
    return merge_prepositions(gap, f"{form} {own}", index) if own else None


def before_preposition(gap: Gap, lemma: str, form: str, construction: Construction) -> Wording | None:
    """Fit a noun or an adjective to the preposition that follows it, if any."""
    index = governed_preposition(gap, construction)
    if final_preposition(lemma):
        doubled = gap.after.lower == final_preposition(lemma)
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
    is_required = word_at(gap.sentence, index) == own_preposition(gap.lemma, gap.pos, construction.counted_as)
    is_known = times_seen(lemma, "a") >= (10 if is_required else 60) or uses(lemma, "a") >= (5 if is_required else 20)
    is_doubtful = is_required and (lemma.endswith(("ed", "ing")) or not load_lexicon().senses(lemma, "a"))
    return None if gap.pos == "a" and (is_known or is_doubtful) else Wording(form)
