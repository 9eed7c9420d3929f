"""The substituter: one unmasked pass through an adapter says which lemmas people would put in a word's place."""

from dataclasses import dataclass

from lexassist.language.encoder.adapter import Adapter
from lexassist.language.encoder.cache import ArrayCache, through_cache
from lexassist.language.encoder.predictor import Prediction, Predictor
from lexassist.language.encoder.runner import END, START, Packing
from lexassist.language.encoder.windows import Window
from lexassist.language.parsing.tokens import Gap
from lexassist.language.words.inflection import all_forms
from lexassist.storage.bundles import Array

SUBSTITUTER_FILE = "models/substituter.npz"
_REACH = 12  # words on each side


@dataclass(frozen=True)
class Substitutes:
    """`prediction` is over lemmas' first pieces. `meaning` scores any lemma, by a dot product with its word vector."""

    prediction: Prediction
    meaning: Array


def own_forms(gap: Gap) -> set[str]:
    return {gap.word.lower(), *all_forms(gap.lemma)}


@dataclass(frozen=True, eq=False)
class Substituter:
    predictor: Predictor
    adapter: Adapter
    cache: ArrayCache

    def substitutes(self, gap: Gap) -> Substitutes:
        state, head = self.state(gap), self.adapter.head
        turned = state + state @ head["down"] @ head["up"]
        own = [pieces[0] for pieces in map(self.predictor.encoder.word_pieces, own_forms(gap)) if len(pieces) == 1]
        return Substitutes(self.predictor.other_word(turned, own), state @ head["meaning"])

    def state(self, gap: Gap) -> Array:
        window = Window.around(gap.sentence.text, gap.span, _REACH)
        return through_cache(self.cache, self.adapter.name, [window], lambda _: [self._state(window)])[0]

    def _state(self, window: Window) -> Array:
        encoder, packing = self.predictor.encoder, Packing()
        left, word, right = encoder.window_pieces(window)
        packing.add([START, *left, *word, *right, END])
        rows = range(1 + len(left), 1 + len(left) + len(word))
        state: Array = encoder.last_states(packing, rows, self.adapter.matrices).mean(axis=0)
        return state
