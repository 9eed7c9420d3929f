"""Training a model on a folder of the writer's own documents, and choosing it."""

from pathlib import Path

from lexassist.gui.controllers.controller import Controller
from lexassist.gui.controllers.models import ModelController
from lexassist.gui.prompts import choose_folder, choose_new_file
from lexassist.gui.training_run import TrainingRun
from lexassist.gui.workspace import Workspace
from lexassist.session.loading import FALLBACK_MODEL


class TrainingController(Controller):
    def __init__(self, parts: Workspace, models: ModelController) -> None:
        super().__init__(parts)
        self._models = models
        self.run: TrainingRun | None = None

    def choose_and_train(self) -> None:
        if self.run and self.run.is_running:
            return self.parts.status.note("A model is being trained already.")
        window = self.parts.window
        folder = choose_folder(window, "Choose a folder of your own writing")
        if folder and (
            output := choose_new_file(window, "Save the trained model", folder.parent / f"{folder.name}.npz")
        ):
            self.train(folder, output)

    def train(self, folder: Path, output: Path) -> None:
        banners, run = self.parts.banners, TrainingRun(self)
        banner = banners.post("training", f"Training on “{folder.name}”…", {"Cancel": run.cancel})
        choices = {"Use this model": lambda: self._use(output), "Not now": None}
        run.progressed.connect(lambda task, done, total: banner.show_progress(f"{task}…", done, total))
        run.succeeded.connect(lambda summary: banners.post("training", f"{summary} Saved as “{output.name}”.", choices))
        run.failed.connect(lambda problem: banners.post("training", problem))
        self.run = run
        run.start(folder, output, self._models.loaded.base if self._models.loaded else FALLBACK_MODEL)

    def close(self) -> None:
        if self.run:
            self.run.cancel()

    def _use(self, model: Path) -> None:
        if self.parts.preferences.now.model == str(model):
            self._models.reload()
        self.parts.preferences.change(model=str(model))
