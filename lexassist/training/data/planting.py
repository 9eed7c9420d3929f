"""Planting a wrong word in edited prose, and how much of a real error it counts as."""

import random
from functools import cache

import numpy as np
from scipy.special import expit

from lexassist.engine.document.tracked_counts import TrackedCounts
from lexassist.engine.doubt.model import is_fragment, sentence_breadth
from lexassist.engine.scoring.scorer import Values
from lexassist.language.corpus.vectors import load_vectors
from lexassist.language.parsing.tokens import Candidate, Gap
from lexassist.language.words.inflection import inflect, lemma_of
from lexassist.language.words.lexicon import load_lexicon
from lexassist.language.words.spelling import look_alikes
from lexassist.language.words.thesaurus import listed, load_thesaurus
from lexassist.language.words.word_lists import zipf

_ERROR_RATE = 0.2  # of common content words in the plainest writing


def noticeable(values: Values, right: int) -> float:
    """A planted word is an error only so far as the sentence asks for the right word and not for this one."""
    if right == 0:
        return 1.0
    if "fit: log-probability" not in values:
        return float(expit(values["fit: against yours"][right] - 3))
    expected, written = values["fit: log-probability"][right], values["yours: log-probability"][0]
    return float(1.5 * expit(expected + 3.5) * expit(-written - 4))


def error_rate(gap: Gap, wrong: Candidate, words: TrackedCounts) -> float:
    """An assumption: writers confuse common words, and an odd word is likelier meant by one who knows many."""
    common = expit(2 * (zipf(wrong.form) - 4.3)) * expit(2 * (zipf(gap.word.lower()) - 4))
    breadth = np.exp(-14 * (sentence_breadth(gap.sentence.text) - 0.03) - 11 * (words.uncommon_share - 0.05))
    deliberate = ('"' in gap.sentence.text) + (gap.sentence.tokens[gap.head].dep == "compound")
    return float(_ERROR_RATE * common * breadth * 0.4**deliberate * (0.25 if is_fragment(gap.sentence) else 1))


def plant(gap: Gap, generator: random.Random) -> Candidate | None:
    """A word that someone might write for this one by mistake. Most such words are common ones."""
    lemma, pos, form = gap.lemma, gap.pos, gap.word.lower()

    def inflected(weights: dict[str, float]) -> dict[Candidate, float]:
        return {Candidate(word, inflect(word, gap.tag)): weight for word, weight in weights.items() if word.isalpha()}

    usual = {
        word: 1 / (1 + 0.3 * words.index(lemma)) for word, _, words in load_thesaurus("confusions").listing(lemma, pos)
    }
    listing = {word: listed(word, pos)[lemma] ** 0.5 for word, _, _ in load_thesaurus().listing(lemma, pos)}
    near = dict.fromkeys((w for w in load_vectors().neighbours(lemma) if load_lexicon().senses(w, pos)), 1.0)
    kinds = [
        (0.3, inflected(usual)),
        (0.3, inflected(listing)),
        (0.2, inflected({word: 1 for word in near if word not in load_lexicon().antonyms(lemma)})),
        (0.07, inflected(dict.fromkeys(_everyday(pos), 1))),
        (0.09, {Candidate(lemma_of(word, pos), word): 1 / (0.3 + cost) ** 2 for word, cost in look_alikes(form)}),
        (0.04, {Candidate(word, word): 1.0 for word in load_lexicon().derivations(lemma) if word[:2] == lemma[:2]}),
    ]
    [options] = generator.choices([options for _, options in kinds], [share for share, _ in kinds])
    weights = {
        c: weight * 10 ** (0.6 * min(zipf(c.form), 5))
        for c, weight in options.items()
        if lemma != c.lemma and form != c.form
    }
    return generator.choices([*weights], [*weights.values()])[0] if weights else None


@cache
def _everyday(pos: str) -> list[str]:
    return [lemma for lemma, own in load_thesaurus("confusions").entries if own == pos]
