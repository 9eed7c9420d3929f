import random
import re
from collections import Counter
from contextlib import suppress
from xml.etree import ElementTree

import pytest

from lexassist.errors import InputError
from lexassist.formats import Document, restore_document
from lexassist.storage.recovery import Recovery
from lexassist.text.edits import Edit, apply_edits
from lexassist.text.spans import Span

ONLY_ONE = re.compile(
    rb"<w:(?:bookmarkStart|bookmarkEnd|commentRangeStart|commentRangeEnd|commentReference) "
    rb"|<text:bookmark[ -]|<office:annotation[ >-]"
)
LOOKS = ("bold", "superscript", "subscript", "heading")


def at(offset):
    return Span(offset, offset)


def move_paragraph(office, document):
    clip = document.cut(office.span(document, "We put", ".\n"))
    document.paste(at(document.text.index("Nothing")), clip)


def xml_of(kit, document):
    members = kit.unzipped(document.to_bytes())
    return (members.get("content.xml") or members["word/document.xml"]).decode()


@pytest.mark.parametrize("tracks", [False, True])
def test_a_paragraph_moves_whole(kit, office, suffix, tracks):
    document = office.manuscript(suffix, tracks)
    move_paragraph(office, document)
    saved = kit.reopened(document)
    assert saved.text.split("\n")[:5] == document.text.split("\n")[:5]
    assert saved.text.split("\n")[5:] == ["Second note.", "First note."]
    for each in (document, saved):
        assert [kit.styled(each, look) for look in LOOKS] == [["great"], ["6"], ["2"], ["Methods"]]
        assert ("comment", "Ben", "How many?", "We put 106 cells") in office.remarks(each)
    moved = re.search(r"later\..*?(<(?:w|text):p[ >].*)Nothing", xml_of(kit, document))[1]
    assert re.search('"center"|"C"', moved) and re.search("hyperlink|text:a", moved) and "(Cited 1999)" in moved


def test_moving_a_paragraph_and_back_again_changes_nothing(office, suffix):
    document = office.manuscript(suffix, tracks=True)
    original = document.to_bytes()
    move_paragraph(office, document)
    document.move(office.span(document, "We put", ".\n"), document.text.index("The very"))
    assert (document.modified, document.to_bytes()) == (False, original)


def test_edits_before_and_after_a_move_keep_their_formatting_and_comment(kit, office, suffix):
    document = office.manuscript(suffix)
    document.edit([kit.edit(document, "great", "much"), kit.edit(document, "We ", "")])
    document.move(office.span(document, "put", ".\n"), document.text.index("Nothing"))
    document.edit([kit.edit(document, "much", "real"), kit.edit(document, "cells", "spores")])
    document.edit([kit.edit(document, "First note", "Early note")])
    saved = kit.reopened(document)
    assert kit.styled(saved, "bold") == ["real"] and saved.text.endswith("Second note.\nEarly note.")
    assert ("comment", "Ben", "How many?", "put 106 spores") in office.remarks(saved)


@pytest.mark.parametrize("first", ["Methods", "\nThey thawed"])
def test_a_paragraphs_text_takes_its_style_to_an_empty_paragraph_and_no_other(kit, office, suffix, first):
    document = office.manuscript(suffix)
    clip = document.cut(office.span(document, "Methods"))
    end = document.text.index("later.") + 6
    if first == "Methods":
        document.edit([Edit(end, end, "\n")])
    document.paste(at(end + (first == "Methods")), clip)
    assert kit.styled(kit.reopened(document), "heading") == ["Methods"] * (first == "Methods")


@pytest.mark.parametrize("tracks", [False, True])
@pytest.mark.parametrize("is_moved", [False, True])
def test_a_changed_word_keeps_its_style_when_the_heading_before_it_goes(kit, office, suffix, tracks, is_moved):
    document = office.manuscript(suffix, tracks)
    document.edit([kit.edit(document, "We", "Ours")])
    clip = document.cut(office.span(document, "Methods\n"))
    if is_moved:
        document.paste(at(document.text.index("Nothing")), clip)
    assert kit.styled(document, "heading") == kit.styled(kit.reopened(document), "heading") == ["Methods"] * is_moved


