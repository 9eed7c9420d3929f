"""Words of quantity and degree. They are tagged as adjectives or adverbs, but few of those can stand for them."""

from functools import lru_cache, partial

from lexassist.language.parsing.syntax import children, tag_at, word_at
from lexassist.language.parsing.tokens import Gap
from lexassist.language.wording.comparisons import comparison_phrasing
from lexassist.language.wording.pronouns import for_amount, for_none, for_pronoun, is_amount, needs_pronoun
from lexassist.language.wording.wording import Phrasing, Wording, drop_before, refuse
from lexassist.language.words.amounts import Quantifiers, quantifiers_for
from lexassist.text.edits import Edit

_AMOUNTS = frozenset({"couple", "handful", "number", "bunch", "lot", "smattering", "scattering", "matter", "set"})
_SOME = frozenset({"several", "some", "many", "numerous", "various", "multiple", "certain", "two", "three"})
_TAKE_OF = frozenset({"many", "much", "few", "little", "some", "several"})
_PLURAL_PRONOUNS = frozenset({"them", "us", "you", "these", "those"})
_SUFFICIENT = frozenset({"sufficient", "adequate"})
_BITS = frozenset({"bit", "tad", "touch", "trifle", "shade", "little bit"})
_BEFORE_ENOUGH = frozenset({"not", "n't", "never", "quite", "just", "nearly", "hardly", "also", "already", "only"})
_BEFORE_ADJECTIVE = {"more": ("increasingly", "highly", "very"), "most": ("very", "highly", "extremely")}
_BEFORE_NOUN = {
    "more": {word: word for word in ("additional", "further", "extra", "added", "other")} | {"great": "greater"},
    "most": {word: word for word in ("many", "almost all", "nearly all", "the majority of", "much")},
    "less": {"reduced": "reduced", "low": "lower"},
}


@lru_cache(16)
def special_phrasing(gap: Gap) -> Phrasing | None:
    """The rule for this gap, if it is such a word."""
    word, token = gap.word.lower(), gap.sentence.tokens[gap.head]
    before, after = word_at(gap.sentence, gap.first - 1), word_at(gap.sentence, gap.stop)
    if not gap.pos and (quantifiers := quantifiers_for(gap.lemma)):
        return partial(_for_amount_phrase, quantifiers)
    if comparing := comparison_phrasing(gap):
        return comparing
    if needs_pronoun(gap):
        return for_pronoun
    if word == "none" and gap.pos == "n":
        return for_none
    if is_amount(gap):
        return for_amount
    if word == "so" and any(other.dep == "aux" for other in gap.sentence.tokens[gap.stop : gap.stop + 1]):
        return refuse if not before.isalpha() or before == "and" else None  # "so do we"
    if word == "own" and not _before_noun(gap):  # "all her own"
        return refuse
    if word in ("more", "most") and after.endswith("ly") and token.head == gap.stop:  # "more generally"
        return refuse
    if word == "else" and before not in ("or", ","):
        return refuse
    if word == "such" and after in ("a", "an"):
        return _for_such_a
    if word == "few" and before == "a":
        return _for_a_few
    if word == "little" and before == "a" and (token.dep != "amod" or not _before_noun(gap)):
        return _for_a_little
    if word in ("many", "much", "few") and before in ("as", "too", "so", "how") and gap.pos == "a":
        return refuse
    if word in ("much", "little") and before in ("as", "how") and token.head < gap.first:  # "as much as", "how little"
        return refuse
    if word == "much" and gap.pos == "a" and token.dep != "amod":
        return _for_much
    if word in ("more", "most", "less", "least") and (gap.pos == "a" or token.head == gap.stop or after == "than"):
        return _for_comparing
    follows_modifier = gap.first > 0 and gap.sentence.tokens[gap.first - 1].pos in ("a", "r")
    if word == "enough" and gap.pos == "r" and follows_modifier and before not in _BEFORE_ENOUGH:
        return _for_enough
    if word == "enough" and token.head < gap.first and gap.sentence.tokens[token.head].lemma == "be":
        return _for_sufficient if word_at(gap.sentence, gap.stop) == "to" else None
    return None


