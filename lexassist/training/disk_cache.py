"""Encoder results kept on disk, so that a stopped job resumes and a second fit encodes nothing."""

import hashlib
import io
import sqlite3
from collections.abc import Hashable
from threading import Lock

import numpy as np

from lexassist.storage.bundles import Array
from lexassist.storage.folders import cache_folder


class DiskCache:
    """Arrays by a key whose `repr` identifies it."""

    def __init__(self) -> None:
        cache_folder().mkdir(parents=True, exist_ok=True)
        path = cache_folder() / "encodings.sqlite"
        self._database = sqlite3.connect(path, timeout=600, isolation_level=None, check_same_thread=False)
        self._lock = Lock()
        self._database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;"
            "CREATE TABLE IF NOT EXISTS arrays (key BLOB PRIMARY KEY, value BLOB)"
        )

    def get(self, key: Hashable) -> Array | None:
        with self._lock:
            row = self._database.execute("SELECT value FROM arrays WHERE key = ?", (_digest(key),)).fetchone()
        return np.load(io.BytesIO(row[0])) if row else None

    def __setitem__(self, key: Hashable, value: Array) -> None:
        stored = io.BytesIO()
        np.save(stored, value)
        with self._lock:
            self._database.execute("INSERT OR REPLACE INTO arrays VALUES (?, ?)", (_digest(key), stored.getvalue()))


def _digest(key: Hashable) -> bytes:
    return hashlib.blake2b(repr(key).encode(), digest_size=16).digest()
