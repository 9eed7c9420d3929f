"""Fitting an adverb into a gap. Few of those that grade an adjective can modify a verb, or the reverse."""

from lexassist.language.corpus.counts import load_counts
from lexassist.language.parsing.constructions import Pattern
from lexassist.language.parsing.syntax import children, word_at
from lexassist.language.parsing.tokens import Gap
from lexassist.language.wording.adjectives import with_degree
from lexassist.language.wording.idioms import fits_template, idiom_template
from lexassist.language.wording.role_counts import adverbial_fits, is_seldom
from lexassist.language.wording.valency import governs
from lexassist.language.wording.word_classes import could_be
from lexassist.language.wording.wording import Wording, rewrite
from lexassist.language.words.lexicon import load_lexicon
from lexassist.language.words.word_lists import word_set

_PLAIN_DEGREE = frozenset({"very", "so", "too", "quite", "pretty", "fairly", "extremely", "highly"})
_ONLY_DEGREE = frozenset({"very", "pretty"})
_BEFORE_ARTICLE = frozenset({"so", "too", "as", "how", "that", "this"})
_BEFORE_ENOUGH = frozenset(
    {"quite", "just", "nearly", "almost", "barely", "hardly", "scarcely", "more than", "really", "certainly", "easily"}
)
_UNIQUE = frozenset({"first", "last", "next", "same", "own"})
_DO = frozenset({"do", "does", "did", "done", "doing"})
_COMPARING = frozenset({"as", "like", "unlike"})
_OF_PRESENCE = frozenset({"present", "available", "nearby"})


def adverb_wording(gap: Gap, lemma: str) -> Wording | None:
    if _is_special_substitute(gap, lemma):
        return Wording(lemma)
    is_object = gap.token.dep in ("pobj", "pcomp") and gap.token.head == gap.first - 1
    if is_object and gap.before.lower in word_set("prepositions"):  # "until now", "from here"
        return _after_preposition(gap, lemma)
    if lemma == "but" and gap.after.lower == ",":  # it opens its clause, and takes no comma
        opens_clause = gap.before.lower in ("", ";", '"')
        return Wording(lemma, (rewrite(gap.sentence, gap.stop, ""),)) if opens_clause else None
    if lemma in ("not", "no") or _is_misplaced(gap, lemma):
        return None
    if not could_be(lemma, "r") or is_seldom(lemma, "r", "an", 0.02):
        is_flat = load_lexicon().senses(gap.lemma, "a") and load_lexicon().senses(f"{lemma}ly", "r")  # "hold tight"
        if not is_flat:
            return None
        lemma += "ly"
    if " " in lemma and lemma.rpartition(" ")[2] == gap.after.lower:
        lemma = lemma.rpartition(" ")[0]
    is_bound = (template := idiom_template(gap)) and " " not in lemma and not _can_govern(gap, lemma, template)
    return with_degree(gap, lemma) if adverbial_fits(gap, lemma) and not is_bound else None


def _can_govern(gap: Gap, adverb: str, template: str) -> bool:
    """Whether the adverb fits the template. In "differs greatly from", "from" is the verb's: it is no "far from"."""
    return fits_template(template, adverb) and (gap.lemma.endswith("ly") or not adverb.endswith("ly"))


def _is_misplaced(gap: Gap, lemma: str) -> bool:
    """Whether this adverb cannot stand where the written one does."""
    sentence, token, head = gap.sentence, gap.token, gap.parent
    if gap.lemma == "however" and token.head == gap.stop and head.pos in ("a", "r"):  # "however small"
        return lemma not in ("no matter how", "howsoever")
    if lemma.startswith("to ") and lemma.endswith(" place"):
        return not governs(head.lemma, "v", Pattern.ALONE, "to")
    if lemma == "yet" and gap.lemma == "still":
        return gap.before.lower not in ("", "and", ",", ";")
    if lemma in ("too", "as well") and gap.lemma in ("also", "likewise", "additionally"):
        ends_clause = not gap.after.lower.isalnum() and gap.before.lower.isalnum()
        return not ends_clause and gap.before.dep != "nsubj"
    if gap.lemma == "so" and gap.before.lower in _DO and token.head < gap.first:
        return lemma not in ("likewise", "thus", "accordingly", "similarly", "the same")
    if gap.lemma == "very" and (head.tag == "JJS" or gap.after.lower in _UNIQUE):  # "his very first"
        return True
    if gap.after.lower == "enough" and token.head == gap.stop and gap.before.lower.isalnum():  # not "oddly enough"
        return lemma not in _BEFORE_ENOUGH
    if token.head != gap.stop or head.pos not in ("a", "r"):
        return lemma in _ONLY_DEGREE and head.pos == "v" and head.tag not in ("VBN", "VBG")
    if lemma == "as" and gap.before.lower in ("not", "n't"):  # "not so kind"
        return False
    if lemma == "such" or (lemma in word_set("prepositions") and lemma not in ("about", "over", "near")):
        return True
    if gap.lemma in _BEFORE_ARTICLE and word_at(sentence, gap.stop + 1) in ("a", "an"):  # "so fine a day"
        return lemma not in _BEFORE_ARTICLE
    if gap.lemma == "so" and _has_result(gap):
        return lemma != "sufficiently"
    return head.tag in ("JJR", "RBR") and lemma in _PLAIN_DEGREE


def _is_special_substitute(gap: Gap, lemma: str) -> bool:
    """Whether a word that is not an ordinary adverb can replace this one."""
    sentence = gap.sentence
    if (gap.lemma, lemma) == ("never", "not"):  # it needs an auxiliary, or an infinitive
        return gap.before.dep in ("aux", "auxpass") or gap.before.lemma == "be" or gap.after.lower == "to"
    if (gap.lemma, lemma) == ("then", "and"):  # "nodded, then left"
        return gap.before.text == "," and gap.after.tag in ("VBD", "VBZ", "IN")
    if gap.lemma == "so" and lemma in ("this", "that"):
        follows_do = gap.before.lemma == "do" and gap.token.head < gap.first
        return follows_do or (gap.token.head == gap.stop and not _has_result(gap))
    if gap.lemma in ("here", "there") and lemma in _OF_PRESENCE:
        is_after_be = gap.token.head < gap.first and gap.parent.lemma == "be"
        return is_after_be and not children(sentence, gap.token.head, "attr", "acomp")
    return False


def _after_preposition(gap: Gap, lemma: str) -> Wording | None:
    """A phrase loses its own preposition ("by that time"). A word must follow this preposition in the corpus."""
    first, _, rest = lemma.partition(" ")
    is_comparison = gap.before.lower in _COMPARING  # it takes an adverbial: "as in the past"
    if rest and is_comparison:
        return Wording(lemma) if first in word_set("prepositions") and first not in _COMPARING else None
    if rest:
        noun_phrase = rest if first in word_set("prepositions") else lemma
        return Wording(noun_phrase) if noun_phrase.startswith(("this ", "that ", "the ", "a ")) else None
    pair = f"{gap.before.lower} {lemma}"
    is_seen = load_counts().phrase(pair) >= max(2, load_counts().phrase(lemma) * 0.003)
    return Wording(lemma) if is_seen and could_be(lemma, "r" if is_comparison else "rn") else None


def _has_result(gap: Gap) -> bool:
    """Whether "so" has a result clause: "so dark that we fell", "so kind as to help"."""
    later = gap.sentence.tokens[gap.stop + 1 : gap.stop + 7]
    is_that = any(token.text == "that" and token.tag == "IN" for token in later)
    return is_that or word_at(gap.sentence, gap.stop + 1) == "as"
