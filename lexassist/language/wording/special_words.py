"""Pronouns and words of quantity, degree and comparison: they have open-class tags, but few words can replace them."""

from functools import lru_cache, partial

from lexassist.language.parsing.constructions import Pattern
from lexassist.language.parsing.syntax import children, dependents, tag_at
from lexassist.language.parsing.tokens import Gap
from lexassist.language.wording.valency import is_typical
from lexassist.language.wording.wording import (
    Wording,
    WordingRule,
    drop_before,
    insert_at,
    only,
    rewrite,
    without_previous,
)
from lexassist.language.words.amounts import Quantifiers, quantifiers_for

_INDEFINITE = {first + last for first in ("some", "any", "every", "no") for last in ("thing", "body", "one")}
_INDEFINITE.add("no one")
_LARGE_AMOUNTS = ("a lot", "a great deal", "a good deal", "plenty")
_OTHER_AMOUNTS = ("lots", "loads", "much", "so much", "too much", "very much", "enough", "sufficient", "more")
_SMALL_AMOUNTS = ("a bit", "a little", "little", "something", "some")
_GROUPS = frozenset({"couple", "handful", "number", "bunch", "lot", "smattering", "scattering", "matter", "set"})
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
_DIMENSIONS = frozenset({"old", "long", "wide", "tall", "high", "deep", "thick", "broad"})
_SIZES = frozenset({"age", "length", "width", "height", "depth", "thickness", "breadth", "diameter", "duration"})
_ALIKE = {"identical", "equivalent", "similar", "equal", "comparable", "analogous", "akin", "parallel", "tantamount"}
# The one substitute for each of these in "had better" and "would rather".
_OF_PREFERENCE = {"better": "best", "best": "better", "rather": "sooner", "sooner": "rather"}
_REFUSE = only()


@lru_cache(16)
def special_rule(gap: Gap) -> WordingRule | None:
    """The rule that this gap needs in place of the one for its word class, if any."""
    if not gap.pos and (quantifiers := quantifiers_for(gap.lemma)):
        return partial(_for_amount_phrase, quantifiers)
    return _comparison_rule(gap) or _pronoun_rule(gap) or _quantity_rule(gap)


def is_misplaced_pronoun(gap: Gap, lemma: str) -> bool:
    """Whether a candidate such as "something" would get a determiner, an adjective before it, or a plural."""
    is_modified = gap.tag == "NNS" or bool(dependents(gap, "det", "poss", "amod", "compound"))
    return lemma in _INDEFINITE and gap.lemma not in _INDEFINITE and is_modified


def has_than(gap: Gap) -> bool:
    return any(token.text == "than" for token in gap.sentence.tokens[gap.stop :])


def _comparison_rule(gap: Gap) -> WordingRule | None:
    """For a word in a comparison or a measure: "as good as", "the same as", "ten years old"."""
    before, word, after = gap.before.lower, gap.word.lower(), gap.after.lower
    if word in _DIMENSIONS and gap.first - 1 in dependents(gap, "npadvmod"):
        return _for_dimension
    if word == "percent" and before[:1].isdigit():
        return _for_percent
    if word == "as" and gap.pos == "r":
        return _for_as
    if (before, word, after) == ("the", "same", "as"):
        return _for_the_same
    if word in _OF_PREFERENCE and before in ("had", "would", "'d") and after != "than":
        return _for_preference
    multiplies = word == "times" and (gap.after.tag in ("JJR", "RBR") or after == "as")
    is_correlative = before == "the" and word in ("more", "less") and gap.pos == "r"  # "the more we know"
    return _REFUSE if multiplies or is_correlative or word == "fewer" else None


def _pronoun_rule(gap: Gap) -> WordingRule | None:
    """For a word that is a whole noun phrase: "nothing new", "none", "had enough to eat"."""
    is_described = gap.after.lower == "else" or tag_at(gap.sentence, gap.stop + (gap.after.tag == "RB")) == "JJ"
    if gap.lemma in _INDEFINITE and is_described:  # no noun takes its adjective after it
        return only(*_INDEFINITE, "little")
    if gap.word.lower() == "none" and gap.pos == "n":
        return only("neither", "not one", "not any", "nothing", "nobody", "no one", "zero")
    if gap.word.lower() in ("enough", "much") and gap.token.head <= gap.head and _is_object(gap):
        is_graded = gap.before.lower in ("as", "so", "too", "how", "very", "that", "this")
        return _REFUSE if is_graded else only(*_LARGE_AMOUNTS, *_OTHER_AMOUNTS, *_SMALL_AMOUNTS)
    return None


def _is_object(gap: Gap) -> bool:
    """Whether it is parsed as an object, or follows a verb that needs one and has none: "owes as much to luck"."""
    verb = gap.parent
    has_complement = children(gap.sentence, gap.token.head, "dobj", "ccomp", "auxpass", "acomp", "attr")
    needs_object = verb.pos == "v" and verb.lemma != "be" and not is_typical(verb.lemma, Pattern.ALONE)
    return gap.token.dep in ("dobj", "pobj") or (needs_object and not has_complement)


