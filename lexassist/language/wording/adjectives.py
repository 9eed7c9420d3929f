"""Fitting an adjective into a gap: its position, its complement and its degree of comparison."""

from lexassist.language.parsing.clause_roles import Place, times_seen
from lexassist.language.parsing.constructions import Number, Pattern, construction_of, number_of
from lexassist.language.parsing.syntax import children, dependents, word_at
from lexassist.language.parsing.tokens import Gap
from lexassist.language.wording.clauses import before_gerund, before_infinitive
from lexassist.language.wording.prepositions import before_preposition
from lexassist.language.wording.role_counts import (
    adjective_fits,
    is_seldom,
    place_share,
    takes_infinitive,
    written_place,
)
from lexassist.language.wording.special_words import has_than
from lexassist.language.wording.valency import final_preposition, own_preposition, preposition_share, uses
from lexassist.language.wording.word_classes import could_be, is_count, is_descriptive
from lexassist.language.wording.wording import Wording, rewrite, without_previous
from lexassist.language.words.inflection import inflect, lemma_of, lemmas_of
from lexassist.language.words.lexicon import load_lexicon
from lexassist.language.words.word_lists import frequency, word_set

_DEGREE_WORDS = frozenset({"more", "most", "less", "least", "very", "so", "too", "as", "how", "quite", "rather"})
_UNGRADED = {"last", "next", "first", "final", "following", "previous", "prior", "other", "extra", "additional"}
_COUNTING = frozenset({"one", "two", "several", "many", "numerous", "various", "few", "countless"})
_NEVER_COMPARED = _DEGREE_WORDS | {"greatly", "increasingly", "additionally", "extremely", "exceedingly"}
_NEVER_COMPARED |= {"just", "also", "only", "even", "not"}
_COMPARATIVES = {"increased", "decreased", "improved", "enhanced", "reduced", "superior", "inferior", "preferable"}
_NEED_OF = frozenset({"plenty", "lots", "a lot"})
_NOT_AFTER_A = frozenset({"other", "more", "most", "same", "own", "such", "much", "less", "enough"})
_WORTHWHILE = frozenset(
    {"worthwhile", "important", "useful", "helpful", "interesting", "valuable", "instructive", "advisable", "good"}
)


def adjective_wording(gap: Gap, lemma: str) -> Wording | None:
    before_noun = gap.token.dep in ("amod", "compound") and gap.token.head >= gap.stop
    first_word = lemma.partition(" ")[0]
    if gap.lemma == "worth" and gap.after.lower not in ("", ".", ","):
        return _for_worth(gap, lemma)
    if before_noun and lemma in _COUNTING and gap.after.lower != "-":
        return _counting(gap, lemma)
    if before_noun and (gap.lemma, lemma) == ("little", "bit"):
        is_amount = gap.before.lower == "a" and not is_count(gap.parent.lemma, 0.15)  # "a little milk", not "dog"
        return Wording("bit of") if is_amount else None
    if gap.before.lower == "much" and gap.tag == "JJ" and gap.word.endswith("ed"):
        participle = lemma if lemma.endswith("ed") else _participle(gap, lemma, strict=False)
        if not participle or (participle != lemma and could_be(lemma, "a")):  # "much pleased", but not "much happy"
            return None
    if not could_be(lemma, "a") and first_word not in word_set("quantifiers"):
        is_noun_modifier = before_noun and _modifies_as_noun(lemma) and _can_be_a_noun(gap)
        if participle := _participle(gap, lemma, strict=is_noun_modifier):
            lemma = participle
        elif not is_noun_modifier:
            return None
    if before_noun:
        if first_word in word_set("quantifiers") and _has_determiner(gap):
            return None
        if gap.before.lower in ("a", "an") and lemma in _NOT_AFTER_A:
            return without_previous(gap, "another") if lemma == "other" else None
        if lemma in _NEED_OF:
            return None if _has_determiner(gap) else Wording(f"{lemma} of")
        return None if lemma in word_set("predicative") else with_degree(gap, lemma)
    if (lemma in word_set("attributive") and gap.token.dep == "acomp") or not adjective_fits(gap, lemma):
        return None
    if lemma == "much" and gap.lemma in _COUNTING:  # "many of the gains"
        return None
    graded = with_degree(gap, lemma)
    followed = graded and _with_complement(gap, lemma, graded.form)
    return graded and followed and Wording(followed.form, graded.neighbours + followed.neighbours)


def _with_complement(gap: Gap, lemma: str, form: str) -> Wording | None:
    if written_place(gap) is Place.BEFORE_INFINITIVE:
        if takes_infinitive(gap, lemma.removesuffix(" to")):
            return Wording(form.removesuffix(" to"))
        if ending := final_preposition(lemma):
            return before_gerund(gap, form.removesuffix(f" {ending}"), ending)
        is_feeling = preposition_share(lemma, "a", Pattern.ALONE, "about") > 0.1
        own = own_preposition(lemma, "a", Pattern.ALONE) or ("about" if is_feeling else None)
        return before_gerund(gap, form, own) if own else None  # "able to go", "capable of going"
    followed = before_preposition(gap, lemma, form, construction_of(gap.sentence, gap.head, gap.stop, gap.tag))
    if followed is None and place_share(lemma, "a", Place.BEFORE_INFINITIVE) > 0.2:
        return before_infinitive(gap, form)
    return followed


