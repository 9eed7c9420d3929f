import textwrap

import pytest

from lexassist.formats import new_document, plain_prose
from lexassist.text.edits import Edit
from lexassist.text.paragraphs import read_block

STORY = (
    "The ferry left the quay at dawn with Mr. Hale aboard. He had not slept, and I doubt that he wished to. "
    "Nobody spoke of the letter until the island rose out of the mist. Then everybody spoke at once."
)


@pytest.mark.parametrize("width", range(30, 100, 3))
def test_a_wrapped_paragraph_reads_as_it_would_unwrapped(kit, width):
    wrapped = textwrap.fill(STORY, width)
    assert kit.readings(new_document(f"{wrapped}\n\n{wrapped}\n")) == [STORY, STORY]


@pytest.mark.parametrize("line", [STORY, "She left.", "“Is it far to the island?” he asked, and looked at the map."])
@pytest.mark.parametrize("count", [3, 700])
def test_a_paragraph_on_each_line_gives_a_block_for_each(line, count):
    assert [block.source for _, block in plain_prose(f"{line}\n" * count).blocks] == [line] * count


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("It _was_ a very_long_name, _I\nthink_.", ["It was a very_long_name, I think."]),
        ("See https://example.org/a_b?c=1, or ask me@example.org.", ["See ￼, or ask ￼."]),
        ("Bring:\n- some rope\n- a lamp", ["Bring:", "some rope", "a lamp"]),
        (f"Chapter One\n{STORY}", ["Chapter One", STORY]),
        (
            "Hale, J. K., and Moss, A.: Tides, 2001.\n\nHowever, J. Hale left in 2001.",
            ["However, J. Hale left in 2001."],
        ),
        (" \n\n * * * \n", []),
        ("", []),
    ],
)
def test_readings(kit, source, expected):
    assert kit.readings(new_document(source)) == expected


def test_plain_prose_keeps_the_offsets_of_any_line_ends():
    text = "One line\r\ngoes on.\r\n\r\n😀 The end."
    prose = plain_prose(text)
    assert [read_block(block)[0].text for _, block in prose.blocks] == ["One line goes on.", "😀 The end."]
    assert text[prose.blocks[1][0] :] == "😀 The end."


def test_unchanged_blocks_are_reused_and_a_snapshot_keeps_its_text():
    document = new_document("First one.\n\nSecond one.")
    before, snapshot = document.prose(), document.snapshot()
    document.edit([Edit(0, 5, "Another")])
    assert document.prose().blocks[1][1] is before.blocks[1][1]
    assert snapshot() == before
