"""Downloading one file. This is the program's only use of the network.

A request names the file and nothing else: no token, cookie, version or identifier.
"""

import errno
import hashlib
import ssl
import threading
from dataclasses import dataclass
from http.client import HTTPException, IncompleteRead
from pathlib import Path
from queue import Empty, SimpleQueue
from urllib.error import HTTPError, URLError
from urllib.parse import urlsplit
from urllib.request import HTTPSHandler, Request, build_opener, getproxies, proxy_bypass

import truststore

from lexassist.errors import ModelError
from lexassist.text.progress import Progress

_HEADERS = {"User-Agent": "LexAssist"}
_POLL_SECONDS = 0.1
_TIMEOUT_SECONDS = 120  # a mirror may be silent while it fetches the file itself
_RESUMPTIONS = 5
_CHUNK_BYTES = 1 << 20


@dataclass(frozen=True)
class RemoteFile:
    """`name` and `advice` are for messages. `megabytes` is approximate. With no `sha256`, the caller checks it."""

    name: str
    url: str
    megabytes: int
    sha256: str | None
    advice: str


def download_file(remote: RemoteFile, target: Path, progress: Progress) -> None:
    """`progress` is called several times a second even if the server is silent, so it can always cancel."""
    task = f"Downloading {remote.name} ({remote.megabytes} MB)"
    progress(task, 0, remote.megabytes)
    receiver, digest, size = _Receiver(remote.url), hashlib.sha256(), 0
    receiver.start()
    try:
        with target.open("wb") as file:
            while (chunk := receiver.next_chunk()) is not None:
                size += file.write(chunk)
                digest.update(chunk)
                if size > 2e6 * remote.megabytes:
                    raise _failure(remote, "the server sent a much larger file")
                progress(task, min(size // 1_000_000, remote.megabytes - 1), remote.megabytes)
    except (OSError, HTTPException, ValueError) as error:
        raise _failure(remote, _cause(error, remote.url)) from error
    finally:
        receiver.stopped.set()
    if remote.sha256 not in (None, digest.hexdigest()):
        raise wrong_file(remote)
    progress(task, remote.megabytes, remote.megabytes)


def wrong_file(remote: RemoteFile) -> ModelError:
    return _failure(remote, "what arrived is damaged or is another file, such as a network's sign-in page")


class _Receiver(threading.Thread):
    """Reads the response on its own thread, because a blocked read cannot be cancelled."""

    def __init__(self, url: str) -> None:
        super().__init__(daemon=True)
        self.stopped = threading.Event()
        self._url, self._received = url, 0
        self._chunks: SimpleQueue[bytes | Exception | None] = SimpleQueue()

    def next_chunk(self) -> bytes | None:
        """Empty if nothing came in time, and None at the end."""
        try:
            chunk = self._chunks.get(timeout=_POLL_SECONDS)
        except Empty:
            return b""
        if isinstance(chunk, Exception):
            raise chunk
        return chunk

    def run(self) -> None:
        for resumptions_left in range(_RESUMPTIONS, -1, -1):
            before = self._received
            try:
                self._receive()
            except Exception as error:  # raised again on the caller's thread
                if resumptions_left and self._received > before and not self.stopped.is_set():
                    continue
                self._chunks.put(error)
            self._chunks.put(None)
            return

    def _receive(self) -> None:
        """Ask for the bytes that are still missing."""
        opener = build_opener(HTTPSHandler(context=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)))
        headers = _HEADERS | ({"Range": f"bytes={self._received}-"} if self._received else {})
        with opener.open(Request(self._url, headers=headers), timeout=_TIMEOUT_SECONDS) as response:
            position = self._received if response.status == 206 else 0  # a server may ignore the range
            while not self.stopped.is_set() and (chunk := response.read1(_CHUNK_BYTES)):
                self._chunks.put(chunk[self._received - position :])
                position += len(chunk)
                self._received = max(self._received, position)
            if response.length:
                raise IncompleteRead(b"", response.length)


def _failure(remote: RemoteFile, cause: str) -> ModelError:
    return ModelError(f"Could not download {remote.name}: {cause}. {remote.advice}")


def _cause(error: Exception, url: str) -> str:
    address = urlsplit(url)
    server = address.hostname or url
    if (proxy := getproxies().get(address.scheme)) and not proxy_bypass(server):
        server += f" through the proxy {proxy.rpartition('@')[2]}"  # without its password
    reason = error.reason if isinstance(error, URLError) else error
    if isinstance(error, HTTPError):
        return f"{server} answered “{error.code} {error.reason}”"
    if isinstance(reason, ssl.SSLCertVerificationError):
        return f"this computer does not trust the certificate of {server}"
    if isinstance(reason, IncompleteRead):
        return f"the connection to {server} broke off"
    if isinstance(error, OSError) and (error.filename or error.errno in (errno.ENOSPC, errno.EFBIG)):
        return f"it could not be written to disk ({error.strerror})"
    return f"the connection to {server} failed ({getattr(reason, 'strerror', None) or reason})"
