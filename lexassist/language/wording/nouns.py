"""Fitting a noun into a gap: mass nouns take no "a" and no plural, and singular count nouns need a determiner."""

from functools import lru_cache

from lexassist.language.parsing.constructions import Number, construction_of, number_of
from lexassist.language.parsing.syntax import children, dependents, word_at
from lexassist.language.parsing.tokens import Gap, Token
from lexassist.language.wording.idioms import fits_template, idiom_template, repeated_half
from lexassist.language.wording.prepositions import before_preposition
from lexassist.language.wording.role_counts import is_seldom
from lexassist.language.wording.special_words import is_misplaced_pronoun
from lexassist.language.wording.word_classes import could_be, has_no_plural, is_count, is_mass, is_plural
from lexassist.language.wording.wording import Wording, drop_before, insert_at, rewrite
from lexassist.language.words.articles import indefinite_article
from lexassist.language.words.inflection import inflect, lemmas_of, split_at_head
from lexassist.language.words.lexicon import load_lexicon
from lexassist.language.words.word_lists import word_set
from lexassist.text.edits import Edit

_NEED_PLURAL = {"these", "those", "many", "several", "few", "fewer", "both", "various", "numerous", "multiple"}
_DETERMINERS = frozenset({"a", "an", "the", "this", "that"})
_NEED_SINGULAR = {"this", "that", "much", "little", "less"}
_KINDS = frozenset({"kind", "sort", "type", "form", "field", "area", "line", "level"})
_PICK_FROM = frozenset({"one", "each", "number", "couple", "pair", "series", "dozen", "hundred", "thousand", "either"})


def noun_wording(gap: Gap, lemma: str) -> Wording | None:
    if lemma.endswith("s") and lemma[:-1] in word_set("mass_nouns") and lemma not in load_lexicon():  # "informations"
        lemma = lemma[:-1]
    is_modifier = gap.token.dep in ("compound", "nmod", "amod") and gap.token.head >= gap.stop
    if is_modifier and not _is_rarely_a_noun(lemma, "r"):
        inflects = gap.tag != "NN" and could_be(lemma, "n") and not has_no_plural(split_at_head(lemma, "n")[1])
        return Wording(inflect(lemma, gap.tag) if inflects else lemma) if could_be(lemma, "na") else None
    if (lemma == "another" and gap.tag == "NNS") or is_misplaced_pronoun(gap, lemma):
        return None
    if gap.lemma == "nothing" and is_count(lemma, 0.15):
        return Wording(lemma) if lemma == "zero" else None
    if lemma in _NEED_PLURAL | {"much"} and gap.after.lower == "of":
        return _as_quantifier(gap, lemma)
    if lemma.partition(" ")[0] in _DETERMINERS and " " in lemma:  # "this evening" for "tonight"
        is_bare = not any(other.head == gap.head for other in gap.sentence.tokens[: gap.first])
        return Wording(lemma) if is_bare and gap.tag == "NN" else None
    if not could_be(lemma, "n") and lemma + "s" in word_set("plural_nouns"):  # "earning"
        lemma += "s"
    if not could_be(lemma, "n"):
        is_gerund = gap.word.lower().endswith("ing") and lemmas_of(gap.word.lower(), "v") and could_be(lemma, "v")
        return Wording(inflect(lemma, "VBG")) if is_gerund else None
    if _is_rarely_a_noun(lemma, "ar") and not _is_rarely_a_noun(gap.lemma, "ar"):
        return None
    if (twin := repeated_half(gap)) is not None:
        return None if " " in lemma or is_plural(lemma) else Wording(lemma, (rewrite(gap.sentence, twin, lemma),))
    if (template := idiom_template(gap)) and fits_template(template, lemma):
        return Wording(lemma)
    if template and (not template.endswith("}") or template.startswith("at ") or is_count(lemma, 0.2)):
        return None
    counted = None if _mismatches_quantity(gap, lemma) else _with_number(gap, lemma)
    if counted is None:
        return None
    followed = before_preposition(gap, lemma, counted.form, construction_of(gap.sentence, gap.head, gap.stop, gap.tag))
    possessive = _possessive(gap, counted.form)
    return followed and Wording(followed.form, counted.neighbours + followed.neighbours + possessive)


