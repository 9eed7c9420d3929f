"""The ranked list of `--model relatives`, with its reasons and calibrated probabilities."""

import math
from collections.abc import Mapping, Sequence
from functools import cache, partial

import numpy as np

from lexassist.engine.fit.family import corpus_name
from lexassist.engine.model_interface import Alternative
from lexassist.engine.results import Reason, Term
from lexassist.engine.scoring.calibration import sigmoid
from lexassist.engine.scoring.reasons import Topic, times
from lexassist.engine.suggest.admissible import is_admissible
from lexassist.engine.suggest.relatives.scores import RelativePool, RelativeScores
from lexassist.engine.suggest.relatives.settings import Length
from lexassist.engine.suggest.relatives.weighted import TERMS, weighted_scores
from lexassist.language.corpus.counts import Counts
from lexassist.language.parsing.tokens import Gap
from lexassist.language.words.dialect import to_us
from lexassist.language.words.lexicon import PARTS_OF_SPEECH, Relation
from lexassist.language.words.relatives import Relative
from lexassist.storage.bundles import Array, load_bundle
from lexassist.storage.folders import shipped

RELATIVES_FILE = "models/relatives.npz"
RELATIVES_KIND = "relatives model"
_RELATIONS = {
    Relation.SYNONYM: "a synonym of",
    Relation.SIMILAR: "similar to",
    Relation.ALSO_SEE: "related to",
    Relation.ENTAILMENT: "implied by",
    Relation.CAUSE: "a result of",
    Relation.INSTANCE: "the kind of thing that is called",
    Relation.HYPERNYM: "more general than",
}


def relatives_alternatives(gap: Gap, counts: Counts, top: int, wanted: Sequence[str]) -> list[Alternative]:
    """The admissible relatives for a list of `top`. A word in `wanted` that is not a relative scores below them all."""
    ranked = rank_relatives(gap, counts, 30 + 2 * top)
    found = {one.lemma: one for one in ranked if is_admissible(to_us(gap.lemma), gap.pos, to_us(one.lemma))}
    lowest = min((one.score for one in ranked), default=0) - 1
    unrelated = (Reason(str(Topic.MEANING), lowest, "The dictionary does not relate it to your word."),)
    found |= {lemma: Alternative(lemma, lowest, 0, None, lambda _: unrelated) for lemma in wanted if lemma not in found}
    return [*found.values()]


def rank_relatives(gap: Gap, counts: Counts, limit: int = 40) -> list[Alternative]:
    """The best relatives for a gap that can take its complement. Wildcard matches come last."""
    if not gap.pos or not (pool := RelativePool(gap, counts)).choice.candidates:
        return []
    fitted = load_relatives()
    scores = weighted_scores(pool, fitted["weights"])
    rows = scores.order[:limit]
    # The probabilities must not rise down the list.
    probabilities = np.minimum.accumulate(sigmoid(calibration_inputs(pool, scores, rows) @ fitted["calibration"]))
    ranked = []
    for row, probability in zip(rows.tolist(), probabilities.tolist(), strict=True):
        link = pool.links[scores.links[row]] if scores.links[row] >= 0 else None
        parts = dict(zip(TERMS, scores.parts[row].tolist(), strict=True))
        lemma, sense = pool.choice.candidates[row].lemma, link.target.synset if link else None
        explain = partial(_reasons, pool, row, parts, link)
        ranked.append(Alternative(lemma, math.fsum(parts.values()), probability, sense, explain))
    return ranked


def calibration_inputs(pool: RelativePool, scores: RelativeScores, rows: Array) -> Array:
    """The inputs of the logistic calibration, for `rows` in the order of the list."""
    totals, is_related = scores.parts.sum(axis=1), scores.links[rows] >= 0
    log_share = totals[rows] - np.logaddexp.reduce(totals)
    parts_of_speech = [np.full(len(rows), pool.choice.gap.pos == pos) for pos in PARTS_OF_SPEECH]
    place = np.log1p(np.arange(len(rows)))
    return np.column_stack([*parts_of_speech, place, totals[rows] * is_related, log_share * is_related, ~is_related])


@cache
def load_relatives() -> Mapping[str, Array]:
    return load_bundle(shipped(RELATIVES_FILE), RELATIVES_KIND).arrays


def _reasons(
    pool: RelativePool, row: int, parts: dict[str, float], link: Relative | None, _with_terms: bool
) -> tuple[Reason, ...]:
    def reason(name: str, detail: str, *features: str) -> Reason:
        terms = tuple(Term(feature, parts[feature], 1.0, parts[feature]) for feature in features)
        return Reason(name, sum(term.contribution for term in terms), detail, terms=terms)

    found = pool.matches(Length.CANDIDATE_AS_ONE)
    lemma, written = pool.choice.candidates[row].lemma, pool.choice.gap.lemma
    phrase = f"“{found.phrase(row)}” occurs {times(found.hits[row])} in {corpus_name(found.batch)}."
    unmatched = f"“{lemma}” never stands beside these words in {corpus_name(found.batch)}."
    familiar = reason("Familiar phrase", phrase if found.length[row] > 1 else unmatched, "length", "hits")
    if link is None:
        detail = f"WordNet does not relate “{lemma}” to “{written}”: it only fits between the same words."
        return familiar, reason("Meaning", detail, "wildcard")
    relation = f"“{lemma}” is {'much ' * (link.steps > 1)}{_RELATIONS[link.relation]} “{written}”."
    usual = f"The link is from sense {link.target.rank} of “{written}” to sense {link.sense.rank} of “{lemma}”."
    everyday = "a usual word" if parts["frequency"] >= 0 else "a rarer or vaguer word than the others"
    common = f"“{lemma}” is {'a phrase, which people seldom choose' if ' ' in lemma else everyday}."
    return (
        familiar,
        reason("Meaning", relation, "synonym", "distant"),
        reason("Usual sense", usual, "sense"),
        reason("Usual word", common, "frequency", "phrase"),
    )
