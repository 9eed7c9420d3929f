"""Tests run with no display, in a home of their own that shares only the downloaded models."""

import logging
import os
import re
import shutil
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from logging.handlers import BufferingHandler
from threading import Thread

import pytest

from lexassist.storage.folders import downloads_folder

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if sys.platform == "win32":  # where Qt's offscreen platform finds no font by itself
    os.environ.setdefault("QT_QPA_FONTDIR", os.environ["WINDIR"] + r"\Fonts")
DOWNLOADS = downloads_folder()


@pytest.fixture(scope="session")
def new_home(tmp_path_factory):
    def new_home():
        folder = tmp_path_factory.mktemp("home")
        DOWNLOADS.mkdir(parents=True, exist_ok=True)
        if sys.platform == "win32":  # a symbolic link needs a privilege there
            shutil.copytree(DOWNLOADS, folder / "models", copy_function=os.link)
        else:
            (folder / "models").symlink_to(DOWNLOADS, target_is_directory=True)
        return folder

    return new_home


@pytest.fixture(autouse=True)
def home(new_home, monkeypatch):
    folder = new_home()
    monkeypatch.setenv("LEXASSIST_HOME", str(folder))
    return folder


@pytest.fixture
def is_private():
    """Whether only the user and the system's administrators can read a file."""

    def is_private(path):
        if sys.platform != "win32":
            return not path.stat().st_mode & 0o077
        from lexassist.storage.windows import access_list, current_user

        return set(re.findall(r";([\w-]+)\)", access_list(path))) <= {current_user(), "SY", "BA"}

    return is_private


@pytest.fixture(scope="session")
def assistant():
    from lexassist import Assistant

    return Assistant("light")


@pytest.fixture(scope="session")
def full_assistant():
    """The first run downloads the encoders."""
    from lexassist import Assistant

    return Assistant("full")


class FileServer(BaseHTTPRequestHandler):
    """Serves `server.files` by the last part of the path. A file is bytes, or a function that answers itself."""

    def do_GET(self):
        self.server.requests.append((self.path, dict(self.headers)))
        file = self.server.files.get(self.path.rpartition("/")[2])
        if callable(file):
            file(self)
        elif file is None:
            self.send_error(404)
        else:
            self.answer(file)

    def answer(self, body, status=200, **headers):
        self.send_response(status)
        for name, value in ({"Content_Length": len(body)} | headers).items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def file_server(tmp_path, monkeypatch):
    """A web server on loopback, for a home that has downloaded nothing and uses no proxy."""
    monkeypatch.setenv("LEXASSIST_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("no_proxy", "*")
    with ThreadingHTTPServer(("127.0.0.1", 0), FileServer) as server:
        server.files, server.requests, server.url = {}, [], f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(autouse=True)
def faults():
    """The bugs that the engine contained. A test fails on any that it did not expect and clear."""
    handler, logger = BufferingHandler(1000), logging.getLogger("lexassist.faults")
    logger.addHandler(handler)
    yield handler.buffer
    logger.removeHandler(handler)
    assert not [record.getMessage() for record in handler.buffer]
