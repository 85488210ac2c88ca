"""Questions about insiders, whose last filing is of 2025-05-16."""

from datetime import date

import pytest

from tests.support.ownership import form, purchase, row
from tests.support.questions import without_model
from tests.support.stored import ACME, store_filing
from tieout.answers.models import Absence
from tieout.parsing import parse


@pytest.fixture
def ask(db):
    forms = {
        date(2025, 1, 10): purchase("Roe Richard", "2025-01-10", dollars=20_000, issuer=ACME.cik),
        date(2025, 5, 14): purchase("Doe Jane", "2025-05-14", dollars=50_000, issuer=ACME.cik),
        date(2025, 5, 16): form(row("S", 300), owners=["Poe Edgar"], issuer=ACME.cik),
    }
    for filed, content in forms.items():
        db.run(store_filing, parse(content), ACME, f"0009900001-25-00{filed:%m%d}", filed)
    return lambda question: without_model(db, question, ACME.cik)


@pytest.mark.parametrize(
    ("question", "value"),
    [
        ("How much did insiders buy?", 70_000),
        ("How much did insiders buy in the last 3 months?", 50_000),
        ("How much stock did insiders purchase in January 2025?", 20_000),
        ("How many shares did Jane Doe buy?", 5_000),
        ("How many insiders bought?", 2),
        ("How much stock have directors sold?", 3_000),
    ],
)
def test_trading_is_counted_by_time_and_by_person(ask, question, value):
    assert ask(question).value == value


def test_who_traded_is_told_with_the_filing_behind_each(ask):
    _, largest, next_largest = ask("Which insiders have been buying?").claims

    assert largest.text.startswith("Doe Jane (Director) bought 5,000 shares")
    assert next_largest.text.startswith("Roe Richard")
    assert largest.citations[0].accession != next_largest.citations[0].accession


def test_a_year_that_the_filings_do_not_cover_has_no_total(ask):
    answer = ask("How much did insiders buy in 2025?")

    assert answer.value is None
    assert "not counting what was filed after 2025-05-16" in answer.claims[0].text


def test_everyone_is_not_given_for_someone_unknown(ask):
    assert ask("How much stock did Smith buy?").absence is Absence.NO_FIGURE
    assert not ask("How much did insiders buy at a discount?").is_answered
