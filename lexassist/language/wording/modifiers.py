"""Adjectives and adverbs: their degree, and the places where they can stand."""

from lexassist.language.parsing.clause_roles import Place, times_seen
from lexassist.language.parsing.constructions import Number, Pattern, construction_of, number_of
from lexassist.language.parsing.syntax import children, tag_at, word_at
from lexassist.language.parsing.tokens import Gap
from lexassist.language.wording.adverb_placement import after_preposition, follows_preposition, is_misplaced, stands_in
from lexassist.language.wording.clauses import before_gerund, before_infinitive
from lexassist.language.wording.countability import is_count
from lexassist.language.wording.idioms import fills, set_frame
from lexassist.language.wording.prepositions import before_preposition
from lexassist.language.wording.quantities import has_than
from lexassist.language.wording.role_counts import (
    adjective_can_stand,
    adverb_can_stand,
    is_seldom,
    place_share,
    takes_infinitive,
    written_place,
)
from lexassist.language.wording.valency import final_preposition, own_preposition, preposition_share, uses
from lexassist.language.wording.word_classes import could_be, is_descriptive
from lexassist.language.wording.wording import Wording, drop_before, rewrite
from lexassist.language.words.inflection import inflect, lemma_of, lemmas_of
from lexassist.language.words.lexicon import load_lexicon
from lexassist.language.words.word_lists import frequency, word_set

_DEGREE_WORDS = frozenset({"more", "most", "less", "least", "very", "so", "too", "as", "how", "quite", "rather"})
_UNGRADED = frozenset(
    {"last", "next", "first", "final", "following", "previous", "prior", "other", "extra", "additional"}
)
_COUNTING = frozenset({"one", "two", "several", "many", "numerous", "various", "few", "countless"})
_NEVER_COMPARED = _DEGREE_WORDS | {
    "greatly",
    "increasingly",
    "just",
    "also",
    "only",
    "even",
    "not",
    "additionally",
    "extremely",
    "exceedingly",
}
_COMPARE_ALREADY = frozenset(
    {"increased", "decreased", "improved", "enhanced", "reduced", "superior", "inferior", "preferable"}
)
_NEED_OF = frozenset({"plenty", "lots", "a lot"})
_NOT_AFTER_A = frozenset({"other", "more", "most", "same", "own", "such", "much", "less", "enough"})
_WORTHWHILE = frozenset(
    {"worthwhile", "important", "useful", "helpful", "interesting", "valuable", "instructive", "advisable", "good"}
)


def word_adjective(gap: Gap, lemma: str) -> Wording | None:
    token = gap.sentence.tokens[gap.head]
    before_noun = token.dep in ("amod", "compound") and token.head >= gap.stop
    first_word = lemma.partition(" ")[0]
    if gap.lemma == "worth" and word_at(gap.sentence, gap.stop) not in ("", ".", ","):
        return _for_worth(gap, lemma)
    if before_noun and lemma in _COUNTING and word_at(gap.sentence, gap.stop) != "-":
        return _counting(gap, lemma)
    if before_noun and (gap.lemma, lemma) == ("little", "bit"):
        return Wording("bit of") if _is_some(gap) else None
    if word_at(gap.sentence, gap.first - 1) == "much" and gap.tag == "JJ" and gap.word.endswith("ed"):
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
        is_phrase = " " in lemma and (first_word in word_set("prepositions") or final_preposition(lemma))
        if first_word in word_set("quantifiers") and _has_determiner(gap):
            return None
        if word_at(gap.sentence, gap.first - 1) in ("a", "an") and lemma in _NOT_AFTER_A:
            return Wording("another", (drop_before(gap.sentence, gap.first - 1),)) if lemma == "other" else None
        if lemma in _NEED_OF:
            return None if _has_determiner(gap) else Wording(f"{lemma} of")
        if lemma.endswith(" of") and is_count(first_word, 0.15) and not _has_determiner(gap):  # "bit of"
            return None
        if lemma in word_set("predicative") or (is_phrase and not lemma.endswith(" of")):
            return None
        return _with_degree(gap, lemma)
    if (lemma in word_set("attributive") and token.dep == "acomp") or not adjective_can_stand(gap, lemma):
        return None
    if lemma == "much" and gap.lemma in _COUNTING:  # "many of the gains"
        return None
    graded = _with_degree(gap, lemma)
    followed = graded and _with_complement(gap, lemma, graded.form)
    return graded and followed and Wording(followed.form, graded.neighbours + followed.neighbours)


