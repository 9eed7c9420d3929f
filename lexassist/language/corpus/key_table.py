"""A read-only map from 64-bit keys to numbers, at under three bytes a key, looked up an array at a time."""

from collections.abc import Mapping

import numpy as np

from lexassist.storage.bundles import Array

_CHECK_BITS = 16
_MAX_BUCKET = 255
_CHUNK = 1 << 18  # buckets indexed at a time; all at once would take 80 MB more and hold up the editor's keys


class KeyTable:
    """A key's top bits select a bucket and the next 16 identify it there. The other bits are not stored.

    So about one absent key in 30,000 is mistaken for another, and the keys cannot be listed.
    """

    def __init__(self, sizes: Array, checks: Array, values: Array) -> None:
        """`sizes` has the number of keys in each bucket; `checks` and `values` are in the order of the keys."""
        bits = len(sizes).bit_length() - 1
        shapes = (sizes.shape, checks.shape, values.shape)
        if sizes.dtype != np.uint8 or checks.dtype != np.uint16 or shapes != ((1 << bits,), *[(sizes.sum(),)] * 2):
            raise ValueError("the arrays of a key table disagree")
        self.values = values
        self._shift = np.uint64(64 - bits - _CHECK_BITS)
        self._steps = [1 << bit for bit in reversed(range(int(sizes.max()).bit_length()))]
        self._starts = np.zeros(len(sizes) + 1, np.int32)
        # The low 32 stored bits of each key, followed by a padding bucket so that no search runs past the end.
        self._tails = np.empty(len(checks) + _MAX_BUCKET + 1, np.uint32)
        self._tails[len(checks) :] = (len(sizes) << _CHECK_BITS) % (1 << 32)
        for first in range(0, len(sizes), _CHUNK):
            own = sizes[first : first + _CHUNK]
            stop = first + len(own)
            self._starts[first + 1 : stop + 1] = self._starts[first] + own.cumsum(dtype=np.int32)
            keys = slice(self._starts[first], self._starts[stop])
            self._tails[keys] = (np.arange(first, stop, dtype=np.uint32) << _CHECK_BITS).repeat(own) | checks[keys]

    @classmethod
    def of(cls, keys: Array, values: Array) -> KeyTable:
        """`keys` must be sorted."""
        bits = max((len(keys) // 3).bit_length(), 12)
        kept = keys >> np.uint64(64 - bits - _CHECK_BITS)
        sizes = np.bincount((kept >> _CHECK_BITS).astype(np.intp), minlength=1 << bits)
        return cls(sizes.astype(np.uint8), kept.astype(np.uint16), values)

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array], name: str) -> KeyTable:
        return cls(arrays[f"{name}_sizes"], arrays[f"{name}_checks"], arrays[f"{name}_values"])

    def to_arrays(self, name: str) -> dict[str, Array]:
        return {
            f"{name}_sizes": np.diff(self._starts).astype(np.uint8),
            f"{name}_checks": self._tails[: len(self.values)].astype(np.uint16),
            f"{name}_values": self.values,
        }

    def find(self, keys: Array) -> tuple[Array, Array]:
        """Two arrays: whether each key is present, and if so its index in `values`."""
        kept = keys >> self._shift
        tails = kept.astype(np.uint32)
        places = self._starts.take((kept >> _CHECK_BITS).view(np.int64)).astype(np.intp)
        # A binary search without branches. Tails overflow, so they are ordered by the sign of their difference.
        for step in self._steps:
            places += ((self._tails[step - 1 :].take(places) - tails).view(np.int32) >> 31) & step
        return (self._tails.take(places) == tails) & (places < len(self.values)), places

    def get(self, keys: Array) -> Array:
        """The value of each key, or 0."""
        if not (len(self.values) and keys.size):
            return np.zeros(keys.shape, self.values.dtype)
        found, places = self.find(keys)
        values: Array = self.values.take(places * found) * found  # an absent key reads no new memory
        return values
