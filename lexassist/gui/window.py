"""The main window. It makes the parts and their controllers, and decides when it may close."""

from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow

from lexassist.formats import Document, Project, new_document
from lexassist.gui.controllers.analysis import AnalysisController
from lexassist.gui.controllers.appearance import Appearance
from lexassist.gui.controllers.bulk import BulkController
from lexassist.gui.controllers.coauthors import CoauthorController
from lexassist.gui.controllers.context_menu import ContextMenu
from lexassist.gui.controllers.files import FileController
from lexassist.gui.controllers.models import ModelController
from lexassist.gui.controllers.navigation import Navigation
from lexassist.gui.controllers.project import ProjectController
from lexassist.gui.controllers.remembering import MarkKeeper
from lexassist.gui.controllers.review import ReviewController
from lexassist.gui.controllers.review_keys import ReviewKeys
from lexassist.gui.controllers.safety import SafetyController
from lexassist.gui.controllers.search import SearchController
from lexassist.gui.controllers.serving import ServingController
from lexassist.gui.controllers.text_style import TextStyleController
from lexassist.gui.controllers.tour import Tour
from lexassist.gui.controllers.training import TrainingController
from lexassist.gui.controllers.word import WordController
from lexassist.gui.icons import application_icon
from lexassist.gui.menus import Menus
from lexassist.gui.workspace import Workspace


class MainWindow(QMainWindow):
    def __init__(self, work: Project | Document | None = None, *, sample: bool = False) -> None:
        """With no work, the first run opens the sample, and later ones an empty page."""
        super().__init__()
        self.setWindowIcon(application_icon())
        self.setAcceptDrops(True)
        self.parts = parts = Workspace(self)
        self.appearance = Appearance(parts)
        self.keeper = MarkKeeper(parts)
        self.analysis = AnalysisController(parts)
        self.models = ModelController(parts)
        self.files = FileController(parts)
        self.saving = saving = self.files.saving
        self.project = ProjectController(parts)
        self.navigation = Navigation(parts)
        self.coauthors = CoauthorController(parts)
        self.safety = SafetyController(parts, saving, self.files.reload)
        self.word = WordController(parts, self.analysis)
        self.review = ReviewController(parts, self.word)
        self.bulk = BulkController(parts, self.analysis, self.word, self.review)
        self.search = SearchController(parts, self.analysis)
        self.text_style = TextStyleController(parts)
        self.training = TrainingController(parts, self.models)
        self.serving = ServingController(parts)
        self.tour = Tour(parts, self.files, self.word, self.review)
        self.menus = Menus(parts, self)
        ReviewKeys(parts, self.review)
        ContextMenu(parts, self.word, self.review, self.menus.clipboard_actions)
        self.models.reconfigured.connect(self.word.refresh)
        self.text_style.restyled.connect(self.word.refresh)
        saving.saved.connect(self.keeper.store_with_saved_text)
        saving.finished.connect(parts.project.reconsider_genre)
        saving.finished.connect(self.analysis.send)  # a new name may mean another syntax
        saving.finished.connect(self.navigation.files_saved)
        saving.finished.connect(self.project.rescan)
        parts.files.open(work if isinstance(work, Project) else Project.of(work or new_document()))
        if sample or (work is None and not parts.preferences.now.tour_seen):
            self.tour.begin()
        self.safety.offer_recovery()
        parts.page.setFocus()
        parts.worker.start()
        self.serving.resume()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.parts.project.catch_up()
            self.project.rescan()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.parts.worker.dispatcher.closed:
            return
        if not self.saving.may_discard():
            return event.ignore()
        self.appearance.remember_window()
        self.keeper.store_caret()
        self.serving.close()
        self.parts.worker.stop()
        self.training.close()
        self.safety.close()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _dropped_file(event):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if path := _dropped_file(event):
            self.files.open(path)


def _dropped_file(event: QDropEvent) -> Path | None:
    return next((Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()), None)
