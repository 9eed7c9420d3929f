"""Downloading the tagger, and a copy that is damaged afterwards."""

import io
import shutil
import tarfile
import zipfile
from compression import zstd
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import pytest

from lexassist.cli import run
from lexassist.language.parsing import tagger_files
from lexassist.language.parsing.tagger_files import TAGGER, tagger_location


@pytest.fixture
def model():
    """The real model's folder, and its path within a models folder."""
    location = tagger_location()
    if not isinstance(location, Path):
        pytest.skip("the tagger is installed as a package")
    return location, location.relative_to(location.parents[3])


def test_a_conda_package_is_unpacked_into_the_models_folder(model, file_server, tmp_path, monkeypatch):
    name, files, package = TAGGER.url.rpartition("/")[2], io.BytesIO(), io.BytesIO()
    with tarfile.open(fileobj=files, mode="w") as archive:
        archive.add(model[0] / "meta.json", Path(*model[1].parts[1:], "meta.json"))
    with zipfile.ZipFile(package, "w") as archive:
        archive.writestr(f"pkg-{Path(name).stem}.tar.zst", zstd.compress(files.getvalue()))
    file_server.files[name] = package.getvalue()
    local = replace(TAGGER, url=f"{file_server.url}/{name}", sha256=sha256(package.getvalue()).hexdigest())
    monkeypatch.setattr(tagger_files, "TAGGER", local)
    assert (tagger_location() / "meta.json").read_bytes() == (model[0] / "meta.json").read_bytes()
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [tagger_location() / "meta.json"]


@pytest.mark.parametrize("file", ["config.cfg", "tok2vec/model", "lemmatizer/lookups/lookups.bin"])
@pytest.mark.parametrize("command", [["suggest", "A [big] dog."], ["download", "--no-definitions"]], ids=lambda c: c[0])
def test_a_truncated_file_gives_one_line_that_names_the_folder(model, tmp_path, monkeypatch, capsys, file, command):
    copy = shutil.copytree(model[0], tmp_path / "models" / model[1])
    (copy / file).write_bytes((copy / file).read_bytes()[:1000])
    monkeypatch.setenv("LEXASSIST_HOME", str(tmp_path))
    assert run([*command, "--model", "light"]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert f"tagger is damaged. Delete the folder {copy.parents[2]}," in line