def test_a_changed_word_keeps_its_formatting_when_the_words_before_it_move(kit, office, suffix):
    document = office.manuscript(suffix)
    document.edit([kit.edit(document, "O with", "S by")])
    document.move(Span(start := document.text.index("2S"), start + 1), 0)
    assert kit.styled(document, "subscript") == kit.styled(kit.reopened(document), "subscript") == ["2"]


def test_a_tracked_move_is_one_deletion_and_one_insertion(kit, office, suffix):
    document = office.manuscript(suffix, tracks=True)
    move_paragraph(office, document)
    own = [each for each in kit.reopened(document).remarks() if each.author == "Ana"]
    assert [(each.kind, each.text[:22]) for each in own] == [
        (kind, "We put 106 cells in H2") for kind in ("deletion", "insertion")
    ]


def test_a_copy_has_its_own_note_and_leaves_the_comment(kit, office, suffix):
    document = office.manuscript(suffix)
    document.paste(at(document.text.index("Nothing")), document.copy(office.span(document, "We put", ".\n")))
    saved = kit.reopened(document)
    assert saved.text.endswith("First note.\nSecond note.\nFirst note.")
    assert [each.span.start for each in saved.remarks() if each.kind == "comment"] == [8]
    assert_identifiers_are_unique(kit, document.to_bytes())


def test_a_note_that_is_cut_and_never_pasted_goes_with_its_mark(kit, office, suffix):
    document = office.manuscript(suffix)
    document.cut(office.span(document, "care￼"))
    assert b"First note" not in b"".join(kit.unzipped(document.to_bytes()).values())


def test_two_marks_that_change_places_are_a_change(kit):
    body = kit.paragraph("A", *(f'<w:r><w:footnoteReference w:id="{number}"/></w:r>' for number in (1, 2)))
    notes = "".join(f'<w:footnote w:id="{n}">{kit.paragraph(f"Note {n}")}</w:footnote>' for n in (1, 2))
    document = Document(kit.docx(body, footnotes=notes), ".docx")
    document.move(Span(1, 2), 3)
    assert document.modified and kit.reopened(document).text == "A￼￼\nNote 2\nNote 1"


def test_an_untracked_move_keeps_a_coauthors_changes_theirs(kit, office, suffix):
    document = office.manuscript(suffix)
    before = office.changes(document.to_bytes())
    document.move(office.span(document, "The very", ".\n"), 0)
    assert office.changes(document.to_bytes()) == before
    assert [each.span for each in kit.reopened(document).remarks()][:2] == [(4, 4), (4, 21)]


@pytest.mark.parametrize(
    ("first", "last", "target", "cause"),
    [
        ("cells in", "", "Nothing", "one end of a comment"),
        ("lost.\n", "", "They", "end of a table cell, list item, note"),
        ("care￼", "", "Second note", "only into the main text"),
        ("We put", "cells", "Second note", "only into the main text"),
    ],
)
def test_what_cannot_move_whole_is_refused_before_anything_is_lost(office, suffix, first, last, target, cause):
    document = office.manuscript(suffix)
    with pytest.raises(InputError, match=cause):
        document.move(office.span(document, first, last), document.text.index(target))
    assert not document.modified


@pytest.mark.parametrize(
    ("words", "target", "cause"),
    [
        ("Linked", "Last", "part of a link"),
        ("boat", "words follow", "into a link"),
        ("Contents ￼", "Last", "several paragraphs"),
        ("tide", "Running", "cannot be carried"),
    ],
)
def test_links_and_fields_are_not_broken(kit, office, words, target, cause):
    document = Document(kit.samples[".docx"], ".docx")
    with pytest.raises(InputError, match=cause):
        document.move(office.span(document, words), document.text.index(target))


