"""Loopback stand-ins for a Discord webhook and for a GitHub repository's issues."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

WEBHOOK_PATH = "/api/webhooks/1/a-webhook-secret"
TOKEN = "a-github-token"
REPOSITORY = "example/operations"
LOST_REPLY = object()
"""Scripted: the request is carried out, and the connection then drops."""


class Services(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        url = f"http://127.0.0.1:{self.server_port}"
        self.env = {
            "TIEOUT_DISCORD_WEBHOOK_URL": url + WEBHOOK_PATH,
            "TIEOUT_GITHUB_API_URL": url,
            "TIEOUT_GITHUB_REPOSITORY": REPOSITORY,
            "TIEOUT_GITHUB_TOKEN": TOKEN,
        }
        self.messages, self.issues = [], []
        self.script = []
        """What the next POSTs meet: LOST_REPLY, or a status, a body and headers."""

    def answer(self, method, path, query, headers, body):
        if path == WEBHOOK_PATH:
            if len(body["content"].encode("utf-16-le")) > 2 * 2000:
                return 400, {"message": "Invalid Form Body", "code": 50035}
            self.messages.append(body)
            return (200, {"id": str(len(self.messages))}) if query.get("wait") else (204, None)
        if path != f"/repos/{REPOSITORY}/issues":
            return 404, {"message": "Not Found"}
        if headers["Authorization"] != f"Bearer {TOKEN}":
            return 401, {"message": "Bad credentials"}
        if method == "POST":
            return 201, self.open_issue(**body)
        size = min(int(query.get("per_page", 30)), 100)
        start = (int(query.get("page", 1)) - 1) * size
        listed = [i for i in reversed(self.issues) if i["state"] == query.get("state", "open")]
        return 200, listed[start : start + size]

    def open_issue(self, title, body=None):
        url = f"https://github.example/{REPOSITORY}/issues/{len(self.issues) + 1}"
        self.issues.append({"title": title, "body": body, "state": "open", "html_url": url})
        return self.issues[-1]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        services, url = self.server, urlsplit(self.path)
        sent = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "null")
        step = services.script.pop(0) if services.script and self.command == "POST" else None
        reply = step
        if step in (None, LOST_REPLY):
            query = dict(parse_qsl(url.query))
            reply = services.answer(self.command, url.path, query, self.headers, sent)
        if step is LOST_REPLY:
            return
        status, body, *headers = reply
        content = json.dumps(body).encode() if body is not None else b""
        self.send_response(status)
        for header in (*headers, ("Content-Length", len(content))):
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(content)

    def do_POST(self):
        self.do_GET()

    def log_message(self, *_):
        pass


@contextmanager
def alert_services():
    with Services() as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()
