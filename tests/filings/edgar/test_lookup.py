from dataclasses import replace

import pytest

from tests.support.pipeline import client_of
from tieout.filings import companies
from tieout.filings.edgar.lookup import Lookup, UnknownCompanyError
from tieout.filings.models import Company


@pytest.fixture
def lookup(db, edgar):
    edgar.register(1, "Orchard Inc.", "ORCH")
    edgar.register(2, "HOLDING & CO /DE/", "HLD-B", "HLD-A")
    edgar.register(3, "Orchard Hospitality Trust", "OHT")
    edgar.register(4, "Gone Corp")
    edgar.register(5, "Riverbend Platforms, Inc.", "RVB")
    return Lookup(db, client_of(edgar))


@pytest.mark.parametrize(
    ("typed", "cik"),
    [
        ("orch", 1),
        ("Orchard", 1),
        ("hld.b", 2),
        ("HLD/A", 2),
        ("HLDB", 2),
        ("The Holding Company", 2),
        ("0000000004", 4),
        ("CIK 4", 4),
        ("Riverbend", 5),
    ],
)
def test_a_company_is_found_as_people_type_it(lookup, typed, cik):
    assert lookup.company(typed).cik == cik


def test_an_unknown_ticker_suggests_near_ones(lookup):
    with pytest.raises(UnknownCompanyError) as raised:
        lookup.company("OCRH")
    assert str(raised.value) == "No company has the ticker OCRH. Did you mean ORCH (Orchard Inc.)?"


def test_an_unknown_cik_is_named(lookup):
    with pytest.raises(UnknownCompanyError, match="has the CIK 77"):
        lookup.company("77")


def test_the_ticker_file_is_fetched_once(db, edgar, lookup):
    lookup.company("ORCH")
    Lookup(db, client_of(edgar)).company("OHT")

    assert edgar.requests == ["/files/company_tickers.json"]


def test_a_renamed_company_stays_one_company(conn):
    before = Company(9, "Yearbook, Inc.", ("YB",))
    companies.save(conn, before)
    companies.save(conn, replace(before, name="Beyond Platforms", tickers=("BYD",)))

    (stored,) = companies.companies(conn)
    assert [former.name for former in stored.former_names] == ["Yearbook, Inc."]
    assert [former.name for former in stored.former_tickers] == ["YB"]
    assert companies.find(conn, "yearbook") == companies.find(conn, "yb") == stored


def test_a_ticker_that_was_given_up_leads_to_its_new_owner(conn, lookup):
    companies.save(conn, Company(9, "Old Owner", ("RVB",)))
    companies.save(conn, Company(9, "Old Owner", ("OLD",)))

    assert lookup.company("RVB").cik == 5
