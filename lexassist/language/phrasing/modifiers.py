"""Adjectives and adverbs: their degree, and the places where they can stand."""

from lexassist.language.constructions import Pattern, construction_of
from lexassist.language.inflection import inflect, lemmas_of
from lexassist.language.lexicon import load_lexicon
from lexassist.language.phrasing.classes import could_be, is_descriptive
from lexassist.language.phrasing.clauses import before_gerund, before_infinitive
from lexassist.language.phrasing.habits import final_preposition, own_preposition, uses
from lexassist.language.phrasing.prepositions import before_preposition
from lexassist.language.phrasing.quantities import has_than
from lexassist.language.phrasing.wording import Wording, drop_before
from lexassist.language.syntax import children, word_at
from lexassist.language.tokens import Gap
from lexassist.language.usage import load_usage
from lexassist.language.word_lists import frequency, word_set

_DEGREE_WORDS = frozenset({"more", "most", "less", "least", "very", "so", "too", "as", "how", "quite", "rather"})
_UNGRADED = frozenset(
    {"last", "next", "first", "final", "following", "previous", "prior", "other", "extra", "additional"}
)


def word_adjective(gap: Gap, lemma: str) -> Wording | None:
    token = gap.sentence.tokens[gap.head]
    before_noun = token.dep in ("amod", "compound") and token.head >= gap.stop
    first_word = lemma.partition(" ")[0]
    if not could_be(lemma, "a") and first_word not in word_set("quantifiers"):
        is_noun_modifier = before_noun and gap.tag == "JJ" and could_be(lemma, "n") and not _is_graded(gap)
        is_noun_modifier &= could_be(gap.lemma, "n") or not is_descriptive(gap.lemma)
        if participle := _participle(gap, lemma, strict=is_noun_modifier):
            lemma = participle
        elif not is_noun_modifier:
            return None
    if before_noun:
        is_phrase = " " in lemma and (first_word in word_set("prepositions") or final_preposition(lemma))
        if first_word in word_set("quantifiers") and _has_determiner(gap):
            return None
        if lemma in word_set("predicative") or (is_phrase and not lemma.endswith(" of")):
            return None
        return _with_degree(gap, lemma)
    if lemma in word_set("attributive") and token.dep == "acomp":
        return None
    graded = _with_degree(gap, lemma)
    construction = construction_of(gap.sentence, gap.head, gap.stop, gap.tag)
    if graded is None:
        return None
    counts = load_usage().of(lemma, "a")
    own = own_preposition(lemma, "a", Pattern.ALONE)
    if construction.pattern is Pattern.INFINITIVE and own and counts[Pattern.INFINITIVE] < counts[Pattern.ALONE] * 0.05:
        followed = before_gerund(gap, graded.form, own)  # "able to go", "capable of going"
    else:
        followed = before_preposition(gap, lemma, graded.form, construction)
        if followed is None and counts[Pattern.INFINITIVE] > counts[Pattern.ALONE] * 0.3:
            followed = before_infinitive(gap, graded.form)
    return followed and Wording(followed.form, graded.neighbours + followed.neighbours)


def word_adverb(gap: Gap, lemma: str) -> Wording | None:
    if lemma in ("not", "no") or (lemma == "yet" and gap.lemma == "still" and not _opens_clause(gap)):
        return None
    is_degree = gap.lemma == "so" and lemma in ("this", "that") and gap.sentence.tokens[gap.head].head == gap.stop
    if not could_be(lemma, "r") and not is_degree:
        is_flat = load_lexicon().senses(gap.lemma, "a") and load_lexicon().senses(f"{lemma}ly", "r")  # "hold tight"
        if not is_flat:
            return None
        lemma += "ly"
    following = word_at(gap.sentence, gap.stop)
    token = gap.sentence.tokens[gap.head]
    modifies_next = token.head == gap.stop and gap.sentence.tokens[token.head].pos in ("a", "r")
    if modifies_next and lemma in word_set("never_before_adjectives"):
        return None
    if " " in lemma and lemma.rpartition(" ")[2] == following:
        lemma = lemma.rpartition(" ")[0]
    return _with_degree(gap, lemma)


def _opens_clause(gap: Gap) -> bool:
    return word_at(gap.sentence, gap.first - 1) in ("", "and", ",", ";")


def _participle(gap: Gap, verb: str, *, strict: bool) -> str | None:
    """The form of a verb that serves as an adjective: like the written one if that is a participle too."""
    if verb not in lemmas_of(verb, "v"):
        return verb if lemmas_of(verb, "v") and verb.endswith(("ed", "ing")) else None
    written = gap.word.lower()
    if written.endswith(("ed", "ing")):
        return inflect(verb, "VBG" if written.endswith("ing") else "VBN")
    forms = [form for form in (inflect(verb, "VBN"), inflect(verb, "VBG")) if load_lexicon().senses(form, "a")]
    is_mostly_noun = strict and uses(verb, "n") > uses(verb, "v")
    return None if is_mostly_noun else max(forms, key=frequency, default=None)


def _has_determiner(gap: Gap) -> bool:
    return bool(children(gap.sentence, gap.sentence.tokens[gap.head].head, "det", "poss"))


def _is_graded(gap: Gap) -> bool:
    return word_at(gap.sentence, gap.first - 1) in _DEGREE_WORDS


def _with_degree(gap: Gap, lemma: str) -> Wording | None:
    """Compare the candidate as the written word is compared, by an ending or by "more" and "most"."""
    kind = gap.tag[:2]
    if gap.tag != kind and (lemma in _UNGRADED or lemma in word_set("attributive") or lemma.endswith("creased")):
        return None if has_than(gap) or _is_graded(gap) else Wording(lemma)  # "later sections", "following sections"
    if _is_graded(gap) and " " in lemma and lemma.partition(" ")[0] in _DEGREE_WORDS | {"a", "not"}:
        return None
    degree = {"more": "R", "most": "S"}.get(word_at(gap.sentence, gap.first - 1))
    if degree and gap.tag == kind and gap.sentence.tokens[gap.first - 1].head == gap.head:
        compared = inflect(lemma, kind + degree)
        is_intensive = degree == "S" and word_at(gap.sentence, gap.first - 2) in ("a", "an")  # "a most useful book"
        if " " not in compared and not is_intensive and not children(gap.sentence, gap.head, "conj"):
            return Wording(compared, (drop_before(gap.sentence, gap.first - 1),))
    return Wording(inflect(lemma, gap.tag))