def _with_complement(gap: Gap, lemma: str, form: str) -> Wording | None:
    if written_place(gap) is Place.BEFORE_INFINITIVE:
        if takes_infinitive(gap, lemma.removesuffix(" to")):
            return Wording(form.removesuffix(" to"))
        if ending := final_preposition(lemma):
            return before_gerund(gap, form.removesuffix(f" {ending}"), ending)
        own = own_preposition(lemma, "a", Pattern.ALONE) or ("about" if _is_feeling(lemma) else None)
        return before_gerund(gap, form, own) if own else None  # "able to go", "capable of going"
    followed = before_preposition(gap, lemma, form, construction_of(gap.sentence, gap.head, gap.stop, gap.tag))
    if followed is None and place_share(lemma, "a", Place.BEFORE_INFINITIVE) > 0.2:
        return before_infinitive(gap, form)
    return followed


def _is_some(gap: Gap) -> bool:
    """Whether it is "a little milk", and not "a little dog"."""
    noun = gap.sentence.tokens[gap.sentence.tokens[gap.head].head]
    return word_at(gap.sentence, gap.first - 1) == "a" and not is_count(noun.lemma, 0.15)


def _is_feeling(adjective: str) -> bool:
    return preposition_share(adjective, "a", Pattern.ALONE, "about") > 0.1


def word_adverb(gap: Gap, lemma: str) -> Wording | None:
    if stands_in(gap, lemma):
        return Wording(lemma)
    if follows_preposition(gap):
        return after_preposition(gap, lemma)
    if lemma == "but" and word_at(gap.sentence, gap.stop) == ",":  # it opens its clause, and takes no comma
        opens_clause = word_at(gap.sentence, gap.first - 1) in ("", ";", '"')
        return Wording(lemma, (rewrite(gap.sentence, gap.stop, ""),)) if opens_clause else None
    if lemma in ("not", "no") or is_misplaced(gap, lemma):
        return None
    if not could_be(lemma, "r") or is_seldom(lemma, "r", "an", 0.02):
        is_flat = load_lexicon().senses(gap.lemma, "a") and load_lexicon().senses(f"{lemma}ly", "r")  # "hold tight"
        if not is_flat:
            return None
        lemma += "ly"
    if " " in lemma and lemma.rpartition(" ")[2] == word_at(gap.sentence, gap.stop):
        lemma = lemma.rpartition(" ")[0]
    is_bound = (frame := set_frame(gap)) and " " not in lemma and not _can_govern(gap, lemma, frame)
    return _with_degree(gap, lemma) if adverb_can_stand(gap, lemma) and not is_bound else None


def _can_govern(gap: Gap, adverb: str, frame: str) -> bool:
    """The "from" of "differs greatly from" is the verb's, so it does not show that "greatly" can stand for "far"."""
    return fills(frame, adverb) and (gap.lemma.endswith("ly") or not adverb.endswith("ly"))


def _for_worth(gap: Gap, lemma: str) -> Wording | None:
    """Hardly another adjective takes an object or a gerund: "worthy of a visit", "important to note"."""
    if lemma.removesuffix(" of") in ("worthy", "deserving"):
        return None if _is_impersonal(gap) else Wording(f"{lemma.removesuffix(' of')} of")
    if not _is_impersonal(gap):
        return Wording(lemma) if lemma in ("valued at", "priced at", "equal to", "equivalent to") else None
    gerund = rewrite(gap.sentence, gap.stop, f"to {lemma_of(word_at(gap.sentence, gap.stop), 'v')}")
    return Wording(lemma, (gerund,)) if lemma in _WORTHWHILE and not children(gap.sentence, gap.stop, "conj") else None


