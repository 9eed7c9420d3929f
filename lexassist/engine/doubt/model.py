"""Is the written word the one that was meant? A max-ent choice between it and its rivals.

A rival scores by how much better it fits and by how easily the two are confused, so a rare word that nothing
resembles is left alone. The model is fitted on errors planted in edited prose.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from lexassist.engine.document.tracked_counts import TrackedCounts
from lexassist.engine.doubt.rivals import CHANNEL, LINKS, Rivals, rivals_of, with_predictions
from lexassist.engine.fit.encoder_features import ENCODER
from lexassist.engine.model_interface import Models
from lexassist.engine.options import Level
from lexassist.engine.scoring.maxent import log_softmax, softmax
from lexassist.engine.scoring.scorer import Scorer, Values
from lexassist.language.encoder.predictor import Prediction
from lexassist.language.parsing.tokens import Candidate, Choice, Gap, Sentence
from lexassist.language.words.spelling import is_word
from lexassist.language.words.word_counts import is_uncommon, uncommon_share, words_of
from lexassist.language.words.word_lists import zipf
from lexassist.storage.bundles import Array

_SHORT_TEXT, _MOST_CAUTION = 300, 8  # words; times the odds
_part = lru_cache(8)(Scorer.only)


@dataclass(frozen=True, eq=False, slots=True, weakref_slot=True)
class Judgement:
    """What the sentence alone says of a word: each rival's fit, and its score as the word that was `meant`."""

    rivals: Rivals
    fit: Array
    meant: Array
    suspicion: float


@dataclass(frozen=True)
class Doubt:
    """A judgement with the document taken into account. `meant` is a probability for each rival."""

    gap: Gap
    rivals: Rivals
    confidence: float
    meant: Array

    @property
    def wrong(self) -> float:
        """The chance that another word was meant. A heading has too little context, and a non-word is for spelling."""
        is_judged = sum(token.text.isalpha() for token in self.gap.sentence.tokens) > 2 and is_word(
            self.gap.word.lower()
        )
        return 1 - float(self.meant[0]) if is_judged else 0


def least_doubt(models: Models, level: Level, words: TrackedCounts) -> float:
    """The chance of being wrong that earns a mark. It is higher in a long text, where false marks add up."""
    least: float = models.settings["doubt"][level]
    caution = 1 if level == Level.THOROUGH else min(max(1, (words.length / _SHORT_TEXT) ** 0.5), _MOST_CAUTION)
    return with_odds_times(least, caution)


def with_odds_times(chance: float, factor: float) -> float:
    return chance * factor / (1 - chance + chance * factor)


def rivals_for(gaps: Sequence[Gap], predictions: Sequence[Prediction]) -> list[Rivals]:
    known = [rivals_of(Candidate(gap.lemma, gap.word.lower()), gap.pos, gap.tag) for gap in gaps]
    return [*map(with_predictions, known, predictions, (gap.pos for gap in gaps))] if predictions else known


def judge(models: Models, gaps: Sequence[Gap], predictions: Sequence[Prediction]) -> list[Judgement]:
    if not gaps:
        return []
    rivals = rivals_for(gaps, predictions)
    fit, values = sentence_features(models, gaps, rivals, predictions)
    starts = _starts(rivals)
    meant = _part(models.scorers["doubt"], tuple(values)).scores(values)
    suspicions = (1 - np.exp(log_softmax(meant, starts)[starts])).tolist()
    fits, meants = (np.split(scores.astype(np.float32), starts[1:]) for scores in (fit, meant))
    return [*map(Judgement, rivals, fits, meants, suspicions)]


def judge_closely(models: Models, gap: Gap) -> Judgement:
    """One word, with an encoder pass to itself."""
    return judge(models, [gap], models.masked_predictions([gap]))[0]


def weigh(models: Models, gaps: Sequence[Gap], judgements: Sequence[Judgement], words: TrackedCounts) -> list[Doubt]:
    """Add what the document says. Nothing is encoded or looked up in the corpus again."""
    if not gaps:
        return []
    rivals = [judgement.rivals for judgement in judgements]
    fit, values = document_features(models, gaps, rivals, words)
    meant = _part(models.scorers["doubt"], tuple(values)).scores(values)
    starts = _starts(rivals)
    doubts = []
    for gap, own, more_fit, more in zip(
        gaps, judgements, *(np.split(x, starts[1:]) for x in (fit, meant)), strict=True
    ):
        confidence = softmax((own.fit + more_fit)[: own.rivals.known])[0]
        doubts.append(Doubt(gap, own.rivals, float(confidence), softmax(own.meant + more)))
    return doubts


