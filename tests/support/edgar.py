"""A loopback EDGAR that serves what a test files with it."""

import json
import re
import sys
import threading
import time
from collections import defaultdict
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

from tests.support.documents import document, heading, item
from tieout import demo
from tieout.parsing import parse

IDENTITY = "Test Suite tests@example.com"
THROTTLED = (403, b"<html><title>SEC.gov | Request Rate Threshold Exceeded</title></html>")
UNDECLARED = (403, b"<html><h1>Your Request Originates from an Undeclared Automated Tool</h1>")
DENIED = (403, b"<Error><Code>AccessDenied</Code></Error>")
MISSING = (404, b"<Error><Code>NoSuchKey</Code></Error>")
MAINTENANCE = b"<html><title>SEC.gov | Website Maintenance</title><p>Back soon.</p></html>"
BAD_BODIES = {
    "maintenance": lambda _: MAINTENANCE,
    "plain notice": lambda _: b"Service Temporarily Unavailable",
    "empty": lambda _: b"",
    "cut": lambda body: body[: len(body) * 2 // 3],
}
"""What a file becomes when EDGAR answers 200 without it."""
_COLUMNS = ("accessionNumber", "form", "filingDate", "reportDate", "primaryDocument")


@dataclass
class Filer:
    name: str
    tickers: list
    former_names: list = field(default_factory=list)
    rows: list = field(default_factory=list)


class Unpaced:
    held_off = None

    def wait_for_turn(self):
        pass

    def hold_off(self, seconds, reason):
        self.held_off = seconds


class FakeEdgar(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.env = {"TIEOUT_EDGAR_URL": self.url, "TIEOUT_EDGAR_IDENTITY": IDENTITY}
        self.filers, self.files, self.indexes = {}, {}, {}
        self.feed = []
        self.page_size = 1000
        self.refusal = None
        self.faults = {}
        """By part of a path: a refusal, or a function that spoils the body."""
        self.delay = 0
        self.trickles = False
        self.headers = {}
        """Of the latest request."""
        self.requests, self.arrivals, self.agents = [], [], set()

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), ConnectionError):  # a client may give up on a reply
            super().handle_error(request, client_address)

    @property
    def documents_fetched(self):
        return [path for path in self.requests if path.startswith("/Archives/edgar/data/")]

    def register(self, cik, name, *tickers):
        self.filers[cik] = Filer(name, list(tickers))

    def file(self, cik, form, filed, period="", content=None, *, name="main.htm", accession=None):
        """List a filing and announce it in the feed. With no content, it answers 404."""
        rows = self.filers[cik].rows
        accession = accession or f"{cik:010d}-{filed[2:4]}-{len(rows) + 1:06d}"
        rows.append((accession, form, filed, period, name))
        self.feed.insert(0, (cik, accession, form, filed))
        if content is not None:
            self.attach(cik, accession, name or f"{accession}.txt", content)
        return accession

    def file_annual(self, cik, year, *parts):
        content = annual_report(self.filers[cik].name, cik, year, *parts)
        return self.file(cik, "10-K", f"{year + 1}-02-15", f"{year}-12-31", content)

    def attach(self, cik, accession, name, content):
        self.files[f"/Archives/edgar/data/{cik}/{accession.replace('-', '')}/{name}"] = content

    def file_sample(self):
        for accession, content in demo.submissions().items():
            cover = parse(content).cover
            if cover.cik not in self.filers:
                self.register(cover.cik, cover.company, *cover.tickers)
            dates = str(cover.filed), str(cover.period_end)
            self.file(cover.cik, cover.form, *dates, content, name="", accession=accession)

    def report_facts(self, cik, filed, *facts):
        """Add company facts, each a concept, the last day of a year, and dollars."""
        path = f"/api/xbrl/companyfacts/CIK{cik:010d}.json"
        concepts = defaultdict(lambda: {"units": {"USD": []}})
        for concept, end, value in facts:
            source = {"accn": f"{cik:010d}-{filed[2:4]}-000001", "form": "10-K", "filed": filed}
            concepts[concept]["units"]["USD"].append({"end": end, "val": value} | source)
        self.files[path] = json.dumps({"facts": {"us-gaap": concepts}}).encode()

    def answer(self, path, query):
        fault = self.refusal or next((f for p, f in list(self.faults.items()) if p in path), None)
        if not callable(fault):
            return fault or self._answer(path, query)
        status, body = self._answer(path, query)
        return 200, fault(body if status == 200 else b"")

    def _answer(self, path, query):
        if path == "/files/company_tickers.json":
            listed = [(cik, t, f.name) for cik, f in self.filers.items() for t in f.tickers]
            rows = [dict(zip(("cik_str", "ticker", "title"), row, strict=True)) for row in listed]
            return 200, json.dumps(dict(enumerate(rows))).encode()
        page = re.fullmatch(r"/submissions/CIK(\d{10})(?:-submissions-(\d+))?\.json", path)
        if page and int(page[1]) in self.filers:
            return 200, json.dumps(self._submissions(int(page[1]), int(page[2] or 0))).encode()
        if path == "/cgi-bin/browse-edgar":
            return self._feed(query["type"][0], int(query["start"][0]), int(query["count"][0]))
        if day := re.search(r"/daily-index/.*/master\.(\d{8})\.idx", path):
            return self._index(day[1])
        return (200, self.files[path]) if path in self.files else MISSING

    def _submissions(self, cik, page):
        filer, size = self.filers[cik], self.page_size
        rows = sorted(filer.rows, key=lambda row: row[2], reverse=True)
        pages = [rows[start : start + size] for start in range(0, len(rows), size)] or [[]]
        columns = {name: [row[n] for row in pages[page]] for n, name in enumerate(_COLUMNS)}
        older = [
            {"name": f"CIK{cik:010d}-submissions-{n:03d}.json", "filingCount": len(rows)}
            | {"filingFrom": rows[-1][2], "filingTo": rows[0][2]}
            for n, rows in enumerate(pages)
            if n
        ]
        whole = {"cik": str(cik), "name": filer.name, "tickers": filer.tickers}
        whole |= {"formerNames": filer.former_names, "filings": {"recent": columns, "files": older}}
        return columns if page else whole

    def _feed(self, prefix, start, count):
        matching = [row for row in self.feed if row[2].startswith(prefix)]
        if start and start >= len(matching):
            return 503, b""
        entries = "".join(
            f"<entry><title>{form} - Some (Odd) Name ({cik:010d}) (Filer)</title>"
            f"<summary>&lt;b&gt;Filed:&lt;/b&gt; {filed}</summary><category term='{form}'/>"
            f"<id>urn:tag:sec.gov,2008:accession-number={accession}</id></entry>"
            for cik, accession, form, filed in matching[start : start + count]
        )
        return 200, f'<feed xmlns="http://www.w3.org/2005/Atom">{entries}</feed>'.encode()

    def _index(self, day):
        if day not in self.indexes:
            return DENIED
        rows = "".join(
            f"{cik}|SOME NAME|{form}|{day}|edgar/data/{cik}/{accession}.txt\n"
            for cik, accession, form in self.indexes[day]
        )
        return 200, f"CIK|Company Name|Form Type|Date Filed|File Name\n---\n{rows}".encode()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        edgar, url = self.server, urlsplit(self.path)
        edgar.arrivals.append(time.monotonic())
        edgar.requests.append(url.path)
        edgar.headers = self.headers
        edgar.agents.add(self.headers["User-Agent"])
        time.sleep(edgar.delay)
        status, body, *headers = edgar.answer(url.path, parse_qs(url.query))
        self.send_response(status)
        for header in (*headers, ("Content-Length", len(body))):
            self.send_header(*header)
        self.end_headers()
        while edgar.trickles and body:
            self.wfile.write(body[:1])
            body = body[1:]
            time.sleep(0.02)
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def fake_edgar():
    with FakeEdgar() as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()


def annual_report(company, cik, year, *more_risks):
    return document(
        "10-K",
        item("1", "Business", f"{company} makes and sells garden tools to retailers in Europe."),
        item(
            "1A",
            "Risk Factors",
            heading("We depend on a single steel supplier."),
            "We buy all of our steel from one mill, and a fire there would halt our production.",
            *more_risks,
        ),
        item(
            "7",
            "Management's Discussion and Analysis",
            f"Net sales increased 12% in {year} due to higher demand for spades in Germany.",
        ),
        company=company,
        cik=cik,
        period_end=f"{year}-12-31",
    )
