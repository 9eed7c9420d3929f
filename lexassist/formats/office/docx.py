"""Reading WordprocessingML: the body, then text boxes, notes, headers and footers."""

import posixpath
from collections.abc import Iterator
from functools import partial
from urllib.parse import unquote

from lexassist.errors import InputError
from lexassist.formats.office.archive import Archive, damaged
from lexassist.formats.office.docx_remarks import WordRemarks
from lexassist.formats.office.docx_settings import WordSettings, relations_name
from lexassist.formats.office.docx_story import WordStory
from lexassist.formats.office.docx_styles import WordStyles
from lexassist.formats.office.docx_writer import WordWriter
from lexassist.formats.office.protocol import PackageFormat, PackageReading

_STORIES = ("footnotes", "endnotes", "header", "footer")


def _read(archive: Archive) -> PackageReading:
    main = next((name for kind, name in _related(archive, "") if kind == "officeDocument"), None)
    if main is None:
        raise damaged("it names no main document")
    main_part, root = archive.xml(main)
    if root.name != "w:document":
        raise InputError("It is a spreadsheet or a presentation. Copy its text into a Word document.")
    related = sorted({*_related(archive, main)}, key=lambda pair: (len(pair[1]), pair[1]))
    styles = WordStyles(archive.xml(name)[1] for kind, name in related if kind == "styles")
    settings = WordSettings(archive, main_part, next((name for kind, name in related if kind == "settings"), None))
    comments = [archive.xml(name) for kind, name in related if kind == "comments"]
    remarks = WordRemarks(root for _, root in comments)
    lines = WordStory(main_part, styles, remarks, in_body=True).read(root)
    parts, notes = [main_part, *(part for part, _ in comments)], []
    for name in dict.fromkeys(name for story in _STORIES for kind, name in related if kind == story and name != main):
        part, root = archive.xml(name)
        has_notes = root.name in ("w:footnotes", "w:endnotes")
        parts.append(part)
        notes += [part] * has_notes
        for story in root.elements if has_notes else [root]:
            if story.attribute("type") in (None, "normal"):  # the others are the rules above the notes
                for line in WordStory(part, styles, remarks).read(story):
                    line.is_hidden = remarks.is_deleted(story)
                    lines.append(line)
    return PackageReading(lines, remarks.texts, settings.policy, partial(WordWriter, parts, notes, styles, settings))


def _related(archive: Archive, source: str) -> Iterator[tuple[str, str]]:
    """The kind and name of each part that a part refers to."""
    folder, listing = posixpath.dirname(source), relations_name(source)
    for relation in archive.xml(listing)[1].elements if listing in archive else ():
        target = posixpath.normpath(posixpath.join("/", folder, relation.attribute("Target") or "")).lstrip("/")
        name = target if target in archive else unquote(target)
        if name in archive and relation.attribute("TargetMode") != "External":
            yield posixpath.basename(relation.attribute("Type") or ""), name.lower()


DOCX = PackageFormat((".docx", ".docm", ".dotx"), lambda archive: "_rels/.rels" in archive, _read)
