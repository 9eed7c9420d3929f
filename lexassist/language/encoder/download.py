"""Getting the two encoders: from the model hub or a folder, checked, and converted once."""

import hashlib
import io
import shutil
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from lexassist.errors import Cancelled, ModelError
from lexassist.language.encoder.layout import TOKENIZER_FILE
from lexassist.storage.downloads import fetch_once
from lexassist.storage.folders import downloads_folder
from lexassist.text.progress import Progress, silent

_WEIGHTS_FILE = "model.safetensors"


@dataclass(frozen=True)
class Checkpoint:
    repository: str
    revision: str
    sha256: str
    megabytes: int
    graph_version: int

    @property
    def name(self) -> str:
        return self.repository.split("/")[1]

    @property
    def folder(self) -> Path:
        return downloads_folder() / f"{self.name}-int8-{self.graph_version}"


PREDICTOR = Checkpoint(
    "FacebookAI/roberta-base",
    "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    "5bde1d28afb363d0103324efeb5afc8b2b397fe5e04beabb9b1ef355255ade81",
    499,
    graph_version=3,
)
PARAPHRASER = Checkpoint(
    "sentence-transformers/paraphrase-mpnet-base-v2",
    "6cc9279c672dc57f94445ef259b28a1b736fec8f",
    "5fc2279bd6e503ca3543197b4ef00b615d87eebd02490f8c108aa3f35d7b705d",
    438,
    graph_version=2,
)
CHECKPOINTS = (PREDICTOR, PARAPHRASER)


def prepare(checkpoint: Checkpoint, progress: Progress = silent, source: Path | None = None) -> Path:
    """The folder of the converted encoder. `source` holds a folder for each checkpoint, named as on the hub."""
    return fetch_once(checkpoint.folder, partial(_convert, checkpoint, source), progress)


def _convert(checkpoint: Checkpoint, source: Path | None, target: Path, progress: Progress) -> None:
    from lexassist.language.encoder.graph import convert_checkpoint

    files = source / checkpoint.name if source else _download(checkpoint, target.parent / "download", progress)
    for name in (_WEIGHTS_FILE, TOKENIZER_FILE):
        if not (files / name).is_file():
            raise ModelError(f"{files / name} is missing. Copy it from {checkpoint.repository}, or use --model light.")
    task = f"Preparing {checkpoint.name}"
    progress(task, 0, 0)
    with (files / _WEIGHTS_FILE).open("rb") as weights:
        if hashlib.file_digest(weights, "sha256").hexdigest() != checkpoint.sha256:
            raise ModelError(
                f"The weights of {checkpoint.name} are damaged or of another revision. "
                "Get them again, or use --model light."
            )
    shutil.copyfile(files / TOKENIZER_FILE, target / TOKENIZER_FILE)
    convert_checkpoint(files / _WEIGHTS_FILE, target)
    progress(task, 1, 1)


def _download(checkpoint: Checkpoint, folder: Path, progress: Progress) -> Path:
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url
    from tqdm import tqdm

    task = f"Downloading {checkpoint.name} ({checkpoint.megabytes} MB)"

    class Reporter(tqdm):  # type: ignore[misc]
        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(total=options.get("total"), initial=options.get("initial", 0), file=io.StringIO())

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            if (self.total or 0) > 1e7:
                progress(task, int(self.n / 1e6), int(self.total / 1e6))

    progress(task, 0, checkpoint.megabytes)
    try:
        # Offline, this fails at once, where a download would retry aloud for half a minute.
        url = hf_hub_url(checkpoint.repository, TOKENIZER_FILE, revision=checkpoint.revision)
        get_hf_file_metadata(url, token=False, timeout=10)
        for name in (TOKENIZER_FILE, _WEIGHTS_FILE):
            where = {"local_dir": folder, "cache_dir": folder / "cache", "revision": checkpoint.revision}
            hf_hub_download(checkpoint.repository, name, token=False, tqdm_class=Reporter, **where)  # type: ignore[call-overload]
    except Cancelled:
        raise
    except Exception as error:  # the hub's client raises its own errors, its HTTP library's and the system's
        raise ModelError(
            f"{checkpoint.name} could not be downloaded ({type(error).__name__}). "
            "Check the connection and the free disk space, or use --model light."
        ) from error
    return folder
