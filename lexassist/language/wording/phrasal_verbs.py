"""Verbs with a particle or a preposition, as the written word or as the candidate."""

from lexassist.language.parsing.constructions import Construction, Pattern
from lexassist.language.parsing.phrases import particle_of, separated_particle
from lexassist.language.parsing.syntax import children, dependents, word_at
from lexassist.language.parsing.tokens import Gap
from lexassist.language.wording.auxiliaries import passive_verb
from lexassist.language.wording.clauses import before_gerund
from lexassist.language.wording.prepositions import keeps_preposition, merge_prepositions, with_own_preposition
from lexassist.language.wording.valency import (
    TRANSITIVE,
    final_preposition,
    own_preposition,
    preposition_share,
    takes,
    uses,
)
from lexassist.language.wording.wording import Wording, insert_at, rewrite
from lexassist.language.words.inflection import split_at_head
from lexassist.language.words.lexicon import load_lexicon
from lexassist.language.words.word_lists import word_set

OBJECT_PRONOUNS = frozenset({"it", "them", "him", "her", "me", "us", "you"})
_OF_PLACE = frozenset({"in", "at", "on", "with", "from", "over", "under", "between", "among"})


def with_particles(gap: Gap, lemma: str, wording: Wording) -> Wording | None:
    """Remove the written particle, and put the candidate's after a pronoun: "gave it up", "handed it over"."""
    sentence = gap.sentence
    verb, _, last = wording.form.rpartition(" ")
    has_particle = verb and last in word_set("particles") and not final_preposition(lemma) and lemma.endswith(last)
    own = last if has_particle else ""
    written = separated_particle(gap)
    if written is None and gap.stop - gap.first == 1 and (free := particle_of(sentence, gap.head)) is not None:
        goes_with = f"{lemma} {word_at(sentence, free)}"
        if not verb and (sentence.tokens[free].dep != "prt" or uses(goes_with, "v") or goes_with in load_lexicon()):
            return wording
        if not own and word_at(sentence, free) not in ("up", "out", "off"):  # it gives a direction, so it must stay
            return None if verb else wording
        written = free
    if written is not None:
        change = rewrite(sentence, written, own)
        if any(change.span.overlaps(edit.span) for edit in wording.neighbours):
            return None
        return Wording(verb if own else wording.form, (change, *wording.neighbours))
    if own and gap.after.tag == "PRP" and gap.after.lower in OBJECT_PRONOUNS:
        return Wording(verb, (insert_at(gap.after.end, f" {own}"), *wording.neighbours))
    return Wording(verb, wording.neighbours) if own and gap.after.lower == own else wording


def as_prepositional(
    gap: Gap, form: str, preposition: str, construction: Construction, governed: int | None
) -> Wording | None:
    """Fit a candidate that ends in a preposition."""
    if gap.after.lower == preposition:
        return merge_prepositions(gap, form, gap.stop)
    if construction.pattern in (Pattern.OBJECT, Pattern.GERUND):
        return Wording(form) if governed is None else None
    if construction.pattern is Pattern.INFINITIVE:
        return None if preposition in ("for", "with") else before_gerund(gap, form.rpartition(" ")[0], preposition)
    if dependents(gap, "attr") and preposition == "into":  # "became a base", "turned into a base"
        return Wording(form)
    if governed is not None:
        return merge_prepositions(gap, form, governed)
    is_stranded = construction.pattern is Pattern.PASSIVE or gap.token.dep == "relcl"
    is_stranded |= construction.pattern is Pattern.UNCLEAR and gap.after.lower in (".", "?")
    return Wording(form) if is_stranded and construction.preposition is None and preposition != "of" else None


def for_prepositional(gap: Gap, lemma: str, form: str, construction: Construction, index: int) -> Wording | None:
    """Fit a candidate where a verb such as "consist of" is written: with that preposition, its own, or none."""
    preposition = word_at(gap.sentence, index)
    if lemma == "be":
        return Wording(form) if preposition in _OF_PLACE else None
    if verb := passive_verb(lemma):
        return _for_passive_phrase(gap, verb, form, index)
    intransitive = takes(lemma, Pattern.ALONE)
    if keeps_preposition(gap, lemma, construction, index) and (intransitive or uses(lemma, "v") < 5):
        return Wording(form)
    transitive = takes(lemma, Pattern.OBJECT) and not includes_complement(lemma)
    if intransitive and (changed := with_own_preposition(gap, lemma, form, construction, index)):
        return changed
    is_required = preposition in ("of", own_preposition(gap.lemma, "v", Pattern.ALONE))
    if intransitive and lemma.rpartition(" ")[2] in ("back", "away", "forward") and preposition != "of":
        return Wording(form)  # the parser attaches the preposition to the particle, so the counts miss it
    if intransitive and not is_required and uses(lemma, "v") < 100:
        return Wording(form)
    transitive &= uses(lemma, "v") < 20 or uses(lemma, "v", *TRANSITIVE) * 2 > uses(lemma, "v", Pattern.ALONE)
    if transitive and index == gap.stop and not children(gap.sentence, index, "conj", "prep"):
        return Wording(form, (rewrite(gap.sentence, index, ""),))
    return Wording(form) if intransitive else None


def with_written_preposition(gap: Gap, lemma: str, form: str, pattern: Pattern) -> Wording | None:
    """Keep the preposition of "deal with" for a verb that more often has it than an object: "work with"."""
    preposition = final_preposition(gap.lemma) if pattern is Pattern.OBJECT and " " not in lemma else None
    if not preposition or preposition_share(lemma, "v", Pattern.ALONE, preposition) < 0.05:
        return None
    is_intransitive = uses(lemma, "v", Pattern.ALONE) > uses(lemma, "v", Pattern.OBJECT) * 2
    return Wording(f"{form} {preposition}") if is_intransitive else None


def includes_complement(lemma: str) -> bool:
    """Whether a phrase includes its own complement, like "take a look" or "be happy"."""
    words = lemma.split(" ")
    if passive_verb(lemma):
        return True
    is_complete = len(words) > 1 and words[-1] not in word_set("particles") and split_at_head(lemma, "v")[0] == ""
    return is_complete and not (load_lexicon().senses(lemma, "v") and takes(lemma, Pattern.OBJECT))


def _for_passive_phrase(gap: Gap, verb: str, form: str, index: int) -> Wording | None:
    """A passive has no object, so it needs a preposition: "is made up of", "is based on"."""
    preposition, participle = word_at(gap.sentence, index), form.partition(" ")[2]
    readings = ((verb, "v", Pattern.PASSIVE), (participle, "a", Pattern.ALONE))
    if any(preposition_share(*reading, preposition) >= 0.05 for reading in readings):
        return Wording(form)
    own = next(filter(None, (own_preposition(*reading) for reading in readings)), None)
    return merge_prepositions(gap, f"{form} {own}", index) if own else None