def _is_rarely_a_noun(lemma: str, others: str) -> bool:
    return is_seldom(lemma, "n", "r", 0.02) or is_seldom(lemma, "n", others, 0.005)


def _with_number(gap: Gap, lemma: str) -> Wording | None:
    noun, written = split_at_head(lemma, "n")[1], split_at_head(gap.lemma, "n")[1]
    number = _number(gap)
    if number is Number.PLURAL:
        if not has_no_plural(noun):
            return Wording(inflect(lemma, "NNS"))
        return None if _number_is_fixed(gap, _NEED_PLURAL) else Wording(lemma)
    if is_plural(noun):
        return None if number is Number.COUNTED or _number_is_fixed(gap, _NEED_SINGULAR) else Wording(lemma)
    if number is Number.COUNTED and is_mass(noun):
        is_one_of_a_kind = gap.after.lower == "of" and not has_no_plural(noun)  # "a work of art"
        return Wording(lemma) if is_one_of_a_kind else _without_article(gap, lemma)
    is_measured = any(word_at(gap.sentence, i) in ("much", "less") for i in dependents(gap, "amod"))
    if is_measured and is_count(noun, 0.15):
        return None
    if number is Number.BARE and is_count(noun, 0.15) and _is_role(gap):
        return Wording(f"{indefinite_article(lemma)} {lemma}")
    if number is Number.BARE and is_count(noun) and not is_count(written) and not _follows_kind_of(gap):
        if gap.token.dep == "attr" and is_count(written, 0.2):  # a title: "was commander"
            return Wording(lemma)
        return None if _number_is_fixed(gap, _NEED_SINGULAR) else Wording(inflect(lemma, "NNS"))
    return Wording(lemma)


@lru_cache(256)
def _number(gap: Gap) -> Number:
    """A noun after "and" shares the first noun's lack of an article, and a numbered one needs none: "section 4"."""
    sentence, token = gap.sentence, gap.token
    number = number_of(sentence, gap.head, gap.tag)
    if number is Number.PLURAL and _is_singular_in_use(gap):  # "the data is"
        return number_of(sentence, gap.head, "NN")
    label = word_at(sentence, gap.stop + (gap.after.lower == "("))
    if number is Number.BARE and (label[:1].isdigit() or (len(label) == 1 and word_at(sentence, gap.stop + 2) == ")")):
        return Number.EITHER
    if number is not Number.EITHER or token.dep != "conj" or dependents(gap, "det", "poss", "nummod"):
        return number
    while token.dep == "conj":
        first, token = token.head, sentence.tokens[token.head]
    is_bare = token.tag in ("NN", "NNS") and number_of(sentence, first, "NN") is Number.BARE
    return Number.BARE if is_bare else number


def _is_singular_in_use(gap: Gap) -> bool:
    if gap.word.lower() not in ("data", "media"):
        return False
    if gap.token.dep not in ("nsubj", "nsubjpass"):
        return any(word_at(gap.sentence, i) in _NEED_SINGULAR for i in dependents(gap, "det", "amod"))
    verb = _finite_verb(gap, gap.token.head)
    return verb.tag == "VBZ" or verb.text == "was"


def _finite_verb(gap: Gap, verb: int) -> Token:
    return gap.sentence.tokens[min([verb, *children(gap.sentence, verb, "aux", "auxpass")])]


def _is_role(gap: Gap) -> bool:
    """Whether it is the "part" of "as part of", where another noun needs "a"."""
    is_predicate = gap.before.lower == "as" or gap.token.dep == "attr"
    return gap.lemma == "part" and is_predicate and not dependents(gap, "amod")


