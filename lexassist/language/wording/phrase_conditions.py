"""The conditions under which a listed phrase has its listed meaning. Each reads the tokens around the match."""

from collections.abc import Callable
from functools import partial

from lexassist.language.parsing.syntax import children, tag_at, word_at
from lexassist.language.parsing.tokens import Gap, Token
from lexassist.language.words.lexicon import load_lexicon

_FINITE = ("VBZ", "VBP", "VBD")
_STARTS_NOUN_PHRASE = ("DT", "PDT", "PRP", "NN", "JJ", "CD", "VBG", "VBN", "WP", "``")
_BEFORE_AN_ARTICLE = frozenset({"such", "quite", "rather", "what", "too", "so", "as"})  # "such a large number of"
_CONTINUATIONS = frozenset({"of", "when", "where", "that", "which", "to", "as", "-"})


def _first(gap: Gap) -> Token:
    return gap.sentence.tokens[gap.first]


def _last(gap: Gap) -> Token:
    return gap.sentence.tokens[gap.stop - 1]


def _next_tag(gap: Gap) -> str:
    return tag_at(gap.sentence, gap.stop)


def _has_modifier(gap: Gap) -> bool:
    """Whether a word before the phrase modifies one of its words, as "vast" does in "the vast majority of"."""
    before = gap.sentence.tokens[: gap.first]
    modifiers = ("amod", "det", "predet", "nummod", "compound", "poss")
    return any(token.dep in modifiers and gap.first <= token.head < gap.stop for token in before)


def _is_resumed(gap: Gap) -> bool:
    """Whether its last word returns after "and" or "or", as in "able to swim and to dive"."""
    sentence, last = gap.sentence, _last(gap).text.lower()
    later = range(gap.stop, len(sentence.tokens))
    return any(tag_at(sentence, index) == "CC" and word_at(sentence, index + 1) == last for index in later)


def _before_clause(gap: Gap) -> bool:
    return _last(gap).tag not in ("WDT", "DT") or word_at(gap.sentence, gap.stop - 1) != "that"


def _before_verb(gap: Gap) -> bool:
    return _next_tag(gap) in ("VB", "RB") or _last(gap).tag == "TO"


def _before_noun(gap: Gap) -> bool:
    return _next_tag(gap).startswith(_STARTS_NOUN_PHRASE) and not _has_modifier(gap)


def _is_modal(gap: Gap) -> bool:
    """Whether "can" or "could" may stand for it: it is the finite main verb, and one infinitive follows."""
    is_finite = _first(gap).tag in _FINITE and not children(gap.sentence, gap.first, "aux")
    return is_finite and _first(gap).dep != "aux" and _before_verb(gap) and not _is_resumed(gap)


def _takes_object(gap: Gap) -> bool:
    is_passive = bool(children(gap.sentence, gap.first, "auxpass"))
    is_verb = _first(gap).pos == "v" and _first(gap).dep not in ("aux", "auxpass", "amod")
    has_object = gap.stop - gap.first > 1 or bool(children(gap.sentence, gap.first, "dobj"))
    return is_verb and not is_passive and has_object and _before_noun(gap) and not _is_resumed(gap)


def _is_finite(gap: Gap) -> bool:
    """Whether a form of "be" may give way to a main verb, which a question or a second complement forbids."""
    is_coordinated = any(children(gap.sentence, index, "conj") for index in range(gap.first + 1, gap.stop))
    return _first(gap).tag in _FINITE and _is_statement(gap) and not is_coordinated


def _is_adverbial(gap: Gap) -> bool:
    is_modifier = _last(gap).dep in ("compound", "amod") and _last(gap).head >= gap.stop
    return not is_modifier and word_at(gap.sentence, gap.stop) not in _CONTINUATIONS


def _is_opening(gap: Gap) -> bool:
    opens = gap.first == 0 or word_at(gap.sentence, gap.first - 1) in (",", ";")
    return opens and _before_clause(gap) and _next_tag(gap)[:1].isalpha() and not _is_resumed(gap)


