"""Writing a file so that a failure leaves the old one whole."""

import os
import secrets
import shutil
import sys
from contextlib import suppress
from pathlib import Path


def write_atomically(path: Path, data: bytes, *, private: bool = False) -> None:
    """Replace the file, keeping its permissions and any symbolic link to it. A new `private` file is 0600."""
    target = path.resolve()
    temporary = target.with_name(f".lexassist-{secrets.token_hex(6)}.tmp")
    mode = 0o600 if private or target.exists() else 0o666
    try:
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            _copy_owner(target, temporary)
            shutil.copymode(target, temporary)
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)


def _copy_owner(source: Path, target: Path) -> None:
    """As far as the system allows. A shared file's permissions would otherwise apply to another group."""
    if sys.platform != "win32":
        status = source.stat()
        with suppress(OSError):
            os.chown(target, -1, status.st_gid)
            os.chown(target, status.st_uid, -1)
