"""The pass over a document that judges each content word from its sentence alone."""

from collections.abc import Sequence
from itertools import chain, islice
from weakref import WeakKeyDictionary

from lexassist.engine.document.manuscript import Manuscript, Passage, pruned
from lexassist.engine.doubt.model import Judgement, judge, judge_closely
from lexassist.engine.model_interface import Models
from lexassist.language.parsing.content_words import content_gaps
from lexassist.language.parsing.tokens import Gap, Sentence, Token
from lexassist.language.threads import with_one_blas_thread
from lexassist.language.words.english import is_english

Judged = list[tuple[Gap, Judgement]]


class Sweep:
    """`done` has each swept paragraph by its text; one that is not English has None."""

    def __init__(self, manuscript: Manuscript, models: Models) -> None:
        self.done: dict[str, Judged | None] = {}
        self._manuscript, self._models = manuscript, models
        self._sentences: dict[tuple[Token, ...], list[Judgement]] = {}
        self._closer: WeakKeyDictionary[Judgement, Judgement] = WeakKeyDictionary()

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

    def judged(self, sentence: Sentence) -> Judged:
        """What the sweep makes of a sentence, whether or not it has come to it."""
        gaps = content_gaps(sentence)
        if gaps and sentence.tokens not in self._sentences:
            self._judge([gaps])
        return [*zip(gaps, self._sentences.get(sentence.tokens, ()), strict=True)]

    def look_closer(self, gap: Gap, rough: Judgement) -> Judgement:
        """A swept word judged again with an encoder pass to itself. The result lasts as long as the sweep's own."""
        if not self._models.has_approximate_sweep:
            return rough
        if rough not in self._closer:
            self._closer[rough] = judge_closely(self._models, gap)
        return self._closer[rough]

    def _judge(self, sentences: list[list[Gap]]) -> None:
        for batch, predictions in self._models.sweep_batches(sentences):
            judgements = iter(judge(self._models, [*chain.from_iterable(batch)], predictions))
            self._sentences |= {gaps[0].sentence.tokens: [*islice(judgements, len(gaps))] for gaps in batch}
