import re

import pytest

from lexassist.errors import InputError
from lexassist.formats import Document, new_document, open_document
from lexassist.text.edits import Edit

BENS = [("Ben", "+", "very small fresh "), ("Ben", "-", "old ")]


def config(name, value):
    return f'<config:config-item config:name="{name}" config:type="string">{value}</config:config-item>'


def test_a_document_that_records_changes_has_every_save_tracked(kit, office, suffix, tmp_path):
    path = tmp_path / f"a{suffix}"
    path.write_bytes(office.manuscript(suffix, tracks=True).to_bytes())
    document = open_document(path)
    document.author = 'Ana "<&>" Łoś'
    document.edit([kit.edit(document, "thawed", "melted")])
    document.save()
    own = [(document.author, "+", "melted"), (document.author, "-", "thawed")]
    assert office.changes(path.read_bytes()) == own + BENS
    assert (open_document(path).text, open_document(path).track_changes) == (document.text, True)


@pytest.mark.parametrize("tracks", [False, True])
@pytest.mark.parametrize(("old", "new"), [("small", "tiny"), ("very", "quite"), ("fresh ", "fresh new\n")])
def test_the_writers_words_are_never_a_coauthors(kit, office, suffix, tracks, old, new):
    document = office.manuscript(suffix, tracks)
    document.edit([kit.edit(document, old, new)])
    changes, word = office.changes(document.to_bytes()), new.split()[-1]
    assert [author for author, sign, words in changes if word in words] == ["Ana"] * tracks
    theirs = [words for kind, author, words, _ in office.remarks(kit.reopened(document)) if kind == "insertion"]
    assert set("".join(theirs).split()) - {word} == {"very", "small", "fresh"} - ({old} - {"fresh "})


def test_new_words_do_not_take_on_a_coauthors_change_of_format(kit):
    change = '<w:b/><w:rPrChange w:id="1" w:author="Ben"><w:rPr/></w:rPrChange>'
    document = Document(kit.docx(kit.paragraph(kit.run("one two", change))), ".docx")
    document.edit([kit.edit(document, "two", "three")])
    assert (
        b'<w:rPr><w:b/></w:rPr><w:t xml:space="preserve">three'
        in kit.unzipped(document.to_bytes())["word/document.xml"]
    )


def test_typing_in_an_odt_insertion_that_runs_over_paragraphs(kit, office):
    region = (
        '<text:changed-region xml:id="i" text:id="i"><text:insertion><office:change-info><dc:creator>Ben</dc:creator>'
        "</office:change-info></text:insertion></text:changed-region>"
    )
    start, end = (f'<text:change-{side} text:change-id="i"/>' for side in ("start", "end"))
    body = f"<text:tracked-changes>{region}</text:tracked-changes><text:p>a {start}b</text:p><text:p>c d</text:p>"
    document = Document(kit.odt(f"{body}<text:p>e{end} f</text:p>"), ".odt")
    document.edit([Edit(5, 5, " new")])
    assert office.changes(document.to_bytes()) == [("Ben", "+", " de"), ("Ben", "+", "bc"), ("LexAssist", "+", " new")]


def test_revising_ones_own_insertion_leaves_no_trace_of_it(kit, office, suffix):
    document = office.manuscript(suffix, tracks=True)
    document.edit([kit.edit(document, "thawed", "melted\nand ran")])
    document = kit.reopened(document)
    document.author = "Ana"
    document.edit([kit.edit(document, "melted\nand ran", "warmed")])
    assert office.changes(document.to_bytes()) == [("Ana", "+", "warmed"), ("Ana", "-", "thawed"), *BENS]
    assert kit.reopened(document).text == document.text


@pytest.mark.parametrize("tracks", [False, True])
def test_the_switch_decides_about_later_edits_and_is_saved(kit, office, suffix, tracks):
    document = office.manuscript(suffix, tracks)
    document.edit([kit.edit(document, "thawed", "melted")])
    document.track_changes = not tracks
    document.edit([kit.edit(document, "lost", "spilt")])
    inserted = [words for author, sign, words in office.changes(document.to_bytes()) if (author, sign) == ("Ana", "+")]
    assert inserted == ["melted" if tracks else "spilt"]
    assert kit.reopened(document).track_changes is not tracks


def test_the_switch_is_saved_in_a_file_that_had_no_place_for_it(kit, suffix):
    document = Document(kit.docx(kit.paragraph("a")) if suffix == ".docx" else kit.odt("<text:p>a</text:p>"), suffix)
    document.edit([Edit(1, 1, "b")])
    assert not kit.reopened(document, track_changes=True).track_changes
    document.track_changes = True
    assert kit.reopened(document).track_changes


