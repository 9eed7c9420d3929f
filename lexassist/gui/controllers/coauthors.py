"""Working with co-authors: the Track Changes switch, the writer's name, protection, and others' remarks."""

from PySide6.QtCore import Signal

from lexassist.errors import InputError
from lexassist.formats.tracking import checked_author
from lexassist.gui.controllers.controller import Controller
from lexassist.gui.controls import one_line
from lexassist.gui.page.remarks import heading_of, words_of
from lexassist.gui.prompts import ask_for_text, tell
from lexassist.gui.workspace import Workspace

_UNNAMED = "You"  # shown on the page only: nothing is saved before there is a name
_QUESTION = "Your tracked changes are signed with your name, which co-authors will see.\nWhat is your name?"


def has_author(parts: Workspace) -> bool:
    """Whether tracked changes can be signed. The name is asked for once, and then kept in the preferences."""
    while not _stored_name(parts):
        answer = ask_for_text(parts.window, _QUESTION)
        if answer is None:
            return False
        try:
            parts.preferences.change(author=checked_author(answer))
        except InputError as error:
            tell(parts.window, str(error))
    return True


def _stored_name(parts: Workspace) -> str:
    try:
        return checked_author(parts.preferences.now.author)
    except InputError:
        return ""


class CoauthorController(Controller):
    switch_shown = Signal(bool)
    available = Signal(bool)  # whether this kind of file has tracking and comments

    def __init__(self, parts: Workspace) -> None:
        super().__init__(parts)
        self._at_caret: list[tuple[str, str]] = []
        parts.buffer.opened.connect(self._open)
        parts.preferences.changed.connect(self._sign)
        parts.files.rearranged.connect(self._sign)
        parts.page.cursorPositionChanged.connect(self._tell_remarks)
        parts.remark_list.remark_shown.connect(parts.page.select)
        parts.remark_list.remark_opened.connect(parts.page.setFocus)

    def toggle_tracking(self) -> None:
        self.parts.buffer.set_tracking(not self.parts.buffer.document.track_changes)
        self._show_switch()

    def show_remarks(self) -> None:
        self.parts.show_tab(self.parts.remark_list)
        self.parts.remark_list.list.setFocus()

    def _open(self) -> None:
        parts, policy = self.parts, self.parts.buffer.document.policy
        parts.panel.setTabVisible(parts.panel.indexOf(parts.remark_list), policy.can_track)
        if policy.refusal:
            parts.banners.post("protection", policy.refusal)
        else:
            parts.banners.dismiss("protection")
        self._sign()
        self._show_switch()

    def _sign(self) -> None:
        name = _stored_name(self.parts) or _UNNAMED
        unsigned = [file.document for file in self.parts.files.all if file.document.author != name]
        for document in unsigned:
            document.author = name
        if unsigned:
            self.parts.page.remarks.refresh()

    def _show_switch(self) -> None:
        document = self.parts.buffer.document
        policy, state = document.policy, "on" if document.track_changes else "off"
        text = "Protected" if policy.refusal else f"Track Changes: {'locked ' * policy.locks_tracking}{state}"
        self.parts.status.tracking.setText(text)
        self.parts.status.tracking.setVisible(policy.can_track)
        self.switch_shown.emit(document.track_changes)
        self.available.emit(policy.can_track)

    def _tell_remarks(self) -> None:
        """The keyboard's way to what a tooltip says."""
        page, own = self.parts.page, self.parts.buffer.document.author
        if not self.parts.buffer.in_step:
            return
        selection = page.selection()
        remarks = page.remarks.touching(selection) if selection.start == selection.end else []
        found = [(heading_of(remark), words_of(remark)) for remark in remarks if remark.author != own]
        if found and found != self._at_caret:
            self.parts.status.note("  ·  ".join(f"{heading}: {one_line(words, 120)}" for heading, words in found))
        self._at_caret = found
