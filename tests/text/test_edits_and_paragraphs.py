import random
import unicodedata

import pytest

from lexassist.errors import InputError
from lexassist.text.edits import Edit, apply_edits
from lexassist.text.paragraphs import MAX_PARAGRAPH, read_block
from lexassist.text.prose import OBJECT, Block
from lexassist.text.quotations import quotations
from lexassist.text.spans import Span

PIECES = ["word", "it’s", "cafe\u0301", "😀", "\u00a0", " ", "  ", "\n", "\r\n", "so\u00adft", "“", "ﬁne", "."]


@pytest.mark.parametrize("seed", range(30))
def test_edits_in_any_order_equal_edits_from_the_end(seed):
    generator = random.Random(seed)
    text = "".join(generator.choices(PIECES, k=30))
    cuts = sorted(generator.sample(range(len(text) + 1), 8))
    edits = [Edit(start, end, generator.choice(PIECES)) for start, end in zip(cuts[::2], cuts[1::2], strict=True)]
    expected = text
    for edit in reversed(edits):
        expected = expected[: edit.start] + edit.text + expected[edit.end :]
    assert apply_edits(text, generator.sample(edits, len(edits))) == expected


@pytest.mark.parametrize("edits", [[Edit(0, 3, "a"), Edit(2, 4, "b")], [Edit(3, 9, "")], [Edit(2, 1, "")]])
def test_overlapping_or_outlying_edits_are_refused(edits):
    with pytest.raises(InputError):
        apply_edits("short", edits)


@pytest.mark.parametrize("seed", range(50))
def test_every_word_read_leads_back_to_its_source(seed):
    generator = random.Random(seed)
    source, markup, objects = "", [], []
    for piece in generator.choices([*PIECES, "**", "$x + y$"], k=40):
        {"**": markup, "$x + y$": objects}.get(piece, []).append(Span(len(source), len(source) + len(piece)))
        source += piece + " "
    [paragraph] = read_block(Block(source, tuple(markup), tuple(objects)))
    position = 0
    for word in paragraph.text.split(" "):
        span = Span(position, position + len(word))
        original = paragraph.to_source(span).of(source)
        plain = unicodedata.normalize("NFKC", original).translate({0x2019: "'", 0x201C: '"', 0xAD: None})
        assert plain == ("$x + y$" if word == OBJECT else word)
        assert paragraph.from_source(paragraph.to_source(span)) == span
        position = span.end + 1


def test_a_huge_block_is_cut_between_words_and_a_huge_word_is_an_object():
    paragraphs = read_block(Block("ever onward " * 5000 + "x" * 10_000))
    assert max(len(paragraph.text) for paragraph in paragraphs) <= MAX_PARAGRAPH
    assert " ".join(paragraph.text for paragraph in paragraphs) == "ever onward " * 5000 + OBJECT


def test_quotations_are_told_from_apostrophes():
    text = """The boys' dog said "It's late." Ann's reply was 'Don't go.' and "wait"""
    assert [span.of(text) for span in quotations(text)] == ['"It\'s late."', "'Don't go.'", '"wait']


@pytest.mark.parametrize(
    ("text", "edit"),
    [
        ("a big day", Edit(2, 5, "long", "big")),
        ("the addres", Edit(4, 10, "address", "addres")),
        ("famous its wine", Edit(0, 6, "famous for", "famous")),
        ("is apt limit", Edit(3, 3, "an ", "")),
    ],
)
def test_an_edit_with_was_is_made_once_only(text, edit):
    with pytest.raises(InputError, match="stale"):
        apply_edits(apply_edits(text, [edit]), [edit])
    assert apply_edits("is apt", [Edit(3, 3, "a", "")]) == "is aapt"
