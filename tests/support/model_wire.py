"""How a stand-in model server puts a reply on the wire, or fails to."""

import json
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler


@dataclass(frozen=True)
class Refusal:
    status: int
    body: object
    headers: dict = field(default_factory=dict)


@dataclass(frozen=True)
class Trickle:
    """A reply that never ends."""

    drop: bytes = b" "
    every: float = 0.05
    kind: str = "application/json"


DROPPED = object()
"""The connection is closed with no reply."""


class ModelHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        body = json.loads(sent) if sent else None
        reply = self.server.model_server.respond(self.path, body, self.headers)
        if isinstance(reply, Trickle):
            self._trickle(reply)
        elif reply is not DROPPED:
            self._send(reply if isinstance(reply, Refusal) else Refusal(200, reply))

    def _trickle(self, trickle):
        self.send_response(200)
        self.send_header("Content-Type", trickle.kind)
        self.end_headers()
        with suppress(OSError):
            while True:
                self.wfile.write(trickle.drop)
                time.sleep(trickle.every)

    def _send(self, reply):
        content = (reply.body if isinstance(reply.body, str) else json.dumps(reply.body)).encode()
        self.send_response(reply.status)
        headers = {"Content-Type": "application/json", "Content-Length": len(content)}
        for name, value in (headers | reply.headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    def do_POST(self):
        self.do_GET()

    def log_message(self, *_):
        pass
