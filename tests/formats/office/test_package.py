import re
import shutil
import subprocess
from collections import Counter

import pytest

from lexassist.formats import Document, open_document
from lexassist.text.edits import Edit

# What no edit may lose or repeat.
SURVIVORS = re.compile(
    rb"bookmark\w*|comment\w+|fldChar |instrText|footnoteReference|oMath|w:sectPr\b(?!>)|withdrawn|Cited|w:tc>|w:pict"
    rb"|text:note |annotation|text:change |reference-mark|draw:frame|list-item|page-number"
)
MANUSCRIPT = """# Harbour notes

A **large** boat came in, and the *small* crew[^1] read [the tide table](https://example.org) twice.

They slept on deck until the morning.

Nobody woke them, though the quay was loud.

- one item of rope
- another item of tar

[^1]: A note about the crew.
"""


def needs(program):
    return pytest.mark.skipif(shutil.which(program) is None, reason=f"{program} is not installed")


def pandoc(*arguments, data):
    return subprocess.run(["pandoc", *arguments], input=data, capture_output=True, check=True).stdout


@pytest.mark.parametrize("suffix", [".docx", ".odt"])
def test_random_edits_are_saved_lose_nothing_else_and_are_undone(kit, suffix):
    def survivors(data):
        return Counter(SURVIVORS.findall(b"".join(kit.unzipped(data).values())))

    original = kit.samples[suffix]
    for seed in range(200):
        document = Document(original, suffix)
        undo = kit.edit_at_random(document, seed)
        assert kit.reopened(document).text == document.text, seed
        assert survivors(document.to_bytes()) == survivors(original), seed
        assert all(document.text.startswith(block.source, start) for start, block in document.prose().blocks), seed
        for edit in undo:
            document.edit([edit])
        assert document.to_bytes() == original, seed


@pytest.mark.parametrize("suffix", [".docx", ".odt"])
def test_deleting_text_and_typing_it_back_gives_the_original_bytes(kit, suffix):
    document = Document(kit.samples[suffix], suffix)
    cut = document.text[8:22]
    for position in range(22, 8, -1):
        document.edit([Edit(position - 1, position, "")])
    for position, character in enumerate(cut, 8):
        document.edit([Edit(position, position, character)])
    assert document.to_bytes() == kit.samples[suffix]


@needs("pandoc")
def test_pandoc_accepts_and_rejects_tracked_changes(kit):
    def markdown(data, choice="accept"):
        return pandoc("-f", "docx", "-t", "gfm", "--wrap=none", f"--track-changes={choice}", data=data).decode()

    original = pandoc("-t", "docx", "-o", "-", data=MANUSCRIPT.encode())
    document = Document(original, ".docx")
    changes = {
        "A large": "An enormous",
        "tide": "ferry",
        " until": ".\nThey lay until",
        "morning.\n": "day. ",
        "about": "on",
    }
    document.edit([kit.edit(document, old, new) for old, new in changes.items()])
    tracked = document.to_bytes(track_changes=True)
    assert markdown(tracked, "reject") == markdown(original)
    assert markdown(tracked) == markdown(document.to_bytes())
    assert "An **enormous** boat" in markdown(tracked) and "[the ferry table]" in markdown(tracked)
    assert "deck.\n\nThey lay until the day. Nobody" in markdown(tracked)


@needs("soffice")
def test_libreoffice_opens_edited_files_and_reads_the_same_words(kit, tmp_path):
    expected = {}
    for suffix, tracked in [(".docx", False), (".docx", True), (".odt", False)]:
        for seed in range(2):
            document = Document(kit.samples[suffix], suffix)
            kit.edit_at_random(document, seed)
            path = tmp_path / f"{suffix[1:]}-{tracked}-{seed}{suffix}"
            path.write_bytes(document.to_bytes(track_changes=tracked))
            expected[path] = document.text
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "odt", "--outdir", tmp_path / "out", *expected]
    subprocess.run(command, capture_output=True, check=True, timeout=300)
    for path, text in expected.items():
        converted = open_document(tmp_path / "out" / f"{path.stem}.odt").text
        # It orders notes and boxes in its own way, and shows the results of some fields.
        assert not Counter(re.findall(r"\w+", text)) - Counter(re.findall(r"\w+", converted)), (path.name, converted)
