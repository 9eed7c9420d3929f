"""Asking the rules what they add to one word's list."""

from collections.abc import Sequence

from lexassist.engine.document.manuscript import Manuscript, Site
from lexassist.engine.findings.rule import Lookup, ParagraphContext, Rule
from lexassist.engine.options import RankOptions
from lexassist.engine.suggest.preferences import glossary_preferences
from lexassist.engine.suggest.query import Query
from lexassist.engine.suggest.ranker import Ranker
from lexassist.text.spans import Span


def ranker_for(
    rules: Sequence[Rule],
    manuscript: Manuscript,
    site: Site,
    span: Span,
    context: ParagraphContext,
    options: RankOptions,
) -> Ranker:
    """The ranker for `span`, which lies in `site`, with the rules' corrections and preferences."""
    found = {
        rule: detection
        for rule in rules
        for detection in rule.detections(context)
        if detection.gap.sentence is site.gap.sentence and detection.gap.span.overlaps(site.gap.span)
    }
    # A detection of part of a phrase narrows the list to that part.
    parts = ((rule, Site(site.passage, detection.gap)) for rule, detection in found.items())
    whole = (part for rule, part in parts if rule.widens or span.start == span.end or span == part.span)
    site = next((part for part in whole if part.span.contains(span)), site)
    found = {rule: detection for rule, detection in found.items() if detection.gap.span == site.gap.span}

    lookup = Lookup(Query(site.gap, context.words, context.models), options, context)
    preferences = glossary_preferences(context.style.glossary, site.gap.lemma)
    if winner := next(iter(found), None):
        preferences |= winner.preferences(lookup, found[winner])

    asked = [winner] if winner and winner.is_decisive else sorted(rules, key=lambda rule: rule is not winner)
    corrections = next(filter(None, (rule.corrections(lookup, found.get(rule)) for rule in asked)), ())
    judged = [detection.confidence for detection in found.values() if detection.confidence is not None]
    confidence = judged[0] if judged else context.doubts.confidence(site.gap)
    return Ranker(manuscript, site, lookup.query, options, context.style, preferences, corrections, confidence)
