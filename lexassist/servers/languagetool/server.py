"""The HTTP server. It listens on loopback only, and logs nothing of a request."""

import json
import os
import select
import socket
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import wait
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any

from lexassist.errors import InputError, ModelError
from lexassist.servers.languagetool.checker import Checker
from lexassist.servers.languagetool.guards import refusal
from lexassist.servers.languagetool.request import CheckRequest, TooLarge, parse_form
from lexassist.servers.languagetool.response import check_json, languages_json
from lexassist.session.jobs import describe
from lexassist.session.worker import Worker

MAX_BODY_BYTES = 2_000_000
_POLL_SECONDS = 0.05
_DRAIN_SECONDS = 2.0


class LanguageToolServer(ThreadingTCPServer):
    """It listens from the start, and answers after `start`. `before_check` is called on each request's thread."""

    daemon_threads = True
    request_queue_size = 128
    allow_reuse_address = os.name != "nt"  # on Windows it would let two servers share the port

    def __init__(self, worker: Worker, port: int, before_check: Callable[[], None] = lambda: None) -> None:
        """Port 0 takes any free port."""
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except OSError as error:
            raise InputError(f"Port {port} cannot be used: {error.strerror}. Choose another.") from error
        self.checker, self.before_check = Checker(worker), before_check
        self.url = f"http://127.0.0.1:{self.server_address[1]}/v2"
        self.is_stopped = False

    def start(self) -> None:
        threading.Thread(target=self.serve_forever, args=(0.25,), daemon=True).start()

    def stop(self) -> None:
        self.is_stopped = True
        self.shutdown()
        self.server_close()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if isinstance(error := sys.exception(), Exception) and not isinstance(error, OSError):
            describe(error)


class _Handler(BaseHTTPRequestHandler):
    server: LanguageToolServer
    protocol_version = default_request_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    timeout = 30  # seconds that a client may be silent

    def parse_request(self) -> bool:
        if not super().parse_request():
            return False
        if cause := refusal(self.headers):
            self.send_error(HTTPStatus.FORBIDDEN, explain=cause)
        elif self.server.is_stopped:  # the connection was kept alive from before
            self.send_error(HTTPStatus.SERVICE_UNAVAILABLE, explain="The server has been switched off.")
        else:
            return True
        return False

    def do_OPTIONS(self) -> None:
        allowed = self.headers.get("Access-Control-Request-Headers", "")
        headers = {
            "Access-Control-Allow-Methods": "GET, POST",
            "Access-Control-Allow-Headers": " ".join(allowed.split()),
        }
        self._send(HTTPStatus.OK, b"", "text/plain", headers)

    def do_POST(self) -> None:
        path, _, query = self.path.partition("?")
        try:
            body = self._read_body()
            match path.rstrip("/"):
                case "/v2/languages":
                    self._send_json(languages_json())
                case "/v2/check":
                    form = parse_form(body, has_user_agent="User-Agent" in self.headers)
                    self._check(CheckRequest.parse(parse_form(query.encode("latin-1")) | form))
                case _:
                    self.send_error(HTTPStatus.NOT_FOUND, explain="The paths are /v2/check and /v2/languages.")
        except TooLarge as error:
            self.send_error(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, explain=str(error))
        except InputError as error:
            self.send_error(HTTPStatus.BAD_REQUEST, explain=str(error))
        except ModelError as error:
            self.send_error(HTTPStatus.INTERNAL_SERVER_ERROR, explain=str(error))

    do_GET = do_POST

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        """In plain text, as LanguageTool's errors are. `message` is dropped, because it may quote the request."""
        body = f"Error: {explain or HTTPStatus(code).phrase}".encode(errors="replace")
        self._send(code, body, "text/plain; charset=utf-8", {"Connection": "close"})
        self._drain()

    def log_message(self, format: str, *args: Any) -> None:
        """Nothing is logged: a request's line may hold the writer's text."""

    def _read_body(self) -> bytes:
        length, *others = self.headers.get_all("Content-Length", ["0"])
        if others or "Transfer-Encoding" in self.headers or not (length.isascii() and length.isdigit()):
            raise InputError("A request with a body needs one Content-Length, and no Transfer-Encoding.")
        if float(length) > MAX_BODY_BYTES:
            raise TooLarge(f"The request is over the limit of {MAX_BODY_BYTES:,} bytes. Send the text in parts.")
        body = self.rfile.read(size := int(float(length)))
        if len(body) < size:
            raise InputError("The request ended before its Content-Length.")
        return body

    def _check(self, request: CheckRequest) -> None:
        self.server.before_check()
        future = self.server.checker.submit(request)
        while not wait([future], _POLL_SECONDS).done:
            if self.server.is_stopped or self._client_has_left():
                future.cancel()
                self.close_connection = True
                return
        self._send_json(check_json(request, future.result()))

    def _client_has_left(self) -> bool:
        """An editor drops its request when the writer types on."""
        try:
            return bool(select.select([self.connection], [], [], 0)[0]) and not self.connection.recv(1, socket.MSG_PEEK)
        except OSError:
            return True

    def _send_json(self, value: object) -> None:
        # A lone surrogate cannot be encoded; the JSON escape that stands in for it is still valid.
        body = json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace")
        self._send(HTTPStatus.OK, body, "application/json; charset=utf-8", {})

    def _send(self, status: int, body: bytes, content_type: str, headers: dict[str, str]) -> None:
        self.send_response_only(status)
        asked = getattr(self, "headers", None)  # a malformed request may have none
        if asked and "Origin" in asked and not refusal(asked):
            self.send_header("Access-Control-Allow-Origin", asked["Origin"])
        standard = {"Content-Type": content_type, "Content-Length": str(len(body)), "Cache-Control": "no-store"}
        for name, value in (standard | {"X-Content-Type-Options": "nosniff"} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def _drain(self) -> None:
        """Closing with unread input resets the connection, and a client that is still sending would miss the error."""
        deadline = time.monotonic() + _DRAIN_SECONDS
        with suppress(OSError):
            self.connection.shutdown(socket.SHUT_WR)
            self.connection.settimeout(_DRAIN_SECONDS)
            while self.connection.recv(1 << 16) and time.monotonic() < deadline:
                pass
