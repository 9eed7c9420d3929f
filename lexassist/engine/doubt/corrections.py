"""The words that a doubtful word most likely stands for."""

import numpy as np

from lexassist.engine.doubt.model import Doubt
from lexassist.language.wording.replacement import Replacement, replacement, respelling
from lexassist.language.words.dialect import Dialect, in_dialect

MOST_CORRECTIONS = 3
_LEAST_SHARE = 0.03  # of the chance that the word is wrong
_ENOUGH_READABLE = 0.5


def corrections_for(doubt: Doubt, dialect: Dialect | None) -> list[tuple[int, Replacement]]:
    """The likeliest rivals' rows and wordings, one form of each.

    There are none if the doubt rests on words that cannot stand there.
    """
    found: list[tuple[int, Replacement]] = []
    lost = 0.0
    for row in (1 + np.argsort(-doubt.meant[1:], kind="stable")).tolist():
        if len(found) == MOST_CORRECTIONS or doubt.meant[row] < _LEAST_SHARE * doubt.wrong:
            break
        lemma, form = doubt.rivals.candidates[row]
        if any(doubt.rivals.candidates[other].lemma == lemma for other, _ in found):
            continue
        if doubt.rivals.is_verbatim(row):
            found.append((row, respelling(doubt.gap, in_dialect(form, dialect), in_dialect(lemma, dialect))))
        elif wording := replacement(doubt.gap, lemma, dialect):
            found.append((row, wording))
        else:
            lost += doubt.meant[row]
    return found if lost <= (1 - _ENOUGH_READABLE) * doubt.wrong else []
