"""A correct but weak word for which a better one is likely. It is marked at `thorough` only."""

from collections.abc import Iterator

from lexassist.engine.findings.plain_model import plain_chances
from lexassist.engine.findings.rule import Detection, ParagraphContext, Rule
from lexassist.engine.options import Level
from lexassist.engine.results import FindingKind
from lexassist.language.wording.replacement import replacement


def _detect(context: ParagraphContext) -> Iterator[Detection]:
    for gap, judgement in context.judged if context.level == Level.THOROUGH else ():
        if len(judgement.fit) == 1:
            continue
        chances = plain_chances(context.models, gap, judgement)
        best = 1 + int(chances[1:].argmax())
        if chances[best] < context.models.settings["plain"] or judgement.rivals.is_slip(best):
            continue
        lemma = judgement.rivals.candidates[best].lemma
        if not context.is_term(gap.word.lower()) and (better := replacement(gap, lemma, context.style.dialect)):
            yield Detection(
                gap, f"“{gap.word}” is correct, but readers might prefer “{better.text}”.", preferred=better.lemma
            )


RULE = Rule(FindingKind.PLAIN, _detect)
