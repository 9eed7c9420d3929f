"""Threads for the encoder, and a limit on NumPy's own threads so that they do not compete with it."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache, wraps
from typing import Any

from threadpoolctl import ThreadpoolController

LANES = min(os.cpu_count() or 1, 4)  # with more, the Python code that reads their results is the bottleneck


@contextmanager
def alongside(job: Callable[[], object]) -> Iterator[None]:
    """Run a job on another thread until it and the block have both ended.

    The job must only do early what the caller would do anyway, so an error in it is left for the caller to meet.
    """
    with ThreadPoolExecutor(1, "lexassist-alongside") as thread:
        thread.submit(job)
        yield


@contextmanager
def lanes() -> Iterator[Executor]:
    """A thread pool for encoder runs. Parallel runs on a core each are faster than one run spread over all cores."""
    executor = ThreadPoolExecutor(LANES, "lexassist-lane")
    try:
        yield executor
    finally:
        executor.shutdown(cancel_futures=True)


def run_ahead(job: Callable[[], object]) -> None:
    """Start a job that fills a cache, and do not wait for it. An error in it is left for the caller to meet."""
    _helper().submit(job)


@cache
def _helper() -> Executor:
    return ThreadPoolExecutor(1, "lexassist-ahead")


@cache
def _controller() -> Any:
    return ThreadpoolController()


def with_one_blas_thread[**P, T](function: Callable[P, T]) -> Callable[P, T]:
    """BLAS threads busy-wait after each small product, which makes the encoder's next run take 50% longer."""

    @wraps(function)
    def limited(*arguments: P.args, **options: P.kwargs) -> T:
        with _controller().limit(limits=1, user_api="blas"):
            return function(*arguments, **options)

    return limited
