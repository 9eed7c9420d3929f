import io
import zipfile
from dataclasses import replace

import pytest

from lexassist.errors import ModelError
from lexassist.language.words import definitions
from lexassist.language.words.definitions import DEFINITIONS, download_definitions, gloss_reader, has_definitions
from lexassist.language.words.lexicon import load_lexicon

GLOSS = "a thing made up for this test"


def definition(synset):
    return gloss_reader()(synset).definition or None


@pytest.fixture
def synset():
    """The noun synset that lies first in WordNet's data file, so that the stand-in for that file is small."""
    return load_lexicon().senses("entity", "n")[0].synset


@pytest.fixture
def data_files(synset):
    _, offset = load_lexicon().wordnet_key(synset)
    line = f'{offset:08d} 03 n 01 entity 0 000 | {GLOSS}; "an example"  \n'
    return {f"data.{name}": " " * (offset - 1) + "\n" + line for name in ("noun", "verb", "adj", "adv")}


@pytest.fixture(autouse=True)
def bare_machine(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXASSIST_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("NLTK_DATA", str(tmp_path / "users"))
    real = definitions._data_folders
    monkeypatch.setattr(definitions, "_data_folders", lambda: (f for f in real() if f.is_relative_to(tmp_path)))


@pytest.fixture
def archive(file_server, data_files, monkeypatch):
    """The archive that the local server has in place of NLTK's."""
    monkeypatch.setattr(definitions, "DEFINITIONS", replace(DEFINITIONS, url=f"{file_server.url}/wordnet.zip"))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, text in data_files.items():
            archive.writestr(f"wordnet/{name}", text)
    file_server.files["wordnet.zip"] = packed.getvalue()
    return packed.getvalue()


def test_without_wordnet_there_is_no_definition(synset):
    assert not has_definitions()
    assert definition(synset) is None


def test_download_brings_definitions_and_reports_progress(archive, synset):
    reports = []
    download_definitions(lambda *report: reports.append(report))
    assert definition(synset) == GLOSS
    assert gloss_reader()(synset).examples == ("an example",)
    assert reports[-1] == ("Downloading the definitions (11 MB)", 11, 11)


def test_the_download_works_through_a_proxy(archive, file_server, synset, monkeypatch):
    monkeypatch.setenv("http_proxy", file_server.url)
    monkeypatch.setenv("no_proxy", "")
    download_definitions()
    assert definition(synset) == GLOSS
    assert file_server.requests[0][0] == f"{file_server.url}/wordnet.zip"  # only a proxy is told the whole address


@pytest.mark.parametrize(
    "damage", [lambda data: data[:200], lambda data: data.replace(b"made up", b"made on"), lambda _: b"<p>Sign in</p>"]
)
def test_a_damaged_download_is_an_error_and_can_be_repeated(archive, file_server, synset, damage):
    file_server.files["wordnet.zip"] = damage(archive)
    with pytest.raises(ModelError, match=r"damaged.*lexassist download"):
        download_definitions()
    assert not has_definitions()
    file_server.files["wordnet.zip"] = archive
    download_definitions()
    assert definition(synset) == GLOSS


def test_a_copy_that_was_truncated_later_is_downloaded_again(archive, tmp_path, synset):
    download_definitions()
    next(tmp_path.rglob("wordnet.zip")).write_bytes(archive[:200])
    assert definition(synset) is None
    download_definitions()
    assert definition(synset) == GLOSS


def test_the_users_own_wordnet_is_found_and_a_wrong_offset_gives_nothing(tmp_path, data_files, synset):
    folder = tmp_path / "users" / "corpora" / "wordnet"
    folder.mkdir(parents=True)
    for name, text in data_files.items():
        (folder / name).write_bytes(text.encode())
    assert definition(synset) == GLOSS
    assert definition(load_lexicon().senses("dog", "n")[0].synset) is None
