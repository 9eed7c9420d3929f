"""The half-grammatical verbs, such as "do", "have" and "let"."""

from lexassist.language.parsing.constructions import Pattern
from lexassist.language.parsing.syntax import children, subject_of, word_at
from lexassist.language.parsing.tokens import Gap
from lexassist.language.wording.valency import takes
from lexassist.language.words.inflection import split_at_head

_RESISTING = frozenset({"avoid", "resist", "stop", "refrain", "escape", "forbear"})


def stands_for_a_verb(gap: Gap) -> bool:
    """Whether "do", "have" or "be" only repeats an earlier verb: "before doing so", "more than it would have"."""
    if gap.lemma not in ("do", "have", "be"):
        return False
    sentence = gap.sentence
    if word_at(sentence, gap.stop) == "so":
        is_degree = sentence.tokens[gap.stop].head == gap.stop + 1 and sentence.tokens[gap.stop + 1].pos in ("a", "r")
        return gap.lemma == "do" and not is_degree  # "did so well"
    compares = any(word_at(sentence, i) in ("as", "than") for i in range(gap.first - 5, gap.first))
    ends = not word_at(sentence, gap.stop).isalnum() or word_at(sentence, gap.stop) in ("in", "for", "with", "at")
    return compares and ends and not children(sentence, gap.head, "dobj", "attr", "acomp")


def is_misplaced_helper(gap: Gap, lemma: str, pattern: Pattern) -> bool:
    """Whether the candidate, or the written verb, has a limit that counts do not show."""
    sentence, token = gap.sentence, gap.sentence.tokens[gap.head]
    verb = lemma if lemma.startswith("let ") else split_at_head(lemma, "v")[1]
    if gap.lemma == "have" and any(sentence.tokens[i].tag == "VBN" for i in children(sentence, gap.head, "ccomp")):
        has_subject = any(i < gap.head for i in children(sentence, gap.head, "nsubj"))  # not "had it been"
        return verb not in ("get", "keep") or (token.tag == "VBD" and not has_subject)
    if gap.lemma == "help" and pattern is Pattern.GERUND:  # "cannot help laughing"
        return verb not in _RESISTING
    if gap.lemma in ("have", "use") and pattern is Pattern.INFINITIVE and lemma != "be":  # "has to", "used to"
        return not takes(lemma, pattern)
    if gap.lemma == "make sense" and word_at(sentence, gap.stop) in ("to", "that"):
        return not lemma.startswith("be ") and lemma not in ("help", "pay")
    if verb in ("be", "have", "do") and token.dep == "amod":
        return True
    if verb == "be":
        return pattern in (Pattern.PASSIVE, Pattern.INFINITIVE) or _has_do(gap) or is_progressive(gap)
    if verb == "do":
        return gap.lemma in ("have", "own", "possess", "hold")
    if verb == "remain" and pattern is Pattern.INFINITIVE:
        return word_at(sentence, gap.stop + 1) != "be"
    return verb == "let" and pattern in (Pattern.OBJECT, Pattern.PASSIVE) and gap.lemma not in ("rent", "lease")


def _has_do(gap: Gap) -> bool:
    """Whether "do" helps it, other than in a command: "do not be late" is fine."""
    has_do = any(gap.sentence.tokens[i].lemma == "do" for i in children(gap.sentence, gap.head, "aux"))
    return has_do and subject_of(gap.sentence, gap.head) is not None


def is_progressive(gap: Gap) -> bool:
    return gap.tag == "VBG" and bool(children(gap.sentence, gap.head, "aux"))
