"""Unsaved work as release 0.2.0 stores it: a tracked move, and then an edit with tracking turned off."""

from pathlib import Path

import pytest

from lexassist.formats import Document, restore_document
from lexassist.storage.recovery import Recovery


@pytest.mark.parametrize("name", ["docx", "odt"])
def test_a_tracked_move_is_recovered(name):
    draft = Recovery(Path(__file__).parent / "0.2.0" / "recovery" / name).read()
    saved = Document(restore_document(draft).to_bytes(), f".{name}")
    assert saved.text.startswith("Method\nThe very small") and not saved.track_changes
    assert [style.span.of(saved.text) for style in saved.styles() if style.kind == "bold"] == ["real"]
    own = [(each.kind, each.text[:6]) for each in saved.remarks() if each.author == "LexAssist"]
    assert own == [("deletion", "We put"), ("insertion", "We put")]
