"""The files of a work and their headings, each with its number of marks."""

from bisect import bisect_left
from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import (
    QHeaderView,
    QPushButton,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from lexassist.formats.headings import SectionHeading
from lexassist.gui.controls import column, count_of, named, one_line, scaled, tooltip
from lexassist.gui.pieces import Index
from lexassist.gui.theme import colours
from lexassist.session.open_document import OpenDocument

_TITLE, _COUNT = 0, 1
_MOST_FILES_UNFOLDED = 20


class OutlineRow(QTreeWidgetItem):
    """`start` is a heading's offset in its file, and None for the file itself."""

    def __init__(self, file: OpenDocument) -> None:
        super().__init__()
        self.file = file
        self.start: int | None = None
        self.setTextAlignment(_COUNT, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)

    def describe(self, title: str, marks: int) -> None:
        self.setText(_TITLE, title)
        self.setToolTip(_TITLE, tooltip(title))
        self.setText(_COUNT, f"{marks:,}" if marks else "")
        self.setData(_TITLE, Qt.ItemDataRole.AccessibleTextRole, f"{title}, {count_of(marks, 'mark')}")


class FileRow(OutlineRow):
    def __init__(self, file: OpenDocument) -> None:
        super().__init__(file)
        self.headings: list[OutlineRow] = []
        self._levels: list[int] = []

    def show_headings(self, headings: Sequence[SectionHeading]) -> None:
        """A heading counts the marks up to the next one that is not under it."""
        if [heading.level for heading in headings] != self._levels:
            self._nest([heading.level for heading in headings])
        starts = [mark.span.start for mark in self.file.marks.all()]
        later: list[SectionHeading] = []  # those that could end an earlier heading's section, nearest last
        for heading, row in zip(reversed(headings), reversed(self.headings), strict=True):
            while later and later[-1].level > heading.level:
                later.pop()
            end = bisect_left(starts, later[-1].start) if later else len(starts)
            row.start = heading.start
            row.describe(one_line(heading.title, 120), end - bisect_left(starts, heading.start))
            later.append(heading)

    def _nest(self, levels: list[int]) -> None:
        self.takeChildren()
        self._levels, self.headings = levels, [OutlineRow(self.file) for _ in levels]
        above: list[tuple[int, OutlineRow]] = [(-1, self)]
        for level, row in zip(levels, self.headings, strict=True):
            while above[-1][0] >= level:
                above.pop()
            above[-1][1].addChild(row)
            row.setExpanded(True)
            above.append((level, row))


class OutlinePane(QWidget):
    chosen = Signal(object)  # an OutlineRow

    def __init__(self) -> None:
        super().__init__()
        self.rows: dict[OpenDocument, FileRow] = {}
        self.tree = named(QTreeWidget(columnCount=2), "Outline")
        self.tree.setHeaderHidden(True)
        self.tree.setUniformRowHeights(True)
        self.tree.setProperty("role", "flat")
        self.tree.setIndentation(14)
        self.tree.setExpandsOnDoubleClick(False)
        self.tree.setItemDelegate(_Delegate(self.tree))
        self.tree.header().setStretchLastSection(False)
        self.tree.header().setSectionResizeMode(_TITLE, QHeaderView.ResizeMode.Stretch)
        self.tree.header().setSectionResizeMode(_COUNT, QHeaderView.ResizeMode.ResizeToContents)
        for signal in (self.tree.itemClicked, self.tree.itemActivated):
            signal.connect(lambda row, _: self.chosen.emit(row))
        self.left_out = named(QPushButton(), "What is left out of this work")
        self.left_out.setProperty("role", "link")
        self.left_out.hide()
        self.setLayout(column(self.tree, self.left_out, margin=4))
        self.setMinimumWidth(150)

    def set_files(self, files: Sequence[OpenDocument]) -> None:
        unfolded = {file: row.isExpanded() for file, row in self.rows.items()}
        self.tree.clear()
        self.rows = {file: FileRow(file) for file in files}
        self.tree.addTopLevelItems([*self.rows.values()])
        for file, row in self.rows.items():
            row.setFont(_TITLE, scaled(self.tree.font(), bold=True))
            row.setExpanded(unfolded.get(file, len(files) <= _MOST_FILES_UNFOLDED))

    def point_at(self, file: OpenDocument, offset: int) -> None:
        """Select the heading that a place lies under, or its file if that is folded."""
        if row := self.rows.get(file):
            passed = [each for each in row.headings if each.start is not None and each.start <= offset]
            shown = next((each for each in reversed(passed) if _is_unfolded(each)), row)
            if shown is not self.tree.currentItem():
                self.tree.setCurrentItem(shown)


def _is_unfolded(row: QTreeWidgetItem) -> bool:
    parent = row.parent()
    return parent is None or (parent.isExpanded() and _is_unfolded(parent))


class _Delegate(QStyledItemDelegate):
    def initStyleOption(self, style: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(style, index)
        palette, theme = QPalette(style.palette), colours()
        for role in (QPalette.ColorRole.Text, QPalette.ColorRole.HighlightedText):
            palette.setColor(role, QColor(theme.muted if index.column() == _COUNT else theme.text))
        style.palette = palette
