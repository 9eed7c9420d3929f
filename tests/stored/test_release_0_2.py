"""The formats that release 0.2.0 raised. The unsaved work is a tracked move, then an edit with tracking turned off."""

import shutil
from pathlib import Path

import pytest

from lexassist.formats import Document, restore_document
from lexassist.storage.fingerprints import fingerprint
from lexassist.storage.marks import DocumentStyle, follow_move, load_marks
from lexassist.storage.recovery import Recovery


@pytest.mark.parametrize("name", ["docx", "odt"])
def test_a_tracked_move_is_recovered(name):
    draft = Recovery(Path(__file__).parent / "0.2.0" / "recovery" / name).read()
    saved = Document(restore_document(draft).to_bytes(), f".{name}")
    assert saved.text.startswith("Method\nThe very small") and not saved.track_changes
    assert [style.span.of(saved.text) for style in saved.styles() if style.kind == "bold"] == ["real"]
    own = [(each.kind, each.text[:6]) for each in saved.remarks() if each.author == "LexAssist"]
    assert own == [("deletion", "We put"), ("insertion", "We put")]


def test_marks_open_with_their_style(home, tmp_path):
    shutil.copytree(Path(__file__).parent / "0.2.0" / "marks", home / "data" / "marks")
    chapter = (Path(__file__).parent / "0.1.0" / "chapter.md").read_text("utf-8")
    follow_move(tmp_path / "moved.md", fingerprint(chapter))
    marks = load_marks(tmp_path / "moved.md")
    assert (marks.style, marks.ignored) == (DocumentStyle("fiction", "thorough", "/writing/novel.csv"), ("zargon",))
