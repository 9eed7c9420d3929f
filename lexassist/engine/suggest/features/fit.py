"""The first paper's chooser, as a judge of each candidate against the written word."""

import numpy as np

from lexassist.engine.fit.features import CONTEXT_FREE
from lexassist.engine.scoring.scorer import Values
from lexassist.engine.suggest.family import Family, Topic
from lexassist.engine.suggest.pool import Pool
from lexassist.language.words.thesaurus import load_thesaurus
from lexassist.language.words.wordnet_links import links

_EXPLAINED = ("collocation", "neighbours", "grammar")  # phrases have a reason of their own


def _values(pool: Pool) -> Values:
    fit, entry = pool.question.models.fit, pool.question.entry
    scores = fit.sentence_scores([pool.choice])
    families = dict(zip(fit.sentence_families, (scores[:-1] - scores[-1]).T, strict=True))
    context = np.sum([values for name, values in families.items() if name not in CONTEXT_FREE], axis=0)
    total = scores[:-1].sum(axis=1)
    return families | {
        "in all": total - np.logaddexp.reduce(total),
        "its thesaurus sense": pool.group_support(load_thesaurus().senses(*entry), context),
        "its dictionary sense": pool.group_support([*links(*entry).senses.values()], context),
    }


def _most_telling(pool: Pool) -> list[str]:
    """For each candidate, the family that does most to lift it above the others, or to hold it below them."""
    fit = pool.question.models.fit
    scores = fit.sentence_scores([pool.choice])[:-1, [*map(fit.sentence_families.index, _EXPLAINED)]]
    lifts = scores - scores.mean(axis=0)
    return [_EXPLAINED[column] for column in (lifts * lifts.sum(axis=1, keepdims=True)).argmax(axis=1)]


def _evidence(pool: Pool, row: int) -> str:
    return pool.question.models.fit.evidence(pool.shared(_most_telling)[row], pool.choice, row, pool.question.words)


FAMILY = Family("fit", Topic.SENTENCE, _values, _evidence)
