"""The editor's switch for the LanguageTool server."""

import json
import socket
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

import pytest
from PySide6.QtWidgets import QApplication

from lexassist.storage.settings import load_settings

SWITCH = "Serve Other Editors"


@pytest.fixture(autouse=True)
def any_free_port(monkeypatch):
    monkeypatch.setattr("lexassist.gui.controllers.serving.PORTS", [0])


def first_replacement(url, text, language):
    form = urlencode({"text": text, "language": language}).encode()
    with build_opener(ProxyHandler({})).open(f"{url}/check", form, timeout=120) as response:
        return json.load(response)["matches"][0]["replacements"][0]["value"]


def test_the_switch_serves_at_the_address_shown_and_is_remembered(write, start):
    writer = write("We like its colur. The color is red.")
    assert writer.window.serving.server is None
    writer.command(SWITCH)
    server = writer.window.serving.server
    assert server.url in writer.banner("serving")
    writer.answer_banner("serving", "Copy the address")
    assert QApplication.clipboard().text() == writer.window.serving.address.text() == server.url
    assert first_replacement(server.url, "We like its colur.", "en-GB") == "colour"
    writer.click_word("colur")
    writer.wait_for_list()
    assert writer.offered()[0] == "color"
    writer.quit()
    assert server.socket.fileno() == -1

    again = start()
    assert again.window.menus.actions[SWITCH].isChecked()
    server = again.window.serving.server
    again.command(SWITCH)
    assert server.socket.fileno() == -1
    assert not (load_settings().serving or again.window.menus.actions[SWITCH].isChecked())


def test_a_port_in_use_is_passed_over_or_reported(write, monkeypatch):
    writer = write("A text.")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ports = [taken.getsockname()[1]]
        monkeypatch.setattr("lexassist.gui.controllers.serving.PORTS", ports)
        writer.command(SWITCH)
        assert "in use" in writer.banner("serving")
        assert not writer.window.menus.actions[SWITCH].isChecked()
        ports.append(0)
        writer.command(SWITCH)
        assert writer.window.serving.server.url in writer.banner("serving")