def has_than(gap: Gap) -> bool:
    return any(token.text == "than" for token in gap.sentence.tokens[gap.stop :])


def _before_noun(gap: Gap) -> bool:
    """Whether it is "a little dog", and not "a little sad"."""
    return gap.sentence.tokens[gap.sentence.tokens[gap.head].head].pos == "n"


def _for_amount_phrase(quantifiers: Quantifiers, gap: Gap, lemma: str) -> Wording | None:
    """The quantifier agrees with the noun, and keeps "of" before a definite one: "many of the places"."""
    counted = children(gap.sentence, gap.stop - 1, "pobj", "pcomp")
    noun = counted[0] if counted else gap.stop
    is_plural = tag_at(gap.sentence, noun) in ("NNS", "NNPS") or word_at(gap.sentence, noun) in _PLURAL_PRONOUNS
    if lemma not in (*quantifiers.both, *(quantifiers.plural if is_plural else quantifiers.mass)):
        return None
    if lemma.endswith(" of") or tag_at(gap.sentence, gap.stop) not in ("DT", "PRP", "PRP$", "WP", "WDT"):
        return Wording(lemma)
    return Wording(f"{lemma} of") if lemma.removeprefix("a ") in _TAKE_OF else None


def _for_such_a(gap: Gap, lemma: str) -> Wording | None:
    return Wording(lemma) if lemma in ("quite", "rather") else None


def _for_much(gap: Gap, lemma: str) -> Wording | None:
    return Wording(lemma) if lemma in ("a lot", "a great deal", "a good deal", "plenty") else None


def _for_a_few(gap: Gap, lemma: str) -> Wording | None:
    """The "a" belongs to the word, so it goes with it: "several", but "a handful of"."""
    amount = lemma.removeprefix("a ").removesuffix(" of")
    if amount.rpartition(" ")[2] in _AMOUNTS:
        return Wording(amount if word_at(gap.sentence, gap.stop) == "of" else f"{amount} of")
    return Wording(lemma, (drop_before(gap.sentence, gap.first - 1),)) if lemma in _SOME else None


def _for_a_little(gap: Gap, lemma: str) -> Wording | None:
    if lemma.removeprefix("a ") in _BITS:
        return Wording(lemma.removeprefix("a "))
    is_adverb = lemma in ("somewhat", "rather", "some") or lemma.endswith("ly")
    return Wording(lemma, (drop_before(gap.sentence, gap.first - 1),)) if is_adverb else None


def _for_comparing(gap: Gap, lemma: str) -> Wording | None:
    word = gap.word.lower()
    if word_at(gap.sentence, gap.stop) == "than" or word_at(gap.sentence, gap.first - 1) == "the":
        return None
    if gap.pos == "r":
        return Wording(lemma) if lemma in _BEFORE_ADJECTIVE.get(word, ()) and not has_than(gap) else None
    form = _BEFORE_NOUN.get(word, {}).get(lemma)
    token = gap.sentence.tokens[gap.head]
    is_singular = gap.sentence.tokens[token.head].tag == "NN"
    if form in (("many",) if is_singular else ("greater", "much")):  # "greater chairs" are bigger, not more
        return None
    is_modifier = token.dep == "amod"
    return Wording(form) if form and is_modifier and (form != lemma or not has_than(gap)) else None


def _for_sufficient(gap: Gap, lemma: str) -> Wording | None:
    return Wording(lemma) if lemma in _SUFFICIENT | {"plenty", "ample", "satisfactory", "good enough"} else None


def _for_enough(gap: Gap, lemma: str) -> Wording | None:
    """Turn "long enough" into "sufficiently long"."""
    modified, end = word_at(gap.sentence, gap.first - 1), gap.span.end
    has_result = word_at(gap.sentence, gap.stop) in ("to", "for", "that")
    if not lemma.endswith("ly") or (has_result and lemma.removesuffix("ly") not in _SUFFICIENT):
        return None
    return Wording(lemma, (drop_before(gap.sentence, gap.first - 1), Edit(end, end, f" {modified}")))
