"""Fetching a model into a folder that exists only once it is complete."""

import secrets
import shutil
import time
from collections.abc import Callable
from pathlib import Path

from lexassist.errors import ModelError
from lexassist.storage.busy_files import patiently
from lexassist.text.progress import Progress

Fetch = Callable[[Path, Progress], None]
_STAGING = ".partial-"
_ABANDONED_AFTER = 24 * 3600  # seconds; a killed download cannot clear up after itself
_SCANNING_SECONDS = 30  # a virus scanner may hold a large new file for this long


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
    # Not from `tempfile`: on Windows, the models would keep its access list, which admits only their owner.
    filled = folder.with_name(_STAGING + secrets.token_hex(4)) / folder.name
    try:
        filled.mkdir(parents=True)
        fetch(filled, progress)
        # Another process may have finished first.
        patiently(lambda: folder.is_dir() or filled.rename(folder), _SCANNING_SECONDS)
    finally:
        shutil.rmtree(filled.parent, ignore_errors=True)
