"""The writer's choices about single uses of words, each tied to the places under which it is stored."""

from collections.abc import Iterable

from lexassist.storage.marks import StoredPlace
from lexassist.text.anchors import Anchors
from lexassist.text.spans import Span


class PlacedChoices:
    """`anchors` follow the edits, and `places` are what is stored. Edits leave those, as they may never be saved."""

    def __init__(self, *, elastic: bool) -> None:
        self._elastic = elastic
        self.anchors: Anchors[frozenset[StoredPlace]] = Anchors(elastic=elastic)
        self.places: set[StoredPlace] = set()
        self._unfound: set[StoredPlace] = set()  # they may lie in another window's unsaved text

    def spans(self) -> list[Span]:
        return [span for span, _ in self.anchors]

    def choose(self, span: Span, places: frozenset[StoredPlace]) -> None:
        """Replace the choices that overlap the span. With no places, only remove them."""
        self.places.difference_update(*(held for own, held in self.anchors.touching(span) if own.overlaps(span)))
        self.anchors.remove(span)
        if places:
            self.anchors.add(span, places)
            self.places |= places

    def adopt(self, stored: Iterable[StoredPlace], text: str) -> None:
        """Take the stored choices. Those that were known already stay where edits have moved them."""
        known, self.places = self.places, set(stored)
        gone = known - self.places
        by_span = {span: held - gone for span, held in self.anchors if held - gone}
        self._unfound -= gone
        for place in self.places - known:
            if span := place.find(text):
                by_span[span] = by_span.get(span, frozenset()) | {place}
            else:
                self._unfound.add(place)
        self.anchors = Anchors(by_span.items(), elastic=self._elastic)

    def rebase(self, text: str) -> None:
        """The edits are saved, so the places become those of this text."""
        by_span = {span: frozenset({StoredPlace.of(span, text)}) for span in self.spans()}
        self.anchors = Anchors(by_span.items(), elastic=self._elastic)
        self.places = self._unfound.union(*by_span.values())