def _quantity_rule(gap: Gap) -> WordingRule | None:
    before, word, after, token = gap.before.lower, gap.word.lower(), gap.after.lower, gap.token
    if (
        (word == "so" and gap.after.dep == "aux" and (not before.isalpha() or before == "and"))  # "so do we"
        or (word == "own" and gap.parent.pos != "n")  # "all her own"
        or (word in ("more", "most") and after.endswith("ly") and token.head == gap.stop)  # "more generally"
        or (word == "else" and before not in ("or", ","))
        or (word in ("many", "much", "few") and before in ("as", "too", "so", "how") and gap.pos == "a")
        or (word in ("much", "little") and before in ("as", "how") and token.head < gap.first)  # "as much as"
    ):
        return _REFUSE
    if word == "such" and after in ("a", "an"):
        return only("quite", "rather")
    if word == "few" and before == "a":
        return _for_a_few
    if word == "little" and before == "a" and (token.dep != "amod" or gap.parent.pos != "n"):  # not "a little dog"
        return _for_a_little
    if word == "much" and gap.pos == "a" and token.dep != "amod":
        return only(*_LARGE_AMOUNTS)
    if word in ("more", "most", "less", "least") and (gap.pos == "a" or token.head == gap.stop or after == "than"):
        return _for_more
    if word == "enough" and gap.pos == "r" and gap.before.pos in ("a", "r") and before not in _BEFORE_ENOUGH:
        return _for_enough
    if word == "enough" and token.head < gap.first and gap.parent.lemma == "be" and after == "to":
        return only(*_SUFFICIENT, "plenty", "ample", "satisfactory", "good enough")
    return None


def _for_amount_phrase(quantifiers: Quantifiers, gap: Gap, lemma: str) -> Wording | None:
    """The quantifier agrees with the noun, and keeps "of" before a definite one: "many of the places"."""
    noun = gap.sentence.at(min(children(gap.sentence, gap.stop - 1, "pobj", "pcomp"), default=gap.stop))
    is_plural = noun.tag in ("NNS", "NNPS") or noun.lower in _PLURAL_PRONOUNS
    if lemma not in (*quantifiers.both, *(quantifiers.plural if is_plural else quantifiers.mass)):
        return None
    if lemma.endswith(" of") or gap.after.tag not in ("DT", "PRP", "PRP$", "WP", "WDT"):
        return Wording(lemma)
    return Wording(f"{lemma} of") if lemma.removeprefix("a ") in _TAKE_OF else None


def _for_a_few(gap: Gap, lemma: str) -> Wording | None:
    """Turn "a few" into "several" or "a handful of"."""
    amount = lemma.removeprefix("a ").removesuffix(" of")
    if amount.rpartition(" ")[2] in _GROUPS:
        return Wording(amount if gap.after.lower == "of" else f"{amount} of")
    return without_previous(gap, lemma) if lemma in _SOME else None


def _for_a_little(gap: Gap, lemma: str) -> Wording | None:
    if lemma.removeprefix("a ") in _BITS:
        return Wording(lemma.removeprefix("a "))
    return without_previous(gap, lemma) if lemma in ("somewhat", "rather", "some") or lemma.endswith("ly") else None


def _for_more(gap: Gap, lemma: str) -> Wording | None:
    word = gap.word.lower()
    if gap.after.lower == "than" or gap.before.lower == "the":
        return None
    if gap.pos == "r":
        return Wording(lemma) if lemma in _BEFORE_ADJECTIVE.get(word, ()) and not has_than(gap) else None
    form = _BEFORE_NOUN.get(word, {}).get(lemma)
    if form in (("many",) if gap.parent.tag == "NN" else ("greater", "much")):  # "greater chairs" are bigger, not more
        return None
    return Wording(form) if form and gap.token.dep == "amod" and (form != lemma or not has_than(gap)) else None


def _for_enough(gap: Gap, lemma: str) -> Wording | None:
    """Turn "long enough" into "sufficiently long"."""
    has_result = gap.after.lower in ("to", "for", "that")
    if not lemma.endswith("ly") or (has_result and lemma.removesuffix("ly") not in _SUFFICIENT):
        return None
    return Wording(lemma, (drop_before(gap.sentence, gap.first - 1), insert_at(gap.span.end, f" {gap.before.lower}")))


def _for_dimension(gap: Gap, lemma: str) -> Wording | None:
    if lemma.removeprefix("in ") in _SIZES:
        return Wording(f"in {lemma.removeprefix('in ')}")
    return Wording(lemma) if lemma in _DIMENSIONS | {"across", "of age"} else None


def _for_percent(gap: Gap, lemma: str) -> Wording | None:
    return {"per cent": Wording(lemma), "percentage point": Wording("percentage points")}.get(lemma)


def _for_as(gap: Gap, lemma: str) -> Wording | None:
    """In "as good as", the second "as" needs the first."""
    is_negated = any(token.dep == "neg" for token in gap.sentence.tokens[: gap.first])
    if gap.before.tag in ("RB", "PDT", "NNS", "CD") and not is_negated:  # "twice as many"
        return None
    is_completed = any(token.text == "as" for token in gap.sentence.tokens[gap.stop :])
    fits = lemma in ("just as", "equally as") or (lemma == "so" and is_negated)
    return Wording(lemma) if fits or (not is_completed and lemma in ("equally", "similarly")) else None


def _for_the_same(gap: Gap, lemma: str) -> Wording | None:
    """Turn "is the same as" into "is identical to"."""
    if lemma in ("exact same", "very same"):
        return Wording(lemma)
    edits = drop_before(gap.sentence, gap.first - 1), rewrite(gap.sentence, gap.stop, "to")
    return Wording(lemma, edits) if lemma in _ALIKE and gap.token.dep in ("attr", "acomp") else None


def _for_preference(gap: Gap, lemma: str) -> Wording | None:
    form = {"well": "best", "good": "best", "soon": "sooner"}.get(lemma, lemma)
    return Wording(form) if form == _OF_PREFERENCE[gap.word.lower()] else None
