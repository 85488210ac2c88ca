"""Liveness, readiness and process metrics over HTTP, for the processes that serve no site."""

import json
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from tieout.db import Database, health
from tieout.errors import ConfigError
from tieout.runtime.processes.pulse_pipe import pulsing
from tieout.runtime.settings.general import Settings


class Pulse(threading.Event):
    """The stop signal of a loop, which also tells whether that loop still comes round."""

    def __init__(self, longest_turn: float) -> None:
        super().__init__()
        self._longest_turn = longest_turn
        self._due = time.monotonic() + longest_turn

    def wait(self, timeout: float | None = None) -> bool:
        self._due = max(self._due, time.monotonic() + (timeout or 0) + self._longest_turn)
        return super().wait(timeout)

    def is_beating(self) -> bool:
        return time.monotonic() < self._due


@contextmanager
def probed(settings: Settings, db: Database, is_alive: Callable[[], bool]) -> Iterator[None]:
    """While the block runs, show a supervisor and TIEOUT_PROBE_ADDRESS whether all is well."""
    with pulsing(is_alive), _answering(settings, db, is_alive):
        yield


@contextmanager
def _answering(settings: Settings, db: Database, is_alive: Callable[[], bool]) -> Iterator[None]:
    if settings.probe_address is None:
        yield
        return
    checks: dict[str, Callable[[], str | None]] = {
        "/health": lambda: health.fault(db.url),
        "/health/live": lambda: None if is_alive() else "The process's main loop is stuck.",
    }
    host, _, port = settings.probe_address.rpartition(":")
    try:
        server = _Server(host.strip("[]") or "127.0.0.1", int(port), checks)
    except (OSError, OverflowError) as error:
        raise ConfigError(f"Cannot listen on TIEOUT_PROBE_ADDRESS: {error}.") from None
    with server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield
        finally:
            server.shutdown()


class _Server(ThreadingHTTPServer):
    def __init__(self, host: str, port: int, checks: dict[str, Callable[[], str | None]]) -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        self.checks = checks
        super().__init__((host, port), _Probe)


class _Probe(BaseHTTPRequestHandler):
    server: _Server
    timeout = 10

    def do_GET(self) -> None:
        if self.path == "/metrics":
            self._reply(200, CONTENT_TYPE_LATEST, generate_latest())
        elif check := self.server.checks.get(self.path):
            cause = check()
            body = {"status": "unavailable", "cause": cause} if cause else {"status": "ok"}
            self._reply(503 if cause else 200, "application/json", json.dumps(body).encode())
        else:
            self.send_error(404)

    def do_HEAD(self) -> None:
        self.do_GET()

    def log_message(self, *_: object) -> None:
        """A line for every probe would bury the log."""

    def _reply(self, status: int, content_type: str, body: bytes) -> None:
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)
