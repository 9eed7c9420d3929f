"""Changing the form of what follows a verb: "managed to leave" and "succeeded in leaving"."""

from lexassist.language.parsing.constructions import Pattern
from lexassist.language.parsing.syntax import children, subtree_end, tag_at, word_at
from lexassist.language.parsing.tokens import Gap
from lexassist.language.wording.valency import preposition_share
from lexassist.language.wording.wording import Wording, rewrite
from lexassist.language.words.inflection import inflect, lemma_of
from lexassist.text.edits import Edit

_WITHOUT_AS = frozenset({"call", "name", "term", "dub", "deem", "consider"})
_WITH_AS = frozenset({"think of", "conceive of", "speak of", "refer to", "look upon", "look on", "imagine", "picture"})


def before_gerund(gap: Gap, form: str, preposition: str | None) -> Wording | None:
    """Turn the "to leave" after the gap into "leaving", after a preposition if there is one."""
    sentence = gap.sentence
    verb = gap.stop + (word_at(sentence, gap.stop) == "to")
    if not _stands_alone(gap, verb, "VB"):
        return None
    gerund = inflect(word_at(sentence, verb), "VBG")
    if verb == gap.stop:  # "helps explain"
        return Wording(form, (rewrite(sentence, verb, f"{preposition} {gerund}" if preposition else gerund),))
    return Wording(form, (rewrite(sentence, gap.stop, preposition or ""), rewrite(sentence, verb, gerund)))


def before_infinitive(gap: Gap, form: str) -> Wording | None:
    """Turn the "leaving" or "of leaving" after the gap into "to leave"."""
    sentence = gap.sentence
    verb = gap.stop + (tag_at(sentence, gap.stop) == "IN")
    if not _stands_alone(gap, verb, "VBG"):
        return None
    infinitive = rewrite(sentence, verb, f"to {lemma_of(word_at(sentence, verb), 'v')}")
    return Wording(form, (infinitive,) if verb == gap.stop else (rewrite(sentence, gap.stop, ""), infinitive))


def toggle_to(gap: Gap, form: str) -> Wording | None:
    """Turn "let her go" into "allowed her to go", or the reverse."""
    sentence = gap.sentence
    verbs = [i for i in children(sentence, gap.head, "ccomp", "xcomp") if sentence.tokens[i].tag == "VB"]
    is_passive = gap.tag == "VBN" and bool(children(sentence, gap.head, "auxpass"))
    if not verbs or verbs[-1] <= gap.stop + (word_at(sentence, gap.stop) == "to") or is_passive:
        return None
    if word_at(sentence, verbs[-1] - 1) == "to":
        return Wording(form, (rewrite(sentence, verbs[-1] - 1, ""),))
    start = sentence.tokens[verbs[-1]].start
    return Wording(form, (Edit(start, start, "to "),))


def with_second_object(gap: Gap, form: str) -> Wording | None:
    """Turn "gave us food" into "provided us with food"."""
    receivers = children(gap.sentence, gap.head, "dative")
    if not receivers or receivers[0] > max(children(gap.sentence, gap.head, "dobj"), default=0):
        return None
    end = gap.sentence.tokens[subtree_end(gap.sentence, receivers[0])].end
    return Wording(form, (Edit(end, end, " with"),))


def with_as(gap: Gap, form: str) -> Wording | None:
    """Turn "considered it rude" into "regarded it as rude"."""
    sentence = gap.sentence
    small_clauses = children(sentence, gap.head, "ccomp")
    objects = children(sentence, gap.head, "dobj") or [i for c in small_clauses for i in children(sentence, c, "nsubj")]
    if not objects and gap.tag != "VBN":
        return None
    last = max([gap.stop - 1, *(subtree_end(sentence, i) for i in objects)])
    if word_at(sentence, last + 1) in ("as", "to"):
        return None
    end = sentence.tokens[last].end
    return Wording(f"{form} as") if last < gap.stop else Wording(form, (Edit(end, end, " as"),))


def before_as(gap: Gap, lemma: str) -> Wording | None:
    """Turn "is thought of as" into "is regarded as" or "is called"."""
    verb = lemma.removesuffix(" as")
    form = inflect(verb, gap.tag)
    if verb in _WITHOUT_AS:
        return Wording(form, (rewrite(gap.sentence, gap.stop, ""),))
    takes_as = verb != lemma or verb in _WITH_AS or preposition_share(verb, "v", Pattern.PASSIVE, "as") >= 0.04
    return Wording(form) if takes_as else None


def _stands_alone(gap: Gap, verb: int, tag: str) -> bool:
    """Whether there is such a verb, with no second one that would have to change too."""
    token = gap.sentence.tokens[verb : verb + 1]
    is_verb = bool(token) and token[0].tag == tag and token[0].dep in ("xcomp", "pcomp") and token[0].text.islower()
    return is_verb and not children(gap.sentence, verb, "conj")
