"""Sharing the cores among the predictor's runs, and keeping NumPy from taking them."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

from threadpoolctl import ThreadpoolController

_P = ParamSpec("_P")
_T = TypeVar("_T")
LANES = min(os.cpu_count() or 1, 4)  # more would outrun the Python that reads their results


@contextmanager
def lanes() -> Iterator[Executor]:
    """Threads for the predictor. Runs side by side, a core each, waste less than one run spread over the cores."""
    executor = ThreadPoolExecutor(LANES, "lexassist-lane")
    try:
        yield executor
    finally:
        executor.shutdown(cancel_futures=True)


@cache
def _controller() -> Any:
    return ThreadpoolController()


def with_one_blas_thread(function: Callable[_P, _T]) -> Callable[_P, _T]:
    """BLAS threads spin after each small product, which makes the encoder's next run half as slow again."""

    @wraps(function)
    def limited(*arguments: _P.args, **options: _P.kwargs) -> _T:
        with _controller().limit(limits=1, user_api="blas"):
            return function(*arguments, **options)

    return limited
