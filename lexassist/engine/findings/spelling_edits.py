"""The corrections for a misspelling: near words, ranked by their fit and by the size of the slip."""

import numpy as np

from lexassist.engine.results import Reason, Term
from lexassist.engine.scoring.maxent import softmax
from lexassist.engine.scoring.reasons import Topic
from lexassist.engine.suggest.alternatives import ListEntry
from lexassist.engine.suggest.fit_reasons import FitReasons
from lexassist.engine.suggest.query import Query
from lexassist.language.parsing.tokens import Candidate
from lexassist.language.wording.replacement import respelling
from lexassist.language.words.dialect import Dialect, in_dialect
from lexassist.language.words.inflection import lemma_of
from lexassist.language.words.offensive import offends
from lexassist.language.words.spelling import corrections

_MOST_LISTED = 5
_SLIP_WEIGHT = 5.0  # the fit that one unit of slip cost outweighs


def spelling_corrections(query: Query, dialect: Dialect | None, with_terms: bool) -> list[ListEntry]:
    gap = query.gap
    near = [(word, cost) for word, cost in corrections(gap.word.lower()) if not offends(gap.lemma, word)]
    fit = FitReasons(query, [Candidate(lemma_of(word, gap.pos), word) for word, _ in near])
    scores = fit.scores[1:] - _SLIP_WEIGHT * np.array([cost for _, cost in near])
    entries: dict[str, ListEntry] = {}
    for row in np.argsort(-scores, kind="stable")[:_MOST_LISTED].tolist():
        word, cost = near[row]
        slip = Term("slip", cost, -_SLIP_WEIGHT, -_SLIP_WEIGHT * cost)
        # The slip and fit's reason about the word itself are shown as one reason.
        *others, itself = sorted(fit.of([row + 1], with_terms)[0], key=lambda reason: reason.name == Topic.WORD)
        detail = f"“{gap.word}” is a {'small' if cost < 1.1 else 'large'} slip away from “{word}”. {itself.detail}"
        spelling = Reason("Spelling", itself.contribution + slip.contribution, detail, (), (*itself.terms, slip))
        spelled = in_dialect(word, dialect)
        wording = respelling(gap, spelled, lemma_of(spelled, gap.pos))
        entries.setdefault(spelled, ListEntry(wording, float(softmax(scores)[row]), (*others, spelling)))
    return [*entries.values()]
