"""Which words the masked language model expects in a gap."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from lexassist.language.encoder.cache import ArrayCache, through_cache
from lexassist.language.encoder.runner import END, START, Encoder, Packing
from lexassist.language.encoder.windows import Window, quiet
from lexassist.storage.bundles import Array
from lexassist.text.spans import Span

_SPACE = "Ġ"
_LIKELIEST, _GROUPS = 64, 512
_ASIDE_REACH = 8
_MOST_PIECES = 500
_MOST_PACKED = 200  # attention costs the square of a run's length


class PieceVocabulary:
    """The model's pieces, as words."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        whole = {n: p[1:].lower() for p, n in encoder.vocabulary.items() if p[0] == _SPACE and p[1:].isalpha()}
        self.words = {number: word for number, word in whole.items() if word.isascii()}
        self.entry = lru_cache(100_000)(self._entry)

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

    def echo(self, window: Window) -> dict[str, Prediction]:
        """Guesses that see the written word: for a gap followed by the same sentence, and for the word in place."""
        [rows] = through_cache(self._cache, "echo", [window], lambda _: [self._echo(window)])
        guesses = (Prediction(row, self.vocabulary, window.word[0].isupper()) for row in rows)
        return dict(zip(("echo", "in place"), guesses, strict=True))

    def aside(self, window: Window) -> Prediction:
        """The guess for `word (or …)`."""
        [[row]] = through_cache(self._cache, "aside", [window], lambda _: [self._aside(window)])
        return Prediction(row, self.vocabulary, False)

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

    def _echo(self, window: Window) -> Array:
        left, word, right = self.encoder.window_pieces(window)
        masked = [START, *left, self._mask, *right, END]
        return self._predict([*masked, END, *left, *word, *right, END], 1 + len(left), len(masked) + 1 + len(left))

    def _aside(self, window: Window) -> Array:
        left, word, right = self.encoder.window_pieces(window.narrowed(_ASIDE_REACH))
        before = [START, *left, *word, *self.encoder.pieces(" (or")]
        return self._predict([*before, self._mask, *self.encoder.pieces(")"), *right, END], len(before))

    def _predict(self, pieces: list[int], *rows: int) -> Array:
        packing = Packing()
        packing.add(pieces)
        return self.encoder.predict(packing, rows)
