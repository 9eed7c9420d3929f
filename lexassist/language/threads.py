"""Keeping NumPy from taking the encoder's cores."""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

from threadpoolctl import ThreadpoolController

_P = ParamSpec("_P")
_T = TypeVar("_T")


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
