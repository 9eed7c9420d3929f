"""An edit is escaped once, and changes only words, whether it goes through JSON, the editor or Python."""

import json
import random
import re

import pytest

from lexassist.cli import run
from lexassist.errors import InputError
from lexassist.formats import new_document
from lexassist.text.edits import Edit, apply_edits
from lexassist.text.paragraphs import read_block
from lexassist.text.spans import Span

WRAPPERS = {
    ".md": [
        "*@*",
        "**@**",
        "[@](u)",
        "@[^1]",
        "<b>@</b>",
        "&quot;@&quot;",
        "\\[@\\]",
        "@ \\& co",
        "“@”",
        "@ `x`",
        "(@)",
        "@,",
        "[@]{.c}",
        "@ $5",
    ],
    ".tex": [
        "\\emph{@}",
        "{\\bf @}",
        "@\\label{a}",
        "@~\\citep{a}",
        "``@''",
        "`@'",
        "@ 5\\%",
        "@ $x$",
        "\\href{u}{@}",
        "@\\ldots{}",
        "@,",
        "@ <5",
    ],
}
GAPS = {".md": [" ", " ", "\n", "&nbsp;"], ".tex": [" ", " ", "\n", "~", " % note\n", "\\ "]}
KEPT = ["(u)", "{u}", "[^1]", "{a}", "% note", "&quot;", "\\[", "``", "''", "\\%", "\\ldots{}", "{.c}", "$5", "<5"]


def by_every_way(source, suffix, edits):
    """The text after the engine's edits, which is the same if they are first fitted and sent through `apply`."""
    direct, applied = new_document(source, suffix), new_document(source, suffix)
    fitted = [direct.replace(edit) for edit in edits]
    direct.edit(fitted)
    applied.edit([applied.as_source(edit) for edit in applied.combined(fitted)])
    assert applied.text == direct.text, (source, edits, fitted)
    return direct.text


def random_parts(generator, reading):
    """Changes to neighbouring words, as the engine makes them: replacements, an insertion or a deletion."""
    words = [Span(*match.span()) for match in re.finditer(r"\b(?:sea|boat|calm)\b", reading)]
    index = generator.randrange(len(words) - 1)
    (first, second), new = words[index : index + 2], generator.choice(["new", "R&D", "far off", "C*", "x_1"])
    kept = Edit(*second, second.of(reading))
    choices = [
        [Edit(*first, new)],
        [Edit(*first, "an"), Edit(*second, new)],
        [Edit(first.start, first.start, f"{new} ")],
        [Edit(first.end, first.end, f" {new}")],
        [Edit(*first, first.of(reading)), Edit(first.end, first.end, f" {new}"), kept],
        [Edit(*first, f"{first.of(reading)} {new}"), Edit(first.end, first.end + 1, reading[first.end])],
    ]
    choices += [[Edit(first.start - 1, first.end, "")]] * 2 * (reading[first.start - 1] == " ")
    choices += [[Edit(first.start, first.end + 1, "")]] * 2 * (reading[first.end] == " ")
    return generator.choice(choices)


@pytest.mark.parametrize("suffix", WRAPPERS)
def test_random_edits_read_as_meant_and_keep_the_markup(kit, suffix):
    generator, refused = random.Random(3), 0
    for _ in range(1000):
        phrases = [" ".join(generator.sample(["sea", "boat", "calm"], generator.randint(1, 2))) for _ in range(3)]
        marked = [generator.choice(["@", *WRAPPERS[suffix]]).replace("@", phrase) for phrase in phrases]
        source = "".join(item + generator.choice(GAPS[suffix]) for item in marked) + "end."
        [(offset, block)] = new_document(source, suffix).prose().blocks
        [paragraph] = read_block(block)
        parts = random_parts(generator, paragraph.text)
        placed = [Edit(*paragraph.to_source(part.span).shifted(offset), part.text) for part in parts]
        changes = [edit for edit, part in zip(placed, parts, strict=True) if part.text != part.span.of(paragraph.text)]
        start, end = placed[0].start, placed[-1].end
        try:
            text = by_every_way(source, suffix, [Edit(start, end, apply_edits(source[:end], changes)[start:])])
        except InputError as error:
            refused += 1
            assert "all the text of a link" in str(error), (source, parts)
            continue
        assert kit.readings(new_document(text, suffix)) == [apply_edits(paragraph.text, parts)], (source, parts, text)
        assert [text.count(kept) for kept in KEPT] == [source.count(kept) for kept in KEPT], (source, parts, text)
    assert refused < 40


