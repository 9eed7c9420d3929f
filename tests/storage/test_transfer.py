"""Downloads, against a server on loopback."""

import random
import socket
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from threading import Event

import pytest

from lexassist.errors import Cancelled, ModelError
from lexassist.storage.downloads import fetch_once
from lexassist.storage.transfer import RemoteFile, download_file
from lexassist.text.progress import silent

DATA = random.Random(0).randbytes(3_000_000)


@pytest.fixture
def fetch(file_server, tmp_path):
    """Downloads the server's "file" into a models folder, and returns its bytes."""
    remote = RemoteFile("the file", f"{file_server.url}/file", 3, sha256(DATA).hexdigest(), "Try again.")

    def fetch(progress=silent, **changes):
        def fill(folder, progress):
            download_file(replace(remote, **changes), folder / "file", progress)

        return (fetch_once(tmp_path / "models" / "own", fill, progress) / "file").read_bytes()

    return fetch


def test_a_redirect_is_followed_and_its_cookie_is_not_returned(file_server, fetch):
    file_server.files["file"] = lambda web: web.answer(b"", 302, Location="/stored", Set_Cookie="visitor=1")
    file_server.files["stored"] = DATA
    assert fetch() == DATA
    assert [path for path, _ in file_server.requests] == ["/file", "/stored"]
    assert file_server.requests[1][1].keys() == {"Host", "User-Agent", "Accept-Encoding", "Connection"}


@pytest.mark.parametrize("obeys_ranges", [True, False])
def test_a_broken_connection_is_resumed(file_server, fetch, obeys_ranges):
    def answer(web):
        start = int(web.headers.get("Range", "0").strip("bytes=-")) * obeys_ranges
        end = 1_100_000 * len(file_server.requests)
        web.answer(DATA[start:end], 206 if start else 200, Content_Length=len(DATA) - start)

    file_server.files["file"] = answer
    assert fetch() == DATA
    assert [headers.get("Range") for _, headers in file_server.requests] == [None, "bytes=1100000-", "bytes=2200000-"]


@pytest.mark.parametrize("sends", [None, 1000], ids=["silent from the start", "silent halfway"])
def test_cancel_stops_a_download_whose_server_is_silent(file_server, fetch, tmp_path, sends):
    stalled, cancelled = Event(), Event()

    def stall(web):
        if sends:
            web.answer(DATA[:sends], Content_Length=len(DATA))
        stalled.set()
        cancelled.wait(60)

    def cancel(*_):
        if stalled.is_set():
            raise Cancelled

    file_server.files["file"] = stall
    with pytest.raises(Cancelled):
        fetch(cancel)
    cancelled.set()
    assert not list((tmp_path / "models").iterdir())


def test_cancel_closes_the_connection(file_server, fetch):
    started, closed = Event(), Event()

    def trickle(web):
        web.answer(b"", Content_Length=len(DATA))
        with suppress(OSError):
            while not closed.wait(0.005):
                web.wfile.write(b"x")
                started.set()
        closed.set()

    def cancel(*_):
        if started.is_set():
            raise Cancelled

    file_server.files["file"] = trickle
    with pytest.raises(Cancelled):
        fetch(cancel)
    assert closed.wait(60)
    assert len(file_server.requests) == 1


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (None, "127.0.0.1 answered “404 Not Found”"),
        (b"<p>Sign in to use this network.</p>", "damaged or is another file"),
        (DATA * 3, "much larger"),
        (lambda web: web.answer(DATA[:10], Content_Length=len(DATA)), "broke off"),
    ],
    ids=["missing", "another file", "too large", "cut short"],
)
def test_a_failure_names_its_cause_and_leaves_nothing(file_server, fetch, tmp_path, file, cause):
    file_server.files["file"] = file
    with pytest.raises(ModelError, match=f"^Could not download the file: .*{cause}.* Try again.$"):
        fetch()
    assert not list((tmp_path / "models").iterdir())


def test_a_proxy_that_fails_is_named_without_its_password(fetch, monkeypatch):
    with socket.socket() as deaf:  # bound, and never listening
        deaf.bind(("127.0.0.1", 0))
        proxy = f"127.0.0.1:{deaf.getsockname()[1]}"
        monkeypatch.setenv("http_proxy", f"http://ann:sesame@{proxy}")
        monkeypatch.setenv("no_proxy", "")
        with pytest.raises(ModelError, match=f"through the proxy {proxy} failed") as failure:
            fetch()
    assert "sesame" not in str(failure.value)


def test_a_models_folder_that_cannot_be_written_is_named(fetch, tmp_path):
    (tmp_path / "models").touch()
    with pytest.raises(ModelError, match=r"Cannot write .*models"):
        fetch()
