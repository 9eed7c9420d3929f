"""Helpers that read the dependency parse of a sentence."""

from lexassist.language.parsing.tokens import Gap, Sentence, Token


def children(sentence: Sentence, index: int, *relations: str) -> list[int]:
    """The tokens that depend on this one by any of these relations."""
    return [i for i, token in enumerate(sentence.tokens) if token.head == index != i and token.dep in relations]


def dependents(gap: Gap, *relations: str) -> list[int]:
    return children(gap.sentence, gap.head, *relations)


def subtree_end(sentence: Sentence, index: int) -> int:
    """The last token of the phrase that this one heads."""
    while later := [i for i in range(index + 1, len(sentence.tokens)) if sentence.tokens[i].head == index]:
        index = later[-1]
    return index


def subject_of(sentence: Sentence, verb: int) -> Token | None:
    """The word that a verb agrees with, looking through "and" and "which"."""
    tokens = sentence.tokens
    while not (subjects := children(sentence, verb, "nsubj", "nsubjpass")) and tokens[verb].dep in ("conj", "aux"):
        verb = tokens[verb].head
    if not subjects:
        return None
    subject = tokens[subjects[-1]]
    if subject.tag in ("WDT", "WP") and tokens[verb].dep == "relcl":
        return tokens[tokens[verb].head]
    return subject._replace(tag="NNS", lemma="they") if children(sentence, subjects[-1], "conj") else subject


def word_at(sentence: Sentence, index: int) -> str:
    """A token in lower case, or the empty string outside the sentence."""
    return sentence.at(index).text.lower()


def tag_at(sentence: Sentence, index: int) -> str:
    """A token's tag, or the empty string outside the sentence."""
    return sentence.at(index).tag


def is_heading(sentence: Sentence) -> bool:
    """Whether the sentence is in title case or all capitals, so that a capital does not indicate a name."""
    words = [token.text for token in sentence.tokens if token.text.isalpha() and len(token.text) > 3]
    is_titled = len(words) > 1 and all(word[0].isupper() for word in words) and not sentence.text.endswith(".")
    return is_titled or sentence.text.isupper()
