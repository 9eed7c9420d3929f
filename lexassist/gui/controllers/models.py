"""Which model runs, and the downloads that it needs. Nothing large is fetched unless the writer agrees."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal

from lexassist.gui.controllers.controller import Controller
from lexassist.gui.dialogs.glossary import edit_glossary
from lexassist.gui.file_watch import FileWatch
from lexassist.gui.prompts import choose_folder
from lexassist.gui.workspace import Workspace
from lexassist.session.configuration import Configuration, ModelChoice, WordPreferences
from lexassist.session.jobs import Job
from lexassist.session.loading import FALLBACK_MODEL, LoadedModel, download_definitions, download_encoder
from lexassist.text.progress import Progress

_MEANWHILE = "The light model is in use meanwhile."


class ModelController(Controller):
    reconfigured = Signal()  # an answer on show may no longer hold

    def __init__(self, parts: Workspace) -> None:
        super().__init__(parts)
        self.loaded: LoadedModel | None = None
        self._attempt = self._glossary_version = 0
        self._configured: tuple[ModelChoice, WordPreferences] | None = None
        self._glossary_file = FileWatch(self)
        self._glossary_file.changed.connect(self._read_glossary_again)
        parts.preferences.changed.connect(self._configure)
        parts.worker.loading.connect(parts.status.show_activity)
        parts.worker.loaded.connect(self._loaded)
        parts.worker.failed.connect(self._failed)
        parts.project.swept.connect(lambda sweep: parts.banners.dismiss("engine") if sweep.finished else None)
        parts.worker.glossary_read.connect(self._glossary_read)
        self._configure()

    def offer_downloads(self) -> None:
        """Offer again what the writer put off."""
        self.parts.preferences.change(definitions_declined=False)
        if self.parts.preferences.now.model == FALLBACK_MODEL:
            self.parts.banners.post(
                "model", "The light model needs no download.", {"Use the full model": self._use_full, "OK": None}
            )
        if self.loaded and not self._offer(self.loaded) and self.loaded.model != FALLBACK_MODEL:
            self.parts.status.note("Everything has been downloaded.")

    def edit_glossary(self) -> None:
        name = self.parts.project.style.glossary or self.parts.preferences.now.glossary
        edit_glossary(self.parts.window, Path(name) if name else None, self._glossary_saved)

    def reload(self) -> None:
        self._attempt += 1
        self._configure()

    def _use_full(self) -> None:
        self.parts.preferences.change(model="full")

    def _configuration(self) -> Configuration:
        now = self.parts.preferences.now
        return Configuration.of(now, attempt=self._attempt, glossary_version=self._glossary_version)

    def _configure(self) -> None:
        configuration = self._configuration()
        self.parts.worker.configure(configuration)
        wanted = (configuration.model, configuration.words)
        if wanted != self._configured:
            self._configured = wanted
            self._glossary_file.watch(configuration.words.glossary)
            self.reconfigured.emit()

    def _loaded(self, loaded: LoadedModel) -> None:
        self.loaded = loaded
        self.parts.banners.dismiss("engine")
        self.parts.banners.dismiss("model")
        self.parts.status.show_activity("Checking")
        self.parts.status.show_model(loaded.model, self.parts.preferences.now.model)
        self._offer(loaded)

    def _offer(self, loaded: LoadedModel) -> bool:
        banners, preferences = self.parts.banners, self.parts.preferences
        if "download" in banners.shown:
            return True
        if loaded.problem:
            choices = {"Try again": self.reload, "Use the standard model": self._use_standard, "OK": None}
            banners.post("model", f"{loaded.problem} {_MEANWHILE}", choices)
        elif loaded.megabytes:
            text = f"For better suggestions, download the full model once ({loaded.megabytes:,} MB). {_MEANWHILE}"
            banners.post(
                "model", text, {"Download": self._fetch_all, "From a folder…": self._choose_folder, "Not now": None}
            )
        elif not loaded.has_definitions and not preferences.now.definitions_declined:
            choices = {
                "Download": self._fetch_definitions,
                "No thanks": lambda: preferences.change(definitions_declined=True),
            }
            banners.post("definitions", "The panel can define each word, after a small download.", choices)
        else:
            return False
        return True

    def _use_standard(self) -> None:
        self.parts.preferences.change(model="full", encoder_folder="")

    def _choose_folder(self) -> None:
        if folder := choose_folder(self.parts.window, "Choose the folder that holds the encoder"):
            self._fetch_all(folder)
        elif self.loaded:
            self._offer(self.loaded)

    def _fetch_all(self, folder: Path | None = None) -> None:
        """From the model hub, with the definitions, or else from a folder and with no use of the network."""
        choice = replace(self._configuration().model, encoder_folder=folder)

        def fetched() -> None:
            self._attempt += 1
            self.parts.preferences.change(encoder_folder=str(folder or ""))
            self._configure()
            if not folder:
                self._fetch_definitions()

        self._fetch(partial(download_encoder, choice), fetched, self.offer_downloads, f" {_MEANWHILE}")

    def _fetch_definitions(self) -> None:
        self._fetch(download_definitions, self.reconfigured.emit, self._fetch_definitions, "")

    def _fetch(
        self, work: Callable[[Progress], None], then: Callable[[], None], again: Callable[[], None], note: str
    ) -> None:
        banners = self.parts.banners
        for offer in ("model", "definitions", "download failed"):  # one download at a time
            banners.dismiss(offer)

        def done(_: None) -> None:
            banners.dismiss("download")
            then()

        def failed(problem: str) -> None:
            banners.dismiss("download")
            banners.post("download failed", problem + note, {"Try again": again, "OK": None})

        def report(task: str, part: int, whole: int) -> None:
            banner.show_progress(f"{task}…{note}", part, whole)

        job = Job[None](self.parts.worker.dispatcher, done, failed, report)
        banner = banners.post("download", f"Starting the download…{note}", {"Cancel": job.cancel})
        job.start(work)

    def _failed(self, problem: str) -> None:
        self.parts.status.show_activity("")
        text = f"{problem} You can still edit and save."
        self.parts.banners.post("engine", text, {"Try again": self.reload, "OK": None})

    def _glossary_saved(self, path: Path) -> None:
        if self.parts.project.style.glossary:
            return self.parts.project.analyse()
        self.parts.preferences.change(glossary=str(path))
        self._read_glossary_again()

    def _read_glossary_again(self) -> None:
        self._glossary_version += 1
        self._configure()

    def _glossary_read(self, problem: str) -> None:
        self.parts.banners.dismiss("glossary")
        if problem:
            choices = {"Try again": self._read_glossary_again, "OK": None}
            self.parts.banners.post("glossary", f"{problem} The glossary is not in use.", choices)
