"""A word that is probably not the one that was meant."""

from collections.abc import Iterator
from itertools import starmap

from lexassist.engine.doubt.corrections import corrections_for
from lexassist.engine.doubt.model import Doubt, least_doubt, weigh, with_odds_times
from lexassist.engine.doubt.sweep import Judged
from lexassist.engine.findings.doubtful_reasons import correction_reasons
from lexassist.engine.findings.rule import Detection, Lookup, ParagraphContext, Rule
from lexassist.engine.options import Level
from lexassist.engine.results import FindingKind
from lexassist.engine.suggest.alternatives import ListEntry
from lexassist.language.parsing.tokens import Gap
from lexassist.language.wording.replacement import Replacement
from lexassist.language.words.spelling import is_word

_MOST_RAISED = 6  # how many times over the document's counts are taken to raise the odds, at most
_CLOSER_LOOK = 0.25  # the share of the odds for a mark at which a rough guess is checked


def doubtful_words(context: ParagraphContext, least: float) -> list[tuple[Doubt, Replacement]]:
    """The words with at least this chance of being wrong, each with its first correction."""
    suspects = _suspects(context, with_odds_times(least, _CLOSER_LOOK if context.models.has_approximate_sweep else 1))
    doubts = weigh(
        context.models, [gap for gap, _ in suspects], [*starmap(context.look_closer, suspects)], context.words
    )
    found: list[tuple[Doubt, Replacement]] = []
    for doubt in sorted((doubt for doubt in doubts if doubt.wrong >= least), key=lambda doubt: -doubt.wrong):
        # One wrong word makes its neighbour look wrong too.
        if not any(_are_linked(doubt.gap, other.gap) for other, _ in found):
            found += [(doubt, wording) for _, wording in corrections_for(doubt, context.style.dialect)[:1]]
    return found


def _suspects(context: ParagraphContext, least: float) -> Judged:
    """The words, other than terms, to which the sweep and the document give this chance of being wrong."""
    floor = with_odds_times(least, 1 / _MOST_RAISED)
    near = [
        (gap, own) for gap, own in context.judged if own.suspicion > floor and not context.is_term(gap.word.lower())
    ]
    doubts = weigh(context.models, [gap for gap, _ in near], [own for _, own in near], context.words)
    return [pair for pair, doubt in zip(near, doubts, strict=True) if doubt.wrong >= least]


def _detect(context: ParagraphContext) -> Iterator[Detection]:
    for doubt, wording in doubtful_words(context, least_doubt(context.models, context.level, context.words)):
        degree = "fits this sentence much better" if doubt.wrong > 0.5 else "may fit this sentence better"
        yield Detection(doubt.gap, f"“{wording.text}” {degree} than “{doubt.gap.word}”.", confidence=doubt.confidence)


def _corrections(lookup: Lookup, _: Detection | None) -> list[ListEntry]:
    """For a word that is doubtful at the level asked for, or at `normal`."""
    query, context, word = lookup.query, lookup.context, lookup.query.written.form
    if not (query.models.lists_corrections and word.isalpha() and is_word(word)) or context.is_term(word):
        return []
    if query.doubt.wrong < min(
        least_doubt(query.models, level, query.words) for level in (context.level, Level.NORMAL)
    ):
        return []
    found = corrections_for(query.doubt, context.style.dialect)
    reasons = correction_reasons(query, [row for row, _ in found], lookup.options.details)
    return [
        ListEntry(wording, float(query.doubt.meant[row]), own)
        for (row, wording), own in zip(found, reasons, strict=True)
        if not context.style.glossary.avoided(wording.lemma)
    ]


def _are_linked(gap: Gap, other: Gap) -> bool:
    tokens = gap.sentence.tokens
    is_near = abs(gap.head - other.head) == 1 or other.head == tokens[gap.head].head
    return gap.sentence is other.sentence and (is_near or gap.head == tokens[other.head].head)


RULE = Rule(FindingKind.DOUBTFUL, _detect, _corrections, needs_sweep=True)
