"""Getting an encoder: from the model hub or a folder, checked, and converted once."""

import hashlib
import os
import shutil
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from lexassist.errors import ModelError
from lexassist.language.encoder.layout import TOKENIZER_FILE
from lexassist.storage.downloads import fetch_once
from lexassist.storage.folders import downloads_folder
from lexassist.storage.transfer import RemoteFile, download_file
from lexassist.text.progress import Progress, silent

_WEIGHTS_FILE = "model.safetensors"
_HUB = "https://huggingface.co"
_TOKENIZER_MEGABYTES = 2
_RETIRED = ("roberta-base-int8-2", "paraphrase-mpnet-base-v2-int8-2")  # what release 0.1.0 converted


@dataclass(frozen=True)
class Checkpoint:
    repository: str
    revision: str
    sha256: str
    tokenizer_sha256: str
    megabytes: int
    graph_version: int
    is_for_rebuild: bool = False  # a writer never needs it

    @property
    def name(self) -> str:
        return self.repository.split("/")[1]

    @property
    def identity(self) -> str:
        """What fitted weights and cached results name their encoder by."""
        return f"{self.repository}@{self.revision}"

    @property
    def checksums(self) -> dict[str, str]:
        """The SHA-256 of each file that the encoder is made from."""
        return {TOKENIZER_FILE: self.tokenizer_sha256, _WEIGHTS_FILE: self.sha256}

    @property
    def folder(self) -> Path:
        return (
            downloads_folder() / ("rebuild" if self.is_for_rebuild else "") / f"{self.name}-int8-{self.graph_version}"
        )


PREDICTOR = Checkpoint(
    "FacebookAI/roberta-base",
    "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    "5bde1d28afb363d0103324efeb5afc8b2b397fe5e04beabb9b1ef355255ade81",
    "847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e",
    499,
    graph_version=3,
)
PARAPHRASER = Checkpoint(
    "sentence-transformers/paraphrase-mpnet-base-v2",
    "6cc9279c672dc57f94445ef259b28a1b736fec8f",
    "5fc2279bd6e503ca3543197b4ef00b615d87eebd02490f8c108aa3f35d7b705d",
    "54205cec2fea7fb84b2bf16d0c99b8e3714ae7ce3961f3412945e8541073f1da",
    438,
    graph_version=2,
    is_for_rebuild=True,
)


def prepare(checkpoint: Checkpoint, progress: Progress = silent, source: Path | None = None) -> Path:
    """The folder of the converted encoder. `source` holds a folder for each checkpoint, named as on the hub."""
    is_new = not checkpoint.folder.is_dir()
    folder = fetch_once(checkpoint.folder, partial(_convert, checkpoint, source), progress)
    if is_new and not checkpoint.is_for_rebuild:
        for name in _RETIRED:
            shutil.rmtree(downloads_folder() / name, ignore_errors=True)
    return folder


def _convert(checkpoint: Checkpoint, source: Path | None, target: Path, progress: Progress) -> None:
    from lexassist.language.encoder.graph import convert_checkpoint

    task = f"Preparing {checkpoint.name}"
    files = source / checkpoint.name if source else _download(checkpoint, target.parent / "download", progress)
    progress(task, 0, 0)
    if source:
        _check(checkpoint, files)
    shutil.copyfile(files / TOKENIZER_FILE, target / TOKENIZER_FILE)
    convert_checkpoint(files / _WEIGHTS_FILE, target)
    progress(task, 1, 1)


def _check(checkpoint: Checkpoint, folder: Path) -> None:
    advice = f"Copy it from {checkpoint.repository}, or use --model light."
    for name, sha256 in checkpoint.checksums.items():
        if not (folder / name).is_file():
            raise ModelError(f"{folder / name} is missing. {advice}")
        with (folder / name).open("rb") as file:
            if hashlib.file_digest(file, "sha256").hexdigest() != sha256:
                raise ModelError(f"{folder / name} is damaged or of another revision. {advice}")


def _download(checkpoint: Checkpoint, folder: Path, progress: Progress) -> Path:
    """Obeys the hub's own variables for a mirror and for offline work."""
    if os.environ.get("HF_HUB_OFFLINE", "").lower() in ("1", "on", "true", "yes"):
        raise ModelError(f"HF_HUB_OFFLINE forbids downloading {checkpoint.name}. Unset it, or use --model light.")
    hub = (os.environ.get("HF_ENDPOINT") or _HUB).rstrip("/")
    folder.mkdir()
    for file, name, megabytes in [
        (TOKENIZER_FILE, f"the tokenizer of {checkpoint.name}", _TOKENIZER_MEGABYTES),
        (_WEIGHTS_FILE, checkpoint.name, checkpoint.megabytes),
    ]:
        url = f"{hub}/{checkpoint.repository}/resolve/{checkpoint.revision}/{file}"
        remote = RemoteFile(name, url, megabytes, checkpoint.checksums[file], "Try again, or use --model light.")
        download_file(remote, folder / file, progress)
    return folder