@pytest.mark.parametrize(
    ("suffix", "source", "changes", "expected"),
    [
        (".tex", "is a~excelent day", {"a~excelent": "an~excellent"}, "is an~excellent day"),
        (".tex", "a ``excelent''", {"a ``excelent": "an ``excellent"}, "an ``excellent''"),
        (".tex", "a big one", {"big": "x^2"}, r"a x\textasciicircum{}2 one"),
        (".tex", r"a \tool, which", {", which": " that"}, r"a \tool{} that"),
        (".tex", r"\emph{Very} big\\ the the end", {"Very} ": "", " the": ""}, r"big\\ the end"),
        (".md", "a &quot;excelent", {"a &quot;excelent": "an &quot;excellent"}, "an &quot;excellent"),
        (".md", "the cat&rsquo;s bed", {"cat&rsquo;s": "dog's"}, "the dog&rsquo;s bed"),
        (".md", "**Very** big", {"Very** ": ""}, "big"),
        (".md", "so\nthe - end", {"the ": ""}, "so\n\\- end"),
        (".md", "the re-\nsult is", {"re-\nsult": "outcome"}, "the outcome\nis"),
        (".md", "[my guide] is\n\n[My guide]: u", {"guide": "manual"}, "[my manual][my guide] is\n\n[My guide]: u"),
        (".md", "a [big][]\n\n[big]: u", {"a [big": "an [odd"}, "an [odd][big]\n\n[big]: u"),
        (
            ".md",
            "[my old map]\n\n[my old map]: u",
            {"my": "our", "old": "new", "map": "plan"},
            "[our new plan][my old map]\n\n[my old map]: u",
        ),
        (
            ".md",
            "+---------------+\n| big old sea   |",
            {"big": "vast", "old": "ne"},
            "+---------------+\n| vast ne sea   |",
        ),
        (".md", "+--------+\n| big    |", {"big": "vast"}, "+--------+\n| vast   |"),
        (".md", "a [big] one", {"big": "odd"}, "a [odd] one"),
        (
            ".md",
            "---\ntitle: 'Todays C'\n---\n",
            {"Todays": "Today's", "C": "C*"},
            "---\ntitle: 'Today’s C&#42;'\n---\n",
        ),
        (".md", "<p>a big one</p>", {"big": "<C*"}, "<p>a &#60;C&#42; one</p>"),
        (
            ".md",
            r"\begin{table}\caption{A unit}\end{table}",
            {"unit": "R&D"},
            r"\begin{table}\caption{A R\&D}\end{table}",
        ),
    ],
)
def test_only_the_words_change(kit, suffix, source, changes, expected):
    edits = [kit.edit(new_document(source, suffix), old, new) for old, new in changes.items()]
    assert by_every_way(source, suffix, edits) == expected


@pytest.mark.parametrize(
    ("suffix", "source", "old", "new", "expected"),
    [
        (".tex", "a~excelent day", "a~excelent", "an excellent", "an~excellent day"),
        (".tex", r"our R\&D unit", r"R\&D", "5%", r"our 5\% unit"),
        (".tex", "a big day", "big", r"R\&D 5%", r"a R\&D 5\% day"),
        (".md", "[my guide]\n\n[my guide]: u", "guide", "map", "[my map][my guide]\n\n[my guide]: u"),
    ],
)
def test_words_from_another_program(kit, suffix, source, old, new, expected):
    document = new_document(source, suffix)
    document.edit([document.as_source(kit.edit(document, old, new))])
    assert document.text == expected


@pytest.mark.parametrize(
    ("source", "old", "new"), [("a [very](u) big", " [very", ""), ("+-----+\n| big |\n+-----+", "big", "enormous")]
)
def test_an_edit_that_would_break_the_markup_is_refused(kit, source, old, new):
    document = new_document(source, ".md")
    with pytest.raises(InputError, match=r"link|grid table"):
        document.replace(kit.edit(document, old, new))


def test_edits_are_refused_the_second_time_and_after_a_change(tmp_path, capsys):
    path, edits = tmp_path / "a.md", tmp_path / "edits.json"
    path.write_text("Please send it becaus we need it.")
    assert run(["improve", str(path), "--model", "light"]) == 0
    edits.write_text(capsys.readouterr().out, "utf-8")
    assert [edit["was"] for edit in json.loads(edits.read_bytes())] == ["becaus"]
    apply = ["apply", str(path), "--edits", str(edits), "-o", str(path)]
    assert (run(apply), run(apply), path.read_text()) == (0, 2, "Please send it because we need it.")
    path.write_text("Now please send it becaus we need it.")
    assert run([*apply, "--literal"]) == 2 and capsys.readouterr().err.count("stale") == 2
