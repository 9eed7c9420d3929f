"""Encoder results kept on disk, so that a stopped job resumes and a second fit encodes nothing."""

import hashlib
import io
import sqlite3
from collections.abc import Hashable

import numpy as np

from lexassist.storage.bundles import Array
from lexassist.storage.folders import cache_folder


class DiskCache:
    """Arrays by a key whose `repr` identifies it."""

    def __init__(self) -> None:
        cache_folder().mkdir(parents=True, exist_ok=True)
        self._database = sqlite3.connect(cache_folder() / "encodings.sqlite", timeout=600, isolation_level=None)
        self._database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;"
            "CREATE TABLE IF NOT EXISTS arrays (key BLOB PRIMARY KEY, value BLOB)"
        )

    def get(self, key: Hashable) -> Array | None:
        row = self._database.execute("SELECT value FROM arrays WHERE key = ?", (_digest(key),)).fetchone()
        return np.load(io.BytesIO(row[0])) if row else None

    def __setitem__(self, key: Hashable, value: Array) -> None:
        stored = io.BytesIO()
        np.save(stored, value)
        self._database.execute("INSERT OR REPLACE INTO arrays VALUES (?, ?)", (_digest(key), stored.getvalue()))


def _digest(key: Hashable) -> bytes:
    return hashlib.blake2b(repr(key).encode(), digest_size=16).digest()
