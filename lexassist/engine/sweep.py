"""The pass over a document that judges each content word from its sentence alone."""

from collections.abc import Sequence
from itertools import islice

from lexassist.engine.blind import blind_guesses
from lexassist.engine.doubt import Judgement, judge
from lexassist.engine.manuscript import Manuscript, Passage, pruned
from lexassist.engine.models import Models
from lexassist.language.english import is_english
from lexassist.language.threads import with_one_blas_thread
from lexassist.language.tokens import Gap, Token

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

    @with_one_blas_thread
    def advance(self, passages: Sequence[Passage], most_sentences: int | None = None) -> None:
        """Sweep these passages, judging only sentences not seen before, and at most so many of them."""
        english = []
        for passage in passages:
            if is_english(passage.text):
                english.append(passage)
            else:
                self.done[passage.text] = None
        self._manuscript.tag(english)
        sentences = {passage.text: self._manuscript.gaps(passage) for passage in english}
        keyed = {text: [(gaps[0].sentence.tokens, gaps) for gaps in own] for text, own in sentences.items()}
        waiting = {key: gaps for own in keyed.values() for key, gaps in own if key not in self._sentences}
        self._judge([*waiting.values()][:most_sentences])
        for text, own in keyed.items():
            if all(key in self._sentences for key, _ in own):
                self.done[text] = [pair for key, gaps in own for pair in zip(gaps, self._sentences[key], strict=True)]

    def _judge(self, sentences: list[list[Gap]]) -> None:
        predictor = self._models.predictor
        # A guess is large, so each sentence's are used up before the next is encoded.
        for batch in [[gaps] for gaps in sentences] if predictor else [sentences]:
            guesses = blind_guesses(predictor, batch[0]) if predictor else None
            judgements = iter(judge(self._models, [gap for gaps in batch for gap in gaps], guesses))
            self._sentences |= {gaps[0].sentence.tokens: [*islice(judgements, len(gaps))] for gaps in batch}