def sentence_features(
    models: Models, gaps: Sequence[Gap], rivals: Sequence[Rivals], predictions: Sequence[Prediction]
) -> tuple[Array, Values]:
    """Each row's fit, and its features. A rival's and the written word's are apart: each is 0 on the other's rows."""
    sizes, starts = [len(own.candidates) for own in rivals], _starts(rivals)
    parts = models.sentence_values(_choices(gaps, rivals), predictions)
    fit = models.fit_scores(parts)
    context = np.sum([parts[family.name] for family in models.fit.context_families], axis=0)
    channel = dict(zip(CHANNEL, np.concatenate([own.channel for own in rivals]).T, strict=True))
    lead = fit - fit[starts].repeat(sizes)
    common = [zipf(own.candidates[0].form) for own in rivals]
    of_rival = {f"confusion: {name}": values for name, values in channel.items()} | {
        "confusion: no known link": np.sum([channel[name] for name in LINKS], axis=0) == 0,
        "fit: against yours": lead,
        "fit: against yours, if near in meaning": lead.clip(0, 8) * channel["near in meaning"],
        "fit: against yours, if a look-alike": lead.clip(0, 12) * (channel["look-alike"] > 0),
        "fit: against yours, if a usual mistake": lead.clip(0, 8) * (channel["usual mistake"] > 0),
        "fit: corpus context": context,
        "confusion: common": channel["more common"] + np.repeat(common, sizes),
    }
    of_gap: dict[str, Sequence[float]] = {
        "yours: common": common,
        "yours: in a sentence of uncommon words": [sentence_breadth(gap.sentence.text) for gap in gaps],
        "yours: in or near a quotation": ['"' in gap.sentence.text for gap in gaps],
        "yours: modifies a noun": [gap.sentence.tokens[gap.head].dep == "compound" for gap in gaps],
        **{f"yours: {name}": [gap.pos == name[0] for gap in gaps] for name in ("noun", "verb", "adjective")},
        "yours: be or have": [own.candidates[0].lemma in ("be", "have") for own in rivals],
        "yours: in a fragment": [is_fragment(gap.sentence) for gap in gaps],
    }
    of_written = {name: np.repeat(values, sizes) for name, values in of_gap.items()} | {
        "yours: as written": np.ones(len(fit)),
        **{f"yours: {family.name}": parts[family.name] for family in models.fit.context_families},
    }
    if predictions:
        for name in ("log-probability", "words like it", "in pieces"):
            of_rival[f"fit: {name}"] = of_written[f"yours: {name}"] = parts[f"{ENCODER}: {name}"]
        surest = [max(prediction.likeliest.values(), default=-9) for prediction in predictions]
        of_written["yours: the encoder's certainty"] = np.repeat(surest, sizes)
    is_written = np.zeros(len(fit), bool)
    is_written[starts] = True
    values = {name: column * ~is_written for name, column in of_rival.items()}
    return fit, values | {name: column * is_written for name, column in of_written.items()}


def document_features(
    models: Models, gaps: Sequence[Gap], rivals: Sequence[Rivals], words: TrackedCounts
) -> tuple[Array, Values]:
    fit = models.fit_scores(models.fit.document_values(_choices(gaps, rivals), words.coarse))
    starts, breadth = _starts(rivals), np.zeros(len(fit))
    breadth[starts] = words.uncommon_share
    lead = fit - fit[starts].repeat([len(own.candidates) for own in rivals])
    return fit, {"document: against yours": lead, "yours: in a document of uncommon words": breadth}


def is_fragment(sentence: Sentence) -> bool:
    """A very short sentence, a heading, or a short one that is still being typed."""
    return len(sentence.tokens) < (12 if sentence.text[-1].isalnum() else 6)


@lru_cache(64)
def sentence_breadth(text: str) -> float:
    words = [*words_of(text)]
    return uncommon_share(sum(map(is_uncommon, words)), len(words))


def _choices(gaps: Sequence[Gap], rivals: Sequence[Rivals]) -> list[Choice]:
    return [Choice(gap, own.candidates) for gap, own in zip(gaps, rivals, strict=True)]


def _starts(rivals: Sequence[Rivals]) -> Array:
    return np.cumsum([0, *(len(own.candidates) for own in rivals[:-1])])
