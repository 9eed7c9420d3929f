"""The pass over a document that judges each content word from its sentence alone."""

from collections.abc import Sequence
from itertools import islice

from lexassist.engine.blind import blind_guesses, sweep_gaps
from lexassist.engine.doubt import Judgement, judge
from lexassist.engine.manuscript import Manuscript, Passage, pruned
from lexassist.engine.models import Models
from lexassist.language.english import is_english
from lexassist.language.tokens import Gap, Sentence, Token

Judged = list[tuple[Gap, Judgement]]


class Sweep:
    """`done` has each swept paragraph by its text; one that is not English has None."""

    def __init__(self, manuscript: Manuscript, models: Models) -> None:
        self.done: dict[str, Judged | None] = {}
        self._manuscript, self._models = manuscript, models
        self._sentences: dict[tuple[Token, ...], list[Judgement]] = {}

    def forget_vanished(self) -> None:
        kept = pruned(self.done, self._manuscript.passages)
        if kept is not self.done:
            live = {gap.sentence.tokens for judged in kept.values() for gap, _ in judged or ()}
            self.done, self._sentences = kept, {key: own for key, own in self._sentences.items() if key in live}

    def advance(self, passages: Sequence[Passage], most_sentences: int | None = None) -> None:
        """Sweep these passages, judging only sentences not seen before, and at most so many of them."""
        english = []
        for passage in passages:
            if is_english(passage.text):
                english.append(passage)
            else:
                self.done[passage.text] = None
        self._manuscript.tag(english)
        gaps = {p.text: [(s, sweep_gaps(s)) for s in self._manuscript.sentences(p)] for p in english}
        waiting = {
            s.tokens: own for found in gaps.values() for s, own in found if own and s.tokens not in self._sentences
        }
        self._judge([*waiting.values()][:most_sentences])
        for text, found in gaps.items():
            if all(sentence.tokens in self._sentences for sentence, own in found if own):
                self.done[text] = [pair for sentence, own in found for pair in self._pairs(sentence, own)]

    def _judge(self, sentences: list[list[Gap]]) -> None:
        predictor = self._models.predictor
        # A guess is large, so each sentence's are used up before the next is encoded.
        for batch in [[gaps] for gaps in sentences] if predictor else [sentences]:
            guesses = blind_guesses(predictor, batch[0]) if predictor else None
            judgements = iter(judge(self._models, [gap for gaps in batch for gap in gaps], guesses))
            self._sentences |= {gaps[0].sentence.tokens: [*islice(judgements, len(gaps))] for gaps in batch}

    def _pairs(self, sentence: Sentence, gaps: list[Gap]) -> Judged:
        return [*zip(gaps, self._sentences[sentence.tokens], strict=True)] if gaps else []
