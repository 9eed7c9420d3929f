"""Formatting, tracked insertions and dimmed markup. They are laid over the blocks on screen, apart from the text."""

from collections.abc import Sequence

from PySide6.QtCore import QObject
from PySide6.QtGui import QColor, QFont, QTextCharFormat, QTextLayout

from lexassist.formats import RemarkKind, Style, StyleKind
from lexassist.gui.page.page import Page
from lexassist.gui.theme import colours
from lexassist.text.anchors import Anchors
from lexassist.text.patch import Patch
from lexassist.text.spans import Span

_UNSTYLED = -1  # the state that Qt gives a new block
_SHIFTS = {
    StyleKind.SUPERSCRIPT: QTextCharFormat.VerticalAlignment.AlignSuperScript,
    StyleKind.SUBSCRIPT: QTextCharFormat.VerticalAlignment.AlignSubScript,
}


class Styler(QObject):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._page, self._buffer = page, page.buffer
        self._styles: Anchors[StyleKind] = Anchors(elastic=True)
        self._buffer.edited.connect(self._follow)
        self._buffer.applied.connect(self.refresh)
        self._buffer.display.contentsChanged.connect(self.refresh)
        page.view_changed.connect(self.refresh)
        page.remarks.changed.connect(self.refresh)

    def set_styles(self, styles: Sequence[Style]) -> None:
        self._styles = Anchors(styles, elastic=True)
        self.refresh()

    def refresh(self) -> None:
        """Restyle each visible block whose styles differ from those that it was last given."""
        if not self._buffer.in_step:
            return
        offsets, display = self._buffer.offsets, self._buffer.display
        blocks = [block for block, _ in self._page.visible_blocks()]
        if not blocks:
            return
        shown = Span(
            offsets.from_units(blocks[0].position()), offsets.from_units(blocks[-1].position() + blocks[-1].length())
        )
        remarks = self._page.remarks
        inserted = (remark for remark in remarks.touching(shown) if remark.kind is RemarkKind.INSERTION)
        found = [*self._styles.touching(shown), *((remark.span, remarks.colour(remark).name()) for remark in inserted)]
        styles = [(offsets.to_units(start), offsets.to_units(end), kind) for (start, end), kind in found]
        look = (colours().muted, display.defaultFont().pointSizeF())
        for block in blocks:
            low = block.position()
            high = low + block.length() - 1
            ranges = tuple(
                (max(a, low) - low, min(b, high) - low, kind) for a, b, kind in styles if a < high and b > low
            )
            state = hash((ranges, look)) % (1 << 30) if ranges else _UNSTYLED
            if block.userState() != state:
                block.setUserState(state)
                with self._buffer.unmirrored():
                    block.layout().setFormats([self._format(*each) for each in ranges])
                    display.markContentsDirty(low, block.length())

    def _follow(self, patch: Patch) -> None:
        self._styles.follow(patch.edits)

    def _format(self, start: int, end: int, kind: StyleKind | str) -> QTextLayout.FormatRange:
        """A `kind` that is no style is the colour of an insertion's author."""
        look = QTextCharFormat()
        if kind == StyleKind.HEADING:
            look.setFontPointSize(1.25 * self._buffer.display.defaultFont().pointSizeF())
        if kind in (StyleKind.HEADING, StyleKind.BOLD):
            look.setFontWeight(QFont.Weight.Bold)
        elif kind == StyleKind.ITALIC:
            look.setFontItalic(True)
        elif kind == StyleKind.PROTECTED:
            look.setForeground(QColor(colours().muted))
        elif isinstance(kind, StyleKind):
            look.setVerticalAlignment(_SHIFTS[kind])
        else:
            look.setForeground(QColor(kind))
            look.setFontUnderline(True)
        made = QTextLayout.FormatRange()
        made.start, made.length, made.format = start, end - start, look
        return made