def _for_worth(gap: Gap, lemma: str) -> Wording | None:
    """Few other adjectives take an object or a gerund, so it is reworded: "worthy of a visit", "important to note"."""
    if lemma.removesuffix(" of") in ("worthy", "deserving"):
        return None if _is_impersonal(gap) else Wording(f"{lemma.removesuffix(' of')} of")
    if not _is_impersonal(gap):
        return Wording(lemma) if lemma in ("valued at", "priced at", "equal to", "equivalent to") else None
    gerund = rewrite(gap.sentence, gap.stop, f"to {lemma_of(gap.after.lower, 'v')}")
    return Wording(lemma, (gerund,)) if lemma in _WORTHWHILE and not children(gap.sentence, gap.stop, "conj") else None


def _is_impersonal(gap: Gap) -> bool:
    """Whether it has the form "it is worth noting that", with a dummy "it"."""
    is_gerund = gap.after.tag == "VBG"
    has_it = any(word_at(gap.sentence, gap.first - back) == "it" for back in range(1, 5))
    return is_gerund and has_it and word_at(gap.sentence, gap.stop + 1) not in ("", ".", "!", "?")


def _can_be_a_noun(gap: Gap) -> bool:
    """Whether a noun can replace this modifier: it is next to its head noun, and has no adverb and no "and"."""
    is_next = gap.after.pos == "n" or gap.after.lower == "-"
    is_plain = gap.tag == "JJ" and not _is_graded(gap) and not dependents(gap, "advmod", "conj")
    is_also_noun = could_be(gap.lemma, "n") and not is_seldom(gap.lemma, "n", "a", 0.05)
    return is_next and is_plain and (is_also_noun or not is_descriptive(gap.lemma))


def _modifies_as_noun(lemma: str) -> bool:
    return could_be(lemma, "n") and (times_seen(lemma, "n") < 50 or place_share(lemma, "n", Place.BEFORE_NOUN) > 0.01)


def _counting(gap: Gap, lemma: str) -> Wording | None:
    """A counting word must agree with its noun, and "one" replaces "a"."""
    if gap.before.lower in ("a", "an"):
        return without_previous(gap, lemma) if lemma == "one" else None
    number = number_of(gap.sentence, gap.token.head, gap.parent.tag)
    agrees = number is Number.EITHER and _has_determiner(gap) if lemma == "one" else number is not Number.COUNTED
    return Wording(lemma) if agrees else None


def _participle(gap: Gap, verb: str, *, strict: bool) -> str | None:
    """The participle of a verb that serves as an adjective, with the written word's ending if that is one too."""
    if verb not in lemmas_of(verb, "v"):
        return verb if lemmas_of(verb, "v") and verb.endswith(("ed", "ing")) else None
    written = gap.word.lower()
    if written.endswith(("ed", "ing")):
        return inflect(verb, "VBG" if written.endswith("ing") else "VBN")
    forms = [form for form in (inflect(verb, "VBN"), inflect(verb, "VBG")) if load_lexicon().senses(form, "a")]
    is_mostly_noun = strict and uses(verb, "n") > uses(verb, "v")
    return None if is_mostly_noun else max(forms, key=frequency, default=None)


def _has_determiner(gap: Gap) -> bool:
    return bool(children(gap.sentence, gap.token.head, "det", "poss"))


def _is_graded(gap: Gap) -> bool:
    return gap.before.lower in _DEGREE_WORDS


def with_degree(gap: Gap, lemma: str) -> Wording | None:
    """Give the candidate the written word's degree of comparison, by an ending or by "more" and "most"."""
    kind = gap.tag[:2]
    is_quantifier = lemma in _COUNTING or lemma in word_set("quantifiers")
    if gap.tag != kind and (is_quantifier or not _NEVER_COMPARED.isdisjoint(lemma.split(" "))):
        return None
    if gap.tag != kind and (lemma in _UNGRADED or lemma in word_set("attributive") or lemma in _COMPARATIVES):
        return None if has_than(gap) or _is_graded(gap) else Wording(lemma)  # "later sections", "following sections"
    if _is_graded(gap) and " " in lemma and lemma.partition(" ")[0] in _DEGREE_WORDS | {"a", "not"}:
        return None
    degree = {"more": "R", "most": "S"}.get(gap.before.lower)
    if degree and gap.tag == kind and gap.before.head == gap.head:
        compared = inflect(lemma, kind + degree)
        is_intensive = degree == "S" and word_at(gap.sentence, gap.first - 2) in ("a", "an")  # "a most useful book"
        if " " not in compared and not is_intensive and not dependents(gap, "conj"):
            return without_previous(gap, compared)
    form = inflect(lemma, gap.tag)
    is_forced = gap.tag in ("RBR", "RBS") and form.endswith(f" {lemma}") and not lemma.endswith(("ly", "often"))
    return None if is_forced else Wording(form)  # "more anyway"
