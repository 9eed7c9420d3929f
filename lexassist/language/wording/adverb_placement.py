"""Where an adverb can stand: few of those that grade an adjective can go with a verb, or the reverse."""

from lexassist.language.corpus.counts import load_counts
from lexassist.language.parsing.constructions import Pattern
from lexassist.language.parsing.syntax import children, word_at
from lexassist.language.parsing.tokens import Gap
from lexassist.language.wording.valency import governs
from lexassist.language.wording.word_classes import could_be
from lexassist.language.wording.wording import Wording
from lexassist.language.words.word_lists import word_set

_PLAIN_DEGREE = frozenset({"very", "so", "too", "quite", "pretty", "fairly", "extremely", "highly"})
_ONLY_DEGREE = frozenset({"very", "pretty"})
_COMPARING_DEGREE = frozenset({"much", "far", "a lot", "lots"})
_BEFORE_ARTICLE = frozenset({"so", "too", "as", "how", "that", "this"})
_BEFORE_ENOUGH = frozenset(
    {"quite", "just", "nearly", "almost", "barely", "hardly", "scarcely", "more than", "really", "certainly", "easily"}
)
_UNIQUE = frozenset({"first", "last", "next", "same", "own"})
_DO = frozenset({"do", "does", "did", "done", "doing"})
_COMPARING = frozenset({"as", "like", "unlike"})
_OF_PRESENCE = frozenset({"present", "available", "nearby"})


def is_misplaced(gap: Gap, lemma: str) -> bool:
    """Whether this adverb cannot stand where the written one does."""
    sentence, token = gap.sentence, gap.sentence.tokens[gap.head]
    head = sentence.tokens[token.head]
    if gap.lemma == "however" and token.head == gap.stop and head.pos in ("a", "r"):  # "however small"
        return lemma not in ("no matter how", "howsoever")
    if lemma.startswith("to ") and lemma.endswith(" place"):
        return not governs(head.lemma, "v", Pattern.ALONE, "to")
    if lemma == "yet" and gap.lemma == "still":
        return word_at(sentence, gap.first - 1) not in ("", "and", ",", ";")
    if lemma in ("too", "as well") and gap.lemma in ("also", "likewise", "additionally"):
        ends_clause = not word_at(sentence, gap.stop).isalnum() and word_at(sentence, gap.first - 1).isalnum()
        return not ends_clause and not (gap.first > 0 and sentence.tokens[gap.first - 1].dep == "nsubj")
    if gap.lemma == "so" and word_at(sentence, gap.first - 1) in _DO and token.head < gap.first:
        return lemma not in ("likewise", "thus", "accordingly", "similarly", "the same")
    if lemma == "so" and token.head < gap.first and head.pos == "v":  # it follows only a few verbs
        return head.lemma not in ("do", "say", "think", "be")
    if gap.lemma == "very" and (head.tag == "JJS" or word_at(sentence, gap.stop) in _UNIQUE):  # "his very first"
        return True
    if word_at(sentence, gap.stop) == "enough" and token.head == gap.stop:
        return lemma not in _BEFORE_ENOUGH
    if token.head != gap.stop or head.pos not in ("a", "r"):
        return lemma in _ONLY_DEGREE and head.pos == "v" and head.tag not in ("VBN", "VBG")
    if lemma in word_set("never_before_adjectives") or lemma == "such":
        return True
    if lemma == "as" and word_at(sentence, gap.first - 1) in ("not", "n't"):  # "not so kind"
        return False
    if lemma in word_set("prepositions") and lemma not in ("about", "over", "near"):
        return True
    if gap.lemma in _BEFORE_ARTICLE and word_at(sentence, gap.stop + 1) in ("a", "an"):  # "so fine a day"
        return lemma not in _BEFORE_ARTICLE
    if gap.lemma == "so" and _has_result(gap):
        return lemma != "sufficiently"
    if head.tag in ("JJR", "RBR"):
        return lemma in _PLAIN_DEGREE
    is_plain = head.tag == "JJ" and not head.text.endswith("ed") and head.lemma not in ("different", "alike", "same")
    return is_plain and lemma in _COMPARING_DEGREE and gap.lemma not in _COMPARING_DEGREE


def stands_in(gap: Gap, lemma: str) -> bool:
    """Whether a word that is no ordinary adverb can take this one's place."""
    sentence, token = gap.sentence, gap.sentence.tokens[gap.head]
    before, following = sentence.tokens[max(0, gap.first - 1)], sentence.tokens[gap.stop : gap.stop + 1]
    if (gap.lemma, lemma) == ("never", "not"):  # it needs a helping verb, or an infinitive
        is_helped = gap.first > 0 and (before.dep in ("aux", "auxpass") or before.lemma == "be")
        return is_helped or word_at(sentence, gap.stop) == "to"
    if (gap.lemma, lemma) == ("then", "and"):  # "nodded, then left"
        return before.text == "," and any(other.tag in ("VBD", "VBZ", "IN") for other in following)
    if gap.lemma == "so" and lemma in ("this", "that"):
        return (token.head == gap.stop and not _has_result(gap)) or (before.lemma == "do" and token.head < gap.first)
    if gap.lemma in ("here", "there") and lemma in _OF_PRESENCE:
        is_after_be = token.head < gap.first and sentence.tokens[token.head].lemma == "be"
        return is_after_be and not children(sentence, token.head, "attr", "acomp")
    return False


def follows_preposition(gap: Gap) -> bool:
    """Whether the adverb is the object of the preposition before it: "until now", "from here"."""
    token = gap.sentence.tokens[gap.head]
    is_object = token.dep in ("pobj", "pcomp") and token.head == gap.first - 1
    return is_object and word_at(gap.sentence, gap.first - 1) in word_set("prepositions")


def after_preposition(gap: Gap, lemma: str) -> Wording | None:
    """A phrase loses its own preposition ("by that time"), and a word must have been seen after this one."""
    first, _, rest = lemma.partition(" ")
    is_comparison = word_at(gap.sentence, gap.first - 1) in _COMPARING  # it takes an adverbial: "as in the past"
    if rest and is_comparison:
        return Wording(lemma) if first in word_set("prepositions") and first not in _COMPARING else None
    if rest:
        noun_phrase = rest if first in word_set("prepositions") else lemma
        return Wording(noun_phrase) if noun_phrase.startswith(("this ", "that ", "the ", "a ")) else None
    pair = f"{word_at(gap.sentence, gap.first - 1)} {lemma}"
    is_seen = load_counts().phrase(pair) >= max(2, load_counts().phrase(lemma) * 0.003)
    return Wording(lemma) if is_seen and could_be(lemma, "r" if is_comparison else "rn") else None


def _has_result(gap: Gap) -> bool:
    """Whether "so" is completed later: "so dark that we fell", "so kind as to help"."""
    later = gap.sentence.tokens[gap.stop + 1 : gap.stop + 7]
    is_that = any(token.text == "that" and token.tag == "IN" for token in later)
    return is_that or word_at(gap.sentence, gap.stop + 1) == "as"
