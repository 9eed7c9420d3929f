"""Reading and writing a writer's file, with errors that say what to do."""

import errno
import stat
from hashlib import sha256
from pathlib import Path

from lexassist.errors import InputError
from lexassist.formats.limits import MAX_PACKAGE, MAX_TEXT, check_limit
from lexassist.storage.atomic import write_atomically
from lexassist.storage.busy_files import is_busy

ZIP_SIGNATURE = b"PK\x03\x04"
_ADVICE: dict[int | None, str] = dict.fromkeys((errno.ENOSPC, errno.EFBIG), "Free some space, or save")
_ADVICE[errno.EBUSY] = "Close it there, or save"


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()


def read_file(path: Path) -> bytes:
    """The whole file; of one too long for text that is no package, only enough to tell what it is."""
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise InputError("It is a folder. Name a file in it.")
        with path.open("rb") as file:
            if not file.peek(len(ZIP_SIGNATURE)).startswith(ZIP_SIGNATURE):
                return file.read(MAX_TEXT + 1)
            check_limit(status.st_size, MAX_PACKAGE, "bytes for a DOCX or ODT file")
            return file.read(status.st_size or MAX_PACKAGE)
    except OSError as error:
        if is_busy(path, error):
            raise InputError("Another program has it open. Close it there.") from error
        raise InputError(f"{error.strerror}. Check its name and permissions.") from error


def write_file(path: Path, data: bytes, source: Path | None = None) -> None:
    """Replace the file in one step. A read-only file is refused, though its folder would let it be replaced.

    `source` is the file that the data comes from. Nobody who cannot read that can read this one.
    """
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"Cannot write {path}: it is not an ordinary file. Choose another name.")
        write_atomically(path, data, source=source)
    except OSError as error:
        advice = _ADVICE.get(error.errno, "Save")
        raise InputError(f"Cannot write {path}: {error.strerror}. {advice} somewhere else.") from error
