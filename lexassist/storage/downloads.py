"""Fetching a model into a folder that exists only once it is complete."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from lexassist.text.progress import Progress

Fetch = Callable[[Path, Progress], None]


def fetch_once(folder: Path, fetch: Fetch, progress: Progress) -> Path:
    """Have `fetch` fill a staging folder, and rename that to `folder` if it returns."""
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".partial-") as staging:
            filled = Path(staging) / folder.name
            filled.mkdir()
            fetch(filled, progress)
            if not folder.is_dir():  # another process may have finished first
                filled.rename(folder)
    return folder
