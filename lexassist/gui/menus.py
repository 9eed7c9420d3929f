"""The menu bar and the tool bar: every command, with its shortcut."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Protocol

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from lexassist.gui.controllers.appearance import Appearance
from lexassist.gui.controllers.bulk import BulkController
from lexassist.gui.controllers.coauthors import CoauthorController
from lexassist.gui.controllers.files import FileController
from lexassist.gui.controllers.models import ModelController
from lexassist.gui.controllers.navigation import Navigation
from lexassist.gui.controllers.remembering import MarkKeeper
from lexassist.gui.controllers.review import ReviewController
from lexassist.gui.controllers.search import SearchController
from lexassist.gui.controllers.serving import ServingController
from lexassist.gui.controllers.tour import Tour
from lexassist.gui.controllers.training import TrainingController
from lexassist.gui.controls import literal
from lexassist.gui.dialogs.about import AboutDialog
from lexassist.gui.dialogs.keys import KeysDialog
from lexassist.gui.icons import ICON_SIZE, icon
from lexassist.gui.workspace import Workspace

Key = QKeySequence.StandardKey
_TOOLS = [
    "open",
    "save",
    "export",
    "|",
    "undo",
    "redo",
    "find",
    " ",
    "previous",
    "next",
    "mark",
    "improve",
    "|",
    "track",
    "|",
    "panel",
]


class Controllers(Protocol):
    """What the commands call. The main window has these attributes."""

    appearance: Appearance
    bulk: BulkController
    coauthors: CoauthorController
    files: FileController
    keeper: MarkKeeper
    models: ModelController
    navigation: Navigation
    review: ReviewController
    search: SearchController
    serving: ServingController
    tour: Tour
    training: TrainingController


class Menus(QObject):
    """`actions` holds the commands by their names."""

    def __init__(self, parts: Workspace, controllers: Controllers) -> None:
        super().__init__(parts.window)
        self._window, self._parts, self._controllers = parts.window, parts, controllers
        self.actions: dict[str, QAction] = {}
        self._with_icons: dict[str, QAction] = {}
        bar = parts.window.menuBar()
        self._file_menu(bar.addMenu("&File"))
        self._edit_menu(bar.addMenu("&Edit"))
        self._review_menu(bar.addMenu("&Review"))
        self._view_menu(bar.addMenu("&View"))
        self._tools_menu(bar.addMenu("&Tools"))
        self._help_menu(bar.addMenu("&Help"))
        self._tool_bar()
        self.clipboard_actions = [self.actions[name] for name in ("Cut", "Copy", "Paste")]
        controllers.appearance.theme.changed.connect(self._draw_icons)
        self._draw_icons()

    def _add(self, menu: QMenu, text: str, run: Callable[[], object], *keys: Key | str, icon: str = "") -> QAction:
        action = menu.addAction(text)
        action.triggered.connect(lambda: run())
        shortcuts = [
            each for key in keys for each in (QKeySequence.keyBindings(key) if isinstance(key, Key) else [key])
        ]
        action.setShortcuts([QKeySequence(key) for key in dict.fromkeys(QKeySequence(s).toString() for s in shortcuts)])
        name = text.replace("&", "").rstrip("…")
        action.setIconText(name)
        action.setIconVisibleInMenu(False)
        shortcut = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(f"{name} ({shortcut})" if shortcut else name)
        self.actions[name] = action
        if icon:
            self._with_icons[icon] = action
        return action

    def _file_menu(self, menu: QMenu) -> None:
        files, add = self._controllers.files, partial(self._add, menu)
        add("&New", files.new, Key.New)
        add("&Open…", files.choose_and_open, Key.Open, icon="open")
        add("Open &Folder…", files.choose_and_open_folder)
        self.recent = menu.addMenu("Open &Recent")
        self.recent.aboutToShow.connect(self._list_recent)
        menu.addMenu(files.encodings)
        menu.addSeparator()
        add("&Save", files.saving.save, Key.Save, icon="save")
        add("Save &As…", files.saving.save_as, Key.SaveAs, "Ctrl+Shift+S")
        add("Review and &Export…", files.review_and_export, "Ctrl+Shift+E", icon="export")
        menu.addSeparator()
        add("&Close", self._controllers.navigation.close_tab, Key.Close)
        add("&Quit", self._window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _edit_menu(self, menu: QMenu) -> None:
        page, history, search = self._parts.page, self._parts.buffer.history, self._controllers.search
        add = partial(self._add, menu)
        undo, redo = (
            add("&Undo", history.undo, Key.Undo, icon="undo"),
            add("&Redo", history.redo, Key.Redo, icon="redo"),
        )
        menu.addSeparator()
        cut, copy = add("Cu&t", page.cut, Key.Cut), add("&Copy", page.copy, Key.Copy)
        add("&Paste", page.paste, Key.Paste)
        add("Paste as Plain Te&xt", page.paste_plain, "Ctrl+Shift+V")
        add("Select &All", page.selectAll, Key.SelectAll)
        possible = (history.canUndoChanged, history.canRedoChanged, page.copyAvailable, page.copyAvailable)
        for action, signal in zip((undo, redo, cut, copy), possible, strict=True):
            action.setEnabled(False)
            signal.connect(action.setEnabled)
        menu.aboutToShow.connect(lambda: undo.setText(f"&Undo {history.undoText()}"))
        menu.aboutToShow.connect(lambda: redo.setText(f"&Redo {history.redoText()}"))
        menu.addSeparator()
        add("&Find…", search.open, Key.Find, icon="find")
        add("Find &Next", search.find_next, Key.FindNext)
        add("Find Pre&vious", search.find_previous, Key.FindPrevious)
        add("Rep&lace…", partial(search.open, replacing=True), Key.Replace, "Ctrl+R")
        menu.addSeparator()
        preferences = add("Pr&eferences…", self._controllers.appearance.edit_preferences, "Ctrl+,")
        preferences.setMenuRole(QAction.MenuRole.PreferencesRole)

    def _review_menu(self, menu: QMenu) -> None:
        review, add = self._controllers.review, partial(self._add, menu)
        add("&Alternatives", review.open_at_caret, "Ctrl+J", "Shift+F7")
        add("&Next Mark", review.next_mark, "F8", icon="next")
        add("&Previous Mark", review.previous_mark, "Shift+F8", icon="previous")
        menu.addSeparator()
        add("&Mark as Unsure", review.toggle_own_mark, "Ctrl+Shift+M", icon="mark")
        add("&Keep Here", review.keep)
        add("&Ignore in This Document", review.ignore_in_document)
        add("Ignore Al&ways", review.ignore_always)
        add("Marked and I&gnored Words…", self._controllers.keeper.review)
        menu.addSeparator()
        add("Improve A&ll Marked Words…", self._controllers.bulk.improve_all, "Ctrl+Shift+I", icon="improve")
        menu.addSeparator()
        coauthors = self._controllers.coauthors
        track = add("&Track Changes", coauthors.toggle_tracking, "Ctrl+Shift+T", icon="track")
        track.setCheckable(True)
        listing = add("&Comments and Changes", coauthors.show_remarks, "Ctrl+Shift+C")
        coauthors.switch_shown.connect(track.setChecked)
        for action in (track, listing):
            coauthors.available.connect(action.setEnabled)

    def _view_menu(self, menu: QMenu) -> None:
        appearance, add = self._controllers.appearance, partial(self._add, menu)
        add("Side &Panel", appearance.toggle_panel, "F9", icon="panel")
        add("Overview of &Marks", appearance.show_overview, "Ctrl+Shift+O")
        navigation = self._controllers.navigation
        outline = add("Out&line", navigation.toggle_outline, "Ctrl+Shift+L")
        outline.setCheckable(True)
        navigation.outline_shown.connect(outline.setChecked)
        add("&Next Pane", self._parts.focus_next_pane, "F6")
        add("Next &Tab", partial(navigation.next_tab, 1), Key.NextChild, "Ctrl+PgDown")
        add("Pre&vious Tab", partial(navigation.next_tab, -1), Key.PreviousChild, "Ctrl+PgUp")
        menu.addSeparator()
        add("Zoom &In", partial(appearance.zoom, 1), Key.ZoomIn, "Ctrl+=")
        add("Zoom &Out", partial(appearance.zoom, -1), Key.ZoomOut)
        add("&Actual Size", partial(appearance.zoom, 0), "Ctrl+0")

    def _tools_menu(self, menu: QMenu) -> None:
        self._add(menu, "Edit &Glossary…", self._controllers.models.edit_glossary)
        self._add(menu, "&Train on Your Writing…", self._controllers.training.choose_and_train)
        self._add(menu, "&Downloads", self._controllers.models.offer_downloads)
        serve = self._add(menu, "&Serve Other Editors", self._controllers.serving.toggle)
        serve.setCheckable(True)
        self._controllers.serving.switched.connect(serve.setChecked)

    def _help_menu(self, menu: QMenu) -> None:
        self._add(menu, "&Tour on the Sample Text", self._controllers.tour.begin)
        self._add(menu, "&Keyboard Shortcuts", lambda: KeysDialog(self._window, self.actions.values()).open(), "F1")
        about = self._add(menu, "&About LexAssist", lambda: AboutDialog(self._window).open())
        about.setMenuRole(QAction.MenuRole.AboutRole)

    def _tool_bar(self) -> None:
        tools = self._window.addToolBar("Commands")
        tools.setMovable(False)
        tools.setIconSize(ICON_SIZE)
        tools.toggleViewAction().setVisible(False)
        for name in _TOOLS:
            if name == "|":
                tools.addSeparator()
            elif name == " ":
                spacer = QWidget()
                spacer.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
                tools.addWidget(spacer)
            else:
                action = self._with_icons[name]
                tools.addAction(action)
                tools.widgetForAction(action).setAccessibleName(action.iconText())
        self._window.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)

    def _draw_icons(self) -> None:
        for name, action in self._with_icons.items():
            action.setIcon(icon(name))

    def _list_recent(self) -> None:
        self.recent.clear()
        names = self._parts.preferences.now.recent_files
        for path in map(Path, names):
            self.recent.addAction(
                literal(f"{path.name}  —  {path.parent}"), partial(self._controllers.files.open, path)
            )
        self.recent.addSeparator()
        clear = self.recent.addAction("Clear the List", lambda: self._parts.preferences.change(recent_files=()))
        clear.setEnabled(bool(names))
