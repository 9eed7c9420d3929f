"""Reading a writer's file, finding its prose, and patching their edits back into it."""

from lexassist.formats.changes import Change
from lexassist.formats.content import Style, StyleKind
from lexassist.formats.document import Document, ExportKind
from lexassist.formats.errors import CannotEncode, ChangedOnDisk, UnreadMarkup
from lexassist.formats.known import SUFFIXES
from lexassist.formats.opening import new_document, open_document, plain_prose, restore_document
from lexassist.formats.passages import Clip
from lexassist.formats.project.opening import open_project
from lexassist.formats.project.work import Project
from lexassist.formats.tracking import Remark, RemarkKind

__all__ = [
    "SUFFIXES",
    "CannotEncode",
    "Change",
    "ChangedOnDisk",
    "Clip",
    "Document",
    "ExportKind",
    "Project",
    "Remark",
    "RemarkKind",
    "Style",
    "StyleKind",
    "UnreadMarkup",
    "new_document",
    "open_document",
    "open_project",
    "plain_prose",
    "restore_document",
]
