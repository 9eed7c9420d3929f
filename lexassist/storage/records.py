"""Small JSON files that hold a user's choices, each with a format version."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock

from lexassist.errors import InputError
from lexassist.storage.atomic import write_atomically
from lexassist.storage.busy_files import patiently

_PATIENCE_SECONDS = 5  # for another process to finish its change
_DAMAGE = (KeyError, TypeError, ValueError, RecursionError)


class NewerRecord(InputError):
    """A file from a later release. It is neither used nor overwritten."""


@dataclass(frozen=True)
class RecordFile[T]:
    """`parse` raises KeyError, TypeError or ValueError for fields that make no sense; `what` names the contents.

    `parse` reads every format version up to `version`, which is the one that is written.
    """

    path: Path
    what: str
    parse: Callable[[dict[str, Any]], T]
    version: int = 1

    def read(self) -> T | None:
        """None if there is no file. A damaged one is set aside, and InputError says where."""
        try:
            return self._load()
        except NewerRecord:
            raise
        except FileNotFoundError:
            return None
        except OSError as error:
            raise InputError(f"Your {self.what} could not be read from {self.path}: {error.strerror}.") from error
        except _DAMAGE as error:
            raise InputError(f"The file with your {self.what} was damaged. {self._set_aside()}") from error

    def peek(self) -> T | None:
        """None if the file cannot be used, which is left for `read` to report."""
        try:
            return self._load()
        except (OSError, *_DAMAGE):
            return None

    def update(self, change: Callable[[T | None], dict[str, Any] | None]) -> None:
        """Store the fields, if any, that `change` makes of what is stored. No other process can come in between."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path.with_name(".lock"), timeout=_PATIENCE_SECONDS, mode=0o600):
                if fields := change(self.read()):
                    data = json.dumps({"version": self.version, **fields}).encode()
                    write_atomically(self.path, data, private=True)
        except OSError as error:
            cause = error.strerror or "another window is holding it"
            raise InputError(f"Your {self.what} could not be saved in {self.path}: {cause}.") from error

    def _load(self) -> T:
        fields = json.loads(patiently(self.path.read_bytes))
        if fields["version"] > self.version:
            raise NewerRecord(f"Your {self.what} were saved by a newer LexAssist. Upgrade to use or change them.")
        return self.parse(fields)

    def _set_aside(self) -> str:
        aside = self.path.with_suffix(".damaged")
        try:
            self.path.replace(aside)
        except OSError as error:
            return f"Remove {self.path}, which could not be set aside: {error.strerror}."
        return f"It was set aside as {aside}."


def expect[T](value: Any, kind: type[T]) -> T:
    """The value of a JSON field, which must have exactly this type."""
    if type(value) is not kind:
        raise TypeError(f"{value!r} is not a {kind.__name__}")
    return value


def expect_strings(value: Any) -> tuple[str, ...]:
    return tuple(expect(member, str) for member in expect(value, list))
