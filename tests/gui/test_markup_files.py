"""Markdown, LaTeX and encodings in the real window."""

import random
import re

import pytest

from lexassist import CheckOptions, open_document
from lexassist.cli import run
from lexassist.gui.dialogs.proposals import ProposalsDialog

SENTENCES = [
    "It was a_<excelent> result.",
    "We <recieve>_the samples & store them.",
    "They read the <instalation_giude> first.",
    "She gave a_<intresting> talk about the <enviroment>.",
    "The_<goverment> made a_<anouncement> today.",
]
MARKUP = {
    ".tex": (["``@''", "\\emph{@}", "\\href{u}{@}", "`@'", "@~\\cite{k}", "@"], ["~", " ", "\n", "\\ "], "\\&"),
    ".md": (["&quot;@&quot;", "**@**", "[@](u)", "\\[@\\]", "@[^1]", "@"], ["&nbsp;", " ", "\n"], "&amp;"),
}


def marked_up(suffix, generator):
    wrappers, gaps, ampersand = MARKUP[suffix]
    text = "\n\n".join(generator.sample(SENTENCES, len(SENTENCES))).replace("&", ampersand)
    text = re.sub("<(.*?)>", lambda words: generator.choice(wrappers).replace("@", words[1]), text)
    return re.sub("_", lambda _: generator.choice(gaps), text)


def improve_all(writer):
    writer.wait_for_marks()
    writer.command("Improve All Marked Words")
    writer.dialog(ProposalsDialog).accept()


def without_words(text):
    return re.sub(r"(?<![\\&\w])\w+", "", text)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("suffix", MARKUP)
def test_the_commands_the_editor_and_python_give_the_same_bytes(write, assistant, tmp_path, capsys, suffix, seed):
    source = marked_up(suffix, random.Random(seed))
    writer = write(source, f"a{suffix}")
    path, edits, output = tmp_path / f"a{suffix}", tmp_path / "edits.json", tmp_path / f"b{suffix}"
    assert run(["improve", str(path), "--model", "light"]) == 0
    edits.write_bytes(capsys.readouterr().out.encode())
    assert run(["apply", str(path), "--edits", str(edits), "-o", str(output)]) == 0

    document = open_document(path)
    spans = [finding.span for finding in assistant.check(document.prose(), CheckOptions(), 0)]
    document.edit([document.replace(suggestion.edit) for suggestion in assistant.improve(document.prose(), spans)])

    improve_all(writer)
    writer.command("Save")
    assert path.read_bytes() == output.read_bytes() == document.to_bytes()
    assert "excellent" in document.text and without_words(document.text) == without_words(source)


def test_the_status_bar_names_the_encoding_and_offers_others(write, tmp_path):
    writer = write("It didn’t work at the ".encode() + b"caf\xe9.")
    button = writer.parts.status.encoding
    assert "didnâ€™t" in writer.text and (button.text(), button.isVisible()) == ("Windows-1252", True)
    button.menu().aboutToShow.emit()
    next(action for action in button.menu().actions() if "UTF-8" in action.text()).trigger()
    assert "didn’t" in writer.text and button.text() == "UTF-8"
    writer.window.files.reload()
    assert "didn’t" in writer.text


def test_unread_markup_is_named_and_may_open_as_plain_text(start, tmp_path):
    (tmp_path / "a.rst").write_text("A title")
    writer = start()
    writer.will_answer("Open as Plain Text")
    writer.window.files.open(tmp_path / "a.rst")
    assert "reStructuredText" in writer.questions[0] and writer.text == "A title"


def test_improve_all_leaves_out_what_the_markup_cannot_take(write):
    table = "+--------------+\n| The goverment|\n+--------------+\n\n"
    writer = write(f"{table}We recieve the samples.", "a.md")
    improve_all(writer)
    assert writer.text == f"{table}We receive the samples."
