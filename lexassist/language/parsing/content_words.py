"""The content words of a sentence, each as a gap."""

from functools import lru_cache

from lexassist.language.parsing.phrases import fixed_tokens
from lexassist.language.parsing.tag_repair import repaired
from lexassist.language.parsing.tokens import Gap, Sentence
from lexassist.text.prose import OBJECT

_JOINERS = frozenset("-'/_@\\#")


def content_gaps(sentence: Sentence) -> list[Gap]:
    """The content words, except names, auxiliaries, and parts of fixed phrases, hyphenated words or addresses."""
    return [*_content_gaps(sentence, id(sentence))]


@lru_cache(1024)  # the sweep and then the rules ask about a batch of sentences
def _content_gaps(sentence: Sentence, _identity: int) -> list[Gap]:
    """An equal sentence of another paragraph needs gaps of its own."""
    fixed, text = fixed_tokens(sentence), sentence.text
    gaps = []
    for index, token in enumerate(sentence.tokens):
        if not token.pos or index in fixed or token.dep in ("aux", "auxpass", "neg") or len(token.text) < 2:
            continue
        opens = index == 0 or sentence.tokens[index - 1].tag in ("``", "-LRB-", ":")
        is_name = not token.text.islower() and not (opens and token.text.istitle() and token.tag[:3] != "NNP")
        before, after = text[max(0, token.start - 2) : token.start], text[token.end : token.end + 2]
        if token.text.isalpha() and not is_name and not _joins(before[::-1]) and (after == "'s" or not _joins(after)):
            gaps.append(Gap(sentence, index, index + 1, index, *repaired(sentence, index)))
    return gaps


def _joins(outwards: str) -> bool:
    """Whether the two characters beside a word, nearest first, attach it to another."""
    return outwards[:1].isalnum() or (outwards[:1] in _JOINERS and (outwards[1:].isalnum() or outwards[1:] == OBJECT))
