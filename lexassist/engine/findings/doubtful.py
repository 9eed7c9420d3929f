"""Errors that the doubt model finds: a wrong word or form, a missing word, or an extra one."""

from collections.abc import Iterator
from functools import partial

from lexassist.engine.doubt.edits import Action
from lexassist.engine.doubt.paragraph import WordError
from lexassist.engine.doubt.rivals import LINKS
from lexassist.engine.findings.doubtful_reasons import correction_reasons, explanation
from lexassist.engine.findings.rule import Detection, Lookup, ParagraphContext, Rule
from lexassist.engine.results import FindingKind
from lexassist.engine.suggest.alternatives import ListEntry
from lexassist.language.words.spelling import is_word


def _kind(word: str, action: Action) -> FindingKind:
    if action == Action.REPLACE:
        return FindingKind.DOUBTFUL if is_word(word.lower()) else FindingKind.SPELLING
    return FindingKind.MISSING if action == Action.INSERT else FindingKind.EXTRA


def _detect(kind: FindingKind, context: ParagraphContext) -> Iterator[Detection]:
    for error in context.errors:
        first = error.corrections[0]
        if _kind(error.gap.word, first.option.action) == kind and (kind != FindingKind.SPELLING or _is_slip(error)):
            yield Detection(error.gap, explanation(error.gap, first), confidence=error.doubt.confidence)


def _is_slip(error: WordError) -> bool:
    """Whether the detector vouches for a misspelling that the spelling rule let pass. "drivin'" is meant."""
    text, (start, end) = error.gap.sentence.text, error.gap.span
    is_near = error.corrections[0].option.links[LINKS.index("look-alike")]
    return bool(error.doubt.judgement.suspect.scores and is_near) and "'" not in text[max(0, start - 1) : end + 1]


def _corrections(lookup: Lookup, detection: Detection | None) -> list[ListEntry]:
    context = lookup.context
    if not (detection and context.models.lists_corrections):
        return []
    error = next(error for error in context.errors if error.gap is detection.gap)
    reasons = correction_reasons(context.models, error, lookup.options.details)
    return [
        ListEntry(correction.wording, correction.chance, own)
        for correction, own in zip(error.corrections, reasons, strict=True)
        if not context.style.glossary.avoided(correction.wording.lemma)
    ]


RULES = tuple(
    Rule(kind, partial(_detect, kind), _corrections, within_phrases=True)
    for kind in (FindingKind.SPELLING, FindingKind.DOUBTFUL, FindingKind.MISSING, FindingKind.EXTRA)
)
