"""How strongly the language model expects a candidate in the gap, with and without sight of the written word."""

import numpy as np

from lexassist.engine.fit.encoder_features import likeness_to_guess
from lexassist.engine.scoring.scorer import Values
from lexassist.engine.suggest.family import Family, Topic
from lexassist.engine.suggest.features.shape import zipfs
from lexassist.engine.suggest.pool import Pool
from lexassist.language.words.thesaurus import load_thesaurus
from lexassist.language.words.wordnet_links import links

_FLOOR = -22.0


def _values(pool: Pool) -> Values:
    question = pool.question
    assert question.blind
    values = {}
    for view, guess in {"blind": question.blind, **question.informed}.items():
        log_p, pieces = guess.score(pool.forms)
        others = [value for word, value in guess.likeliest.items() if word != question.written.form]
        # Measured from the likeliest other word, since a view that sees the written word mostly expects that.
        log_p = np.maximum(log_p - (np.logaddexp.reduce(others) if others else 0), _FLOOR)
        values[view] = np.where(pieces == 1, log_p, -8)
        values[f"{view}, first piece"] = np.where(pieces == 1, -8, log_p)
        values[f"{view}, words like it"] = likeness_to_guess(
            pool.vectors, guess, question.models.vectors, question.gap.lemma
        )
        if view in ("blind", "echo"):
            lift = np.where(pieces == 1, (log_p - 1.5 * pool.shared(zipfs)) / 2, np.nan)
            lift = np.nan_to_num(lift, nan=float(np.nanmean(lift)) if (pieces == 1).any() else 0)
            values[f"{view}, its thesaurus sense"] = pool.group_support(load_thesaurus().senses(*question.entry), lift)
            values[f"{view}, its dictionary sense"] = pool.group_support(
                [*links(*question.entry).senses.values()], lift
            )
    return values | {"several pieces": pieces > 1, "several pieces, common": (pieces > 1) * pool.shared(zipfs)}


def _evidence(pool: Pool, row: int) -> str:
    question, form = pool.question, pool.forms[row]
    expected = [word for word in question.informed["echo"].likeliest if word != question.written.form]
    if form not in expected:
        return "It is not among the words that the language model first expects here."
    place = expected.index(form) + 1
    return (
        f"The language model has it {'first' if place == 1 else f'at number {place}'} among other words for this place."
    )


FAMILY = Family("prediction", Topic.SENTENCE, _values, _evidence, needs_encoder=True)