def awkward_docx(kit):
    paragraph, run, by = kit.paragraph, kit.run, 'w:id="1" w:author="Ben"'
    control = (
        f'<w:sdt><w:sdtPr><w:id w:val="7"/><w:citation/></w:sdtPr><w:sdtContent>{run("(Lee)")}</w:sdtContent></w:sdt>'
    )
    body = [
        paragraph("T", properties='<w:framePr w:dropCap="drop" w:lines="3"/>'),
        paragraph("he start is here", run("unseen", "<w:vanish/>"), " and there."),
        paragraph("Joined by ", properties=f"<w:rPr><w:del {by}/></w:rPr>"),
        paragraph("a deleted end."),
        paragraph(
            "Set ",
            "<m:oMath><m:r><m:t>x</m:t></m:r></m:oMath>",
            " on page ",
            f'<w:fldSimple w:instr="NUMPAGES">{run("1")}</w:fldSimple>',
            control,
            ".",
        ),
        paragraph("The end."),
    ]
    return kit.docx("".join(body))


@pytest.mark.parametrize("tracks", [False, True])
def test_drop_caps_deleted_ends_maths_and_fields_move_in_any_pieces(kit, tracks):
    original = awkward_docx(kit)
    for seed in range(150):
        document, generator = Document(original, ".docx"), random.Random(seed)
        start, end, target = (generator.choice([0, 29, 54, generator.randint(0, 79)]) for _ in range(3))
        with suppress(InputError):
            document.move(Span(*sorted([start, end])), target)
        data = document.to_bytes(track_changes=tracks)
        assert Document(data, ".docx").text == document.text, seed
        xml = kit.unzipped(kit.settled(data, accept=True))["word/document.xml"]
        assert [xml.count(words) for words in (b"unseen", b">x<", b"NUMPAGES", b"(Lee)")] == [1] * 4, seed
        assert Document(kit.settled(data, accept=False), ".docx").text == Document(original, ".docx").text or not tracks


def test_a_link_that_is_a_field_moves_with_its_words(kit, office):
    document = Document(kit.samples[".docx"], ".docx")
    document.move(office.span(document, "Linked words"), document.text.index("Last line"))
    xml = xml_of(kit, document)
    assert xml.count("HYPERLINK") == 1 and re.search('Section ends.*HYPERLINK.*Linked words.*"end".*Last line', xml)


def test_a_move_and_the_switch_are_recovered(kit, office, suffix, tmp_path, monkeypatch):
    monkeypatch.setenv("LEXASSIST_HOME", str(tmp_path))
    document = office.manuscript(suffix, tracks=True)
    move_paragraph(office, document)
    document.track_changes = False
    document.edit([kit.edit(document, "Methods", "Method")])
    recovery = Recovery()
    recovery.write(document.draft())
    restored = restore_document(recovery.read())
    recovery.discard()
    restored.author = "Ana"
    assert (restored.track_changes, restored.remarks()) == (False, document.remarks())
    assert office.changes(restored.to_bytes()) == office.changes(document.to_bytes())
    assert kit.styled(kit.reopened(restored), "superscript") == ["6"]


def assert_identifiers_are_unique(kit, data):
    for xml in (xml for name, xml in kit.unzipped(data).items() if name.endswith(".xml")):
        ElementTree.fromstring(xml)
        names = re.findall(rb'(?:<w:(?:ins|del|footnote|footnoteReference) w:id|text:id|-start text:name)="[^"]*"', xml)
        assert len(names) == len(set(names))
        assert xml.count(b'"begin"') == xml.count(b'"end"')
        regions, marks = (re.findall(rb'%s="([^"]*)"' % name, xml) for name in (b"changed-region xml:id", b"change-id"))
        assert set(regions) == set(marks) and max(Counter(marks).values(), default=0) <= 2


