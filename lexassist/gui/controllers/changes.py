"""Previewing and making a change that may reach several files. Its edits count in the work's joined text."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from lexassist.formats import Document
from lexassist.gui.dialogs.proposals import ChoiceSource, Proposal, ProposalsDialog
from lexassist.gui.workspace import Workspace
from lexassist.text.edits import Edit
from lexassist.text.joined import joined_text
from lexassist.text.spans import Span


def _in_file(parts: Workspace, edit: Edit) -> tuple[Document, Edit]:
    index, own = parts.project.offsets.edit_in_part(edit)
    return parts.files.all[index].document, own


def can_replace(parts: Workspace, edit: Edit) -> bool:
    document, own = _in_file(parts, edit)
    return document.can_replace(own)


def preview(
    parts: Workspace,
    title: str,
    proposals: Sequence[Proposal],
    apply: Callable[[Sequence[Proposal]], object],
    source: ChoiceSource | None = None,
) -> None:
    files, offsets, revision = parts.files, parts.project.offsets, parts.project.revision

    def locate(edit: Edit) -> tuple[str, Span]:
        index = offsets.part_at(edit.start)
        file = files.all[index]
        return files.name_of(file) * files.are_several, offsets.from_part(index, Span(0, len(file.document.text)))

    def accept() -> None:
        if parts.project.revision == revision:
            apply(dialog.ticked())
        else:
            parts.status.note("The files have changed on disk since the preview was made, so nothing was changed.")

    text = joined_text(file.document.text for file in files.all)
    dialog = ProposalsDialog(parts.window, title, text, proposals, source, locate)
    dialog.accepted.connect(accept)
    dialog.open()


def make_changes(parts: Workspace, name: str, proposals: Sequence[Proposal], *, as_words: bool = True) -> bool:
    """Make all of them as one undo step, or none. `as_words` escapes each for its file's format."""
    by_document: dict[Document, list[tuple[Edit, str]]] = defaultdict(list)
    for proposal in proposals:
        document, own = _in_file(parts, proposal.edit)
        by_document[document].append((own, proposal.reason))
    return parts.buffer.change(by_document, name, as_words=as_words)


def files_reached(parts: Workspace, proposals: Sequence[Proposal]) -> int:
    return len({parts.project.offsets.part_at(proposal.edit.start) for proposal in proposals})


def in_files(count: int) -> str:
    """The end of a message, if there are several."""
    return f" in {count:,} files" if count > 1 else ""
