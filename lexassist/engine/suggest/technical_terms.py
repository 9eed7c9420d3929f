"""Recognising a technical term, for which a synonym in the everyday sense would be wrong."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from lexassist.engine.model_interface import Alternative
from lexassist.engine.results import Reason
from lexassist.engine.scoring.reasons import Topic, fixed_reason
from lexassist.engine.suggest.query import Query
from lexassist.language.parsing.tokens import Gap
from lexassist.language.words.dialect import to_us
from lexassist.language.words.inflection import inflect
from lexassist.language.words.lexicon import load_lexicon
from lexassist.language.words.word_lists import word_rows

_PENALTY = -5.0  # set by hand, to take the likeliest everyday synonym below the chance that counts as close
_DOCUMENT_USES, _DOCUMENT_SIGNALS = 3, 3  # uses of the word, and different signals of its field, in the document
_SET_PHRASE_USES = 5  # in the corpus
_RIVALS = 5
_STATISTICAL_NOTATION = re.compile(r"\b(?:[pP](?:-value)?\s*[<>=≤≥]\s*0?\.\d|CI\b|SD\b|SEM?\s*=)")


@dataclass(frozen=True)
class TechnicalField:
    """A `signal` anywhere in the sentence shows the field. A `partner` shows it only next to the term."""

    name: str
    terms: frozenset[str]
    signals: frozenset[str]
    partners: frozenset[str]


def term_reason(query: Query, alternatives: Sequence[Alternative]) -> Reason | None:
    """The reason against every alternative, if the written word is a term here."""
    gap = query.gap
    if field := field_of(query):
        return fixed_reason(Topic.TERM, _PENALTY, f"“{gap.word}” has an exact meaning in {field.name}.")
    if name := _compound_name(query, alternatives):
        return fixed_reason(Topic.TERM, _PENALTY, f"“{name}” is the fixed name of a thing.")
    return None


def dictionary_compound(gap: Gap) -> str | None:
    """The lemma of a noun such as "standard deviation", if the gap is one of its two words."""
    lemmas = (_joined(gap, index, gap.lemma, gap.sentence.tokens[index].lemma) for index in _partners(gap))
    return next((lemma for lemma in lemmas if load_lexicon().senses(lemma, "n")), None)


def field_of(query: Query) -> TechnicalField | None:
    """The field in which the written word is a term, if its sentence or its document is in that field."""
    gap, (lemma, pos), uses = query.gap, query.headword, query.words.lemma_uses
    fields = [field for field in _fields() if f"{lemma}/{pos}" in field.terms]
    if not fields:
        return None
    nearby = {to_us(word) for token in gap.sentence.tokens for word in (token.lemma, token.text.lower())} - {lemma}
    nearby |= {"statistical"} if _STATISTICAL_NOTATION.search(gap.sentence.text) else set()
    uses_here = [index for index, token in enumerate(gap.sentence.tokens) if token.lemma == gap.lemma]
    partners = {gap.sentence.at(index + step).lemma for index in uses_here for step in (-1, 1)}
    for field in fields:
        in_document = uses(lemma) >= _DOCUMENT_USES and sum(uses(s) > 0 for s in field.signals) >= _DOCUMENT_SIGNALS
        if in_document or nearby & field.signals or partners & field.partners:
            return field
    return None


def _compound_name(query: Query, alternatives: Sequence[Alternative]) -> str | None:
    """A compound that the dictionary or the corpus has, and that none of the likeliest alternatives makes."""
    gap, counts = query.gap, query.models.fit.counts
    rivals = sorted(alternatives, key=lambda other: -other.score)[:_RIVALS]
    forms = [gap.word.lower(), *(inflect(rival.lemma, gap.tag) for rival in rivals)]
    for index in _partners(gap):
        partner = gap.sentence.tokens[index]
        own, *others = (counts.phrase(_joined(gap, index, form, partner.text.lower())) for form in forms)
        is_listed = _joined(gap, index, gap.lemma, partner.lemma) == dictionary_compound(gap)
        if (is_listed or (gap.pos == partner.pos == "n" and own >= _SET_PHRASE_USES)) and sum(others) <= own / 20:
            return _joined(gap, index, gap.word, partner.text)
    return None


def _joined(gap: Gap, index: int, word: str, partner: str) -> str:
    """A word for the gap and one for the token at `index`, in the sentence's order."""
    return f"{word} {partner}" if index >= gap.stop else f"{partner} {word}"


def _partners(gap: Gap) -> list[int]:
    """The neighbours that modify the gap's word, or that it modifies, within a noun phrase."""
    tokens, found = gap.sentence.tokens, []
    for modifier, noun in ((gap.first - 1, gap.first), (gap.stop - 1, gap.stop)):
        if modifier >= 0 and noun < len(tokens) and tokens[noun].tag in ("NN", "NNS"):
            first = tokens[modifier]
            if first.pos and first.dep in ("compound", "amod") and first.head == noun:
                found.append(modifier if modifier < gap.first else noun)
    return found


@cache
def _fields() -> list[TechnicalField]:
    fields = []
    for name, *words in word_rows("fields"):
        terms, signals = words[: words.index("|")], words[words.index("|") + 1 :]
        strong = frozenset(signal for signal in signals if not signal.startswith("~"))
        partners = frozenset(signal[1:] for signal in signals if signal.startswith("~"))
        fields.append(TechnicalField(name, frozenset(terms), strong, partners))
    return fields
