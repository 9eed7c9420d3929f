"""A work of several files, each open as a document."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from lexassist.formats.document import Document
from lexassist.formats.latex.definitions import find_macros
from lexassist.formats.latex.syntax import LATEX, body_of, latex_with
from lexassist.formats.markdown.syntax import MARKDOWN
from lexassist.text.joined import JoinedProse


@dataclass
class Project:
    """`documents` are in reading order, by their paths as these were reached from `path`.

    Each of `problems` is a line about a file or include that is missing from the work, and each of `notes` one about
    something that was left out on purpose. `format` and `encoding` are those that it was opened with.
    """

    path: Path
    documents: dict[Path, Document] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    format: str | None = None
    encoding: str | None = None

    @classmethod
    def of(cls, document: Document) -> Project:
        """The document alone, whatever it includes."""
        path = document.path or Path()
        return cls(path, {path: document}, format=document.chosen_format, encoding=document.chosen_encoding)

    @property
    def is_folder(self) -> bool:
        return self.path not in self.documents

    def joined(self) -> JoinedProse:
        """The prose of all the documents as they are now, in their order."""
        return self.snapshot()()

    def snapshot(self) -> Callable[[], JoinedProse]:
        """Like `joined`, but the work is done when the result is called, on any thread."""
        snapshots = [document.snapshot() for document in self.documents.values()]
        return lambda: JoinedProse([snapshot() for snapshot in snapshots])


def is_latex(document: Document) -> bool:
    return document.format == LATEX.name


def may_include(document: Document) -> bool:
    return document.format in (LATEX.name, MARKDOWN.name)


def start_of_body(document: Document) -> int:
    """The offset past a LaTeX file's preamble, and 0 in any other."""
    return body_of(document.text).start if is_latex(document) else 0


def share_macros(documents: Iterable[Document]) -> None:
    """Have each LaTeX file read with the commands that the main file or another one defines."""
    latex = [*filter(is_latex, documents)]
    if len(latex) > 1 and any(macros := find_macros(*(document.text for document in latex))):
        for document in latex:
            document.read_as(latex_with(macros))
