"""Going between the files of a work: the tabs and the outline. A single file has neither, unless it is asked for."""

from collections import Counter

from PySide6.QtCore import Signal

from lexassist.gui.controllers.controller import Controller
from lexassist.gui.controls import literal, tooltip
from lexassist.gui.outline import OutlineRow
from lexassist.gui.workspace import Workspace
from lexassist.session.open_document import OpenDocument
from lexassist.text.spans import Span

_REFRESH_MS = 200
_UNSAVED = " •"


class Navigation(Controller):
    """A tab is only a way back to a file. The file stays in the work, with its edits, when its tab is closed."""

    outline_shown = Signal(bool)

    def __init__(self, parts: Workspace) -> None:
        super().__init__(parts)
        self._tabbed: list[OpenDocument] = []
        self._stale: set[OpenDocument] = set()  # the files whose rows in the outline are out of date
        self._wants_outline: bool | None = None  # until the writer chooses, only several files have one
        self._due = self.later(_REFRESH_MS, self.refresh)
        parts.files.opened.connect(self._open)
        parts.files.rearranged.connect(self._rearrange)
        parts.buffer.opened.connect(self._show_tabs)
        parts.project.marks_changed.connect(self._schedule)
        parts.project.edited.connect(lambda file, _: self._schedule(file))
        parts.project.summarised.connect(lambda _: self._schedule(parts.current))
        parts.buffer.tracking_switched.connect(lambda: self._schedule(parts.current))
        parts.page.cursorPositionChanged.connect(lambda: self._schedule(parts.current))
        parts.tabs.currentChanged.connect(lambda index: self._turn_to(self._tabbed[index]))
        parts.tabs.tabCloseRequested.connect(self._close_tab)
        parts.outline.chosen.connect(self._choose)

    def next_tab(self, step: int) -> None:
        self._turn_to(self._tabbed[(self.parts.tabs.currentIndex() + step) % len(self._tabbed)])

    def close_tab(self) -> None:
        """With the last one, the window closes."""
        if len(self._tabbed) > 1:
            self._close_tab(self.parts.tabs.currentIndex())
        else:
            self.parts.window.close()

    def toggle_outline(self) -> None:
        self._wants_outline = self.parts.outline.isHidden()
        self._show_outline()
        (self.parts.outline.tree if self._wants_outline else self.parts.page).setFocus()

    def files_saved(self) -> None:
        self._schedule(*self.parts.files.all)

    def refresh(self) -> None:
        parts = self.parts
        self._show_tabs()
        if parts.outline.isHidden():
            return
        for file in self._stale & parts.outline.rows.keys():
            row = parts.outline.rows[file]
            row.describe(parts.files.name_of(file) + _UNSAVED * file.document.modified, file.marks.count())
            if file.summary:
                row.show_headings(file.summary.headings)
                self._stale.remove(file)
        parts.outline.point_at(parts.current, parts.page.selection().start)

    def _schedule(self, *files: OpenDocument) -> None:
        self._stale.update(files)
        if not self._due.isActive():
            self._due.start()

    def _open(self) -> None:
        self._wants_outline = None

    def _rearrange(self) -> None:
        files = self.parts.files.all
        self._stale = set(files)
        self.parts.outline.set_files(files)
        self._show_outline()

    def _show_outline(self) -> None:
        is_shown = self.parts.files.are_several if self._wants_outline is None else self._wants_outline
        self.parts.outline.setVisible(is_shown)
        self.outline_shown.emit(is_shown)
        self.refresh()

    def _show_tabs(self) -> None:
        files, tabs = self.parts.files, self.parts.tabs
        self._tabbed = [file for file in dict.fromkeys([*self._tabbed, files.current]) if file in files.all]
        names = Counter(file.name for file in self._tabbed)
        tabs.blockSignals(True)
        while tabs.count() > len(self._tabbed):
            tabs.removeTab(tabs.count() - 1)
        while tabs.count() < len(self._tabbed):
            tabs.addTab("")
        for index, file in enumerate(self._tabbed):
            name = files.name_of(file) if names[file.name] > 1 else file.name
            if (text := literal(name) + _UNSAVED * file.document.modified) != tabs.tabText(index):
                tabs.setTabText(index, text)
                tabs.setTabToolTip(index, tooltip(str(file.document.path or "")))
        tabs.setCurrentIndex(self._tabbed.index(files.current))
        tabs.blockSignals(False)
        tabs.setTabsClosable(len(self._tabbed) > 1)
        tabs.setVisible(files.are_several)

    def _close_tab(self, index: int) -> None:
        if self._tabbed.pop(index) is self.parts.current:
            self._turn_to(self._tabbed[min(index, len(self._tabbed) - 1)])
        self._show_tabs()

    def _turn_to(self, file: OpenDocument) -> None:
        self.parts.files.show(file)
        if not self.parts.tabs.hasFocus():
            self.parts.page.setFocus()

    def _choose(self, row: OutlineRow) -> None:
        self.parts.files.show(row.file)
        if row.start is not None:
            self.parts.page.select(Span(row.start, row.start))
        self.parts.page.setFocus()