def _is_impersonal(gap: Gap) -> bool:
    """Whether it reads like "it is worth noting that", where "it" stands for nothing."""
    is_gerund = tag_at(gap.sentence, gap.stop) == "VBG"
    has_it = any(word_at(gap.sentence, gap.first - back) == "it" for back in range(1, 5))
    return is_gerund and has_it and word_at(gap.sentence, gap.stop + 1) not in ("", ".", "!", "?")


def _can_be_a_noun(gap: Gap) -> bool:
    """Whether a noun can modify here. It stands next to its noun, and takes no adverb and no "and"."""
    is_next = gap.sentence.tokens[gap.stop].pos == "n" or word_at(gap.sentence, gap.stop) == "-"
    is_plain = gap.tag == "JJ" and not _is_graded(gap) and not children(gap.sentence, gap.head, "advmod", "conj")
    is_also_noun = could_be(gap.lemma, "n") and not is_seldom(gap.lemma, "n", "a", 0.05)
    return is_next and is_plain and (is_also_noun or not is_descriptive(gap.lemma))


def _modifies_as_noun(lemma: str) -> bool:
    return could_be(lemma, "n") and (times_seen(lemma, "n") < 50 or place_share(lemma, "n", Place.BEFORE_NOUN) > 0.01)


def _counting(gap: Gap, lemma: str) -> Wording | None:
    """A word that counts must agree with its noun, and "one" takes the place of "a"."""
    noun = gap.sentence.tokens[gap.head].head
    before = word_at(gap.sentence, gap.first - 1)
    if lemma != "one":
        is_counted = number_of(gap.sentence, noun, gap.sentence.tokens[noun].tag) is Number.COUNTED
        return None if is_counted or before in ("a", "an") else Wording(lemma)
    if before in ("a", "an"):
        return Wording(lemma, (drop_before(gap.sentence, gap.first - 1),))
    is_single = number_of(gap.sentence, noun, gap.sentence.tokens[noun].tag) is Number.EITHER and _has_determiner(gap)
    return Wording(lemma) if is_single else None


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


def _has_no_degrees(lemma: str) -> bool:
    return lemma in _COUNTING or lemma in word_set("quantifiers") or not _NEVER_COMPARED.isdisjoint(lemma.split(" "))


def _with_degree(gap: Gap, lemma: str) -> Wording | None:
    """Compare the candidate as the written word is compared, by an ending or by "more" and "most"."""
    kind = gap.tag[:2]
    if gap.tag != kind and _has_no_degrees(lemma):
        return None
    if gap.tag == kind and lemma.startswith("more ") and " " not in inflect(lemma[5:], kind + "R"):
        return None  # "more pure"
    if gap.tag != kind and (lemma in _UNGRADED or lemma in word_set("attributive") or lemma in _COMPARE_ALREADY):
        return None if has_than(gap) or _is_graded(gap) else Wording(lemma)  # "later sections", "following sections"
    if _is_graded(gap) and " " in lemma and lemma.partition(" ")[0] in _DEGREE_WORDS | {"a", "not"}:
        return None
    degree = {"more": "R", "most": "S"}.get(word_at(gap.sentence, gap.first - 1))
    if degree and gap.tag == kind and gap.sentence.tokens[gap.first - 1].head == gap.head:
        compared = inflect(lemma, kind + degree)
        is_intensive = degree == "S" and word_at(gap.sentence, gap.first - 2) in ("a", "an")  # "a most useful book"
        if " " not in compared and not is_intensive and not children(gap.sentence, gap.head, "conj"):
            return Wording(compared, (drop_before(gap.sentence, gap.first - 1),))
    form = inflect(lemma, gap.tag)
    is_forced = gap.tag in ("RBR", "RBS") and form.endswith(f" {lemma}") and not lemma.endswith(("ly", "often"))
    return None if is_forced else Wording(form)  # "more anyway"
