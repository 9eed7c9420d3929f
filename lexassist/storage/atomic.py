"""Writing a file so that a failure leaves the old one whole."""

import errno
import os
import secrets
from pathlib import Path

from lexassist.storage import permissions


def is_read_only(path: Path) -> bool:
    """The mode is checked too, because an administrator has access to every file."""
    return path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222)


def write_atomically(path: Path, data: bytes, *, private: bool = False, source: Path | None = None) -> None:
    """Replace the file, keeping its permissions, extended attributes and any symbolic link to it.

    A new `private` file is 0600. If the data comes from a `source` file, only its readers can read the result.
    A read-only file is refused, though its folder would let it be replaced.
    """
    target = path.resolve()
    temporary = target.with_name(f".lexassist-{secrets.token_hex(6)}.tmp")
    exists = target.exists()
    if is_read_only(target):
        raise PermissionError(errno.EACCES, "it is read-only", str(path))
    if source and (source.resolve() == target or permissions.is_public(source)):
        source = None
    mode = 0o600 if private or exists or source else 0o666
    try:
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            if exists:
                permissions.copy_all(target, temporary)
            if source:
                permissions.restrict_like(source, temporary, is_new=not exists)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if exists and not source:
            permissions.replace(temporary, target)
        else:
            temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)
