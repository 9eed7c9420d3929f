"""A work of several files, each open as a document."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from lexassist.formats.document import Document
from lexassist.text.joined import JoinedProse


@dataclass
class Project:
    """`documents` are in reading order, by their paths as these were reached from `path`.

    Each of `problems` is a line about a file or include that is missing from the work, and each of `notes` one about
    something that was left out on purpose.
    """

    path: Path
    documents: dict[Path, Document] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def joined(self) -> JoinedProse:
        """The prose of all the documents as they are now, in their order."""
        return self.snapshot()()

    def snapshot(self) -> Callable[[], JoinedProse]:
        """Like `joined`, but the work is done when the result is called, on any thread."""
        snapshots = [document.snapshot() for document in self.documents.values()]
        return lambda: JoinedProse([snapshot() for snapshot in snapshots])
