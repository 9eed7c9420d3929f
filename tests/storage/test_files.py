import numpy as np
import pytest

from lexassist.errors import ModelError
from lexassist.storage import bundles
from lexassist.storage.bundles import Bundle, load_bundle, save_bundle
from lexassist.storage.downloads import fetch_once
from lexassist.text.progress import silent


@pytest.fixture
def path(tmp_path):
    save_bundle(tmp_path / "model.npz", "model", Bundle({"weights": np.arange(999.0)}, {"name": "é"}))
    return tmp_path / "model.npz"


def test_a_bundle_comes_back_whole(path):
    bundle = load_bundle(path, "model")
    assert bundle.settings == {"name": "é"}
    assert bundle.arrays["weights"].tolist() == list(range(999))


@pytest.mark.parametrize("damage", [lambda b: b[:-40], lambda b: b[:600] + b"\0\1" + b[602:], lambda b: b"", bytes.hex])
def test_a_damaged_bundle_is_named(path, damage):
    damaged = damage(path.read_bytes())
    path.write_bytes(damaged.encode() if isinstance(damaged, str) else damaged)
    with pytest.raises(ModelError, match=r"model\.npz is damaged"):
        load_bundle(path, "model")


def test_a_newer_bundle_asks_for_an_upgrade(path, monkeypatch):
    monkeypatch.setattr(bundles, "FORMAT_VERSION", 0)
    with pytest.raises(ModelError, match="newer"):
        load_bundle(path, "model")


def test_a_pickle_is_never_loaded(path):
    np.savez(path, header=np.load(path)["header"], weights=np.array([{}], dtype=object))
    with pytest.raises(ModelError, match="damaged"):
        load_bundle(path, "model")


def test_an_interrupted_download_leaves_nothing_and_is_tried_again(tmp_path):
    def interrupted(folder, progress):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fetch_once(tmp_path / "tagger", interrupted, silent)
    assert not list(tmp_path.iterdir())
    fetch_once(tmp_path / "tagger", lambda folder, progress: (folder / "whole").touch(), silent)
    assert [file.name for file in fetch_once(tmp_path / "tagger", interrupted, silent).iterdir()] == ["whole"]
