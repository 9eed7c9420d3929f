"""Testing whether two systems differ in accuracy."""

from lexassist.storage.bundles import Array


def mcnemar(first: Array, second: Array) -> float:
    """The exact two-sided p-value that two systems, right on these items, are equally accurate."""
    from scipy.stats import binom

    gained, lost = int((second & ~first).sum()), int((first & ~second).sum())
    return float(f"{min(1.0, 2 * binom.cdf(min(gained, lost), gained + lost, 0.5)):.2g}")
