"""On Windows, a file that another program has open cannot be replaced, and sometimes cannot be read."""

import sys
import time
from collections.abc import Callable
from pathlib import Path

_PAUSE_SECONDS = 0.05


def patiently[T](action: Callable[[], T], seconds: float = 1) -> T:
    """Waits out a virus scanner, a sync client or another window, which hold a file for a moment."""
    for _ in range(round(seconds / _PAUSE_SECONDS) if sys.platform == "win32" else 0):
        try:
            return action()
        except PermissionError:
            time.sleep(_PAUSE_SECONDS)
    return action()


def is_busy(path: Path, error: OSError) -> bool:
    """Whether another program caused the error. Windows reports that as it does a lack of permission."""
    if sys.platform == "win32":
        from lexassist.storage.windows import is_in_use

        return isinstance(error, PermissionError) and is_in_use(path)
    return False
