"""How a long job reports. A callback stops the job by raising `Cancelled`."""

from collections.abc import Callable

# Called with what is being done, the amount done and the total, which is 0 if unknown.
Progress = Callable[[str, int, int], None]


def silent(task: str, done: int, total: int) -> None:
    """Report to nobody."""
