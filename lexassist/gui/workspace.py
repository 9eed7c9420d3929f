"""The parts of one window, made once and handed to its controllers."""

from PySide6.QtWidgets import QMainWindow, QSplitter, QTabBar, QTabWidget, QWidget

from lexassist.gui.banners import Banners
from lexassist.gui.controls import column, named
from lexassist.gui.editing.buffer import Buffer
from lexassist.gui.find_bar import FindBar
from lexassist.gui.main_thread import main_thread_dispatcher
from lexassist.gui.open_files import OpenFiles
from lexassist.gui.outline import OutlinePane
from lexassist.gui.page.dropping import DropHandler
from lexassist.gui.page.page import Page
from lexassist.gui.page.styler import Styler
from lexassist.gui.panel.overview import Overview
from lexassist.gui.panel.remark_list import RemarkList
from lexassist.gui.panel.word_view import WordView
from lexassist.gui.preferences import Preferences
from lexassist.gui.status_bar import StatusBar
from lexassist.session.open_document import OpenDocument
from lexassist.session.open_project import OpenProject
from lexassist.session.worker import Worker

_OUTLINE_WIDTH = 220


class Workspace:
    def __init__(self, window: QMainWindow) -> None:
        self.window = window
        self.preferences = Preferences(window)
        self.worker = Worker(main_thread_dispatcher())
        self.buffer = Buffer(window)
        self.project = OpenProject(self.worker)
        self.files = OpenFiles(self.project, self.buffer)
        self.marks = self.files.marks
        self.page = Page(self.buffer, self.marks)
        self.styler = Styler(self.page)
        DropHandler(self.page)
        self.banners, self.find_bar, self.status = Banners(), FindBar(), StatusBar()
        self.word_view, self.overview = WordView(), Overview(self.buffer, self.marks)
        self.panel = named(QTabWidget(), "Side panel")
        self.panel.setMinimumWidth(360)
        self.panel.tabBar().setAccessibleName("Side panel tabs")
        self.panel.addTab(self.word_view, "Word")
        self.panel.addTab(self.overview, "Overview")
        self.remark_list = RemarkList(self.buffer, self.page.remarks)
        self.panel.addTab(self.remark_list, "Co-authors")
        self.outline = OutlinePane()
        self.tabs = named(QTabBar(documentMode=True, expanding=False, drawBase=False), "Open files")
        self.splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        self.splitter.addWidget(self._beside_outline(_stacked(self.tabs, self.banners, self.find_bar, self.page)))
        self.splitter.addWidget(self.panel)
        self.splitter.setStretchFactor(0, 1)
        window.setCentralWidget(self.splitter)
        window.setStatusBar(self.status)
        self.banners.focus_freed.connect(self.page.setFocus)
        self.buffer.refused.connect(self.status.note)
        self.preferences.failed.connect(lambda problem: self.banners.post("settings", problem))
        self.preferences.load()

    @property
    def current(self) -> OpenDocument:
        """The file on the page."""
        return self.files.current

    def show_tab(self, tab: QWidget) -> None:
        self.preferences.change(panel_shown=True)
        self.panel.setCurrentWidget(tab)

    def focus_next_pane(self) -> None:
        """Tab types a tab on the page, so this is the keyboard's way to the panel and the messages."""
        panes: list[tuple[QWidget, QWidget]] = [
            (self.page, self.page),
            *((banner, next(iter(banner.buttons.values()))) for banner in self.banners.shown.values()),
            (self.find_bar, self.find_bar.query),
            (self.panel, self.panel.tabBar()),
            (self.outline, self.outline.tree),
        ]
        shown = [(pane, entry) for pane, entry in panes if pane.isVisible()]
        focus = self.window.focusWidget() or self.window
        current = next((index for index, (pane, _) in enumerate(shown) if pane.isAncestorOf(focus)), -1)
        shown[(current + 1) % len(shown)][1].setFocus()

    def _beside_outline(self, main: QWidget) -> QWidget:
        splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        splitter.addWidget(self.outline)
        splitter.addWidget(main)
        splitter.setStretchFactor(1, 1)
        splitter.setSizes([_OUTLINE_WIDTH, 1])
        return splitter


def _stacked(*widgets: QWidget) -> QWidget:
    """The last one takes the spare height."""
    layout = column(*widgets)
    layout.setSpacing(0)
    layout.setStretchFactor(widgets[-1], 1)
    holder = QWidget()
    holder.setLayout(layout)
    return holder
