"""Release 0.1.0 wrote the files in `0.1.0/`, for documents in `/writing`. Never edit or regenerate them."""

import json
import os
import shutil
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
import pytest

from lexassist import Assistant, read_glossary
from lexassist.engine.fit.files import load_fit, read_own_model
from lexassist.engine.fit.model import FitModel
from lexassist.formats import Document, restore_document
from lexassist.storage.fingerprints import fingerprint
from lexassist.storage.marks import (
    DocumentStyle,
    follow_move,
    load_always_ignored,
    load_marks,
    save_marks,
    set_always_ignored,
)
from lexassist.storage.recovery import Recovery
from lexassist.storage.settings import change_settings, load_settings

STORED = Path(__file__).parent / "0.1.0"
CHAPTER = (STORED / "chapter.md").read_text("utf-8")
SETTINGS = {
    "level": "thorough",
    "hidden_kinds": ("plain", "repeated"),
    "skip_quotes": True,
    "dialect": "uk",
    "glossary": "/writing/glossary.csv",
    "model": "/writing/violins-light.npz",
    "encoder_folder": "/writing/encoders",
    "theme": "dark",
    "font_family": "DejaVu Serif",
    "font_size": 16,
    "zoom": 120,
    "tour_seen": True,
    "definitions_declined": True,
    "recent_files": ("/writing/chapter.md", "/writing/Übung.docx"),
    "panel_width": 460,
    "panel_shown": False,
}
REVISED = "A huge boat came. The crew of Åland slept."
LATEX = "\\documentclass{article}\n\\begin{document}\n%s See~\\ref{tide}.\n\\end{document}\n"


@pytest.fixture(autouse=True)
def upgraded_home(home):
    shutil.copytree(STORED / "home", home, dirs_exist_ok=True)


def test_settings_open_and_survive_a_change():
    assert asdict(load_settings()).items() >= SETTINGS.items()
    change_settings(lambda settings: replace(settings, zoom=100))
    assert asdict(load_settings()).items() >= (SETTINGS | {"zoom": 100}).items()


def test_the_ignore_list_opens_and_survives_a_change():
    set_always_ignored("pegbox", True)
    assert load_always_ignored() == {"purfling", "naïveté", "o'er", "pegbox"}


def assert_whole(marks):
    assert [place.find(CHAPTER).of(CHAPTER) for place in marks.own] == ["slender", "mellow tone"]
    assert [place.find(CHAPTER).of(CHAPTER) for place in marks.kept] == ["spruse"]
    assert (marks.ignored, marks.caret) == (("zargon",), CHAPTER.index("pupil"))


@pytest.mark.skipif(os.name == "nt", reason="the marks are filed under a POSIX path")
def test_marks_are_found_by_the_documents_path():
    assert_whole(load_marks(Path("/writing/chapter.md")))


def test_marks_are_found_by_the_text_after_a_move(tmp_path):
    follow_move(tmp_path / "moved.md", fingerprint(CHAPTER))
    assert_whole(load_marks(tmp_path / "moved.md"))


def test_marks_stay_whole_when_a_style_takes_them_to_version_2(home, tmp_path):
    path, style = tmp_path / "moved.md", DocumentStyle("fiction", "quiet", "")
    follow_move(path, fingerprint(CHAPTER))
    earlier = load_marks(path)
    assert earlier.style == DocumentStyle()
    save_marks(path, replace(earlier, style=style), fingerprint(CHAPTER), earlier)
    assert_whole(load_marks(path))
    assert load_marks(path).style == style
    assert 2 in {json.loads(file.read_bytes())["version"] for file in (home / "data" / "marks").glob("*.json")}


