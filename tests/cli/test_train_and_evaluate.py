"""Training and the paper's tables, on a made-up field whose writers prefer some unusual words."""

import gzip
import json
import os
import random
from contextlib import redirect_stdout
from dataclasses import replace
from io import StringIO

import numpy as np
import pytest

from lexassist.cli import run
from lexassist.engine.fit.files import load_fit, read_own_model
from lexassist.engine.fit.model import FitModel
from lexassist.errors import Cancelled, InputError, ModelError
from lexassist.language.corpus.hashing import phrase_key
from lexassist.storage import bundles
from lexassist.training.adapt import train_on_folder

SUBJECTS = [
    "apiarist",
    "warden",
    "keeper",
    "novice",
    "inspector",
    "neighbour",
    "visitor",
    "farmer",
    "drover",
    "cooper",
    "steward",
    "vicar",
]
VERBS = [
    "scrutinized",
    "mended",
    "hoisted",
    "purchased",
    "shifted",
    "cleansed",
    "weighed",
    "daubed",
    "fetched",
    "stowed",
]
ADJECTIVES = ["sizable", "moist", "aged", "vacant", "sturdy", "tacky", "weighty", "petite", "grimy", "costly"]
NOUNS = ["hive", "skep", "comb", "lid", "smoker", "veil", "crate", "cask", "ladle", "trestle", "oversight", "duty"]
PLACES = ["orchard", "meadow", "shed", "paddock", "cellar", "yard", "lane", "copse", "barn", "garden"]
SECRET = "The treasurer quietly buried eleven golden florins beneath the crooked sundial."


def field_text(sentences, seed):
    pick = random.Random(seed).choice

    def thing():
        return f"{pick(['the', 'a', 'his', 'her', 'our', 'that', 'each', 'one'])} {pick(ADJECTIVES)} {pick(NOUNS)}"

    lines = [
        f"The {pick(SUBJECTS)} {pick(VERBS)} {thing()} {pick(['and', 'but', 'or'])} {pick(VERBS)} {thing()} "
        f"{pick(['in', 'near', 'behind', 'beside', 'outside'])} the {pick(PLACES)}."
        for _ in range(sentences)
    ]
    return "\n\n".join(" ".join(lines[start : start + 5]) for start in range(0, sentences, 5))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("writing")
    (folder / "drafts").mkdir()
    for number in range(10):
        (folder / f"notes{number}.{'md' if number % 2 else 'txt'}").write_text(field_text(95, number))
        (folder / "drafts" / f"{number}.txt").write_text(SECRET.replace("crooked", ADJECTIVES[number]))
    (folder / "photo.png").write_bytes(b"\x89PNG")
    (folder / "broken.docx").write_bytes(b"not a package")
    (folder / "brief.txt").write_text("Das ist nicht der Brief, den wir mit der Post an die Stadt geschickt haben.")
    return folder


@pytest.fixture(scope="module")
def trained(folder, tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "bees.npz"
    with redirect_stdout(StringIO()) as output:
        assert run(["train", str(folder), "-o", str(path), "--model", "light", "--json"]) == 0
    return path, [json.loads(line) for line in output.getvalue().splitlines()]


def test_training_reports_progress_skipped_files_and_a_gain(trained):
    *lines, result = trained[1]
    assert {line["skipped"].rsplit("/")[-1] for line in lines if "skipped" in line} == {
        "photo.png",
        "broken.docx",
        "brief.txt",
    }
    assert any(line.get("task") == "Parsing your writing" and line["done"] == line["total"] for line in lines)
    assert result["files"] == 20
    assert result["after"] > result["before"]
    assert result["p"] < 0.05
    assert any("photo.png" in sentence for sentence in result["summary"])


def test_the_model_is_small_and_knows_the_field(trained):
    model = load_fit(trained[0])
    assert trained[0].stat().st_size < 200_000
    assert model.base == "light"
    assert model.counts.own_lemma("skep") > 100
    assert load_fit().counts.own_lemma("skep") == 0


def test_the_model_holds_no_sentence_even_of_many_drafts(trained):
    own = load_fit(trained[0]).counts.in_own_writing
    words = SECRET.lower().split()
    phrases = [" ".join(words[start : start + 2]) for start in range(1, 8)] + ["the apiarist mended a"]
    assert not own(np.array([phrase_key(phrase)[0] for phrase in phrases], np.uint64)).any()
    arrays = bundles.load_bundle(trained[0], "trained model").arrays
    assert not any(b"apiarist" in array.tobytes() for array in arrays.values())


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda arrays, settings: settings["features"].pop(), "damaged"),
        (lambda arrays, settings: settings.update(base="/etc"), "damaged"),
        (lambda arrays, settings: arrays.pop("counts_sizes"), "damaged"),
        (lambda arrays, settings: arrays.update(counts_values=arrays["counts_values"][1:]), "damaged"),
        (lambda arrays, settings: arrays.update(shared=arrays["shared"] * np.nan), "damaged"),
    ],
)
def test_an_unusable_model_is_refused(trained, tmp_path, change, message):
    bundle = bundles.load_bundle(trained[0], "trained model")
    change(bundle.arrays, bundle.settings)
    bundles.save_bundle(tmp_path / "odd.npz", "trained model", bundle)
    with pytest.raises(ModelError, match=message):
        load_fit(tmp_path / "odd.npz")


