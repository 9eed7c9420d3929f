"""What a DOCX file's settings say about tracking and protection (ECMA-376 part 1, 17.15.1)."""

import posixpath

from lexassist.formats.office.archive import Archive, Part
from lexassist.formats.office.docx_styles import OFF
from lexassist.formats.office.tree import BytePatch, Node, adding, parse, patched
from lexassist.formats.tracking import ChangePolicy

_LIMITED_TO = {"readOnly": "is read-only", "comments": "takes only comments", "forms": "takes only entries in its form"}
# The settings that the schema puts before trackRevisions.
_EARLIER = """writeProtection view zoom removePersonalInformation removeDateAndTime doNotDisplayPageBoundaries
    displayBackgroundShape printPostScriptOverText printFractionalCharacterWidth printFormsData embedTrueTypeFonts
    embedSystemFonts saveSubsetFonts saveFormsData mirrorMargins alignBordersAndEdges bordersDoNotSurroundHeader
    bordersDoNotSurroundFooter gutterAtTop hideSpellingErrors hideGrammaticalErrors activeWritingStyle proofState
    formsDesign attachedTemplate linkStyles stylePaneFormatFilter stylePaneSortMethod documentType mailMerge
    revisionView"""
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/settings"
_MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.settings+xml"
_TYPES = "[Content_Types].xml"


def relations_name(source: str) -> str:
    folder, file = posixpath.split(source)
    return posixpath.join(folder, "_rels", f"{file}.rels")


class WordSettings:
    def __init__(self, archive: Archive, main: Part, name: str | None) -> None:
        self._archive, self._main = archive, main
        self._found = archive.xml(name) if name else None
        self.policy = _policy(self._found[1]) if self._found else ChangePolicy(can_track=True)

    def switched(self, is_on: bool) -> dict[Part, bytes]:
        """The parts that change when tracking is turned on or off."""
        namespace = self._main.namespaces["w"]
        element = f'<w:trackRevisions xmlns:w="{namespace}"/>'.encode() if is_on else b""
        if self._found is None:
            return self._with_new_part(f'<w:settings xmlns:w="{namespace}">'.encode() + element + b"</w:settings>")
        part, root = self._found
        if old := root.child("w:trackRevisions"):
            return {part: patched(part.data, [BytePatch(old.start, old.end, element)])}
        earlier = [node for node in root.elements if node.name.removeprefix("w:") in _EARLIER.split()]
        return {part: patched(part.data, [adding(root, element, earlier[-1] if earlier else None)])}

    def _with_new_part(self, data: bytes) -> dict[Part, bytes]:
        name, listing = "word/settings.xml", relations_name(self._main.name)
        relation = f'Id="rIdSettings" Type="{_RELATION}" Target="/{name}"'
        override = f'PartName="/{name}" ContentType="{_MEDIA_TYPE}"'
        return {
            Part(name, b"", "utf-8", {}): data,
            **self._extended(listing, "Relationships", "relationships", f"Relationship {relation}"),
            **self._extended(_TYPES, "Types", "content-types", f"Override {override}"),
        }

    def _extended(self, name: str, root_name: str, schema: str, entry: str) -> dict[Part, bytes]:
        namespace = f'xmlns="{_PACKAGE}/{schema}"'
        part = Part(name, f"<{root_name} {namespace}/>".encode(), "utf-8", {})
        part, root = Archive(self._archive.data).xml(name) if name in self._archive else (part, parse(part.data)[0])
        last = root.elements[-1] if root.elements else None
        return {part: patched(part.data, [adding(root, f"<{entry} {namespace}/>".encode(), last)])}


def _policy(root: Node) -> ChangePolicy:
    switch, protection, password = map(root.child, ("w:trackRevisions", "w:documentProtection", "w:writeProtection"))
    is_enforced = protection is not None and protection.attribute("enforcement") not in (None, *OFF)
    limit = protection.attribute("edit") or "" if protection and is_enforced else ""
    refusal = ""
    if limit in _LIMITED_TO:
        refusal = f"This document is protected: it {_LIMITED_TO[limit]}. Stop that in Word, under Restrict Editing."
    elif password and (password.attribute("hash") or password.attribute("hashValue")):
        refusal = "This document is protected: changing it needs a password. Remove that password in Word."
    is_locked = limit == "trackedChanges"
    return ChangePolicy(
        True, is_locked or (switch is not None and switch.attribute("val") not in OFF), is_locked, refusal
    )
