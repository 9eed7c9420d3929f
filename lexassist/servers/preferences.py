"""The writer's stored preferences, followed by a server that runs apart from the editor."""

import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from lexassist.errors import InputError
from lexassist.session.configuration import Configuration
from lexassist.session.loading import LoadedModel
from lexassist.session.worker import Worker
from lexassist.storage.settings import Settings, load_settings


class StoredPreferences:
    """Configures a worker, and passes its problems to `warn`. `overrides` are fields of `Settings`."""

    def __init__(
        self,
        worker: Worker,
        overrides: Mapping[str, Any],
        warn: Callable[[str], object],
        *,
        report_fallback: bool = True,
    ) -> None:
        self._worker, self._overrides, self._warn = worker, overrides, warn
        self._stored = Settings()
        self._last_problem = ""
        self._lock = threading.Lock()
        if report_fallback:
            worker.loaded.connect(self._report_fallback)
        worker.glossary_read.connect(lambda problem: problem and warn(f"{problem} The glossary is not in use."))
        self.refresh()

    def refresh(self) -> None:
        """Take in any change to the settings or the glossary. It costs one small read, on any thread."""
        with self._lock:
            try:
                self._stored = load_settings()
            except InputError as error:
                if str(error) != self._last_problem:
                    self._last_problem = str(error)
                    self._warn(self._last_problem)
            settings, modified = replace(self._stored, **self._overrides), 0
            with suppress(OSError):  # the worker reports a glossary that it cannot read
                modified = Path(settings.glossary).stat().st_mtime_ns if settings.glossary else 0
            if (wanted := Configuration.of(settings, glossary_version=modified)) != self._worker.configuration:
                self._worker.configure(wanted)

    def _report_fallback(self, loaded: LoadedModel) -> None:
        if cause := fallback_cause(loaded):
            self._warn(f"{cause} The light model is in use.")


def fallback_cause(loaded: LoadedModel) -> str:
    """Why the chosen model is not the one running, or nothing if it is."""
    if loaded.megabytes:
        return f"The chosen model needs a download of {loaded.megabytes:,} MB: run `lexassist download`."
    return loaded.problem
