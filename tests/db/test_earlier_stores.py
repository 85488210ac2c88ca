"""This version opens a store of each earlier one whole. `stores/add.sh` adds today's.

If this fails, a change needs a migration. Never make a released version's store again.
"""

from contextlib import closing
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from tests.support.stores import contents
from tieout.db import Database
from tieout.runtime import backup
from tieout.web.app import create_app
from tieout.web.site import Site

STORES = sorted(Path(__file__).with_name("stores").glob("*.backup"))
# What each page has to say, if it still reads what the earlier version stored.
PAGES = {
    "/companies/XMPLA": "1,246,000,000",
    "/companies/XMPLA/changes": "material weakness",
    "/companies/XMPLA/financials": "$860.8 million",
    "/companies/XMPLA/filings/0009900101-24-000001": "Risk Factors",
    "/companies/XMPLA/questions": "What are the tariffs costing?",
    "/search?q=tariffs": "Mexico",
    "/advisory": "Momentum and estimates are rising together.",
}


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
        for path, words in PAGES.items():
            assert words in site.get(path).raise_for_status().text, path
