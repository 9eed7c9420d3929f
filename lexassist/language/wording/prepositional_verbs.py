"""Verbs that reach their object through a preposition, as the written word or as the candidate."""

from lexassist.language.parsing.constructions import Construction, Pattern
from lexassist.language.parsing.syntax import children, word_at
from lexassist.language.parsing.tokens import Gap
from lexassist.language.wording.clauses import before_gerund
from lexassist.language.wording.linking_verbs import passive_verb
from lexassist.language.wording.prepositions import (
    keeps_preposition,
    merge_prepositions,
    with_own_preposition,
)
from lexassist.language.wording.valency import (
    final_preposition,
    own_preposition,
    preposition_share,
    takes,
    uses,
)
from lexassist.language.wording.wording import Wording, rewrite
from lexassist.language.words.inflection import split_at_head
from lexassist.language.words.lexicon import load_lexicon
from lexassist.language.words.usage import load_usage
from lexassist.language.words.word_lists import word_set

_OF_PLACE = frozenset({"in", "at", "on", "with", "from", "over", "under", "between", "among"})


def as_prepositional(
    gap: Gap, form: str, preposition: str, construction: Construction, governed: int | None
) -> Wording | None:
    """Word a candidate that ends in a preposition."""
    if word_at(gap.sentence, gap.stop) == preposition:
        return merge_prepositions(gap, form, gap.stop)
    if construction.pattern in (Pattern.OBJECT, Pattern.GERUND):
        return Wording(form) if governed is None else None
    if construction.pattern is Pattern.INFINITIVE:
        return None if preposition in ("for", "with") else before_gerund(gap, form.rpartition(" ")[0], preposition)
    if children(gap.sentence, gap.head, "attr") and preposition == "into":  # "became a base", "turned into a base"
        return Wording(form)
    if governed is not None:
        return merge_prepositions(gap, form, governed)
    is_stranded = construction.pattern is Pattern.PASSIVE or gap.sentence.tokens[gap.head].dep == "relcl"
    is_stranded |= construction.pattern is Pattern.UNCLEAR and word_at(gap.sentence, gap.stop) in (".", "?")
    return Wording(form) if is_stranded and construction.preposition is None and preposition != "of" else None


def for_prepositional(gap: Gap, lemma: str, form: str, construction: Construction, index: int) -> Wording | None:
    """Word a candidate for a verb such as "consist of": with that preposition, with its own, or with none."""
    preposition = word_at(gap.sentence, index)
    if lemma == "be":
        return Wording(form) if preposition in _OF_PLACE else None
    if verb := passive_verb(lemma):
        return _for_passive_phrase(gap, verb, form, index)
    intransitive = takes(lemma, Pattern.ALONE)
    if keeps_preposition(gap, lemma, construction, index) and (intransitive or uses(lemma, "v") < 5):
        return Wording(form)
    transitive = takes(lemma, Pattern.OBJECT) and not holds_its_object(lemma)
    if intransitive and (changed := with_own_preposition(gap, lemma, form, construction, index)):
        return changed
    is_tight = preposition in ("of", own_preposition(gap.lemma, "v", Pattern.ALONE))
    if intransitive and lemma.rpartition(" ")[2] in ("back", "away", "forward") and preposition != "of":
        return Wording(form)  # the parser hangs the preposition on the particle, so the counts miss it
    if intransitive and not is_tight and (uses(lemma, "v") < 100 or not transitive):
        return Wording(form)
    if intransitive and not transitive and uses(lemma, "v") < 15 and preposition in _OF_PLACE:
        return Wording(form)  # too rare for the counts to show it
    counts = load_usage().of(lemma, "v")
    with_object = counts[Pattern.OBJECT] + counts[Pattern.PASSIVE]
    transitive &= uses(lemma, "v") < 20 or with_object * 2 > counts[Pattern.ALONE]
    if transitive and index == gap.stop and not children(gap.sentence, index, "conj", "prep"):
        return Wording(form, (rewrite(gap.sentence, index, ""),))
    return None


def with_written_preposition(gap: Gap, lemma: str, form: str, pattern: Pattern) -> Wording | None:
    """Keep the preposition of "deal with" for a verb that more often has it than an object: "work with"."""
    preposition = final_preposition(gap.lemma) if pattern is Pattern.OBJECT and " " not in lemma else None
    if not preposition or preposition_share(lemma, "v", Pattern.ALONE, preposition) < 0.05:
        return None
    counts = load_usage().of(lemma, "v")
    return Wording(f"{form} {preposition}") if counts[Pattern.ALONE] > counts[Pattern.OBJECT] * 2 else None


def holds_its_object(lemma: str) -> bool:
    """Whether a phrase is complete in itself, like "take a look" or "be happy"."""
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
