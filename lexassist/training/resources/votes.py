"""Counting people's choices in CoInCo and TWSI."""

from collections import Counter
from collections.abc import Iterable, Iterator

from lexassist.language.corpus.votes import Votes
from lexassist.language.words.dialect import to_us
from lexassist.language.words.inflection import lemma_of
from lexassist.language.words.spelling import is_word
from lexassist.language.words.thesaurus import load_thesaurus
from lexassist.training.data.labelled import TWSI, LabelledItem

# TWSI repeats one sense's votes for each of its sentences.
_WEIGHTS = {TWSI: 0.4}


def count_votes(items: Iterable[LabelledItem]) -> Votes:
    return Votes.of(vote for item in items for vote in _votes(item))


def _votes(item: LabelledItem) -> Iterator[tuple[str, str, str, float]]:
    gap, total = item.site.gap, sum(item.labels.values())
    # People were asked about the one word, even where it is part of a phrase.
    word = item.row["text"][item.row["start"] : item.row["end"]].lower()
    lemma = to_us(gap.lemma if gap.word.lower() == word and " " not in gap.lemma else lemma_of(word, gap.pos))
    for substitute, count in item.labels.items():
        if substitute != lemma and substitute.count(" ") < 3 and _is_spelled_right(substitute):
            yield lemma, gap.pos, substitute, _WEIGHTS.get(item.source, 1) * count / total


def _is_spelled_right(substitute: str) -> bool:
    return all(word.isalpha() and is_word(word) for word in substitute.replace("-", " ").split(" "))


def listed_words(items: Iterable[LabelledItem]) -> set[str]:
    """The words and phrases that need a vector besides WordNet's: the thesaurus's, and those that people repeated."""
    chosen = Counter(vote[2] for item in items for vote in set(_votes(item)))
    entries = load_thesaurus().entries
    listed = {word for senses in entries.values() for words in senses for word in words}
    return listed | {lemma for lemma, _ in entries} | {word for word, count in chosen.items() if count > 2}
