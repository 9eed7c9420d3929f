"""Training the adapter, in rounds. The state is saved after each, so a stopped run resumes."""

import random
from pathlib import Path

import torch

from lexassist.language.encoder.adapter import ADAPTER_FILE, save_adapter
from lexassist.language.encoder.download import PREDICTOR, prepare
from lexassist.storage.folders import cache_folder, shipped
from lexassist.text.progress import Progress, tracked
from lexassist.training.data.adapter_rounds import PLANTED_ROUNDS, SUBSTITUTE_ROUNDS, WRITTEN_ROUNDS, Rounds
from lexassist.training.data.folds import FOLDS, fold_adapter_path, folds_of
from lexassist.training.data.labelled import voted_items
from lexassist.training.data.lessons import voted_lessons
from lexassist.training.models.adapter_trainer import AdapterTrainer

_EARLY_ROUNDS = PLANTED_ROUNDS + SUBSTITUTE_ROUNDS  # none of them reads people's votes


class AdapterTraining:
    def __init__(self, data: Path, progress: Progress, seed: int) -> None:
        torch.manual_seed(seed)
        self._data, self._progress = data, progress
        self._trainer, self._rounds = AdapterTrainer(prepare(PREDICTOR, progress)), Rounds(data, seed)
        self._states = cache_folder() / f"adapter-{self._rounds.digest}"
        self._states.mkdir(parents=True, exist_ok=True)

    def train(self, rounds: int) -> None:
        """Reach the end of so many rounds. The learning rate is constant, then falls to zero over the written ones."""
        for number in tracked(range(rounds), self._progress, "Training the adapter"):
            if (saved := self._states / f"{number}.pt").exists():
                self._trainer.restore(saved)
                continue
            first, last = (min(1, 1 - (number + n - _EARLY_ROUNDS) / WRITTEN_ROUNDS) for n in (0, 1))
            self._trainer.learn(self._rounds.lessons(number), (first, last), random.Random(number))
            self._trainer.save(saved)

    def finish(self) -> None:
        self.train(_EARLY_ROUNDS + WRITTEN_ROUNDS)
        save_adapter(shipped(ADAPTER_FILE), self._trainer.arrays())

    def train_folds(self) -> None:
        """The ranking model is fitted on each fold with an adapter that never saw it, or it would trust that too much.

        These adapters only rank substitutes, so they go on from the early rounds with the votes alone.
        """
        items = voted_items(self._data)
        folds = folds_of(items)
        for fold in tracked(range(FOLDS), self._progress, "Training the adapter without each fold"):
            if not (path := fold_adapter_path(items, fold)).exists():
                self.train(_EARLY_ROUNDS)
                lessons = voted_lessons(item for item in items if folds[item.key] != fold)
                self._trainer.learn(lessons, (1, 0), random.Random(fold))
                path.parent.mkdir(parents=True, exist_ok=True)
                save_adapter(path, self._trainer.arrays())
