"""A noun's number: mass nouns take no "a" and no plural, and count nouns do not stand bare."""

from functools import lru_cache

from lexassist.language.parsing.constructions import Number, construction_of, number_of
from lexassist.language.parsing.syntax import children, word_at
from lexassist.language.parsing.tokens import Gap, Token
from lexassist.language.wording.countability import has_no_plural, is_count, is_mass, is_plural
from lexassist.language.wording.idioms import fills, set_frame, twin_of
from lexassist.language.wording.prepositions import before_preposition
from lexassist.language.wording.pronouns import is_misplaced_pronoun
from lexassist.language.wording.role_counts import is_seldom
from lexassist.language.wording.word_classes import could_be
from lexassist.language.wording.wording import Wording, drop_before, rewrite
from lexassist.language.words.articles import indefinite_article
from lexassist.language.words.inflection import inflect, lemmas_of, split_at_head
from lexassist.language.words.lexicon import load_lexicon
from lexassist.language.words.word_lists import word_set
from lexassist.text.edits import Edit

_NEED_PLURAL = frozenset(
    {"these", "those", "many", "several", "few", "fewer", "both", "various", "numerous", "multiple"}
)
_DETERMINERS = frozenset({"a", "an", "the", "this", "that"})
_NEED_SINGULAR = frozenset({"this", "that", "much", "little", "less"})
_KINDS = frozenset({"kind", "sort", "type", "form", "field", "area", "line", "level"})
_PICK_FROM = frozenset({"one", "each", "number", "couple", "pair", "series", "dozen", "hundred", "thousand", "either"})


def word_noun(gap: Gap, lemma: str) -> Wording | None:
    token = gap.sentence.tokens[gap.head]
    if lemma.endswith("s") and lemma[:-1] in word_set("mass_nouns") and lemma not in load_lexicon():  # "informations"
        lemma = lemma[:-1]
    if token.dep in ("compound", "nmod", "amod") and token.head >= gap.stop and not _is_no_noun(lemma, "r"):
        inflects = gap.tag != "NN" and could_be(lemma, "n") and not has_no_plural(split_at_head(lemma, "n")[1])
        return Wording(inflect(lemma, gap.tag) if inflects else lemma) if could_be(lemma, "na") else None
    if (lemma == "another" and gap.tag == "NNS") or is_misplaced_pronoun(gap, lemma):
        return None
    if gap.lemma == "nothing" and is_count(lemma, 0.15):
        return Wording(lemma) if lemma == "zero" else None
    if lemma in _NEED_PLURAL | {"much"} and word_at(gap.sentence, gap.stop) == "of":
        return _as_quantifier(gap, lemma)
    if lemma.partition(" ")[0] in _DETERMINERS and " " in lemma:  # "this evening" for "tonight"
        is_bare = not any(other.head == gap.head for other in gap.sentence.tokens[: gap.first])
        return Wording(lemma) if is_bare and gap.tag == "NN" else None
    if not could_be(lemma, "n") and lemma + "s" in word_set("plural_nouns"):  # "earning"
        lemma += "s"
    if not could_be(lemma, "n"):
        is_gerund = gap.word.lower().endswith("ing") and lemmas_of(gap.word.lower(), "v") and could_be(lemma, "v")
        return Wording(inflect(lemma, "VBG")) if is_gerund else None
    if _is_no_noun(lemma, "ar") and not _is_no_noun(gap.lemma, "ar"):
        return None
    if (twin := twin_of(gap)) is not None:
        return None if " " in lemma or is_plural(lemma) else Wording(lemma, (rewrite(gap.sentence, twin, lemma),))
    if (frame := set_frame(gap)) and fills(frame, lemma):
        return Wording(lemma)
    if frame and (not frame.endswith("}") or frame.startswith("at ") or is_count(lemma, 0.2)):
        return None
    counted = None if _measures_wrongly(gap, lemma) else _with_number(gap, lemma)
    if counted is None:
        return None
    followed = before_preposition(gap, lemma, counted.form, construction_of(gap.sentence, gap.head, gap.stop, gap.tag))
    return followed and Wording(
        followed.form, counted.neighbours + followed.neighbours + _possessive(gap, counted.form)
    )


