"""A candidate as it is worded in one gap."""

from collections.abc import Callable
from dataclasses import dataclass

from lexassist.language.parsing.tokens import Gap, Sentence
from lexassist.text.edits import Edit


@dataclass(frozen=True, slots=True)
class Wording:
    """`form` fills the gap and `neighbours` change the words round it. Both are in lower case."""

    form: str
    neighbours: tuple[Edit, ...] = ()


Phrasing = Callable[[Gap, str], Wording | None]


def refuse(gap: Gap, lemma: str) -> None:
    """The phrasing for a word that nothing can replace."""


def rewrite(sentence: Sentence, index: int, text: str) -> Edit:
    """Change a token that follows the gap. With no text, the space before it goes too."""
    token = sentence.tokens[index]
    return Edit(token.start if text else sentence.tokens[index - 1].end, token.end, text)


def drop_before(sentence: Sentence, index: int) -> Edit:
    """Remove a token that comes before the gap, and the space after it."""
    return Edit(sentence.tokens[index].start, sentence.tokens[index + 1].start, "")
