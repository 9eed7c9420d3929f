"""The three models behind one interface, and what ties their weights and caches to an encoder."""

from dataclasses import replace

import numpy as np
import pytest

from lexassist.engine.fit.family import DenseFeature, FitFamily, Scope
from lexassist.engine.fit.model import FitModel
from lexassist.engine.models import FullModels, encoder_cache, load_models, save_weights
from lexassist.errors import ModelError
from lexassist.language.encoder.cache import RecentArrays
from lexassist.language.encoder.download import PREDICTOR

TEXT = "It was a big mistake."
OTHER_ENCODER = replace(PREDICTOR, revision="0" * 40)


def test_an_encoder_never_reads_the_cached_results_of_another():
    shared = RecentArrays()
    encoder_cache(shared, PREDICTOR)["key"] = np.ones(1)
    assert encoder_cache(shared, PREDICTOR).get("key") == 1
    assert encoder_cache(shared, OTHER_ENCODER).get("key") is None


def test_weights_fitted_with_another_encoder_are_refused(full_assistant, tmp_path, monkeypatch):
    path = tmp_path / "full.npz"
    with monkeypatch.context() as patch:
        patch.setattr(FullModels, "checkpoints", (OTHER_ENCODER,))
        save_weights(path, full_assistant.models)
    monkeypatch.setattr("lexassist.engine.models.weights_path", lambda _: path)
    with pytest.raises(ModelError, match="other encoders"):
        load_models("full")


def test_saved_weights_give_the_same_list(assistant, tmp_path, monkeypatch):
    save_weights(tmp_path / "light.npz", assistant.models)
    monkeypatch.setattr("lexassist.engine.models.weights_path", lambda base: tmp_path / f"{base}.npz")
    assert assistant.with_models(load_models("light")).suggest(TEXT, 9, 12) == assistant.suggest(TEXT, 9, 12)


@pytest.mark.parametrize("scope", Scope)
def test_a_new_fit_family_needs_nothing_but_its_entry_in_the_list(assistant, scope):
    def features(batch):
        yield DenseFeature("tokens", batch.records["size"].astype(np.float32))

    family = FitFamily("length", scope, "Length", lambda batch, row: "It is short.", additions=features)
    fit = assistant.models.fit
    extended = FitModel(fit.counts, fit.weights, families=(*fit.families, family))
    ranking = assistant.with_models(replace(assistant.models, fit=extended)).suggest(TEXT, 9, 12)
    assert [s.text for s in ranking.suggestions] == [s.text for s in assistant.suggest(TEXT, 9, 12).suggestions]
    assert {reason.name: reason.detail for reason in ranking.written.reasons}["Length"] == "It is short."