def move_at_random(kit, document, seed):
    """Moves, copies and edits in the body. Returns what undoes them, last first."""
    generator, steps = random.Random(seed), []
    while len(steps) < 4:
        text, shape = document.text, document.shape
        body = re.search("\n(?:First note|Boxed words|A note)", text).start()
        start, target = generator.randint(0, body), generator.randint(0, body)
        span = Span(start, min(start + generator.choice([1, 4, 12, 40, 90]), body))
        edits = [Edit(*span, ""), Edit(target, target, span.of(text))]
        with suppress(InputError):
            if (choice := generator.random()) < 0.55:
                document.move(span, target)
            elif choice < 0.7:
                document.paste(at(target), document.copy(span))
                edits = edits[1:]
            else:
                document.edit(edits := [Edit(start, generator.choice(span), generator.choice(["", "x y", "\n"]))])
            assert document.text == apply_edits(text, edits)
            steps.insert(0, (Edit(0, len(document.text), text), shape ^ document.shape))
    return steps


@pytest.mark.parametrize("tracks", [False, True])
@pytest.mark.parametrize("is_sample", [False, True])
def test_random_moves_lose_nothing_and_are_undone(kit, office, suffix, tracks, is_sample):
    def only_ones(data):
        """In ODT, a tracked move leaves a copy of a comment in the deleted text."""
        xml = b"".join(kit.unzipped(data).values())
        return Counter(ONLY_ONE.findall(re.sub(rb"(?s)<text:deletion>.*?</text:deletion>", b"", xml)))

    def opened(data):
        return Document(data, suffix)

    original = kit.samples[suffix] if is_sample else office.manuscript(suffix).to_bytes()
    for seed in range(60):
        document = opened(original)
        steps = move_at_random(kit, document, seed)
        data = document.to_bytes(track_changes=tracks)
        body = re.split("\n(?:First note|Second note|Boxed words|A note)", document.text)[0]
        assert opened(data).text.startswith(body), seed
        assert set(opened(data).text.split("\n")) == set(document.text.split("\n")), seed
        assert only_ones(data) == only_ones(original), seed
        assert_identifiers_are_unique(kit, data)
        assert restore_document(document.draft()).styles() == document.styles(), seed
        if tracks and suffix == ".docx":
            rejected = opened(kit.settled(data, accept=False)).text
            assert rejected.startswith(re.split("\n(?:First note|Boxed words)", opened(original).text)[0]), seed
        for edit, difference in steps:
            document.retrace([edit], difference)
        assert document.to_bytes() == original, seed


def test_libreoffice_and_pandoc_accept_and_reject_a_tracked_move(kit, office, programs):
    def words(data, choice):  # pandoc leaves the element of a deleted link behind, without any text
        return re.sub(r"\[\]\([^)]*\)|\[\]\{[^}]*\}", "", programs.markdown(data, choice))

    files = {}
    for suffix in (".docx", ".odt"):
        document = office.manuscript(suffix)
        files[f"old-{suffix[1:]}{suffix}"] = document.to_bytes()
        move_paragraph(office, document)
        document.edit([kit.edit(document, "small", "tiny"), kit.edit(document, " later", ".\nIt was late")])
        files[f"new-{suffix[1:]}{suffix}"] = document.to_bytes()
        files[f"tracked-{suffix[1:]}{suffix}"] = document.to_bytes(track_changes=True)
    saved = programs.converted(files, "docx")
    for versions, name in [(files, "docx.docx"), (saved, "docx.docx"), (saved, "odt.odt")]:
        old, new, tracked = (versions[f"{version}-{name}"] for version in ("old", "new", "tracked"))
        assert words(tracked, "reject") == words(old, "reject"), name
        assert words(tracked, "accept") == words(new, "accept"), name
        assert "10^6^ cells in H~2~O with **great** care[^2], as [the guide]" in words(tracked, "accept"), name
        assert {author for author, *_ in office.changes(tracked)} == {"Ana", "Ben"}
