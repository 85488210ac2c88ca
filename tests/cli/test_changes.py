import json
from contextlib import closing
from functools import partial

import pytest

from tests.support.changes import BUSINESS, RIVALS, SUPPLY, TARIFFS, annual, risks
from tests.support.documents import document, item
from tests.support.stored import ACME, store_filing
from tieout.changes import latest
from tieout.db import Database
from tieout.errors import TieoutError
from tieout.parsing import parse

WITHDRAWN = "The financial statements for 2024 should no longer be relied upon."
RAISED = TARIFFS[0], TARIFFS[1].replace("25%", "50%")


@pytest.fixture(scope="module")
def stored(new_store):
    """Three 10-Ks and then an 8-K, which no worker has compared."""
    filings = [
        annual(year, BUSINESS, risks(*SUPPLY, *RIVALS, *more))
        for year, more in ((2022, ()), (2023, TARIFFS), (2024, RAISED))
    ]
    non_reliance = item("4.02", "Non-Reliance on Previously Issued Financial Statements", WITHDRAWN)
    filings.append(document("8-K", non_reliance, period_end="2025-06-02"))
    url = new_store()
    with closing(Database(url)) as db:
        yield url, db, [db.run(store_filing, parse(each)).accession for each in filings]


@pytest.fixture
def changes(tieout, stored):
    return partial(tieout, "changes", "acme", TIEOUT_DATABASE_URL=stored[0])


def test_the_latest_filing_is_compared_with_no_worker_and_a_later_8k_warns(changes, stored):
    reply = json.loads(changes("--json").stdout)

    assert (reply["accession"], reply["compared_with"]) == (stored[2][2], [stored[2][1]])
    assert [change["new"] for change in reply["changes"]] == [RAISED[1]]
    assert reply["warnings"][0].endswith(f"reports a restatement: {WITHDRAWN}")


def test_history_has_the_share_changed_by_year_and_the_flags(changes):
    lines = [" ".join(line.split()) for line in changes("--history").stdout.splitlines()]

    assert any(line.startswith("2024-02-04 10-K for fiscal 2023 14%") for line in lines)
    assert "Restatement" in lines
    assert "First appeared in the 10-K for fiscal 2023." in changes().stdout


def test_any_earlier_filing_can_be_chosen(changes, stored):
    reply = json.loads(changes("--against", stored[2][0].replace("-", ""), "--json").stdout)

    assert reply["compared_with"] == [stored[2][0]]
    assert [topic["status"] for topic in reply["topics"]] == ["new"]


def test_what_cannot_be_compared_is_refused_with_the_reason(stored):
    _, db, (first, *_, current) = stored

    for other, cause in (
        (first, "Choose two different ones"),
        (current, "Only 10-Ks, 10-Qs and 20-Fs"),
        ("0000000000-00-000000", "Fetch it with: tieout ingest ACME --accession"),
    ):
        with pytest.raises(TieoutError, match=cause):
            latest.between(db, ACME, first, other)
    with pytest.raises(TieoutError, match="the store has no 10-Q"):
        latest.comparison_of(db, ACME, "10-Q")
