"""The substituter: it says which lemmas people would put in a word's place."""

from dataclasses import dataclass

import numpy as np

from lexassist.language.encoder.predictor import Prediction
from lexassist.language.encoder.reader import Reader, word_spans
from lexassist.language.parsing.tokens import Gap
from lexassist.language.words.inflection import all_forms
from lexassist.storage.bundles import Array


@dataclass(frozen=True)
class Substitutes:
    """`prediction` is over lemmas' first pieces. `meaning` scores any lemma, by a dot product with its word vector."""

    prediction: Prediction
    meaning: Array


def own_forms(gap: Gap) -> set[str]:
    return {gap.word.lower(), *all_forms(gap.lemma)}


def predict_substitutes(reader: Reader, gap: Gap) -> Substitutes:
    sentence, head, predictor = gap.sentence.text, reader.adapter.head, reader.predictor
    inside = [word.overlaps(gap.span) for word in word_spans(sentence)]
    state = reader.states(sentence)[inside].mean(axis=0, dtype=np.float32)
    turned = state + state @ head["down"] @ head["up"]
    own = [pieces[0] for pieces in map(predictor.encoder.word_pieces, own_forms(gap)) if len(pieces) == 1]
    return Substitutes(predictor.other_word(turned, own), state @ head["meaning"])
