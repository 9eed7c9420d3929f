"""Small JSON files that hold a user's choices, each with a format version."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from lexassist.errors import InputError
from lexassist.storage.atomic import write_atomically

RECORD_VERSION = 1
T = TypeVar("T")
_DAMAGE = (KeyError, TypeError, ValueError, RecursionError)


class NewerRecord(InputError):
    """A file from a later release. It is neither used nor overwritten."""


@dataclass(frozen=True)
class RecordFile(Generic[T]):
    """`parse` raises KeyError, TypeError or ValueError for fields that make no sense; `what` names the contents."""

    path: Path
    what: str
    parse: Callable[[dict[str, Any]], T]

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

    def write(self, fields: dict[str, Any]) -> None:
        self.read()  # refuses a newer or unreadable file
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self.path, json.dumps({"version": RECORD_VERSION, **fields}).encode(), private=True)
        except OSError as error:
            raise InputError(f"Your {self.what} could not be saved in {self.path}: {error.strerror}.") from error

    def _load(self) -> T:
        fields = json.loads(self.path.read_bytes())
        if fields["version"] > RECORD_VERSION:
            raise NewerRecord(f"Your {self.what} were saved by a newer LexAssist. Upgrade to use or change them.")
        return self.parse(fields)

    def _set_aside(self) -> str:
        aside = self.path.with_suffix(".damaged")
        try:
            self.path.replace(aside)
        except OSError as error:
            return f"Remove {self.path}, which could not be set aside: {error.strerror}."
        return f"It was set aside as {aside}."


def expect(value: Any, kind: type[T]) -> T:
    """The value of a JSON field, which must have exactly this type."""
    if type(value) is not kind:
        raise TypeError(f"{value!r} is not a {kind.__name__}")
    return value


def expect_strings(value: Any) -> tuple[str, ...]:
    return tuple(expect(member, str) for member in expect(value, list))
