"""How a long job reports. A callback stops the job by raising `Cancelled`."""

from collections.abc import Callable, Collection, Iterator
from typing import TypeVar

_T = TypeVar("_T")
# Called with what is being done, the amount done and the total, which is 0 if unknown.
Progress = Callable[[str, int, int], None]


def silent(task: str, done: int, total: int) -> None:
    """Report to nobody."""


def tracked(items: Collection[_T], progress: Progress, task: str) -> Iterator[_T]:
    """The items. Each is reported as done when the next is asked for."""
    for done, item in enumerate(items, 1):
        yield item
        progress(task, done, len(items))
