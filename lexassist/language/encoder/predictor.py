"""Which words the masked language model expects in a gap."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from lexassist.language.encoder.cache import ArrayCache, through_cache
from lexassist.language.encoder.runner import END, START, Encoder, Packing
from lexassist.language.encoder.windows import quiet
from lexassist.storage.bundles import Array
from lexassist.text.spans import Span

_SPACE = "Ġ"
_LIKELIEST, _GROUPS = 64, 512
NEVER = -60.0
_MOST_PIECES = 500
_MOST_PACKED = 200  # attention costs the square of a run's length


def word_pieces(encoder: Encoder) -> Array:
    """The pieces among which an adapter chooses a word: those that begin a lower-case word, and "I"."""
    spaced = ((number, piece[1:]) for piece, number in encoder.vocabulary.items() if piece[0] == _SPACE)
    return np.sort([n for n, word in spaced if word == "I" or (word.isascii() and word.isalpha() and word.islower())])


class PieceVocabulary:
    """The model's pieces, as words."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        whole = {n: p[1:].lower() for p, n in encoder.vocabulary.items() if p[0] == _SPACE and p[1:].isalpha()}
        self.words = {number: word for number, word in whole.items() if word.isascii()}
        self.entry = lru_cache(20_000)(self._entry)

    def _entry(self, form: str, capitalised: bool) -> tuple[int, int, int]:
        """A form's first piece, its piece at the start of a text or quotation, and its number of pieces."""
        cased = form[:1].upper() + form[1:] if capitalised else form
        pieces = self._encoder.pieces(f" {cased}")
        return pieces[0], self._encoder.vocabulary.get(cased, pieces[0]) if capitalised else pieces[0], len(pieces)


@dataclass(frozen=True)
class Prediction:
    """The distribution over pieces at one place."""

    log_p: Array
    vocabulary: PieceVocabulary
    capitalised: bool

    def score(self, forms: Sequence[str]) -> tuple[Array, Array]:
        """The log-probability of each form's first piece, and the form's number of pieces."""
        entries = np.array([self.vocabulary.entry(form, self.capitalised) for form in forms])
        return self.log_p[entries[:, :2]].max(axis=1).astype(np.float32), entries[:, 2]

    @cached_property
    def likeliest(self) -> dict[str, float]:
        """The likeliest whole words in lower case, best first, with their log-probabilities."""
        cost = self.log_p.view(np.uint16)  # negative half floats sort like their bits, and far faster
        # The best of each group bound the best of all, which spares a selection among 50,000.
        leaders = cost[: len(cost) // _GROUPS * _GROUPS].reshape(-1, _GROUPS).min(axis=0)
        best = np.flatnonzero(cost <= np.partition(leaders, _LIKELIEST)[_LIKELIEST])
        best = best[np.argsort(cost[best], kind="stable")[: _LIKELIEST + 1]]
        words: dict[str, float] = {}
        for number, log_p in zip(best.tolist(), self.log_p[best].tolist(), strict=True):
            if word := self.vocabulary.words.get(number):
                words.setdefault(word, log_p)
        return words


class Predictor:
    def __init__(self, encoder: Encoder, cache: ArrayCache) -> None:
        self.encoder = encoder
        self._cache = cache
        self.vocabulary = PieceVocabulary(encoder)
        self._mask = encoder.vocabulary["<mask>"]

    def masked(self, text: str, passes: Sequence[tuple[Span, ...]]) -> dict[Span, Prediction]:
        """A guess for each span. A pass hides all of its spans, so no guess sees the word that was written."""
        results = through_cache(self._cache, ("masked", text), passes, lambda missing: self._masked(text, missing))
        return {
            span: Prediction(log_p, self.vocabulary, quiet(span.of(text))[0].isupper())
            for spans, rows in zip(passes, results, strict=True)
            for span, log_p in zip(spans, rows, strict=True)
        }

    def other_word(self, state: Array, excluded: Sequence[int]) -> Prediction:
        """The word head's prediction from an adapter's state, among the `word_pieces` that are not `excluded`."""
        logits = self.encoder.log_probabilities(state[None].astype(np.float32))[0] + self._not_words
        logits[[*excluded]] = NEVER
        logits -= logits.max()
        log_p = logits - np.log(np.exp(logits).sum()) - 1e-4  # below zero, as `likeliest` needs
        return Prediction(log_p.astype(np.float16), self.vocabulary, capitalised=False)

    @cached_property
    def _not_words(self) -> Array:
        penalties = np.full(len(self.encoder.vocabulary), NEVER, np.float32)
        penalties[word_pieces(self.encoder)] = 0
        return penalties

    def _masked(self, text: str, passes: list[tuple[Span, ...]]) -> list[Array]:
        sequences = []
        for spans in passes:
            ids, position = [START], 0
            for span in spans:
                ids += [*self._clipped(text[position : span.start].rstrip(), len(spans)), self._mask]
                position = span.end
            sequences.append([*ids, *self._clipped(text[position:], len(spans)), END])
        together = sum(map(len, sequences)) <= _MOST_PACKED
        results = []
        for run in [sequences] if together else [[sequence] for sequence in sequences]:
            packing = Packing()
            for sequence in run:
                packing.add(sequence)
            log_p = self.encoder.predict(packing, [row for row, piece in enumerate(packing.ids) if piece == self._mask])
            results += np.split(log_p, np.cumsum([sequence.count(self._mask) for sequence in run])[:-1])
        return results

    def _clipped(self, text: str, masks: int) -> list[int]:
        """The pieces between two masks, less their middle if the pass would not fit the model."""
        pieces, half = self.encoder.pieces(quiet(text)), (_MOST_PIECES // (masks + 1) - 1) // 2
        return pieces if len(pieces) <= 2 * half else pieces[:half] + pieces[len(pieces) - half :]
