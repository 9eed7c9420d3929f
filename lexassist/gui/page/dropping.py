"""Text that is dropped on the page. Qt would move it as plain text, in two steps of which one could be refused."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QDragLeaveEvent, QDropEvent

from lexassist.gui.page.page import Page
from lexassist.text.spans import Span


class DropHandler(QObject):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._page = page
        page.viewport().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent):  # the events of a drag are kinds of this one
            return False
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.ignore()  # the window opens files
            return True
        if event.type() != QEvent.Type.Drop:
            return False
        self._page.dragLeaveEvent(QDragLeaveEvent())
        self._drop(event)
        event.setDropAction(Qt.DropAction.CopyAction)  # so that the source removes nothing
        event.accept()
        return True

    def _drop(self, event: QDropEvent) -> None:
        page, offset = self._page, self._page.offset_at(event.position())
        span, data = page.selection(), event.mimeData()
        is_own = event.source() in (page, page.viewport(), None) and data.text() == span.of(page.buffer.text) != ""
        if not is_own or event.dropAction() != Qt.DropAction.MoveAction:
            page.transfer.paste(Span(offset, offset), data)
        elif not span.start <= offset <= span.end and page.buffer.move(span, offset):
            page.select(span.shifted(offset - (span.end if offset > span.end else span.start)))
        page.setFocus()