def _is_no_noun(lemma: str, rivals: str) -> bool:
    return is_seldom(lemma, "n", "r", 0.02) or is_seldom(lemma, "n", rivals, 0.005)


def _with_number(gap: Gap, lemma: str) -> Wording | None:
    noun, written = split_at_head(lemma, "n")[1], split_at_head(gap.lemma, "n")[1]
    number = _number(gap)
    if number is Number.PLURAL:
        if not has_no_plural(noun):
            return Wording(inflect(lemma, "NNS"))
        return None if _number_shows(gap, _NEED_PLURAL) else Wording(lemma)
    if is_plural(noun):
        return None if number is Number.COUNTED or _number_shows(gap, _NEED_SINGULAR) else Wording(lemma)
    if number is Number.COUNTED and is_mass(noun):
        is_one_of_a_kind = word_at(gap.sentence, gap.stop) == "of" and not has_no_plural(noun)  # "a work of art"
        return Wording(lemma) if is_one_of_a_kind else _without_article(gap, lemma)
    is_measured = any(word_at(gap.sentence, i) in ("much", "less") for i in children(gap.sentence, gap.head, "amod"))
    if is_measured and is_count(noun, 0.15):
        return None
    if number is Number.BARE and is_count(noun, 0.15) and _is_role(gap):
        return Wording(f"{indefinite_article(lemma)} {lemma}")
    if number is Number.BARE and is_count(noun) and not is_count(written) and not _follows_kind_of(gap):
        if gap.sentence.tokens[gap.head].dep == "attr" and is_count(written, 0.2):  # a title: "was commander"
            return Wording(lemma)
        return None if _number_shows(gap, _NEED_SINGULAR) else Wording(inflect(lemma, "NNS"))
    return Wording(lemma)


@lru_cache(256)
def _number(gap: Gap) -> Number:
    """A noun after "and" is as bare as the one before it, and one with a label needs no article: "section 4"."""
    sentence, token = gap.sentence, gap.sentence.tokens[gap.head]
    number = number_of(sentence, gap.head, gap.tag)
    if number is Number.PLURAL and _is_singular_in_use(gap):  # "the data is"
        return number_of(sentence, gap.head, "NN")
    label = word_at(sentence, gap.stop + (word_at(sentence, gap.stop) == "("))
    if number is Number.BARE and (label[:1].isdigit() or (len(label) == 1 and word_at(sentence, gap.stop + 2) == ")")):
        return Number.EITHER
    if number is not Number.EITHER or token.dep != "conj" or children(sentence, gap.head, "det", "poss", "nummod"):
        return number
    while token.dep == "conj":
        first, token = token.head, sentence.tokens[token.head]
    is_bare = token.tag in ("NN", "NNS") and number_of(sentence, first, "NN") is Number.BARE
    return Number.BARE if is_bare else number


def _is_singular_in_use(gap: Gap) -> bool:
    token = gap.sentence.tokens[gap.head]
    if gap.word.lower() not in ("data", "media"):
        return False
    if token.dep not in ("nsubj", "nsubjpass"):
        return any(word_at(gap.sentence, i) in _NEED_SINGULAR for i in children(gap.sentence, gap.head, "det", "amod"))
    verb = _finite(gap, token.head)
    return verb.tag == "VBZ" or verb.text == "was"


def _finite(gap: Gap, verb: int) -> Token:
    return gap.sentence.tokens[min([verb, *children(gap.sentence, verb, "aux", "auxpass")])]


def _is_role(gap: Gap) -> bool:
    """Whether it reads like "as part of", where another noun needs "a"."""
    is_predicate = word_at(gap.sentence, gap.first - 1) == "as" or gap.sentence.tokens[gap.head].dep == "attr"
    return gap.lemma == "part" and is_predicate and not children(gap.sentence, gap.head, "amod")


