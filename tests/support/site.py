"""The site as a client sees it, and a company whose every word tries to be markup."""

import os
import re
import shlex
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from html import escape
from pathlib import Path

from fastapi.testclient import TestClient
from lxml import html

from tests.support.documents import heading, table
from tests.support.ledger import eventually
from tieout.web.app import create_app
from tieout.web.site import Site

TOKEN = "a-token-for-the-tests"
LARKMOOR, HOSTILE = 9900101, 666
ANNUAL_2023, ANNUAL_2024, ANNUAL_2025 = (f"0009900101-{23 + n}-00000{n}" for n in (1, 2, 3))
MARKUP = "<script>window.ran=true</script><img src=x onerror='window.ran=true'>"
HOSTILE_NAME = f'Spade "{MARKUP}" Corp'


def file_hostile(edgar):
    edgar.register(HOSTILE, HOSTILE_NAME, "SPD")
    edgar.filers[HOSTILE].former_names = [{"name": f"Shovel {MARKUP}", "to": "2024-06-01T00:00:00"}]
    edgar.file_annual(HOSTILE, 2023)
    edgar.file_annual(
        HOSTILE,
        2024,
        heading(escape(f"A lawsuit over {MARKUP} could harm our sales.")),
        escape(f"In March 2024 a customer sued us over {MARKUP} and we may lose the lawsuit."),
        table(["", "2024"], [escape(MARKUP), "12"]),
        "<script>window.ran=true</script>",
    )


class Visitor(TestClient):
    """A browser without scripts."""

    def __init__(self, db, **services):
        app = create_app(Site(db, TOKEN, **services))
        super().__init__(app, base_url="http://localhost", headers={"Accept": "text/html"})
        self.db = db

    def page(self, url, status=200, **query):
        return read(self.get(url, params=query or None), status)

    def sign_in(self):
        assert self.post("/signin", data={"token": TOKEN}).status_code == 200
        return self

    def press(self, page, label, status=200, **fields):
        """Submit the form that has this button, as it stands but for `fields`."""
        [form] = page.xpath("//form[button[starts-with(normalize-space(), $text)]]", text=label)
        values = {n: v for n, v in (dict(form.form_values()) | fields).items() if v is not None}
        return read(self.post(form.action, data=values), status)


def read(response, status=200):
    assert response.status_code == status, response.text
    return html.fromstring(response.text)


def said(element, path="."):
    """The words of the elements at that XPath, with single spaces."""
    return " ".join(" ".join(each.text_content() for each in element.xpath(path)).split())


def rows(element):
    return [[said(cell) for cell in row] for row in element.iter("tr")]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@dataclass
class Running:
    process: subprocess.Popen
    log: Path
    environment: dict

    def output(self):
        return self.log.read_text()

    def says(self, pattern):
        def found():
            assert self.process.poll() is None, self.output()
            return re.search(pattern, self.output())

        return eventually(found, seconds=240)[0]

    def link(self):
        """Its output is a log, which names the command that prints the link."""
        home, _, *arguments = shlex.split(self.says(r"TIEOUT_HOME=.* signin .*(?=\n)"))
        command = ["env", home, sys.executable, "-m", "tieout", *arguments]
        return subprocess.check_output(command, env=self.environment, text=True).strip()


@contextmanager
def running(*arguments, **variables):
    """The real command, stopped as by Ctrl-C. Keyword arguments are added to its environment."""
    added = {"TIEOUT_EDGAR_URL": "http://127.0.0.1:9"} | variables
    environment = os.environ | {name: str(value) for name, value in added.items()}
    with (
        tempfile.NamedTemporaryFile() as log,
        subprocess.Popen(
            [sys.executable, "-m", "tieout", *map(str, arguments)],
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        ) as process,
    ):
        try:
            yield Running(process, Path(log.name), environment)
        finally:
            process.send_signal(signal.SIGINT)
