"""A cache on disk whose entries can be found and read only by someone who has their whole key.

A key holds a long passage of the writer's text, and is never stored. Its hash names the entry and encrypts it, so the
files tell nothing about a text that their reader does not have already.
"""

import hashlib
import os
import secrets
import zlib
from contextlib import suppress
from pathlib import Path

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from lexassist.storage.atomic import write_atomically
from lexassist.storage.permissions import make_private_folder

FORMAT_VERSION = 1
MOST_BYTES = 100_000_000
_HEADER = b"LexAssist cache %d\n" % FORMAT_VERSION
_NONCE_BYTES = 12
_BLOCK_BYTES = 4096  # the least that a file takes on disk
_KEPT_SHARE = 0.9  # of the bound, after a trim


class SealedCache:
    """`scope` is part of every key. Any failure of the disk, and any damage to an entry, counts as a miss.

    Beyond `most_bytes`, the entries that were used longest ago are removed.
    """

    def __init__(self, folder: Path, scope: str, most_bytes: int = MOST_BYTES) -> None:
        self._folder, self._scope, self._most_bytes = folder, scope, most_bytes
        self._room = 0  # bytes that may be written before the folder is measured again

    def secret(self, key: str) -> bytes:
        """What the other methods take in place of a key."""
        return hashlib.sha256(_HEADER + f"{self._scope}\n{key}".encode(errors="surrogatepass")).digest()

    def read(self, secret: bytes) -> bytes | None:
        path = self._path(secret)
        try:
            stored = path.read_bytes().removeprefix(_HEADER)
            os.utime(path)
            return zlib.decompress(AESGCM(secret).decrypt(stored[:_NONCE_BYTES], stored[_NONCE_BYTES:], None))
        except OSError, InvalidTag, ValueError:  # the last, if it is too short to hold a nonce
            return None

    def write(self, secret: bytes, data: bytes) -> None:
        nonce = secrets.token_bytes(_NONCE_BYTES)
        stored = _HEADER + nonce + AESGCM(secret).encrypt(nonce, zlib.compress(data), None)
        with suppress(OSError):
            make_private_folder(self._folder)
            write_atomically(self._path(secret), stored, private=True)
            self._room -= _on_disk(len(stored))
            if self._room < 0:
                self._trim()

    def remove(self, secret: bytes) -> None:
        with suppress(OSError):
            self._path(secret).unlink()

    def _path(self, secret: bytes) -> Path:
        return self._folder / hashlib.sha256(secret).hexdigest()[:32]

    def _trim(self) -> None:
        files = []
        for path in self._folder.iterdir():
            with suppress(FileNotFoundError):  # another window may be trimming too
                status = path.stat()
                files.append((status.st_mtime_ns, _on_disk(status.st_size), path))
        total = 0
        for _, size, path in sorted(files, reverse=True):
            if (total := total + size) > _KEPT_SHARE * self._most_bytes:
                path.unlink(missing_ok=True)
        self._room = round((1 - _KEPT_SHARE) * self._most_bytes)


def _on_disk(size: int) -> int:
    return -(-size // _BLOCK_BYTES) * _BLOCK_BYTES
