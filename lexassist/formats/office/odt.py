"""Reading OpenDocument text: the body, then notes and text boxes, then headers and footers."""

from functools import partial

from lexassist.errors import InputError
from lexassist.formats.office.archive import PASSWORD, Archive
from lexassist.formats.office.odt_changes import read_changes
from lexassist.formats.office.odt_story import OdtFindings, OdtStory
from lexassist.formats.office.odt_styles import read_styles
from lexassist.formats.office.odt_writer import OdtWriter
from lexassist.formats.office.protocol import PackageFormat, PackageReading
from lexassist.formats.office.tree import Node
from lexassist.formats.tracking import ChangePolicy

_MANIFEST = "META-INF/manifest.xml"


def _read(archive: Archive) -> PackageReading:
    if _MANIFEST in archive and b"encryption-data" in archive.read(_MANIFEST):
        raise InputError(PASSWORD)
    content_part, content = archive.xml("content.xml")
    body = content.child("office:body", "office:text")
    if body is None:
        raise InputError("It is a spreadsheet, a drawing or a presentation. Copy its text into a text document.")
    shared = [archive.xml("styles.xml")] if "styles.xml" in archive else []
    common = [root.child("office:styles") for _, root in shared]
    listings = [body.child("text:tracked-changes")]
    listings += [listing for _, root in shared for listing in root.find("text:tracked-changes")]
    findings = OdtFindings(read_changes(filter(None, listings)))
    sheet = read_styles(*common, content.child("office:automatic-styles"))
    lines = OdtStory(content_part, sheet, findings, in_body=True).read(body)
    for part, root in shared:
        if pages := root.child("office:master-styles"):
            lines += OdtStory(part, read_styles(*common, root.child("office:automatic-styles")), findings).read(pages)
    policy = _policy(listings[0], archive.xml("settings.xml")[1] if "settings.xml" in archive else None)
    return PackageReading(lines, findings.remarks, policy, partial(OdtWriter, content_part, content, sheet))


def _policy(listing: Node | None, settings: Node | None) -> ChangePolicy:
    """The list of changes says whether they are recorded; LibreOffice keeps protection among its own settings."""
    items = {item.attribute("name"): item.text.strip() for item in settings.find(":config-item")} if settings else {}
    sets = {found.attribute("name") for found in _item_sets(settings)} if settings else set()
    tracks = listing.attribute("track-changes") != "false" if listing else items.get("RecordChanges") == "true"
    is_locked = bool(items.get("RedlineProtectionKey") or (listing and listing.attribute("protection-key")))
    refusal = ""
    if "ModifyPasswordInfo" in sets:
        refusal = "This document is protected: changing it needs a password. Remove that password in LibreOffice."
    elif items.get("LoadReadonly") == "true":
        refusal = "This document is protected: it is read-only. Stop that in LibreOffice, under Properties > Security."
    return ChangePolicy(True, tracks or is_locked, is_locked, refusal)


def _item_sets(settings: Node) -> list[Node]:
    return [inner for outer in settings.find(":config-item-set") for inner in outer.find(":config-item-set")]


ODT = PackageFormat((".odt", ".ott"), lambda archive: "content.xml" in archive or _MANIFEST in archive, _read)