def _is_degree(gap: Gap, tags: tuple[str, ...] = ("JJ", "JJR", "RB", "RBR")) -> bool:
    """Whether it grades the adjective or adverb after it: "pretty large", but not "a pretty town" or "this kind of"."""
    sentence = gap.sentence
    if _next_tag(gap) not in tags or word_at(sentence, gap.stop) in ("not", "n't", "much") or _has_modifier(gap):
        return False
    if gap.stop - gap.first == 1:
        is_gradable = not {"a", "r"}.isdisjoint(load_lexicon().parts_of_speech(sentence.tokens[gap.stop].lemma))
        return is_gradable and _first(gap).dep in ("advmod", "npadvmod") and _first(gap).head == gap.stop
    return _last(gap).dep in ("advmod", "npadvmod")


def _is_amount(gap: Gap, tags: tuple[str, ...], *, definite: bool = False) -> bool:
    """Whether it counts a noun with one of these tags. A `definite` one has a determiner: "a lot of the samples"."""
    sentence = gap.sentence
    if _has_modifier(gap) or word_at(sentence, gap.first - 1) in _BEFORE_AN_ARTICLE:
        return False
    nouns = children(sentence, gap.stop - 1, "pobj") or [_last(gap).head]
    starts = ("DT", "PRP$") if definite else ("NN", "JJ", "VBN", "VBG", "RB")
    is_counted = _next_tag(gap).startswith(starts) and nouns[0] >= gap.stop and tag_at(sentence, nouns[0]) in tags
    return is_counted and not (tag_at(sentence, nouns[0]) == "NNS" and _has_singular_verb(gap))


def _has_singular_verb(gap: Gap) -> bool:
    """Whether a verb agrees with the amount itself, as in "there is a bunch of outliers"."""
    amount = gap.sentence.tokens[gap.head]
    verbs = [amount.head, *children(gap.sentence, amount.head, "aux", "auxpass")]
    is_singular = any(tag_at(gap.sentence, i) == "VBZ" or word_at(gap.sentence, i) == "was" for i in verbs)
    return is_singular and amount.dep in ("nsubj", "nsubjpass", "attr")


def _is_word_class(gap: Gap, pos: str) -> bool:
    """Whether its head is of this class, and no part of a compound such as "kid gloves"."""
    head = gap.sentence.tokens[gap.head]
    return pos in (head.pos, _first(gap).pos if pos == "v" else "") and head.dep != "compound"


def _is_statement(gap: Gap) -> bool:
    return "?" not in gap.sentence.text[gap.span.end :]


def _stands_for_is(gap: Gap) -> bool:
    """Whether "'s" is "is", and not "has" or a possessive."""
    return _last(gap).tag == "VBZ" and _last(gap).dep not in ("aux", "auxpass")


CONDITIONS: dict[str, Callable[[Gap], bool]] = {
    "any": lambda gap: True,
    "clause": lambda gap: _before_clause(gap) and not _is_resumed(gap),
    "verb": _before_verb,
    "modal": _is_modal,
    "gerund": lambda gap: _next_tag(gap) == "VBG",
    "noun": _before_noun,
    "number": lambda gap: _next_tag(gap) in ("CD", "$"),
    "object": _takes_object,
    "finite": _is_finite,
    "adverbial": _is_adverbial,
    "opening": _is_opening,
    "degree": _is_degree,
    "comparative": partial(_is_degree, tags=("JJR", "RBR")),
    "plural": partial(_is_amount, tags=("NNS",)),
    "mass": partial(_is_amount, tags=("NN",)),
    "share": partial(_is_amount, tags=("NN", "NNS")),
    "the plural": partial(_is_amount, tags=("NNS",), definite=True),
    "the mass": partial(_is_amount, tags=("NN",), definite=True),
    "statement": _is_statement,
    "is": _stands_for_is,
    **{pos: partial(_is_word_class, pos=pos) for pos in "nvar"},
}
