"""Sharing intermediate results among the features of one set of candidates."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Self


class Memoised:
    @cached_property
    def _results(self) -> dict[Any, Any]:
        return {}

    def shared[T](self, compute: Callable[[Self], T]) -> T:
        """`compute(self)`, computed on the first call only."""
        if compute not in self._results:
            self._results[compute] = compute(self)
        result: T = self._results[compute]
        return result
