"""A table of measurements."""

from dataclasses import dataclass

import numpy as np

from lexassist.storage.bundles import Array

Row = dict[str, str | int | float | None]


@dataclass(frozen=True)
class Table:
    """Each row maps a column's heading to its cell. `note` gives the method."""

    title: str
    rows: list[Row]
    note: str = ""


def percent(values: Array | list[float] | list[bool]) -> float | None:
    """The mean as a percentage, or None if there are no values."""
    return round(100 * float(np.mean(values)), 2) if len(values) else None
