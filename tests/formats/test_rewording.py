import random
import re

import pytest

from lexassist.errors import InputError
from lexassist.formats import new_document
from lexassist.text.edits import Edit
from lexassist.text.paragraphs import read_block
from lexassist.text.spans import Span


def replace_reading(document, span, words):
    """Replace a span of the first block as the engine reads it."""
    offset, block = document.prose().blocks[0]
    document.edit([document.replace(Edit(*read_block(block)[0].to_source(span).shifted(offset), words))])


@pytest.mark.parametrize(
    ("suffix", "source", "old", "new", "expected"),
    [
        (".md", "Such a **big** day", "a big", "an enormous", "Such an **enormous** day"),
        (".md", "Such a [big](u) day", "a big", "an oddly long", "Such an [oddly long](u) day"),
        (".md", "We **gave** up hope", "gave up", "abandoned", "We **abandoned** hope"),
        (".md", "We gave **up** hope", "gave up", "abandoned", "We **abandoned** hope"),
        (".md", "We gave **up hope**", "gave up", "abandoned", "We abandoned **hope**"),
        (".md", "We *gave* **up** hope", "gave up", "abandoned", "We *abandoned* hope"),
        (".md", "A *big* [mistake](u) here", "big mistake", "blunder", "A [blunder](u) here"),
        (".md", "We gave [the boy](u) up now", "gave the boy up", "let go the boy", "We let go [the boy](u) now"),
        (".tex", r"We gave \emph{Rex} up now", "gave Rex up", "let go Rex", r"We let go \emph{Rex} now"),
        (".tex", r"We let go \emph{Rex} now", "let go Rex", "gave Rex up", r"We gave \emph{Rex up} now"),
        (".md", "so un**believ**able", "unbelievable", "odd", "so odd"),
        (".md", "so **un**believable", "unbelievable", "odd", "so **odd**"),
        (".md", "> We gave\n> up. Then", "gave up", "quit", "> We quit.\n> Then"),
        (".md", "We gave\nup - sadly", "gave up", "quit", "We quit - sadly"),
        (".md", "the *caf&eacute;* shut", "café", "bar", "the *bar* shut"),
        (".txt", "We gave\nup hope.", "gave up", "abandoned", "We abandoned\nhope."),
        (".txt", "We gave\nup.\n\nNext", "gave up", "quit", "We quit.\n\nNext"),
        (".txt", "Such a\n_big_ day", "a big", "an enormous", "Such an\n_enormous_ day"),
        (".txt", "Such a\u00a0big day", "a big", "an enormous", "Such an\u00a0enormous day"),
        (".tex", r"Such a~\emph{big} day", "a big", "an enormous", r"Such an~\emph{enormous} day"),
        (".tex", r"Such a {\em big} day", "a big", "an enormous", r"Such an {\em enormous} day"),
        (".tex", r"We gave {\em up} hope", "gave up", "abandoned", r"We {\em abandoned} hope"),
        (".tex", r"We gave {\em up hope}", "gave up", "abandoned", r"We abandoned {\em hope}"),
        (".tex", "We gave % why?\nup hope", "gave up", "abandoned", "We abandoned % why?\nhope"),
        (".tex", "We gave % why?\nup.\nNext", "gave up", "quit", "We quit. % why?\nNext"),
        (".tex", r"We gave~\cite{a} up hope", "gave up", "abandoned", r"We abandoned~\cite{a} hope"),
        (".md", "Such a **big** day", "a big", "an **odd", "Such an **odd** day"),
        (".md", "> Such a\n> _big_ day", "a big", "an\n> _odd", "> Such an\n> _odd_ day"),
        (".md", "We gave *it* **up** now", "gave it up", "dropped *it*", "We dropped *it* now"),
        (".tex", r"Such a~\emph{big} day", "a big", r"an~\emph{R&D", r"Such an~\emph{R\&D} day"),
        (".tex", r"We gave R\&D up now", "gave R&D up", r"dropped R\&D", r"We dropped R\&D now"),
        (".tex", "We gave $x_1$ up now", "gave ￼ up", "dropped $x_1$", "We dropped $x_1$ now"),
        (".tex", r"our R\&D unit", "R&D", "research", "our research unit"),
        (".tex", "We gave $x$ up now", "gave ￼ up", "dropped ￼", "We dropped $x$ now"),
    ],
)
def test_markup_and_wraps_are_kept(kit, suffix, source, old, new, expected):
    document = new_document(source, suffix)
    start = kit.readings(document)[0].index(old)
    replace_reading(document, Span(start, start + len(old)), new)
    assert document.text == expected


@pytest.mark.parametrize("old", ["$x$", "x", "value $x$", "\\label{a}"])
def test_what_is_not_prose_is_never_replaced(kit, old):
    document = new_document("\\label{a}\n\nthe value $x$ is big", ".tex")
    with pytest.raises(InputError):
        document.replace(kit.edit(document, old, "word"))


@pytest.mark.parametrize(
    ("suffix", "wrappers"),
    [
        (".txt", ["_@_"]),
        (".md", ["*@*", "**@**", "[@](u)", "@[^1]", "<b>@</b>"]),
        (".tex", ["\\emph{@}", "{\\bf @}", "@\\label{a}", "@ \\citep{a}", "@ % note\n"]),
    ],
)
def test_any_phrase_reads_as_its_replacement(kit, suffix, wrappers):
    generator = random.Random(5)
    for _ in range(500):
        phrases = [
            " ".join(generator.sample(["sea", "boat", "calm", "rope"], generator.randint(1, 2))) for _ in range(5)
        ]
        marked = [generator.choice(["@", *wrappers]).replace("@", phrase) for phrase in phrases]
        source = "".join(item + ("" if item[-1] == "\n" else generator.choice("  \n")) for item in marked)
        document = new_document(f"The {source}end.", suffix)
        [reading] = kit.readings(document)
        words = [match.span() for match in re.finditer(r"\w+", reading)]
        first = generator.randrange(len(words))
        span = Span(words[first][0], generator.choice(words[first : first + 3])[1])
        new = " ".join(generator.sample(["new", "calm", "sea"], generator.randint(1, 3)))
        replace_reading(document, span, new)
        assert kit.readings(document) == [reading[: span.start] + new + reading[span.end :]], (source, document.text)
        assert all(document.text.count(kept) == source.count(kept) for kept in ("(u)", "[^1]", "{a}", "% note")), source
