"""The first paper's chooser, as a judge of each candidate against the written word."""

import numpy as np

from lexassist.engine.features.dictionary import links
from lexassist.engine.features.family import Family, Topic
from lexassist.engine.fit.families import CONTEXT_FREE
from lexassist.engine.pool import Pool
from lexassist.engine.scorer import Values
from lexassist.language.thesaurus import load_thesaurus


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


def _evidence(pool: Pool, row: int) -> str:
    return pool.question.models.fit.evidence("collocation", pool.choice, row, pool.question.words)


FAMILY = Family("fit", Topic.SENTENCE, _values, _evidence)
