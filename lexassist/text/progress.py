"""How a long job reports. A callback stops the job by raising `Cancelled`."""

from collections.abc import Callable, Collection, Iterator

# Called with what is being done, the amount done and the total, which is 0 if unknown.
Progress = Callable[[str, int, int], None]


def silent(task: str, done: int, total: int) -> None:
    """Report to nobody."""


def tracked[T](items: Collection[T], progress: Progress, task: str) -> Iterator[T]:
    """The items. Each is reported as done when the next is asked for."""
    for done, item in enumerate(items, 1):
        yield item
        progress(task, done, len(items))
