"""Several gaps with provisional fills, so that each can be scored in the context of the others'."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from lexassist.engine.document.manuscript import Site
from lexassist.engine.model_interface import Models
from lexassist.language.encoder.predictor import Prediction, Predictor
from lexassist.language.parsing.tokens import Candidate, Choice, Gap, Sentence, Token
from lexassist.language.wording.casing import opens_sentence
from lexassist.language.words.inflection import split_at_head
from lexassist.storage.bundles import Array
from lexassist.text.prose import OBJECT
from lexassist.text.spans import Span

BLANK = Candidate(OBJECT, OBJECT)
_REACH = 40  # tokens on each side of a gap that other gaps may change, and that the encoder reads


class FilledGaps:
    """`gaps` are disjoint and in order, each with the id of its sentence. A gap with no fill keeps its written word."""

    def __init__(self, models: Models, gaps: Sequence[Gap], sentence_ids: Sequence[int]) -> None:
        self.models, self.gaps, self.sentence_ids = models, gaps, sentence_ids
        self.fills: dict[int, Candidate] = {}
        self._by_sentence = defaultdict(list)
        for index, sentence_id in enumerate(sentence_ids):
            self._by_sentence[sentence_id].append(index)

    def neighbours(self, index: int) -> list[int]:
        """The other gaps of its sentence."""
        return [other for other in self._by_sentence[self.sentence_ids[index]] if other != index]

    def in_context(self, index: int, own: Candidate | None = None) -> Gap:
        """The gap in a copy of its sentence that has the other gaps' fills, and `own` in the gap itself if given."""
        fills = {self.gaps[n].first: (self.gaps[n], self.fills[n]) for n in self.neighbours(index) if n in self.fills}
        gap = self.gaps[index]
        if own:
            fills[gap.first] = gap, own
        if not fills:
            return gap
        sentence, firsts, heads = _with_fills(gap.sentence, fills)
        return replace(gap, sentence=sentence, first=firsts[gap.first], stop=firsts[gap.stop], head=heads[gap.head])

    def sentence_fit(self, choices: Sequence[Choice]) -> list[Array]:
        """For each choice, the part of its candidates' fit that depends on the sentence alone."""
        predictions = self.models.masked_predictions([choice.gap for choice in choices], _passes_with_blanks)
        return by_choice(self.models.fit_scores(self.models.sentence_values(choices, predictions)), choices)


def sentence_id_of(site: Site) -> int:
    """Where a gap's sentence begins in the document."""
    return site.place(Span(0, 1)).start


def by_choice(scores: Array, choices: Sequence[Choice]) -> list[Array]:
    """Split the rows of a batch into one array for each choice."""
    return np.split(scores.astype(np.float64), np.cumsum([len(choice.candidates) for choice in choices])[:-1])


def _with_fills(
    sentence: Sentence, fills: Mapping[int, tuple[Gap, Candidate]]
) -> tuple[Sentence, list[int], list[int]]:
    """The sentence with the fills, given by first token, put in without parsing it again.

    Two lists map each old token's index to the new index of its first token and of its head token.
    """
    old, text, position = sentence.tokens, "", 0
    rows: list[tuple[Token, int | None]] = []  # with the new index of its parent, if it is a new word of a phrase
    firsts: list[int] = []
    heads: list[int] = []
    while (index := len(firsts)) < len(old):
        text += sentence.text[position : old[index].start]
        if index in fills:
            gap, fill = fills[index]
            size, words, lemmas = gap.stop - gap.first, fill.form.split(), fill.lemma.split()
            lemmas = words[: -len(lemmas)] + lemmas[-len(words) :]  # either may be longer: "more spacious"
            main = len(words) - 1 if gap.pos in "ar" else split_at_head(fill.lemma, gap.pos)[0].count(" ")
            main = min(main, len(words) - 1)
            top = next((t for t in old[index : gap.stop] if not index <= t.head < gap.stop), old[gap.head])
        else:
            size, words, lemmas, main, top = 1, [old[index].text], [old[index].lemma], 0, old[index]
        firsts += [len(rows)] * size
        heads += [len(rows) + main] * size
        for number, (word, lemma) in enumerate(zip(words, lemmas, strict=True)):
            text += " " * bool(number)
            token = top._replace(text=word, start=len(text), lemma=lemma)
            rows.append((token, None) if number == main else (token._replace(tag="", dep="dep"), heads[-1]))
            text += word
        position = old[index + size - 1].end
    tokens = tuple(token._replace(head=heads[token.head] if head is None else head) for token, head in rows)
    return Sentence(text + sentence.text[position:], sentence.start, tokens), [*firsts, len(rows)], heads


def _passes_with_blanks(predictor: Predictor, gaps: Sequence[Gap]) -> list[Prediction]:
    return [_predict(predictor, gap) for gap in gaps]


def _predict(predictor: Predictor, gap: Gap) -> Prediction:
    """The encoder's prediction, with the gap and every blank near it masked."""
    before = gap.sentence.tokens[max(0, gap.first - _REACH) : gap.first]
    after = gap.sentence.tokens[gap.stop : gap.stop + _REACH]
    start, end = before[0].start if before else gap.span.start, after[-1].end if after else gap.span.end
    blanks = [Span(token.start, token.end) for token in (*before, *after) if token.text == OBJECT]
    spans = tuple(span.shifted(-start) for span in sorted([gap.span, *blanks]))
    prediction = predictor.masked(gap.sentence.text[start:end], [spans])[gap.span.shifted(-start)]
    return replace(prediction, capitalised=prediction.capitalised or opens_sentence(gap))
