"""The result of fitting a candidate into a gap, and helpers that build it."""

from collections.abc import Callable
from dataclasses import dataclass

from lexassist.language.parsing.tokens import Gap, Sentence
from lexassist.text.edits import Edit


@dataclass(frozen=True, slots=True)
class Wording:
    """`form` fills the gap, and `neighbours` are edits to the words around it. Both are in lower case."""

    form: str
    neighbours: tuple[Edit, ...] = ()


WordingRule = Callable[[Gap, str], Wording | None]  # from a gap and a lemma; None refuses the lemma


def only(*lemmas: str) -> WordingRule:
    """The rule that accepts these lemmas unchanged and refuses all others."""
    return lambda gap, lemma: Wording(lemma) if lemma in lemmas else None


def rewrite(sentence: Sentence, index: int, text: str) -> Edit:
    """Change a token that follows the gap. With no text, the space before it goes too."""
    token = sentence.tokens[index]
    return Edit(token.start if text else sentence.tokens[index - 1].end, token.end, text)


def drop_before(sentence: Sentence, index: int) -> Edit:
    """Remove a token that comes before the gap, and the space after it."""
    return Edit(sentence.tokens[index].start, sentence.tokens[index + 1].start, "")


def without_previous(gap: Gap, form: str) -> Wording:
    """A form that replaces the token before the gap too."""
    return Wording(form, (drop_before(gap.sentence, gap.first - 1),))


def insert_at(offset: int, text: str) -> Edit:
    return Edit(offset, offset, text)
