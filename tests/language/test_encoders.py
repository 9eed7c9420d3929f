import os

import numpy as np
import pytest

from lexassist.errors import ModelError
from lexassist.language.array_cache import RecentArrays
from lexassist.language.encoder import END, START, Encoder, Packing
from lexassist.language.encoder_files import CHECKPOINTS, PREDICTOR, prepare
from lexassist.language.vectors import unit
from lexassist.language.windows import Window
from lexassist.text.spans import Span

SENTENCE = "The baker took the warm bread out of the oven."


def encoded(encoder, *texts):
    packing = Packing()
    rows = [packing.add([START, *encoder.pieces(text), END]) for text in texts]
    return encoder.run(packing, [0]).states[:, rows[-1]]


def test_a_sentence_does_not_depend_on_what_it_is_packed_with(full_assistant):
    for tryout in full_assistant.models.tryouts:
        alone, packed = encoded(tryout.encoder, SENTENCE), encoded(tryout.encoder, "Other, louder WORDS!", SENTENCE)
        assert (unit(alone) * unit(packed)).sum(axis=-1).min() > 0.995


def test_a_blind_guess_ignores_the_word_that_is_hidden(full_assistant):
    predictor, span = full_assistant.models.predictor, Span(41, 45)
    guesses = [predictor.blind(text, [(span,)])[span] for text in (SENTENCE, SENTENCE.replace("oven", "moon"))]
    assert next(iter(guesses[0].likeliest)) == "oven"
    assert np.array_equal(guesses[0].log_p, guesses[1].log_p)


def test_a_written_mask_token_is_only_text(full_assistant):
    encoder = full_assistant.models.predictor.encoder
    assert encoder.vocabulary["<mask>"] not in encoder.pieces("a <mask> here")


def test_a_tryout_tells_a_synonym_from_a_stranger(full_assistant):
    for tryout in full_assistant.models.tryouts:
        hot, purple = tryout.measure(Window.around(SENTENCE, Span(19, 23), 12), ["hot", "legislative"])[
            "word, layer 12"
        ]
        assert hot < purple


def test_the_runtime_is_told_not_to_report(full_assistant):
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"


def test_wrong_weights_in_a_chosen_folder_are_refused_and_leave_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXASSIST_HOME", str(tmp_path / "home"))
    with pytest.raises(ModelError, match="is missing"):
        prepare(PREDICTOR, source=tmp_path)
    (tmp_path / PREDICTOR.name).mkdir()
    for name in ("model.safetensors", "tokenizer.json"):
        (tmp_path / PREDICTOR.name / name).write_text("other")
    with pytest.raises(ModelError, match="--model light"):
        prepare(PREDICTOR, source=tmp_path)
    assert not list(PREDICTOR.folder.parent.iterdir())


def test_the_cache_drops_what_was_used_longest_ago():
    cache = RecentArrays(capacity=3000)
    cache["a"], cache["b"] = np.zeros(100), np.zeros(100)
    cache.get("a")
    cache["c"] = np.zeros(100)
    assert [cache.get(key) is None for key in "abc"] == [False, True, False]


@pytest.mark.parametrize("checkpoint", CHECKPOINTS, ids=lambda checkpoint: checkpoint.name)
def test_the_graph_agrees_with_transformers(checkpoint):
    transformers, torch = pytest.importorskip("transformers"), pytest.importorskip("torch")
    encoder = Encoder(prepare(checkpoint))
    model = transformers.AutoModel.from_pretrained(checkpoint.repository, revision=checkpoint.revision)
    expected = model(torch.tensor([[START, *encoder.pieces(SENTENCE), END]])).last_hidden_state[0].detach().numpy()
    assert (unit(encoded(encoder, SENTENCE)[-1]) * unit(expected)).sum(axis=-1).min() > 0.98
