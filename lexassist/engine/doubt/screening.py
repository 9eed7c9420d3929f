"""Finding suspects without an encoder, from corpus counts and the faults that need no model."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from lexassist.engine.doubt.faults import is_doubled, other_article
from lexassist.engine.doubt.prepositions import governed_counts
from lexassist.engine.doubt.rivals import CHANNEL, RivalFit, compare
from lexassist.engine.model_interface import Models
from lexassist.language.encoder.detector import Screening
from lexassist.language.encoder.reader import word_spans
from lexassist.language.parsing.content_words import content_gaps
from lexassist.language.parsing.tokens import Candidate, Choice, Gap, Sentence
from lexassist.language.words.inflection import base_form
from lexassist.language.words.spelling import look_alikes
from lexassist.language.words.word_lists import zipf
from lexassist.storage.bundles import Array
from lexassist.text.spans import Span

_CERTAIN, _POSSIBLE = 3.0, 0.0
_COMMON, _SLIP_LEAD = 5.0, 2.0  # a Zipf frequency, and a lead in fit
# Rough log-odds, which only choose the words that the doubt model judges: a rival's lead in fit, plus these.
_BASE, _LINK_WEIGHTS = -7.5, {"usual mistake": 2.5, "look-alike": 1.5}
_LEAST_LEAD, _PREPOSITION_BASE = -5, -5.0


def screen_by_counts(models: Models, sentences: Sequence[Sentence]) -> list[Screening]:
    """Content words and governed prepositions get odds. Other words, and missing ones, cannot be judged."""
    gaps = [content_gaps(sentence) for sentence in sentences]
    leads = iter(_rivals_leads(compare(models, [gap for own in gaps for gap in own], [])))
    screenings = []
    for sentence, own in zip(sentences, gaps, strict=True):
        known = {gap.span: _BASE + lead for gap, lead in zip(own, leads, strict=False)}
        for gap in (Gap.of_token(sentence, n) for n, token in enumerate(sentence.tokens) if token.tag == "IN"):
            if counts := governed_counts(gap):
                known[gap.span] = _PREPOSITION_BASE + np.log(max(counts.values()) / (counts[gap.word] + 0.5))
        words = word_spans(sentence.text)
        odds = np.full((len(words), 2), np.nan, np.float32)
        odds[:, 0] = [known.get(span, np.nan) for span in words]
        screenings.append(Screening(np.array(words, np.int16), odds, {}))
    return screenings


def _rivals_leads(comparisons: Sequence[RivalFit]) -> Array:
    """For each word, how far its best rival is ahead of it, with the weights of their links."""
    if not comparisons:
        return np.zeros(0)
    sizes = [len(comparison.fit) for comparison in comparisons]
    written = np.cumsum([0, *sizes[:-1]])
    fit = np.concatenate([comparison.fit for comparison in comparisons])
    channel = np.concatenate([comparison.rivals.channel for comparison in comparisons])
    links = sum(weight * channel[:, CHANNEL.index(name)] for name, weight in _LINK_WEIGHTS.items())
    leads = fit - fit[written].repeat(sizes) + links
    leads[written] = _LEAST_LEAD
    best: Array = np.maximum.reduceat(leads, written)
    return best


def typing_slips(models: Models, sentences: Sequence[Sentence]) -> list[list[int]]:
    """For each sentence, where the words start that a very common look-alike fits far better, by corpus counts.

    The detector often reads "though the town" as what was meant, and sees no fault.
    """
    choices = [
        (number, Choice(Gap.of_token(sentence, index), candidates))
        for number, sentence in enumerate(sentences)
        for index, token in enumerate(sentence.tokens)
        if len(candidates := _with_look_alikes(token.text)) > 1
    ]
    starts: list[list[int]] = [[] for _ in sentences]
    if choices:
        fit = models.fit.sentence_values([choice for _, choice in choices])
        context = np.sum([fit[family.name] for family in models.fit.context_families], axis=0)
        rows = np.cumsum([0, *(len(choice.candidates) for _, choice in choices[:-1])])
        for index in np.flatnonzero(np.maximum.reduceat(context, rows) - context[rows] > _SLIP_LEAD).tolist():
            starts[choices[index][0]].append(choices[index][1].gap.span.start)
    return starts


def with_suspects_at(screening: Screening, starts: Sequence[int]) -> Screening:
    rows = np.isin(screening.spans[:, 0], starts)
    screening.odds[rows, 0] = np.fmax(screening.odds[rows, 0], _POSSIBLE)
    return screening


@lru_cache(20_000)
def _with_look_alikes(word: str) -> tuple[Candidate, ...]:
    others = look_alikes(word) if len(word) > 2 and word.islower() else []
    close = (other for other, cost in others if cost < 1 and zipf(other) > max(_COMMON, zipf(word) - 0.5))
    return tuple(Candidate(base_form(form), form) for form in (word, *close))


def with_certain_faults(sentence: Sentence, screening: Screening) -> Screening:
    """Make suspects of doubled words and wrong articles, whatever the screening said of them."""
    for index, span in enumerate(map(Span._make, screening.spans.tolist())):
        if is_doubled(sentence.text, span) or other_article(sentence.text, span):
            screening.odds[index, 0] = np.fmax(screening.odds[index, 0], _CERTAIN)
    return screening
