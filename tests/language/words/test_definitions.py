import hashlib
import zipfile

import pytest

from lexassist.errors import Cancelled, ModelError
from lexassist.language.words import definitions
from lexassist.language.words.definitions import definition, download_definitions, has_definitions
from lexassist.language.words.lexicon import load_lexicon

GLOSS = "a thing made up for this test"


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
def index(tmp_path, data_files, monkeypatch):
    """An NLTK index in a local data folder, as a file URL."""
    import nltk

    mirror = tmp_path / "mirror"
    mirror.mkdir()
    monkeypatch.setattr(nltk.data, "path", [*nltk.data.path, str(mirror)])
    package = mirror / "wordnet.zip"
    with zipfile.ZipFile(package, "w") as archive:
        for name, text in data_files.items():
            archive.writestr(f"wordnet/{name}", text)
    data = package.read_bytes()
    (mirror / "index.xml").write_text(
        f'<nltk_data><packages><package id="wordnet" name="WordNet" subdir="corpora" url="{package.as_uri()}" '
        f'size="{len(data)}" unzipped_size="{sum(map(len, data_files.values()))}" unzip="0" '
        f'checksum="{hashlib.md5(data).hexdigest()}" sha256_checksum="{hashlib.sha256(data).hexdigest()}"/>'
        "</packages><collections/></nltk_data>"
    )
    return mirror / "index.xml"


def test_without_wordnet_there_is_no_definition(synset):
    assert not has_definitions()
    assert definition(synset) is None


def test_download_brings_definitions_and_reports_progress(index, synset):
    reports = []
    download_definitions(lambda *report: reports.append(report), index.as_uri())
    assert definition(synset) == GLOSS
    assert reports[-1][1:] == (100, 100)


def test_a_cancelled_download_leaves_nothing_and_can_be_repeated(index, synset):
    def cancel(task, done, total):
        if done:
            raise Cancelled

    with pytest.raises(Cancelled):
        download_definitions(cancel, index.as_uri())
    assert not has_definitions()
    download_definitions(index_url=index.as_uri())
    assert definition(synset) == GLOSS


@pytest.mark.parametrize("name", ["wordnet.zip", "index.xml"])
def test_a_truncated_download_is_an_error(index, name):
    file = index.with_name(name)
    file.write_bytes(file.read_bytes()[:200])
    with pytest.raises(ModelError, match="lexassist download"):
        download_definitions(index_url=index.as_uri())
    assert not has_definitions()


def test_the_users_own_wordnet_is_found_and_a_wrong_offset_gives_nothing(tmp_path, data_files, synset):
    folder = tmp_path / "users" / "corpora" / "wordnet"
    folder.mkdir(parents=True)
    for name, text in data_files.items():
        (folder / name).write_bytes(text.encode())
    assert definition(synset) == GLOSS
    assert definition(load_lexicon().senses("dog", "n")[0].synset) is None
