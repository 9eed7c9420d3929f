"""Writing a file so that a failure leaves the old one whole."""

import errno
import os
import secrets
from contextlib import suppress
from functools import partial
from pathlib import Path

from lexassist.storage import permissions
from lexassist.storage.busy_files import is_busy, patiently


def is_read_only(path: Path) -> bool:
    """The mode is checked too, because an administrator has access to every file."""
    return path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222)


def write_atomically(path: Path, data: bytes, *, private: bool = False, source: Path | None = None) -> None:
    """Replace the file, keeping its permissions, extended attributes and any symbolic link to it.

    A new `private` file is its writer's alone. If the data comes from a `source` file, only its readers can read
    the result. A read-only file is refused, though its folder would let it be replaced.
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
            elif private:
                permissions.make_private(temporary)
            if source:
                permissions.restrict_like(source, temporary, is_new=not exists)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        _remove(temporary)
        raise
    # Another window may be reading a private file, and `permissions.replace` takes two steps on Windows.
    replace = permissions.replace if exists and not (source or private) else Path.replace
    try:
        patiently(partial(replace, temporary, target))
    except OSError as error:
        if exists and not target.exists() and temporary.exists():  # it failed between those steps
            raise OSError(error.errno, f"it was left under the name {temporary.name}", str(path)) from error
        _remove(temporary)
        if is_busy(target, error):
            raise OSError(errno.EBUSY, "another program has it open", str(path)) from error
        raise


def _remove(temporary: Path) -> None:
    with suppress(OSError):  # the error that led here is the one to report
        patiently(temporary.unlink)
