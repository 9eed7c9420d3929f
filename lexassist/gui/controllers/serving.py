"""The switch that lets other programs on this computer use the editor's engine, through LanguageTool's API."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QApplication

from lexassist.errors import InputError
from lexassist.gui.controllers.controller import Controller
from lexassist.gui.controls import label
from lexassist.gui.workspace import Workspace
from lexassist.servers.languagetool import DEFAULT_PORT

if TYPE_CHECKING:
    from lexassist.servers.languagetool.server import LanguageToolServer

PORTS = range(DEFAULT_PORT, DEFAULT_PORT + 10)  # the first that is free


class ServingController(Controller):
    """The switch is remembered, so the address that the writer pasted works after the next start too."""

    switched = Signal(bool)

    def __init__(self, parts: Workspace) -> None:
        super().__init__(parts)
        self.server: LanguageToolServer | None = None
        self.address = label(role="muted", wrap=False)
        self.address.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.address.setContentsMargins(8, 2, 8, 2)
        parts.status.addPermanentWidget(self.address)
        self.address.hide()

    def resume(self) -> None:
        if self.parts.preferences.now.serving:
            self._start(announce=False)

    def toggle(self) -> None:
        if self.server:
            self.close()
        else:
            self._start(announce=True)
        self.parts.preferences.change(serving=self.server is not None)

    def close(self) -> None:
        if self.server:
            self.server.stop()
        self.server = None
        self.parts.banners.dismiss("serving")
        self._show_state()

    def _start(self, *, announce: bool) -> None:
        from lexassist.servers.languagetool.server import LanguageToolServer

        for port in PORTS:
            with suppress(InputError):
                self.server = LanguageToolServer(self.parts.worker, port)
                self.server.start()
                if announce or port != PORTS[0]:
                    self._announce(self.server.url)
                break
        else:
            text = f"Other editors cannot be served: ports {PORTS[0]} to {PORTS[-1]} are all in use."
            self.parts.banners.post("serving", text)
        self._show_state()

    def _announce(self, url: str) -> None:
        text = (
            f"While this window is open, programs on this computer can check text at {url}. "
            "Paste that address into their LanguageTool settings."
        )
        choices = {"Copy the address": lambda: QApplication.clipboard().setText(url), "OK": None}
        self.parts.banners.post("serving", text, choices)

    def _show_state(self) -> None:
        self.address.setText(self.server.url if self.server else "")
        self.address.setVisible(self.server is not None)
        self.switched.emit(self.server is not None)
