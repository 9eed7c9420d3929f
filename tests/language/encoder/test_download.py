"""The encoders' download, against a hub on loopback."""

import os
import subprocess
import sys
from dataclasses import replace
from hashlib import sha256

import pytest

from lexassist.errors import ModelError
from lexassist.language.encoder.download import PREDICTOR, prepare

FILES = {"tokenizer.json": b"{}", "model.safetensors": b"weights"}
CHECKPOINT = replace(PREDICTOR, sha256=sha256(b"weights").hexdigest(), tokenizer_sha256=sha256(b"{}").hexdigest())


@pytest.fixture(autouse=True)
def hub(file_server, monkeypatch):
    file_server.files.update(FILES)
    monkeypatch.setenv("HF_ENDPOINT", file_server.url)
    monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
    return file_server


def test_only_the_files_are_asked_for_and_only_the_converted_ones_stay(hub, monkeypatch):
    def convert(weights, target):
        (target / "graph").write_bytes(weights.read_bytes())

    monkeypatch.setattr("lexassist.language.encoder.graph.convert_checkpoint", convert)
    monkeypatch.setenv("HF_TOKEN", "hf_private")
    folder = prepare(CHECKPOINT)
    assert {file.name: file.read_bytes() for file in folder.iterdir()} == {"tokenizer.json": b"{}", "graph": b"weights"}
    assert list(folder.parent.iterdir()) == [folder]
    host = hub.url.removeprefix("http://")
    headers = {"Host": host, "User-Agent": "LexAssist", "Accept-Encoding": "identity", "Connection": "close"}
    assert hub.requests == [(f"/{PREDICTOR.repository}/resolve/{PREDICTOR.revision}/{name}", headers) for name in FILES]


def test_the_command_writes_nothing_outside_our_folders(hub, tmp_path):
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    places = ("HOME", "USERPROFILE", "LOCALAPPDATA", "XDG_CACHE_HOME", "HF_HOME", "TMPDIR", "TEMP")
    environment = os.environ | dict.fromkeys(places, str(elsewhere))
    command = [sys.executable, "-m", "lexassist", "download", "--no-definitions"]
    result = subprocess.run(command, env=environment, cwd=elsewhere, capture_output=True, text=True, errors="replace")
    assert result.returncode == 2
    assert result.stderr.splitlines()[-1].startswith("lexassist: Could not download the tokenizer of roberta-base")
    assert len(hub.requests) == 1
    assert not [path for path in tmp_path.rglob("*") if path.is_file() or elsewhere in path.parents]


@pytest.mark.parametrize("name", FILES)
def test_a_damaged_file_is_refused(hub, name):
    hub.files[name] = FILES[name][:-1]
    with pytest.raises(ModelError, match=r"damaged.*--model light"):
        prepare(CHECKPOINT)
    assert not list(CHECKPOINT.folder.parent.iterdir())


def test_the_hubs_offline_switch_is_obeyed(hub, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    with pytest.raises(ModelError, match="HF_HUB_OFFLINE"):
        prepare(CHECKPOINT)
    assert not hub.requests
