"""Cut, copy, paste and drag. Within a DOCX or ODT document, the text takes along all that it holds."""

from hashlib import sha256

from PySide6.QtCore import QMimeData, QObject

from lexassist.errors import InputError
from lexassist.formats import Clip
from lexassist.formats.source import unify_line_ends
from lexassist.gui.editing.buffer import Buffer
from lexassist.text.edits import Edit
from lexassist.text.prose import OBJECT
from lexassist.text.spans import Span


class Transfer(QObject):
    """Beside the plain text, the clipboard gets a clip, whose type names the file that it fits."""

    def __init__(self, buffer: Buffer) -> None:
        super().__init__(buffer)
        self._buffer, self._clip_type = buffer, ""
        buffer.opened.connect(self._name_type)

    def data(self, span: Span) -> QMimeData:
        data = QMimeData()
        data.setText(span.of(self._buffer.text))
        if self._clip_type:
            data.setData(self._clip_type, self._buffer.document.copy(span).to_json())
        return data

    def paste(self, span: Span, data: QMimeData) -> bool:
        if clip := self._clip(data):
            return self._buffer.paste(span, clip)
        text = unify_line_ends(data.text())
        return bool(text) and self._buffer.apply([Edit(*span, text)], "Paste")

    def paste_plain(self, span: Span, text: str) -> None:
        if text := unify_line_ends(text).replace(OBJECT, ""):
            self._buffer.apply([Edit(*span, text)], "Paste")

    def _clip(self, data: QMimeData) -> Clip | None:
        if not self._clip_type or not data.hasFormat(self._clip_type):
            return None
        try:
            clip = self._buffer.document.read_clip(bytes(data.data(self._clip_type).data()))
        except InputError, ValueError, TypeError:  # from another release
            return None
        return clip if clip.text else None

    def _name_type(self) -> None:
        document = self._buffer.document
        digest = sha256(document.draft().original).hexdigest()[:32] if document.policy.can_track else ""
        self._clip_type = digest and f"application/x-lexassist-clip-{digest}"
