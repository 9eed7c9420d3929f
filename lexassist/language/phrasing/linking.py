"""The verb "be", which few others can replace."""

from lexassist.language.syntax import children
from lexassist.language.tokens import Gap
from lexassist.language.word_lists import word_rows

_AFTER_THERE = ("exist", "remain", "seem to be", "appear to be")


def linking_verbs_for(gap: Gap) -> tuple[str, ...]:
    """The verbs that take what this "be" has after it."""
    sentence, verb = gap.sentence, gap.head
    verbs = {row[0]: row[1:] for row in word_rows("linking_verbs")}
    subjects = children(sentence, verb, "nsubj", "expl")
    is_question = bool(subjects) and subjects[0] > verb
    if is_question or children(sentence, verb, "xcomp") or any(i > verb for i in children(sentence, verb, "neg")):
        return ()  # another verb would need "do"
    if children(sentence, verb, "expl"):
        return _AFTER_THERE
    if children(sentence, verb, "attr"):
        return verbs["noun"] + tuple(word for word in verbs["predicate"] if word not in ("look", "sound", "feel"))
    if children(sentence, verb, "acomp"):
        return verbs["predicate"]
    return ("remain", "seem to be", "appear to be") if children(sentence, verb, "ccomp") else verbs["place"]