def test_the_glossary_opens(home):
    entries = read_glossary(home / "data" / "glossary.csv").entries
    assert [(entry.word, entry.substitutes, entry.avoid, entry.note) for entry in entries] == [
        ("utilize", ("use",), True, "Plain words, “always”"),
        ("log in", ("sign in",), True, ""),
        ("very", (), True, "Find a stronger word"),
        ("github", ("GitHub",), True, ""),
        ("method", ("approach", "technique"), False, ""),
        ("qubit", (), False, ""),
    ]


@pytest.fixture
def recover():
    """The draft in a recovery folder, and the document that it gives."""
    abandoned = {recovery.folder.name: recovery for recovery in Recovery.abandoned()}

    def recover(name):
        draft = abandoned[name].read()
        document = restore_document(draft)
        assert document.modified
        assert [change.reason for change in document.changes()] == ["It is stronger.", ""]
        return draft, document

    yield recover
    for recovery in abandoned.values():
        recovery.release()


@pytest.mark.parametrize(
    ("name", "file", "saved"),
    [
        ("untitled", None, REVISED.encode()),
        ("markdown", "log.md", f"# Log\r\n\r\n{REVISED} See [the tide table](https://example.org) 😀.\r\n".encode()),
        ("latex", "log.tex", (LATEX % REVISED).encode()),
        ("windows-1252", "log.txt", f"{REVISED} They didn’t see the café.\r\n".encode("cp1252")),
        ("utf-16", "log.txt", f"\ufeff{REVISED}\n".encode("utf-16-le")),
        ("html", "log.html", f'<p style="color: red">{REVISED}</p>\n'.encode()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unsaved_work_on_a_text_file_is_recovered_to_the_byte(recover, name, file, saved):
    _, document = recover(name)
    assert document.path == (file and Path("/writing", file))
    assert document.to_bytes() == saved


@pytest.mark.parametrize(("name", "suffix"), [("docx", ".docx"), ("docx-with-drop-cap", ".docx"), ("odt", ".odt")])
def test_unsaved_work_on_a_package_is_recovered_in_its_format(recover, name, suffix):
    draft, document = recover(name)
    assert document.path == Path("/writing/log").with_suffix(suffix)
    original = Document(draft.original, suffix).text
    expected = original.replace("large", "huge").replace(" slept", " of Åland slept")
    assert Document(document.to_bytes(), suffix).text == expected != original


def chance_of_own_word(assistant):
    """The made-up writer, a maker of violins, always has "mended" where most have "repaired"."""
    return assistant.choose("The dealer fixed a tawny scroll.", 11, 16, ["mended", "repaired"])[0]


@pytest.mark.parametrize("base", ["light", "full"])
def test_a_trained_model_opens_and_prefers_its_writers_words(assistant, full_assistant, base):
    path = STORED / f"violins-{base}.npz"
    model, trained = load_fit(path), Assistant(path)
    assert model.base == base
    assert [model.counts.own_lemma(word) for word in ("soundpost", "luthier", "dog")] == [167, 79, 0]
    assert chance_of_own_word(trained) > 0.2 + chance_of_own_word(full_assistant if base == "full" else assistant)
    assert [finding.word for finding in trained.check("We recieve a soundpost and a pegbox.")] == ["recieve"]


def test_a_trained_model_still_works_when_the_shipped_weights_change(assistant):
    shipped, generator = load_fit(), np.random.default_rng(0)
    refitted = {name: w * generator.uniform(0.7, 1.3, w.shape) for name, w in reversed(shipped.weights.shared.items())}
    later = FitModel(shipped.counts, replace(shipped.weights, shared=refitted))
    own, before = read_own_model(STORED / "violins-light.npz", later), load_fit(STORED / "violins-light.npz")
    for name, weights in refitted.items():
        learnt = before.weights.shared[name] - shipped.weights.shared[name]
        assert own.weights.shared[name] - weights == pytest.approx(learnt, abs=1e-5)
    assert chance_of_own_word(assistant.with_models(replace(assistant.models, fit=later))) < 0.7
    assert chance_of_own_word(assistant.with_models(replace(assistant.models, fit=own))) > 0.9
