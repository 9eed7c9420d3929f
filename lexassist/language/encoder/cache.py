"""Where encoder results are kept. Several threads may use one cache."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from threading import Lock
from typing import Protocol
from weakref import WeakValueDictionary

from lexassist.storage.bundles import Array

_LOCKS: WeakValueDictionary[Hashable, Lock] = WeakValueDictionary()  # one for each request in progress
_LOCKS_LOCK = Lock()
_OVERHEAD = 400  # bytes for a key and an array's header


class ArrayCache(Protocol):
    def get(self, key: Hashable) -> Array | None: ...

    def __setitem__(self, key: Hashable, value: Array) -> None: ...


class RecentArrays:
    """The arrays last used, up to a number of bytes."""

    def __init__(self, capacity: int = 24 << 20) -> None:
        self._arrays: OrderedDict[Hashable, Array] = OrderedDict()
        self._room = capacity
        self._lock = Lock()

    def get(self, key: Hashable) -> Array | None:
        with self._lock:
            if key in self._arrays:
                self._arrays.move_to_end(key)
            return self._arrays.get(key)

    def __setitem__(self, key: Hashable, value: Array) -> None:
        with self._lock:
            if key not in self._arrays:
                self._arrays[key] = value
                self._room -= value.nbytes + _OVERHEAD
            while self._room < 0:
                self._room += self._arrays.popitem(last=False)[1].nbytes + _OVERHEAD


class ScopedCache:
    """One encoder's part of a shared cache. `scope` joins every key, so no encoder reads another's results."""

    def __init__(self, cache: ArrayCache, scope: str) -> None:
        self._cache, self._scope = cache, scope

    def get(self, key: Hashable) -> Array | None:
        return self._cache.get((self._scope, key))

    def __setitem__(self, key: Hashable, value: Array) -> None:
        self._cache[self._scope, key] = value


def through_cache[Item: Hashable](
    cache: ArrayCache, prefix: Hashable, items: Sequence[Item], compute: Callable[[list[Item]], Sequence[Array]]
) -> list[Array]:
    """An array for each item. Those that the cache lacks are computed together, by the first thread that asks."""
    with _LOCKS_LOCK:
        lock = _LOCKS.setdefault((prefix, *items), Lock())
    with lock:
        known = {item: found for item in items if (found := cache.get((prefix, item))) is not None}
        if missing := [item for item in dict.fromkeys(items) if item not in known]:
            for item, value in zip(missing, compute(missing), strict=True):
                cache[prefix, item] = known[item] = value
    return [known[item] for item in items]
