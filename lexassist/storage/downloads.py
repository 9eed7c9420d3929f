"""Fetching a model into a folder that exists only once it is complete."""

import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from lexassist.errors import ModelError
from lexassist.text.progress import Progress

Fetch = Callable[[Path, Progress], None]
_STAGING = ".partial-"
_ABANDONED_AFTER = 24 * 3600  # seconds; a killed download cannot clear up after itself


def fetch_once(folder: Path, fetch: Fetch, progress: Progress) -> Path:
    """Have `fetch` fill a staging folder, and rename that to `folder` if it returns."""
    if not folder.is_dir():
        try:
            _fill(folder, fetch, progress)
        except OSError as error:
            cause = error.strerror or error
            raise ModelError(f"Cannot write {folder}: {cause}. Check its permissions and the free space.") from error
    return folder


def _fill(folder: Path, fetch: Fetch, progress: Progress) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    for staging_folder in folder.parent.glob(f"{_STAGING}*"):
        if time.time() - staging_folder.stat().st_mtime > _ABANDONED_AFTER:
            shutil.rmtree(staging_folder, ignore_errors=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=_STAGING) as staging:
        filled = Path(staging) / folder.name
        filled.mkdir()
        fetch(filled, progress)
        if not folder.is_dir():  # another process may have finished first
            filled.rename(folder)
