"""A correct but weak word for which a better one is likely. It is marked at `thorough` only."""

from collections.abc import Iterator
from dataclasses import replace

from lexassist.engine.doubt.rivals import RivalFit
from lexassist.engine.findings.plain_choice import BetterWord, better_word, closes_a_circle, is_favoured
from lexassist.engine.findings.rule import Detection, ParagraphContext, Rule
from lexassist.engine.options import Level
from lexassist.engine.results import FindingKind
from lexassist.engine.suggest.technical_terms import dictionary_compound
from lexassist.language.parsing.tokens import Gap
from lexassist.language.wording.replacement import replacement
from lexassist.language.words.dialect import Dialect, in_dialect
from lexassist.language.words.inflection import base_form


def comparisons(context: ParagraphContext) -> Iterator[tuple[Gap, RivalFit]]:
    for sentence in context.sentences_in_focus:
        for gap, comparison in context.sweep.of(sentence).comparisons:
            yield replace(gap, sentence=sentence), comparison  # the sweep may have seen it in another paragraph


def _detect(context: ParagraphContext) -> Iterator[Detection]:
    models = context.models
    for gap, comparison in comparisons(context) if context.level == Level.THOROUGH else ():
        is_wanted = not context.is_speech(gap) and (not context.focus or context.focus.span.overlaps(gap.span))
        better = better_word(models, gap, comparison) if is_wanted else None
        if (
            not better
            or better.chance < models.settings["plain"]
            or dictionary_compound(gap)
            or context.is_term_here(gap)
        ):
            continue
        if any(error.gap.sentence is gap.sentence and error.gap.span == gap.span for error in context.errors):
            continue  # its list starts with a correction, even if errors are not shown
        worded = replacement(gap, better.candidate.lemma, context.style.dialect)
        if worded and not _is_contradictory(context, gap, better) and not closes_a_circle(models, gap, better):
            reason = f"“{gap.word}” is correct, but readers might prefer “{worded.text}”."
            yield Detection(gap, reason, preferred=worded.lemma)


def _is_contradictory(context: ParagraphContext, gap: Gap, better: BetterWord) -> bool:
    """Whether the offered word is to be avoided, is used nearby, or may itself be marked elsewhere in the document."""
    lemma = better.candidate.lemma
    if any(other.lemma == lemma for other in context.gaps) or context.style.glossary.avoided(lemma):
        return True
    uses = context.words.coarse.lemma_uses
    is_used = any(uses(base_form(in_dialect(lemma, dialect))) for dialect in Dialect)
    return is_used and not is_favoured(context.models, lemma)


RULE = Rule(FindingKind.PLAIN, _detect)
