"""Taking what a reader does not see out of the text: hidden text, hidden lines, and the line end after a drop cap."""

from lexassist.formats.office.atoms import Atom, TextLine, Trait
from lexassist.formats.revision import Revision
from lexassist.text.edits import Edit


def concealed(lines: list[TextLine]) -> tuple[list[TextLine], Revision]:
    """The lines that are shown, and the revision that leads from the text with everything in it to theirs."""
    texts = [line.text for line in lines]
    shown: list[TextLine] = []
    removals, position = [], 0
    for line, text in zip(lines, texts, strict=True):
        if line.is_hidden:
            removals.append(Edit(position - bool(shown), position + len(text) + (not shown), ""))
        else:
            removals += _conceal_atoms(line, position)
            if shown and shown[-1].paragraphs[-1].is_drop_cap and not line.twin:
                removals.append(Edit(position - 1, position, ""))
                shown[-1].paragraphs += line.paragraphs
            else:
                shown.append(line)
        position += len(text) + 1
    for paragraph in (line.paragraphs[-1] for line in shown):
        paragraph.is_drop_cap = False
    return shown, Revision.of("\n".join(texts), removals if shown else [])


def _conceal_atoms(line: TextLine, position: int) -> list[Edit]:
    removals = []
    for paragraph in line.paragraphs:
        for index, atom in enumerate(paragraph.atoms):
            if Trait.HIDDEN in atom.traits and atom.text:
                removals.append(Edit(position, position + len(atom.text), ""))
                paragraph.atoms[index] = _unshown(atom)
            position += len(atom.text)
    if line.twin:
        _conceal_atoms(line.twin, 0)
    return removals


def _unshown(atom: Atom) -> Atom:
    return atom._replace(text="", unshown=atom.text)
