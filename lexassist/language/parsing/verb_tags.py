"""Choosing the tag of an ambiguous verb form, which the tagger often gets wrong: "set", "found", "shown"."""

from lexassist.language.parsing.clause_roles import times_seen
from lexassist.language.parsing.constructions import Pattern
from lexassist.language.parsing.syntax import children, subject_of, word_at
from lexassist.language.parsing.tokens import Sentence, Token
from lexassist.language.words.usage import load_usage
from lexassist.language.words.word_lists import word_set

CLAUSES = frozenset({"ROOT", "ccomp", "relcl", "conj"})
_TAKE_PARTICIPLE = frozenset({"have", "be", "get", "'ve", "'s"})


def verb_tag(sentence: Sentence, index: int, readings: list[tuple[str, str]]) -> str:
    """The tag of the likeliest of the word's readings, each a lemma and a tag."""
    token = sentence.tokens[index]
    usual = max(times_seen(lemma, "v") for lemma, _ in readings)
    has_auxiliary = bool(children(sentence, index, "aux"))
    possible = [tag for lemma, tag in readings if has_auxiliary or times_seen(lemma, "v") * 20 >= usual]
    fallback = ("VBN", "VBD") if token.pos != "v" else ("VBD", "VBN", "VB")
    preferred = (*_tags_from_context(sentence, index), *_tense_of_others(sentence, index), token.tag, *fallback)
    return next((tag for tag in preferred if tag in possible), possible[0])


def _tags_from_context(sentence: Sentence, index: int) -> tuple[str, ...]:
    token = sentence.tokens[index]
    auxiliaries = [sentence.tokens[i] for i in children(sentence, index, "aux", "auxpass") if i < index]
    if auxiliaries:
        return _tags_after(auxiliaries[-1])
    previous = next((other for other in reversed(sentence.tokens[:index]) if other.tag != "RB"), None)
    if previous and previous.lemma in ("have", "be") and previous.dep in ("aux", "auxpass"):
        return _tags_after(previous)
    subjects = children(sentence, index, "nsubj", "nsubjpass")
    if not subjects and token.dep == "conj" and sentence.tokens[token.head].pos == "v":
        partner = sentence.tokens[token.head]
        shares_auxiliary = partner.tag == "VBN" and children(sentence, token.head, "auxpass")
        if shares_auxiliary and children(sentence, index, "dobj"):
            return ("VBD",)
        return () if shares_auxiliary else (partner.tag,)
    if subjects and token.dep in CLAUSES and not children(sentence, index, "agent"):
        subject = subject_of(sentence, index)
        is_singular = subject is not None and (subject.tag in ("NN", "NNP") or subject.lemma in ("he", "she", "it"))
        if token.tag in ("VBP", "VB") and is_singular and token.dep != "ccomp":
            return ("VBD",)
        if token.tag == "VBN" and (token.dep != "ccomp" or children(sentence, index, "dobj")):
            return ("VBD",)
    if token.tag == "VBD" and (token.dep == "amod" or (not subjects and children(sentence, index, "agent"))):
        return ("VBN",)
    is_naming = not subjects and children(sentence, index, "oprd") and not children(sentence, index, "dobj")
    if token.tag == "VBD" and token.dep in ("advcl", "acl") and is_naming:  # "a zone, called Freeport"
        return ("VBN",)
    return ("VBN",) if token.tag == "VBD" and _lacks_its_object(sentence, index) else ()


def _lacks_its_object(sentence: Sentence, index: int) -> bool:
    """Whether a verb that needs an object follows a noun and has none, as a participle does: "the code shown here"."""
    token, following = sentence.tokens[index], word_at(sentence, index + 1)
    if token.dep not in ("ROOT", "acl", "csubj") or children(sentence, index, "dobj", "ccomp", "xcomp", "prt"):
        return False
    counts = load_usage().of(token.lemma, "v")
    is_transitive = counts[Pattern.OBJECT] + counts[Pattern.PASSIVE] > 8 * (counts[Pattern.ALONE] + 2)
    has_adverbial = following in word_set("prepositions") or following in ("here", "there")
    return sentence.at(index - 1).pos == "n" and has_adverbial and is_transitive


def _tense_of_others(sentence: Sentence, index: int) -> tuple[str, ...]:
    """For "you hit" or "they put", the tense that the sentence's other verbs all have."""
    token = sentence.tokens[index]
    if token.tag not in ("VBD", "VBP") or token.text.lower() != token.lemma:
        return ()
    others = {other.tag for i, other in enumerate(sentence.tokens) if i != index} & {"VBD", "VBZ", "VBP"}
    if "VBD" in others:
        return ("VBD",) if len(others) == 1 else ()
    subject = subject_of(sentence, index)
    is_plural = subject is not None and (subject.tag == "NNS" or subject.text.lower() in ("i", "we", "you", "they"))
    return ("VBP",) if others and is_plural else ()


def _tags_after(auxiliary: Token) -> tuple[str, ...]:
    if auxiliary.text.lower() == "'d":
        return ()
    return ("VBN", "VBG") if auxiliary.lemma in _TAKE_PARTICIPLE else ("VB", "VBN")
