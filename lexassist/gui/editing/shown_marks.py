"""The marks of whichever file is on the page."""

from collections.abc import Callable

from lexassist.session.events import Event
from lexassist.session.marks import Mark, Marks
from lexassist.text.spans import Span


class ShownMarks:
    """For widgets, which only read them and outlive any one file. `changed` is also emitted for a turn to another."""

    def __init__(self, marks: Callable[[], Marks]) -> None:
        self.changed: Event[[]] = Event()
        self._marks = marks

    def count(self) -> int:
        return self._marks().count()

    def all(self) -> list[Mark]:
        return self._marks().all()

    def touching(self, span: Span) -> list[Mark]:
        return self._marks().touching(span)

    def at(self, span: Span) -> list[Mark]:
        return self._marks().at(span)

    def own_over(self, span: Span) -> list[Span]:
        return self._marks().own_over(span)
