"""The pass over a document. It screens every word, and judges the suspects as they are asked for."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from lexassist.engine.document.manuscript import Manuscript, Passage, pruned
from lexassist.engine.doubt.edits import Suspect
from lexassist.engine.doubt.model import Judgement, judge, screened_chance
from lexassist.engine.doubt.rivals import RivalFit, compare
from lexassist.engine.doubt.screening import with_certain_faults
from lexassist.engine.doubt.thresholds import FLUENT_RATE, LEARNER_RATE
from lexassist.engine.fit.masked_passes import shared_passes
from lexassist.engine.model_interface import Models
from lexassist.engine.scoring.calibration import sigmoid
from lexassist.errors import skipping_faults
from lexassist.language.encoder.detector import LEAST_ODDS, Fault, Screening
from lexassist.language.parsing.content_words import content_gaps
from lexassist.language.parsing.phrases import exact_gap
from lexassist.language.parsing.tokens import Gap, Sentence, Token
from lexassist.language.threads import with_one_blas_thread
from lexassist.language.words.english import is_english
from lexassist.language.words.lexicon import load_lexicon
from lexassist.language.words.spelling import is_word
from lexassist.storage.bundles import Array
from lexassist.text.prose import OBJECT
from lexassist.text.spans import Span

Position = tuple[int, int]  # a word's number, and 1 for the place before it or 0 for the word itself
# The detector underrates wrong content words, which the masked pass then finds. So their odds count this many times
# more for a fluent writer and for a learner, whose threshold for them is far lower.
_CONTENT_BOOSTS = (1.0, 14.0)


@dataclass(eq=False)
class SweptSentence:
    """What is known of one sentence. It depends on nothing else, so it lasts through edits elsewhere."""

    sentence: Sentence
    screening: Screening
    models: Models
    judgements: dict[Position, Judgement | None] = field(default_factory=dict)

    def places(self, error_rate: float, least_chance: float | Array) -> list[Position]:
        """The places to which the screening gives at least this chance of a fault, which may be a column by word."""
        is_suspect = self.screening.odds > LEAST_ODDS
        if not is_suspect.any():
            return []
        odds = self.screening.odds.copy()
        boost = np.interp(error_rate, (FLUENT_RATE, LEARNER_RATE), _CONTENT_BOOSTS)
        for word, scores in self.screening.scores.items():
            share = np.exp(scores.faults[Fault.CONTENT] - np.logaddexp.reduce(scores.faults[1:]))
            odds[word, 0] += np.log1p(boost * share)
        chances = screened_chance(self.models, odds, error_rate)
        return [(word, side) for word, side in np.argwhere(is_suspect & (chances >= least_chance)).tolist()]

    def suspect(self, place: Position) -> Suspect | None:
        """None for punctuation, a number, an object, or a place that the tagger's tokens do not match."""
        (word, side), (spans, odds, scores) = place, self.screening
        gap = exact_gap(self.sentence, Span(*spans[word].tolist()))
        if not gap or OBJECT in gap.word or not (side or gap.word.replace("'", "").isalpha()):
            return None
        if not side and _starts_a_foreign_phrase(gap):
            return None
        if side and self.sentence.text[gap.span.start - 1 : gap.span.start] in ("-", "/", "_"):
            return None
        others = np.nan_to_num(odds, nan=-10)
        others[place] = -10
        nearby = others[max(0, word - 2) : word + 3].max()
        elsewhere = sigmoid(others).sum() / (len(odds) + 5)
        return Suspect(gap, bool(side), float(odds[place]), float(nearby), float(elsewhere), scores.get(word))

    @cached_property
    def comparisons(self) -> list[tuple[Gap, RivalFit]]:
        """Every content word beside its rivals, which only the plain-word model needs."""
        gaps = content_gaps(self.sentence)
        predictions = self.models.masked_predictions(gaps, shared_passes)
        return [*zip(gaps, compare(self.models, gaps, predictions), strict=True)]


