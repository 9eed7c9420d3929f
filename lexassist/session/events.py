"""Notifications without Qt."""

from collections.abc import Callable


class Event[**P]:
    """`emit` calls the listeners at once, in the order that they were connected."""

    def __init__(self) -> None:
        self.listeners: list[Callable[P, object]] = []

    def connect(self, listener: Callable[P, object]) -> None:
        self.listeners.append(listener)

    def emit(self, *arguments: P.args, **keywords: P.kwargs) -> None:
        for listener in self.listeners:
            listener(*arguments, **keywords)
