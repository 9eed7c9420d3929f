"""Words that are tagged as nouns, adjectives or adverbs but stand for a whole noun phrase: "something", "enough"."""

from lexassist.language.parsing.constructions import Pattern
from lexassist.language.parsing.syntax import children, word_at
from lexassist.language.parsing.tokens import Gap
from lexassist.language.wording.valency import is_typical
from lexassist.language.wording.wording import Wording

_INDEFINITE = frozenset(
    {first + last for first in ("some", "any", "every", "no") for last in ("thing", "body", "one")} | {"no one"}
)
_AMOUNTS = frozenset(
    {"a lot", "lots", "plenty", "a great deal", "a good deal", "much", "enough", "sufficient", "loads"}
    | {"a bit", "a little", "little", "so much", "too much", "very much", "something", "some", "more"}
)


def needs_pronoun(gap: Gap) -> bool:
    """Whether an adjective or "else" comes after it, as they do only after such a pronoun: "nothing new"."""
    tags = [token.tag for token in gap.sentence.tokens[gap.stop : gap.stop + 2]]
    is_described = word_at(gap.sentence, gap.stop) == "else" or tags[:1] == ["JJ"] or tags == ["RB", "JJ"]
    return gap.lemma in _INDEFINITE and is_described


def is_misplaced_pronoun(gap: Gap, lemma: str) -> bool:
    """Such a pronoun takes no determiner, no adjective before it and no plural."""
    if lemma not in _INDEFINITE or gap.lemma in _INDEFINITE:
        return False
    return gap.tag == "NNS" or bool(children(gap.sentence, gap.head, "det", "poss", "amod", "compound"))


def for_pronoun(gap: Gap, lemma: str) -> Wording | None:
    return Wording(lemma) if lemma in _INDEFINITE or lemma == "little" else None


def for_none(gap: Gap, lemma: str) -> Wording | None:
    return Wording(lemma) if lemma in ("neither", "not one", "not any", "nothing", "nobody", "no one", "zero") else None


def is_amount(gap: Gap) -> bool:
    """Whether "enough" or "much" is itself the object: "had enough to eat", "owes as much to luck"."""
    token = gap.sentence.tokens[gap.head]
    if gap.word.lower() not in ("enough", "much") or token.head > gap.head:
        return False
    verb = gap.sentence.tokens[token.head]
    if token.dep in ("dobj", "pobj"):
        return True
    has_complement = children(gap.sentence, token.head, "dobj", "ccomp", "auxpass", "acomp", "attr")
    return verb.pos == "v" and verb.lemma != "be" and not has_complement and not is_typical(verb.lemma, Pattern.ALONE)


def for_amount(gap: Gap, lemma: str) -> Wording | None:
    is_graded = word_at(gap.sentence, gap.first - 1) in ("as", "so", "too", "how", "very", "that", "this")
    return Wording(lemma) if lemma in _AMOUNTS and not is_graded else None
