import json
import os
import subprocess
import sys

import numpy as np
import pytest
from scipy.special import softmax

from lexassist.errors import ModelError
from lexassist.language.corpus.vectors import unit
from lexassist.language.encoder.cache import RecentArrays
from lexassist.language.encoder.download import PARAPHRASER, PREDICTOR, prepare
from lexassist.language.encoder.runner import END, START, Encoder, Packing
from lexassist.text.spans import Span

SENTENCE = "The baker took the warm bread out of the oven."


def packed(encoder, *texts):
    """The texts in one run, and the rows of the last."""
    packing = Packing()
    rows = [packing.add([START, *encoder.pieces(text), END]) for text in texts][-1]
    return packing, range(rows.start, rows.stop)


def reading(encoder, *texts):
    packing, rows = packed(encoder, *texts)
    return unit(encoder.states(packing)[rows])


def prediction(encoder, *texts):
    return np.exp(encoder.predict(*packed(encoder, *texts)).astype(np.float32))


def test_a_sentence_does_not_depend_on_what_it_is_packed_with(full_assistant):
    paraphraser, predictor = Encoder(prepare(PARAPHRASER)), full_assistant.models.predictor.encoder
    texts = "Other, louder WORDS!", SENTENCE
    assert (reading(paraphraser, SENTENCE) * reading(paraphraser, *texts)).sum(axis=-1).min() > 0.995
    assert np.abs(prediction(predictor, SENTENCE) - prediction(predictor, *texts)).max() < 0.05


def test_a_blind_guess_ignores_the_word_that_is_hidden(full_assistant):
    predictor, span = full_assistant.models.predictor, Span(41, 45)
    guesses = [predictor.masked(text, [(span,)])[span] for text in (SENTENCE, SENTENCE.replace("oven", "moon"))]
    assert next(iter(guesses[0].likeliest)) == "oven"
    assert np.array_equal(guesses[0].log_p, guesses[1].log_p)


def test_a_written_mask_token_is_only_text(full_assistant):
    encoder = full_assistant.models.predictor.encoder
    assert encoder.vocabulary["<mask>"] not in encoder.pieces("a <mask> here")


def test_the_substituter_reads_a_word_in_its_sentence(full_assistant):
    def first_five(text):
        start = text.index("bright")
        gap = full_assistant.analyse(text).manuscript.site(Span(start, start + 6)).gap
        return [*full_assistant.models.substitutes(gap).prediction.likeliest][:5]

    of_a_pupil, of_a_lamp = first_five("She is a bright pupil."), first_five("The lamp gave a bright light.")
    assert {"smart", "intelligent", "clever"} & set(of_a_pupil) - set(of_a_lamp[:2])
    assert "bright" not in of_a_pupil + of_a_lamp


def test_a_new_conversion_removes_the_copies_of_the_last_release(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXASSIST_HOME", str(tmp_path))
    monkeypatch.setattr("lexassist.language.encoder.download._convert", lambda *_: None)
    for folder in ("roberta-base-int8-2", "paraphrase-mpnet-base-v2-int8-2", "somebody-elses"):
        (tmp_path / "models" / folder).mkdir(parents=True)
    prepare(PARAPHRASER)
    prepare(PREDICTOR)
    assert {path.name for path in (tmp_path / "models").iterdir()} == {
        PREDICTOR.folder.name,
        "rebuild",
        "somebody-elses",
    }
    assert PARAPHRASER.folder.is_dir()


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


REFERENCE = """
import json, sys, torch, transformers
kind, repository, revision, ids = json.load(sys.stdin)
model = getattr(transformers, kind).from_pretrained(repository, revision=revision)
print(json.dumps(model(torch.tensor([ids]))[0][0].tolist()))
"""


def reference_output(kind, checkpoint, encoder):
    """transformers needs an older tokenizers than ours, so it is installed in a folder of its own."""
    folder = os.environ.get("TRANSFORMERS_FOLDER") or pytest.skip("TRANSFORMERS_FOLDER is not set")
    question = json.dumps([kind, checkpoint.repository, checkpoint.revision, packed(encoder, SENTENCE)[0].ids])
    command, variables = (
        [sys.executable, "-c", REFERENCE],
        os.environ | {"PYTHONPATH": folder, "HF_HUB_DISABLE_TELEMETRY": "1"},
    )
    variables["HF_HUB_ETAG_TIMEOUT"] = "600"  # the hub's client overflows on a very large one from the environment
    answer = subprocess.run(command, input=question, env=variables, capture_output=True, text=True)
    assert answer.returncode == 0, answer.stderr
    return np.array(json.loads(answer.stdout))


def test_the_paraphraser_agrees_with_transformers(full_assistant):
    encoder = Encoder(prepare(PARAPHRASER))
    expected = unit(reference_output("AutoModel", PARAPHRASER, encoder))
    assert (reading(encoder, SENTENCE) * expected).sum(axis=-1).min() > 0.98


def test_the_predictor_agrees_with_transformers(full_assistant):
    encoder = full_assistant.models.predictor.encoder
    expected = softmax(reference_output("AutoModelForMaskedLM", PREDICTOR, encoder), axis=-1)
    assert np.abs(prediction(encoder, SENTENCE) - expected).max() < 0.05