def test_a_model_opens_on_a_later_release_with_other_features(trained):
    shipped, own = load_fit(), load_fit(trained[0]).weights.shared
    later = {
        "new": np.ones(4),
        **{name: w + 1 for name, w in reversed(shipped.weights.shared.items()) if name != "cache"},
    }
    model = read_own_model(trained[0], FitModel(shipped.counts, replace(shipped.weights, shared=later)))
    assert model.weights.shared.keys() == later.keys()
    assert model.weights.shared["new"].tolist() == [1] * 4
    assert model.weights.shared["frequency"] == pytest.approx(own["frequency"] + 1)
    assert own["frequency"] != pytest.approx(shipped.weights.shared["frequency"])
    assert model.counts.own_lemma("skep") > 100


def test_a_newer_model_is_neither_read_nor_overwritten(trained, folder, monkeypatch):
    monkeypatch.setattr(bundles, "FORMAT_VERSION", 0)
    with pytest.raises(ModelError, match="newer"):
        load_fit(trained[0])
    with pytest.raises(InputError, match="another name"):
        train_on_folder(folder, trained[0])


def test_too_little_text_writes_nothing_and_still_names_skipped_files(tmp_path, capsys):
    (tmp_path / "one.txt").write_text(field_text(20, 0))
    (tmp_path / "scan.pdf").write_bytes(b"%PDF")
    if has_pipes := hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "pipe.txt")
    assert run(["train", str(tmp_path), "-o", str(tmp_path / "out.npz")]) == 2
    errors = capsys.readouterr().err
    assert "scan.pdf" in errors
    assert "pipe.txt" in errors or not has_pipes
    assert "at least 10,000" in errors
    assert not (tmp_path / "out.npz").exists()


def test_a_model_that_is_no_better_is_not_written(folder, tmp_path, monkeypatch):
    from lexassist.training import adapt, own_writing

    monkeypatch.setattr(own_writing.Writing, "tagged", lambda *_: None)
    monkeypatch.setattr(adapt, "adapt", lambda *_: (None, adapt.Comparison(100, 0.8, 0.79, 1.0)))
    with pytest.raises(InputError, match="did not help"):
        train_on_folder(folder, tmp_path / "out.npz")
    assert not list(tmp_path.iterdir())


def test_cancelling_writes_nothing(folder, tmp_path):
    def cancel(task, done, total):
        if task.startswith("Parsing"):
            raise Cancelled

    with pytest.raises(Cancelled):
        train_on_folder(folder, tmp_path / "out.npz", progress=cancel)
    assert not list(tmp_path.iterdir())


def test_bad_arguments_are_refused_before_any_work(folder, tmp_path):
    (tmp_path / "locked.npz").touch(0o444)
    for arguments, message in [
        ((folder, tmp_path / "locked.npz"), "read-only"),
        ((folder, folder / "notes0.txt"), "not a model"),
        ((folder, tmp_path / "missing" / "out.npz"), "folder is missing"),
        ((tmp_path / "missing", tmp_path / "out.npz"), "not a folder"),
        ((folder, tmp_path / "out.npz", "relatives"), "light or full"),
    ]:
        with pytest.raises(InputError, match=message):
            train_on_folder(*arguments)


def test_evaluate_makes_the_papers_tables(tmp_path, capsys, monkeypatch):
    from lexassist.training.data import corpus, documents

    for module in (corpus, documents):
        monkeypatch.setattr(module, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setattr(documents, "tag_corpus", lambda *_: None)  # a few pages need no pool of processes
    (tmp_path / "corpus").mkdir()
    rows = [json.dumps({"id": f"bees/{number}", "text": field_text(15, number)}) for number in range(8)]
    (tmp_path / "corpus" / "bees.jsonl.gz").write_bytes(gzip.compress("\n".join(rows).encode()))
    assert run(["evaluate", str(tmp_path), "all-words", "--json"]) == 0
    output = capsys.readouterr()
    table = json.loads(output.out)["rows"]
    assert [(row["mapping"], row["system"]) for row in table][2::3] == [
        (mapping, system) for mapping in "AB" for system in ("Inkpen's PMI", "+Doc+Syn")
    ]
    assert table[0]["gaps"] > table[-1]["gaps"] > 0
    assert table[5]["all"] > 90
    assert "Testing mapping B" in output.err
    assert run(["evaluate", str(tmp_path), "sample-words"]) == 0
    assert "| Edmonds' t-score |" in capsys.readouterr().out


def test_evaluate_refuses_what_it_cannot_do(tmp_path, capsys):
    for arguments, message in [(["nonsense"], "Choose from"), (["all-words"], "no corpus"), (["coverage"], "semeval")]:
        assert run(["evaluate", str(tmp_path), *arguments]) == 2
        assert message in capsys.readouterr().err


def test_bad_data_and_unknown_steps_get_a_message(tmp_path, capsys):
    (tmp_path / "corpus").mkdir()
    whole = gzip.compress(b'{"id": "one", "text": "Bees swarm."}')
    for data, message in [(whole[:-9], "damaged"), (gzip.compress(b"{"), "damaged"), (whole, "no step")]:
        (tmp_path / "corpus" / "bees.jsonl.gz").write_bytes(data)
        assert run(["rebuild", str(tmp_path), "nonsense"]) == 2
        assert message in capsys.readouterr().err
