"""Sentences that quote counts. Each is given only if its counts point the way that was asked for."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from lexassist.engine.fit.family import corpus_name
from lexassist.engine.fit.features import collocation
from lexassist.engine.fit.ngrams import WINDOWS, window_counts, window_phrase
from lexassist.engine.scoring.reasons import Topic, times
from lexassist.engine.suggest.query import Query
from lexassist.language.corpus.tagged_text import NO_POS, POS_OF_TAG
from lexassist.language.parsing.tokens import Candidate, Choice
from lexassist.language.words.word_lists import zipf
from lexassist.storage.bundles import Array

_CLEAR_RATIO = 2  # how many times over one count must exceed another to be worth quoting
_LEAST_COUNT = 3
_HELPERS = ("be", "have", "do", "not")


class CountedEvidence:
    """Row 0 is the written word, and the candidates follow. A sentence is "" if no count supports it."""

    def __init__(self, query: Query, candidates: Sequence[Candidate]) -> None:
        self._query, self._words = query, (query.written, *candidates)
        self._batch, self._rows = query.models.fit.look_up(Choice(query.gap, self._words))
        self._corpus = corpus_name(self._batch)
        self._phrases = self._batch.shared(window_counts)
        self._telling = self._telling_windows()
        self._pairs = cache(self._counted_pairs)

    def contrast(self, topic: str, better: int, worse: int) -> str:
        """Why a topic of fit favours one row over another."""
        if topic == Topic.WORD:
            return self._frequency_contrast(better, worse)
        if topic == Topic.DOCUMENT:
            counts = self.uses(better), self.uses(worse)
            first, second = self._words[better].lemma, self._words[worse].lemma
            sentence = f"Elsewhere you use “{first}” {times(counts[0], exact=True)}, and “{second}” "
            return f"{sentence}{_how_often(counts[1])}." if counts[0] > counts[1] else ""
        if topic == Topic.PHRASING:
            return self._phrase_contrast(better, worse)
        return self._pair_contrast(better, worse) if topic == collocation.FAMILY.topic else ""

    def usage_contrast(self, better: int, worse: int) -> str:
        return self._pair_contrast(better, worse) or self._phrase_contrast(better, worse)

    def uses(self, row: int) -> int:
        """The uses of a row's lemma in the document, outside the gap."""
        lemma = self._words[row].lemma
        return max(self._query.words.lemma_uses(lemma) - (lemma == self._words[0].lemma), 0)

    def usual_pair(self, row: int) -> str:
        pairs = self._pairs(row)
        partner = max(pairs, key=lambda word: pairs[word][0] / (pairs[word][1] + 1), default="")
        if not partner or pairs[partner][0] < max(_LEAST_COUNT, _CLEAR_RATIO * pairs[partner][1]):
            return ""
        return f"It goes with “{partner}” {times(pairs[partner][0])} in {self._corpus}."

    def unseen_pair(self, row: int) -> str:
        """A partner that the written word has in the corpus, and that this row never has."""
        written = self._pairs(0)
        unseen = [word for word, (seen, _) in self._pairs(row).items() if not seen and written.get(word, (0,))[0]]
        return f"It never goes with “{unseen[0]}” in {self._corpus}." if unseen else ""

    def usual_phrase(self, row: int) -> str:
        counts = self._phrases[:, self._rows[row]]
        merit = self._telling * (counts >= _LEAST_COUNT)
        if not merit.any():
            return ""
        best = int(merit.argmax())
        return f"“{self._phrase(row, best)}” occurs {times(counts[best])} in {self._corpus}."

    def _frequency_contrast(self, better: int, worse: int) -> str:
        first, second = self._words[better].lemma, self._words[worse].lemma
        ratio = 10 ** (zipf(first) - zipf(second))
        if ratio < _CLEAR_RATIO or " " in first + second:
            return ""
        return f"“{first}” is {'far' if ratio > 10 else 'somewhat'} more common than “{second}”."

    def _pair_contrast(self, better: int, worse: int) -> str:
        own, other = self._pairs(better), self._pairs(worse)
        counts = {word: (own[word][0], other[word][0]) for word in own if word in other}
        # A commoner word has more of every partner, so the pair must also be commoner than chance.
        clear = [word for word in counts if _is_clear(*counts[word]) and own[word][0] > own[word][1]]
        if not clear:
            return ""
        partner = max(clear, key=lambda word: counts[word][0] / (counts[word][1] + 1))
        (more, fewer), first, second = counts[partner], self._words[better].lemma, self._words[worse].lemma
        return f"“{first}” goes with “{partner}” {times(more)} in {self._corpus}; “{second}”, {_how_often(fewer)}."

    def _phrase_contrast(self, better: int, worse: int) -> str:
        more, fewer = self._phrases[:, self._rows[better]], self._phrases[:, self._rows[worse]]
        clear = np.array([*map(_is_clear, more, fewer, strict=True)]) & (self._telling > 0)
        if not clear.any():
            return ""
        best = int(np.where(clear, np.log((more + 1) / (fewer + 1)) + self._telling, -np.inf).argmax())
        first, second = self._phrase(better, best), self._phrase(worse, best)
        return f"“{first}” occurs {times(more[best])} in {self._corpus}; “{second}”, {_how_often(fewer[best])}."

    def _phrase(self, row: int, window: int) -> str:
        return window_phrase(self._batch, self._rows[row], window)

    def _counted_pairs(self, row: int) -> dict[str, tuple[float, float]]:
        """The seen and the expected count with each content word that the parse ties to the gap."""
        text, arcs = self._batch.gaps.text, self._batch.shared(collocation.counted_arcs)
        own = (arcs.rows == self._rows[row]) & (POS_OF_TAG[text.tag[arcs.partners]] < NO_POS)
        found = zip(arcs.partners[own], arcs.seen[own].tolist(), arcs.expected[own].tolist(), strict=True)
        pairs = {text.words[text.lemma[token]]: (seen, expected) for token, seen, expected in found}
        return {
            word: pair for word, pair in pairs.items() if word not in _HELPERS and self._batch.single[self._rows[row]]
        }

    def _telling_windows(self) -> Array:
        """How much each window tells. It must be all words, with a content word or the gap's own preposition."""
        gap, merits = self._query.gap, []
        for before, after in WINDOWS:
            tokens = gap.sentence.tokens
            inside = tokens[max(gap.first - before, 0) : gap.first] + tokens[gap.stop : gap.stop + after]
            is_whole = sum(token.text.isalpha() for token in inside) == before + after
            tells = any(
                (token.pos and token.lemma not in _HELPERS) or (token.head == gap.head and token.dep in ("prep", "prt"))
                for token in inside
            )
            merits.append((1 + 0.2 * len(inside)) * (is_whole and tells))
        return np.array(merits)


def _is_clear(more: float, fewer: float) -> bool:
    return more >= max(_LEAST_COUNT, _CLEAR_RATIO * fewer)


def _how_often(count: float) -> str:
    return times(count) if count else "never"