def _starts_a_foreign_phrase(gap: Gap) -> bool:
    """Whether the dictionary has the word together with a next one that is not English alone: "a priori"."""
    following = gap.after.lower
    return not is_word(following) and f"{gap.word.lower()} {following}" in load_lexicon()


class Sweep:
    """`done` says of each swept paragraph, by its text, whether it is English and has not `failed`."""

    def __init__(self, manuscript: Manuscript, models: Models) -> None:
        self.done: dict[str, bool] = {}
        self.failed: set[str] = set()
        self._manuscript, self._models = manuscript, models
        self._sentences: dict[tuple[Token, ...], SweptSentence] = {}

    def forget_vanished(self) -> None:
        kept = pruned(self.done, self._manuscript.passages)
        if kept is not self.done:
            swept = (passage for passage in self._manuscript.passages if kept.get(passage.text))
            live = {sentence.tokens for passage in swept for sentence in self._manuscript.sentences(passage)}
            self.done, self._sentences = kept, {key: own for key, own in self._sentences.items() if key in live}
            self.failed &= kept.keys()

    def advance(self, passages: Iterable[Passage], most_sentences: int | None = None) -> None:
        """Screen the sentences of these passages that were not seen before, and at most so many of them."""
        waiting = [passage for passage in passages if passage.text not in self.done]
        self.done |= {passage.text: False for passage in waiting if not is_english(passage.text)}
        english = [passage for passage in waiting if passage.text not in self.done]
        self._manuscript.tag(english)
        self._screen([one for passage in english for one in self._manuscript.sentences(passage)], most_sentences)
        for passage in english:
            if all(sentence.tokens in self._sentences for sentence in self._manuscript.sentences(passage)):
                self.done[passage.text] = True

    def advance_past_faults(self, passages: Iterable[Passage], most_sentences: int | None = None) -> None:
        """If a batch fails, its paragraphs are swept one by one, and the one at fault gets no judgements."""
        waiting = [passage for passage in passages if passage.text not in self.done]
        if len(waiting) > 1:
            with suppress(Exception):  # the retry below raises or reports it
                return self.advance(waiting, most_sentences)
        for passage in waiting:
            with skipping_faults(passage.offset):
                self.advance([passage], most_sentences)
                continue
            self.done[passage.text] = False
            self.failed.add(passage.text)

    def of(self, sentence: Sentence) -> SweptSentence:
        """What the sweep makes of a sentence, whether or not it has come to it."""
        if sentence.tokens not in self._sentences:
            self._screen([sentence])
        return self._sentences[sentence.tokens]

    def judge(self, wanted: Iterable[tuple[Sentence, Iterable[Position]]]) -> None:
        """Fill in the judgements of these sentences' places. Many at once keep every core busy."""
        if waiting := dict(self._unjudged(wanted)):
            for (swept, place), judgement in zip(waiting, judge(self._models, [*waiting.values()]), strict=True):
                swept.judgements[place] = judgement

    def _unjudged(
        self, wanted: Iterable[tuple[Sentence, Iterable[Position]]]
    ) -> Iterator[tuple[tuple[SweptSentence, Position], Suspect]]:
        for sentence, places in wanted:
            swept = self.of(sentence)
            for place in places:
                if place not in swept.judgements:
                    if suspect := swept.suspect(place):
                        yield (swept, place), suspect
                    else:
                        swept.judgements[place] = None

    @with_one_blas_thread
    def _screen(self, sentences: Sequence[Sentence], most: int | None = None) -> None:
        new = [*{one.tokens: one for one in sentences if one.tokens not in self._sentences}.values()][:most]
        for sentence, screening in zip(new, self._models.screen(new), strict=True):
            swept = SweptSentence(sentence, with_certain_faults(sentence, screening), self._models)
            self._sentences.setdefault(sentence.tokens, swept)  # another thread may be judging an equal sentence
