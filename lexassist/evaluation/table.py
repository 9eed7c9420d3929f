"""A table of measurements, and the statistics that several tables use."""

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
    """The mean, or None of nothing."""
    return round(100 * float(np.mean(values)), 2) if len(values) else None


def mcnemar(first: Array, second: Array) -> float:
    """The exact two-sided p-value that two systems, right on these items, are equally accurate."""
    from scipy.stats import binom

    gained, lost = int((second & ~first).sum()), int((first & ~second).sum())
    return float(f"{min(1.0, 2 * binom.cdf(min(gained, lost), gained + lost, 0.5)):.2g}")
