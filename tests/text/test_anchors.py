import random

import pytest

from lexassist.text.anchors import Anchors
from lexassist.text.edits import Edit, apply_edits
from lexassist.text.spans import Span
from lexassist.text.utf16 import Utf16Offsets


def random_edit(choose, text):
    start = choose.randint(0, len(text))
    return Edit(
        start, min(start + choose.randint(0, 3), len(text)), "".join(choose.choices("a🙂 ", k=choose.randint(0, 3)))
    )


def test_offsets_agree_with_utf16_through_edits():
    choose, text = random.Random(1), "a🙂🙂b c🙂"
    offsets = Utf16Offsets(text)
    for _ in range(200):
        edit = random_edit(choose, text)
        text = apply_edits(text, [edit])
        offsets.follow(edit)
        for offset in range(len(text) + 1):
            assert offsets.to_units(offset) == len(text[:offset].encode("utf-16-le")) // 2
            assert offsets.from_units(offsets.to_units(offset)) == offset


def test_an_anchor_that_survives_still_holds_its_word():
    choose, text = random.Random(2), " ".join(f"w{number:03}" for number in range(200))
    anchors = Anchors((Span(start, start + 4), text[start : start + 4]) for start in range(0, len(text), 5))
    for _ in range(100):
        edit = random_edit(choose, text)
        text = apply_edits(text, [edit])
        anchors.follow([edit])
    assert 50 < len(anchors) < 200
    assert all(span.of(text) == word for span, word in anchors)


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (Edit(6, 6, "xx"), [Span(4, 10)]),
        (Edit(4, 4, "xx"), [Span(6, 10)]),
        (Edit(8, 8, "xx"), [Span(4, 8)]),
        (Edit(2, 6, ""), [Span(2, 4)]),
        (Edit(6, 10, "x"), [Span(4, 6)]),
        (Edit(4, 8, "other"), []),
    ],
)
def test_an_elastic_anchor_keeps_what_is_left_of_its_span(edit, expected):
    anchors = Anchors([(Span(4, 8), None)], elastic=True)
    anchors.follow([edit])
    assert [span for span, _ in anchors] == expected


@pytest.mark.parametrize("elastic", [False, True])
def test_following_edits_together_equals_following_them_one_by_one(elastic):
    choose = random.Random(3)
    spans = [(Span(start, start + choose.randint(1, 9)), start) for start in range(0, 300, 2)]
    edits = [Edit(start, start + choose.randint(0, 3), "x" * choose.randint(0, 3)) for start in range(0, 300, 5)]
    together, singly = Anchors(spans, elastic=elastic), Anchors(spans, elastic=elastic)
    together.follow(edits)
    for edit in reversed(edits):
        singly.follow([edit])
    assert list(together) == list(singly)
