"""Changing the form of a verb's complement: "managed to leave" and "succeeded in leaving"."""

from lexassist.language.parsing.constructions import Pattern
from lexassist.language.parsing.syntax import children, dependents, subtree_end, word_at
from lexassist.language.parsing.tokens import Gap
from lexassist.language.wording.valency import preposition_share
from lexassist.language.wording.wording import Wording, insert_at, rewrite
from lexassist.language.words.inflection import inflect, lemma_of

_WITHOUT_AS = frozenset({"call", "name", "term", "dub", "deem", "consider"})
_WITH_AS = frozenset({"think of", "conceive of", "speak of", "refer to", "look upon", "look on", "imagine", "picture"})


def before_gerund(gap: Gap, form: str, preposition: str | None) -> Wording | None:
    """Turn the "to leave" after the gap into "leaving", after a preposition if there is one."""
    sentence = gap.sentence
    verb = gap.stop + (gap.after.lower == "to")
    if not _is_single_verb(gap, verb, "VB"):
        return None
    gerund = inflect(word_at(sentence, verb), "VBG")
    if verb == gap.stop:  # "helps explain"
        return Wording(form, (rewrite(sentence, verb, f"{preposition} {gerund}" if preposition else gerund),))
    return Wording(form, (rewrite(sentence, gap.stop, preposition or ""), rewrite(sentence, verb, gerund)))


def before_infinitive(gap: Gap, form: str) -> Wording | None:
    """Turn the "leaving" or "of leaving" after the gap into "to leave"."""
    verb = gap.stop + (gap.after.tag == "IN")
    if not _is_single_verb(gap, verb, "VBG"):
        return None
    infinitive = rewrite(gap.sentence, verb, f"to {lemma_of(word_at(gap.sentence, verb), 'v')}")
    return Wording(form, (infinitive,) if verb == gap.stop else (rewrite(gap.sentence, gap.stop, ""), infinitive))


def toggle_to(gap: Gap, form: str) -> Wording | None:
    """Turn "let her go" into "allowed her to go", or the reverse."""
    sentence = gap.sentence
    verbs = [i for i in dependents(gap, "ccomp", "xcomp") if sentence.tokens[i].tag == "VB"]
    is_passive = gap.tag == "VBN" and bool(dependents(gap, "auxpass"))
    if not verbs or verbs[-1] <= gap.stop + (gap.after.lower == "to") or is_passive:
        return None
    if word_at(sentence, verbs[-1] - 1) == "to":
        return Wording(form, (rewrite(sentence, verbs[-1] - 1, ""),))
    return Wording(form, (insert_at(sentence.tokens[verbs[-1]].start, "to "),))


def with_second_object(gap: Gap, form: str) -> Wording | None:
    """Turn "gave us food" into "provided us with food"."""
    receivers = dependents(gap, "dative")
    if not receivers or receivers[0] > max(dependents(gap, "dobj"), default=0):
        return None
    return Wording(form, (insert_at(gap.sentence.tokens[subtree_end(gap.sentence, receivers[0])].end, " with"),))


def with_as(gap: Gap, form: str) -> Wording | None:
    """Turn "considered it rude" into "regarded it as rude"."""
    sentence = gap.sentence
    small_clauses = dependents(gap, "ccomp")
    objects = dependents(gap, "dobj") or [i for c in small_clauses for i in children(sentence, c, "nsubj")]
    if not objects and gap.tag != "VBN":
        return None
    last = max([gap.stop - 1, *(subtree_end(sentence, i) for i in objects)])
    if word_at(sentence, last + 1) in ("as", "to"):
        return None
    return Wording(f"{form} as") if last < gap.stop else Wording(form, (insert_at(sentence.tokens[last].end, " as"),))


def before_as(gap: Gap, lemma: str) -> Wording | None:
    """Turn "is thought of as" into "is regarded as" or "is called"."""
    verb = lemma.removesuffix(" as")
    form = inflect(verb, gap.tag)
    if verb in _WITHOUT_AS:
        return Wording(form, (rewrite(gap.sentence, gap.stop, ""),))
    takes_as = verb != lemma or verb in _WITH_AS or preposition_share(verb, "v", Pattern.PASSIVE, "as") >= 0.04
    return Wording(form) if takes_as else None


def _is_single_verb(gap: Gap, verb: int, tag: str) -> bool:
    """Whether a complement verb with this tag is there, and no second one is joined to it by "and"."""
    token = gap.sentence.at(verb)
    is_verb = token.tag == tag and token.dep in ("xcomp", "pcomp") and token.text.islower()
    return is_verb and not children(gap.sentence, verb, "conj")