def _as_quantifier(gap: Gap, lemma: str) -> Wording | None:
    """Turn "dozens of books" into "many books", and "a lot of them" into "many of them"."""
    sentence = gap.sentence
    counted = children(sentence, gap.stop, "pobj")
    if not counted or children(sentence, gap.head, "amod"):
        return None
    if (sentence.tokens[counted[0]].tag in ("NN", "NNP")) != (lemma == "much"):
        return None
    drops_article = word_at(sentence, gap.first - 1) == "a" and lemma != "few"
    edits = (drop_before(sentence, gap.first - 1),) if drops_article else ()
    is_definite = sentence.tokens[gap.stop + 1].tag in ("DT", "PRP", "PRP$")
    return Wording(lemma, edits if is_definite else (*edits, rewrite(sentence, gap.stop, "")))


def _measures_wrongly(gap: Gap, lemma: str) -> bool:
    """Whether it would give "amount of steps" or "number of water"."""
    measured = children(gap.sentence, gap.stop, "pobj") if word_at(gap.sentence, gap.stop) == "of" else []
    if not measured or {lemma, gap.lemma} != {"amount", "number"}:
        return False
    return gap.sentence.tokens[measured[0]].tag.endswith("S") == (lemma == "amount")


def _without_article(gap: Gap, lemma: str) -> Wording | None:
    sentence = gap.sentence
    articles = [i for i in children(sentence, gap.head, "det") if word_at(sentence, i) in ("a", "an")]
    if not articles or word_at(sentence, articles[0] - 1) in ("what", "many", "half", "quite", "of", "rather"):
        return None
    if any(word_at(sentence, i) in ("single", "whole") for i in range(articles[0], gap.first)):
        return None
    return Wording(lemma, (drop_before(sentence, articles[0]),))


def _number_shows(gap: Gap, telling: frozenset[str]) -> bool:
    """Whether another word agrees with the noun, so that its number cannot change."""
    sentence, token = gap.sentence, gap.sentence.tokens[gap.head]
    if children(sentence, gap.head, "nummod") or token.dep in ("attr", "appos"):
        return True
    if any(word_at(sentence, i) in telling for i in children(sentence, gap.head, "det", "amod", "predet")):
        return True
    if token.dep == "pobj":
        owner = sentence.tokens[sentence.tokens[token.head].head]
        picks = owner.lemma in _PICK_FROM or owner.lemma in telling or owner.tag == "CD"
        if word_at(sentence, token.head) in ("between", "among") or (word_at(sentence, token.head) == "of" and picks):
            return True
    verbs = [v for v in children(sentence, gap.head, "relcl") if _has_relative_subject(gap, v)]
    if token.dep in ("nsubj", "nsubjpass") and not children(sentence, gap.head, "conj"):
        verbs.append(token.head)
    finite = [_finite(gap, verb) for verb in verbs]
    return any(verb.tag in ("VBZ", "VBP") or verb.text.lower() in ("was", "were") for verb in finite)


def _has_relative_subject(gap: Gap, verb: int) -> bool:
    return any(gap.sentence.tokens[i].tag[0] == "W" for i in children(gap.sentence, verb, "nsubj", "nsubjpass"))


def _follows_kind_of(gap: Gap) -> bool:
    before = [word_at(gap.sentence, gap.first - back) for back in (2, 1)]
    is_rate = word_at(gap.sentence, gap.sentence.tokens[gap.head].head) == "per"
    return is_rate or before[1] in ("as", "by") or (before[1] == "of" and before[0].removesuffix("s") in _KINDS)


def _possessive(gap: Gap, form: str) -> tuple[Edit, ...]:
    """Turn "kids'" into "children's" and back, leaving the writer's apostrophe as it is."""
    mark = gap.sentence.tokens[gap.stop : gap.stop + 1]
    if not mark or mark[0].tag != "POS":
        return ()
    end = mark[0].end
    if mark[0].text == "'":
        closes_quote = not gap.word.endswith("s") or any(
            t.text == "'" and t.tag != "POS" for t in gap.sentence.tokens[: gap.first]
        )
        return () if form.endswith("s") or closes_quote else (Edit(end, end, "s"),)
    return (Edit(end - 1, end, ""),) if form.endswith("s") and is_plural(form.rpartition(" ")[2]) else ()