def test_changes_in_an_odt_header_are_listed_in_that_header(kit):
    document = Document(kit.samples[".odt"], ".odt")
    document.edit([kit.edit(document, "Running", "Page")])
    styles = kit.unzipped(document.to_bytes(track_changes=True))["styles.xml"]
    assert re.search(rb"<style:header><text:tracked-changes>.*Running.*</text:tracked-changes><text:p>", styles)
    assert [each.text for each in kit.reopened(document, track_changes=True).remarks()][-2:] == ["Running", "Page"]


def protected(kit, setting):
    if setting.startswith("<w:"):
        return Document(kit.docx(kit.paragraph("One word"), settings=setting), ".docx")
    return Document(kit.odt("<text:p>One word</text:p>", settings=setting), ".odt")


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ('<w:documentProtection w:edit="readOnly" w:enforcement="1"/>', "read-only"),
        ('<w:documentProtection w:edit="comments" w:enforcement="true"/>', "only comments"),
        ('<w:documentProtection w:edit="forms" w:enforcement="on"/>', "form"),
        ('<w:writeProtection w:hashValue="AA=="/>', "password"),
        (config("LoadReadonly", "true"), "read-only"),
        ('<config:config-item-set config:name="ModifyPasswordInfo"/>', "password"),
    ],
)
def test_a_protected_document_is_read_but_not_changed(kit, setting, cause):
    document = protected(kit, setting)
    assert kit.readings(document) == ["One word"]
    for change in (lambda: document.edit([Edit(0, 3, "A")]), lambda: document.cut(Edit(0, 3, "").span)):
        with pytest.raises(InputError, match=f"protected.*{cause}"):
            change()
    assert not document.modified


@pytest.mark.parametrize(
    "setting",
    ['<w:documentProtection w:edit="trackedChanges" w:enforcement="1"/>', config("RedlineProtectionKey", "AA==")],
)
def test_protection_can_lock_tracking_on(kit, office, setting):
    document = protected(kit, setting)
    with pytest.raises(InputError, match="every change is tracked"):
        document.track_changes = False
    document.edit([Edit(0, 3, "A")])
    assert office.changes(document.to_bytes()) == [("LexAssist", "+", "A"), ("LexAssist", "-", "One")]


@pytest.mark.parametrize(
    "setting",
    [
        '<w:documentProtection w:edit="readOnly" w:enforcement="0"/>',
        '<w:trackRevisions w:val="false"/>',
        config("RedlineProtectionKey", "") + config("LoadReadonly", "false"),
    ],
)
def test_settings_that_are_off_ask_for_nothing(kit, office, setting):
    document = protected(kit, setting)
    document.edit([Edit(0, 3, "A")])
    assert office.changes(document.to_bytes()) == []


def test_a_protected_cell_is_not_changed(kit):
    cells = "".join(
        f'<table:table-cell table:protected="{flag}"><text:p>{flag}</text:p></table:table-cell>'
        for flag in ("true", "false")
    )
    document = Document(kit.odt(f"<table:table><table:table-row>{cells}</table:table-row></table:table>"), ".odt")
    document.edit([kit.edit(document, "false", "x")])
    with pytest.raises(InputError):
        document.edit([kit.edit(document, "true", "x")])


def test_a_text_file_takes_no_tracking_and_a_name_must_be_writable():
    document = new_document("text")
    with pytest.raises(InputError, match="Only DOCX and ODT"):
        document.track_changes = True
    for name in (" ", "a\0b"):
        with pytest.raises(InputError, match="name"):
            document.author = name


def test_remarks_follow_edits_and_leave_typed_words_out(kit, office, suffix):
    document = office.manuscript(suffix)
    document.edit([Edit(0, 0, "New "), kit.edit(document, "small", "tiny")])
    assert office.remarks(document) == [
        ("comment", "Ben", "How many?", "We put 106 cells"),
        ("deletion", "Ben", "old ", ""),
        ("insertion", "Ben", "very ", "very "),
        ("insertion", "Ben", " fresh ", " fresh "),
    ]


def test_random_tracked_edits_to_an_odt_are_all_recorded(kit, office):
    def letters(text):
        return len(re.findall(r"[^\s￼]", text))

    for seed in range(80):
        document = office.manuscript(".odt", tracks=True)
        before = document.text
        kit.edit_at_random(document, seed)
        saved = kit.reopened(document)
        assert saved.text == document.text, seed
        own = [each for each in saved.remarks() if each.author == "Ana"]
        growth = sum(letters(each.text) * (1 if each.kind == "insertion" else -1) for each in own)
        assert letters(before) + growth == letters(saved.text), seed
        assert not any(
            re.search("x|new|one|two", words) for who, _, words in office.changes(saved.to_bytes()) if who == "Ben"
        )
