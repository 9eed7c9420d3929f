"""Opening a work again with its unsaved files."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from lexassist.errors import InputError
from lexassist.formats.document import Document
from lexassist.formats.opening import restore_document
from lexassist.formats.project.opening import open_project
from lexassist.formats.project.work import Project, share_macros
from lexassist.storage.recovery import Draft


def restore_project(drafts: Sequence[Draft]) -> tuple[Project, Document]:
    """The work, and the first draft's document. Every draft is in it, even one that the work no longer includes."""
    restored = [restore_document(draft) for draft in drafts]
    project = Project.of(restored[0])
    if root := next((draft.project for draft in drafts if draft.project), None):
        with suppress(InputError):
            project = open_project(root)
    places = {os.path.realpath(path): path for path, document in project.documents.items() if document.path}
    for number, document in enumerate(restored):
        if document not in project.documents.values():
            place = places.pop(os.path.realpath(document.path), None) if document.path else None
            project.documents[place or Path(f"recovered-{number}").absolute()] = document
    share_macros(project.documents.values())
    return project, restored[0]
