"""A correct but weak word for which a better one is likely. It is marked at `thorough` only."""

from collections.abc import Iterator
from dataclasses import replace

from lexassist.engine.doubt.rivals import RivalFit, is_slip
from lexassist.engine.findings.plain_model import plain_chances
from lexassist.engine.findings.rule import Detection, ParagraphContext, Rule
from lexassist.engine.options import Level
from lexassist.engine.results import FindingKind
from lexassist.language.parsing.tokens import Gap
from lexassist.language.wording.replacement import replacement


def comparisons(context: ParagraphContext) -> Iterator[tuple[Gap, RivalFit]]:
    for sentence in context.sentences_in_focus:
        for gap, comparison in context.sweep.of(sentence).comparisons:
            yield replace(gap, sentence=sentence), comparison  # the sweep may have seen it in another paragraph


def _detect(context: ParagraphContext) -> Iterator[Detection]:
    for gap, comparison in comparisons(context) if context.level == Level.THOROUGH else ():
        if len(comparison.fit) == 1:
            continue
        chances = plain_chances(context.models, gap, comparison)
        best = 1 + int(chances[1:].argmax())
        if chances[best] < context.models.settings["plain"] or is_slip(
            {name: values[best] for name, values in comparison.rivals.signals.items()}
        ):
            continue
        lemma = comparison.rivals.candidates[best].lemma
        if not context.is_term(gap.word.lower()) and (better := replacement(gap, lemma, context.style.dialect)):
            yield Detection(
                gap, f"“{gap.word}” is correct, but readers might prefer “{better.text}”.", preferred=better.lemma
            )


RULE = Rule(FindingKind.PLAIN, _detect)
