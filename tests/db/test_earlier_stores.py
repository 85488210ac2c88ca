"""This version opens a store of each earlier one whole. `stores/add.sh` adds today's.

If this fails, a change needs a migration. Never make a released version's store again.
"""

import html
import re
from contextlib import closing
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from tests.support.pipeline import work
from tests.support.stores import contents
from tieout.db import Database
from tieout.filings import companies, parses, store, tasks
from tieout.parsing.models import PARSER_VERSION
from tieout.pipeline import flow
from tieout.runtime import backup
from tieout.web.app import create_app
from tieout.web.site import Site

STORES = sorted(Path(__file__).with_name("stores").glob("*.backup"))
# What each page has to say, if it still reads what the earlier version stored.
PAGES = {
    "/companies/XMPLA/changes": "material weakness",
    "/companies/XMPLA/financials": "$860.8 million",
    "/companies/XMPLA/filings/0009900101-24-000001": "Risk Factors",
    "/companies/XMPLA/questions": "What are the tariffs costing?",
    "/search?q=tariffs": "Mexico",
    "/advisory": "Momentum and estimates are rising together.",
}
# And the report, which each version words in its own way.
REPORTS = {"0.1.0": "1,246,000,000", "0.2.0": "a larger share of subscriptions"}


def test_there_is_a_store_to_open():
    assert STORES


@pytest.mark.parametrize("file", STORES, ids=lambda file: file.stem)
def test_every_row_is_kept_and_the_site_reads_them(file, store_url):
    with file.open("rb") as source:
        manifest = backup.restore(store_url, source)

    kept = {name.removeprefix("public."): rows for name, rows in contents(store_url).items()}
    assert [each.name for each in manifest.tables if len(kept[each.name]) < each.rows] == []
    with closing(Database(store_url)) as db:
        site = TestClient(create_app(Site(db, "a-token-of-16-chars")), base_url="http://localhost")
        for path, words in {"/companies/XMPLA": REPORTS[file.stem], **PAGES}.items():
            page = site.get(path).raise_for_status().text
            assert words in page, path
            assert "sec.gov" not in page, path  # its companies are invented
        assert all(company.is_invented for company in db.run(companies.companies))
        assert not any(filing.is_on_edgar for filing in db.run(store.filings_of, 9900102))


def test_filings_of_the_first_parser_are_read_again_and_their_citations_still_open(
    store_url, edgar
):
    with STORES[0].open("rb") as source:
        backup.restore(store_url, source)
    cik = 9900101
    with closing(Database(store_url)) as db:
        site = TestClient(create_app(Site(db, "a-token-of-16-chars")), base_url="http://localhost")
        before = db.run(store.filings_of, cik)
        blocks = {filing.parse_id: db.run(parses.load, filing.parse_id).blocks for filing in before}
        links = re.findall(r'href="([^"]*parse=[^"]*)"', site.get("/companies/XMPLA").text)
        cited = {link: site.get(html.unescape(link)).text for link in links[:5]}
        marked = {link: re.findall("<mark.*?</mark>", page) for link, page in cited.items()}
        assert {filing.parser_version for filing in before} == {1}
        assert any(marked.values())

        work(db, edgar, *db.run(tasks.due, cik), types=flow.INGESTING.types)

        after = db.run(store.filings_of, cik)
        assert {filing.parser_version for filing in after} == {PARSER_VERSION}
        assert not edgar.documents_fetched
        assert {old: db.run(parses.load, old).blocks for old in blocks} == blocks
        for link, marks in marked.items():
            page = site.get(html.unescape(link)).raise_for_status().text
            assert re.findall("<mark.*?</mark>", page) == marks
