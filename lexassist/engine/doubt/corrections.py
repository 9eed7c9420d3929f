"""From a doubt's likeliest options to edits that read correctly in the sentence."""

from typing import NamedTuple

import numpy as np

from lexassist.engine.doubt.edits import Action, EditOption, Suspect
from lexassist.engine.doubt.faults import fault_of
from lexassist.engine.doubt.model import Doubt
from lexassist.engine.doubt.rivals import LINKS, is_slip
from lexassist.language.encoder.detector import Fault
from lexassist.language.parsing.tokens import Gap
from lexassist.language.wording.replacement import Replacement, deletion, insertion, replacement, respelling
from lexassist.language.words.dialect import Dialect, in_dialect

_MOST_CORRECTIONS = 3
_LEAST_CHANCE = 0.015


class Correction(NamedTuple):
    """`row` is its place among the judgement's options."""

    row: int
    option: EditOption
    chance: float
    wording: Replacement


def marked_gap(suspect: Suspect) -> Gap:
    """The word that carries the mark. For a word missing before punctuation, it is the word before the gap."""
    gap = suspect.gap
    is_before_punctuation = suspect.is_missing and gap.first > 0 and not gap.word[0].isalnum()
    return Gap.of_token(gap.sentence, gap.first - 1) if is_before_punctuation else gap


def corrections_for(doubt: Doubt, dialect: Dialect | None) -> list[Correction]:
    """The likeliest first."""
    suspect, options = doubt.judgement.suspect, doubt.judgement.options
    rows = (2 + np.argsort(-doubt.chances[2:], kind="stable")).tolist()
    worded = ((row, _wording(suspect, options[row], dialect)) for row in rows if doubt.chances[row] >= _LEAST_CHANCE)
    found: dict[str, Correction] = {}
    for row, wording in worded:
        if wording:  # several forms of the written word may be listed, but only one of any other word
            lemma, form = options[row].word
            is_own = fault_of(suspect.gap.word.lower(), form) != Fault.CONTENT
            correction = Correction(row, options[row], float(doubt.chances[row]), wording)
            found.setdefault(form if is_own else lemma, correction)
    return [*found.values()][:_MOST_CORRECTIONS]


def _wording(suspect: Suspect, option: EditOption, dialect: Dialect | None) -> Replacement | None:
    gap, (lemma, form) = marked_gap(suspect), option.word
    if option.action == Action.DELETE:
        return deletion(gap)
    if option.action == Action.INSERT:
        is_beside_word = gap.word[-1].isalnum()
        return insertion(gap, "I" if form == "i" else form, before=gap is suspect.gap) if is_beside_word else None
    # The encoder judged the very form in its place. Counts judged a lemma, which may need other words round it.
    if suspect.scores or not any(option.links) or is_slip(dict(zip(LINKS, option.links, strict=True))):
        return respelling(gap, in_dialect(form, dialect), in_dialect(lemma, dialect))
    return replacement(gap, lemma, dialect)
