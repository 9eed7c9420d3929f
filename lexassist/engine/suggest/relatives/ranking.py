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
from lexassist.engine.suggest.relatives.scores import CRITERIA, RelativePool, RelativeScores
from lexassist.engine.suggest.relatives.settings import SETTINGS, BackOff, RelativesSettings
from lexassist.language.corpus.counts import Counts
from lexassist.language.parsing.tokens import Gap
from lexassist.language.words.dialect import to_us
from lexassist.language.words.lexicon import PARTS_OF_SPEECH, Relation
from lexassist.language.words.relatives import Relative
from lexassist.storage.bundles import Array, load_bundle
from lexassist.storage.folders import shipped

CALIBRATION_FILE = "models/relatives.npz"
CALIBRATION_KIND = "calibration"
_RELATIONS = {
    Relation.SYNONYM: "a synonym of",
    Relation.SIMILAR: "similar to",
    Relation.ALSO_SEE: "related to",
    Relation.ENTAILMENT: "implied by",
    Relation.CAUSE: "a result of",
    Relation.INSTANCE: "the kind of thing that is called",
    Relation.HYPERNYM: "more general than",
}
_BACK_OFFS = {
    BackOff.SENSE_ORDER: "Ties go to the word that WordNet lists first.",
    BackOff.SEMCOR: "Ties go to the word that is commoner in SemCor.",
    BackOff.CORPUS: "Ties go to the word that is commoner in the reference texts.",
}


def relatives_alternatives(gap: Gap, counts: Counts, top: int, wanted: Sequence[str]) -> list[Alternative]:
    """The admissible relatives for a list of `top`. A word in `wanted` that is not a relative scores below them all."""
    ranked = rank_relatives(gap, counts, 30 + 2 * top)
    found = {one.lemma: one for one in ranked if is_admissible(to_us(gap.lemma), gap.pos, to_us(one.lemma))}
    lowest = min((one.score for one in ranked), default=0) - 1
    unrelated = (Reason(str(Topic.MEANING), lowest, "The dictionary does not relate it to your word."),)
    found |= {lemma: Alternative(lemma, lowest, 0, None, lambda _: unrelated) for lemma in wanted if lemma not in found}
    return [*found.values()]


def rank_relatives(
    gap: Gap, counts: Counts, limit: int = 40, settings: Mapping[str, RelativesSettings] = SETTINGS
) -> list[Alternative]:
    """The best relatives for a gap. Those that fail a filter follow the rest, and wildcard matches come last."""
    if gap.pos not in settings:
        return []
    chosen = settings[gap.pos]
    pool = RelativePool(gap, counts, wildcards=chosen.wildcards)
    scores = pool.scores(chosen)
    rows = scores.order[:limit]
    # The probabilities must not rise down the list.
    probabilities = np.minimum.accumulate(sigmoid(calibration_inputs(pool, scores, rows) @ _calibration()))
    ranked = []
    for row, probability in zip(rows.tolist(), probabilities.tolist(), strict=True):
        link = pool.links[scores.links[row]] if scores.links[row] >= 0 else None
        parts = dict(zip(CRITERIA, scores.parts[row].tolist(), strict=True))
        lemma, sense = pool.choice.candidates[row].lemma, link.target.synset if link else None
        explain = partial(_reasons, pool, chosen, row, parts, link)
        ranked.append(Alternative(lemma, math.fsum(parts.values()), probability, sense, explain))
    return ranked


def calibration_inputs(pool: RelativePool, scores: RelativeScores, rows: Array) -> Array:
    """The inputs of the logistic calibration, for `rows` in the order of the list."""
    length, distance, _, _, _, penalty = scores.parts[rows].T
    links = [pool.links[number] if number >= 0 else None for number in scores.links[rows]]
    ranks = np.array([(1 / link.target.rank, 1 / link.sense.rank) if link else (0, 0) for link in links])
    parts_of_speech = [np.full(len(rows), pool.choice.gap.pos == pos) for pos in PARTS_OF_SPEECH]
    place = np.log1p(np.arange(len(rows)))
    return np.column_stack([*parts_of_speech, place, length, length > 0, distance, penalty < 0, ranks.reshape(-1, 2)])


@cache
def _calibration() -> Array:
    return load_bundle(shipped(CALIBRATION_FILE), CALIBRATION_KIND).arrays["weights"]


def _reasons(
    pool: RelativePool,
    settings: RelativesSettings,
    row: int,
    parts: dict[str, float],
    link: Relative | None,
    _with_terms: bool,
) -> tuple[Reason, ...]:
    def reason(name: str, detail: str, *criteria: str) -> Reason:
        terms = tuple(Term(criterion, parts[criterion], 1.0, parts[criterion]) for criterion in criteria)
        return Reason(name, sum(term.contribution for term in terms), detail, terms=terms)

    found, lemma, written = pool.matches(settings.length), pool.choice.candidates[row].lemma, pool.choice.gap.lemma
    phrase = f"“{found.phrase(row)}” occurs {times(found.hits[row])} in {corpus_name(found.batch)}."
    unmatched = f"“{lemma}” never stands beside these words in {corpus_name(found.batch)}."
    reasons = [reason("Familiar phrase", phrase if parts["length"] else unmatched, "length", "hits")]
    if link is None:
        detail = f"WordNet does not relate “{lemma}” to “{written}”: it only fits between the same words."
        reasons.append(reason("Meaning", detail, "distance", "sense", "filter"))
    else:
        relation = f"“{lemma}” is {'much ' * (link.steps > 1)}{_RELATIONS[link.relation]} “{written}”."
        usual = f"The link is from sense {link.target.rank} of “{written}” to sense {link.sense.rank} of “{lemma}”."
        reasons += [reason("Meaning", relation, "distance"), reason("Usual sense", usual, "sense")]
        if parts["filter"]:
            rare = "The link is too distant, or its sense too rare, for this to be a first choice."
            reasons.append(reason("Held back", rare, "filter"))
    return (*reasons, reason("Tie-break", _BACK_OFFS[settings.back_off], "back-off"))
