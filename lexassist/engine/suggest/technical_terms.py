"""Recognising a technical term, for which a synonym in the everyday sense would be wrong."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from lexassist.engine.model_interface import Alternative
from lexassist.engine.results import Reason
from lexassist.engine.scoring.reasons import Topic, fixed_reason
from lexassist.engine.suggest.query import Query
from lexassist.language.corpus.hashing import phrase_key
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
class _Field:
    """A `signal` anywhere in the sentence shows the field. A `partner` shows it only as part of the same compound."""

    name: str
    terms: frozenset[str]
    signals: frozenset[str]
    partners: frozenset[str]


def term_reason(query: Query, alternatives: Sequence[Alternative]) -> Reason | None:
    """The reason against every alternative, if the written word is a term here."""
    gap = query.gap
    if field := _field_of(query):
        return fixed_reason(Topic.TERM, _PENALTY, f"“{gap.word}” has an exact meaning in {field}.")
    if name := _compound_name(query, alternatives):
        return fixed_reason(Topic.TERM, _PENALTY, f"“{name}” is the fixed name of a thing.")
    return None


def _field_of(query: Query) -> str | None:
    gap, (lemma, pos), uses = query.gap, query.headword, query.words.lemma_uses
    fields = [field for field in _fields() if f"{lemma}/{pos}" in field.terms]
    if not fields:
        return None
    nearby = {to_us(word) for token in gap.sentence.tokens for word in (token.lemma, token.text.lower())} - {lemma}
    nearby |= {"statistical"} if _STATISTICAL_NOTATION.search(gap.sentence.text) else set()
    partners = {gap.sentence.tokens[index].lemma for index in _partners(gap)}
    for field in fields:
        in_document = uses(lemma) >= _DOCUMENT_USES and sum(uses(s) > 0 for s in field.signals) >= _DOCUMENT_SIGNALS
        if in_document or nearby & field.signals or partners & field.partners:
            return field.name
    return None


def _compound_name(query: Query, alternatives: Sequence[Alternative]) -> str | None:
    """A compound that the dictionary or the corpus has, and that none of the likeliest alternatives makes."""
    gap, counts, lexicon = query.gap, query.models.fit.counts, load_lexicon()
    rivals = [alternative.lemma for alternative in sorted(alternatives, key=lambda other: -other.score)[:_RIVALS]]
    for index in _partners(gap):
        partner, is_first = gap.sentence.tokens[index], index >= gap.stop
        pattern = "{0} {1}" if is_first else "{1} {0}"
        lemma, written = (pattern.format(*pair) for pair in ((gap.lemma, partner.lemma), (gap.word, partner.text)))
        forms = [gap.word.lower(), *(inflect(rival, gap.tag) for rival in rivals)]
        keys = [phrase_key(pattern.format(form, partner.text.lower()))[0] for form in forms]
        own, *others = counts.of(np.array(keys, np.uint64)).tolist()
        is_set = lexicon.senses(lemma, "n") or (gap.pos == partner.pos == "n" and own >= _SET_PHRASE_USES)
        if is_set and sum(others) <= own / 20:
            return written
    return None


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
def _fields() -> list[_Field]:
    fields = []
    for name, *words in word_rows("fields"):
        terms, signals = words[: words.index("|")], words[words.index("|") + 1 :]
        strong = frozenset(signal for signal in signals if not signal.startswith("~"))
        partners = frozenset(word.lstrip("~").partition("/")[0] for word in (*terms, *signals))
        fields.append(_Field(name, frozenset(terms), strong, partners))
    return fields