def _as_quantifier(gap: Gap, lemma: str) -> Wording | None:
    """Turn "dozens of books" into "many books", and "a lot of them" into "many of them"."""
    sentence = gap.sentence
    counted = children(sentence, gap.stop, "pobj")
    if not counted or dependents(gap, "amod"):
        return None
    if (sentence.tokens[counted[0]].tag in ("NN", "NNP")) != (lemma == "much"):
        return None
    drops_article = gap.before.lower == "a" and lemma != "few"
    edits = (drop_before(sentence, gap.first - 1),) if drops_article else ()
    is_definite = sentence.tokens[gap.stop + 1].tag in ("DT", "PRP", "PRP$")
    return Wording(lemma, edits if is_definite else (*edits, rewrite(sentence, gap.stop, "")))


def _mismatches_quantity(gap: Gap, lemma: str) -> bool:
    """Whether it would give "amount of steps" or "number of water"."""
    measured = children(gap.sentence, gap.stop, "pobj") if gap.after.lower == "of" else []
    if not measured or {lemma, gap.lemma} != {"amount", "number"}:
        return False
    return gap.sentence.tokens[measured[0]].tag.endswith("S") == (lemma == "amount")


def _without_article(gap: Gap, lemma: str) -> Wording | None:
    sentence = gap.sentence
    articles = [i for i in dependents(gap, "det") if word_at(sentence, i) in ("a", "an")]
    if not articles or word_at(sentence, articles[0] - 1) in ("what", "many", "half", "quite", "rather"):
        return None
    if any(word_at(sentence, i) in ("single", "whole") for i in range(articles[0], gap.first)):
        return None
    return Wording(lemma, (drop_before(sentence, articles[0]),))


def _number_is_fixed(gap: Gap, determiners: set[str]) -> bool:
    """Whether another word agrees with the noun, so that its number cannot change."""
    sentence = gap.sentence
    if dependents(gap, "nummod") or gap.token.dep in ("attr", "appos"):
        return True
    if any(word_at(sentence, i) in determiners for i in dependents(gap, "det", "amod", "predet")):
        return True
    if gap.token.dep == "pobj":
        owner = sentence.tokens[gap.parent.head]
        picks = owner.lemma in _PICK_FROM or owner.lemma in determiners or owner.tag == "CD"
        if gap.parent.lower in ("between", "among") or (gap.parent.lower == "of" and picks):
            return True
    verbs = [v for v in dependents(gap, "relcl") if _has_relative_subject(gap, v)]
    if gap.token.dep in ("nsubj", "nsubjpass") and not dependents(gap, "conj"):
        verbs.append(gap.token.head)
    finite = [_finite_verb(gap, verb) for verb in verbs]
    return any(verb.tag in ("VBZ", "VBP") or verb.text.lower() in ("was", "were") for verb in finite)


def _has_relative_subject(gap: Gap, verb: int) -> bool:
    return any(gap.sentence.tokens[i].tag[0] == "W" for i in children(gap.sentence, verb, "nsubj", "nsubjpass"))


def _follows_kind_of(gap: Gap) -> bool:
    before = [word_at(gap.sentence, gap.first - back) for back in (2, 1)]
    is_rate = gap.parent.lower == "per"
    return is_rate or before[1] in ("as", "by") or (before[1] == "of" and before[0].removesuffix("s") in _KINDS)


def _possessive(gap: Gap, form: str) -> tuple[Edit, ...]:
    """Turn "kids'" into "children's" and back, leaving the writer's apostrophe as it is."""
    if gap.after.tag != "POS":
        return ()
    end = gap.after.end
    if gap.after.text == "'":
        is_quoted = any(token.text == "'" and token.tag != "POS" for token in gap.sentence.tokens[: gap.first])
        return () if form.endswith("s") or is_quoted or not gap.word.endswith("s") else (insert_at(end, "s"),)
    return (Edit(end - 1, end, ""),) if form.endswith("s") and is_plural(form.rpartition(" ")[2]) else ()
