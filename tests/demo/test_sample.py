import pytest

from tieout.demo import SAMPLE_TICKERS, submissions, supplements
from tieout.parsing import parse
from tieout.parsing.models import SectionStatus

IN_THE_PROXY_STATEMENT = {"10", "11", "12", "13", "14"}
SUMS = {
    "RevenueFromContractWithCustomerExcludingAssessedTax": ["CostOfRevenue", "GrossProfit"],
    "Assets": ["Liabilities", "StockholdersEquity"],
    "AssetsCurrent": [
        "CashAndCashEquivalentsAtCarryingValue",
        "AccountsReceivableNetCurrent",
        "InventoryNet",
    ],
}


@pytest.fixture(scope="module")
def filings():
    return {accession: parse(text) for accession, text in submissions().items()}


def text(filing, item):
    return filing.text_of(filing.section(item))


def test_the_filings_are_read_whole_and_say_that_they_are_invented(filings):
    first, second = SAMPLE_TICKERS
    covers = [filing.cover for filing in filings.values()]

    assert [(*cover.tickers, cover.form) for cover in covers] == [
        *[(first, form) for form in ("10-K", "10-K", "10-K", "10-K/A", "8-K", "10-Q")],
        *[(second, "10-K")] * 2,
    ]
    for accession, filing in filings.items():
        assert filing.cover.accession == accession
        assert filing.cover.cik > 9_900_000
        assert "(Invented)" in filing.cover.company
        assert any("This company is invented" in block.text for block in filing.blocks)
        elsewhere = {s.item for s in filing.sections if s.status is not SectionStatus.FOUND}
        assert elsewhere <= IN_THE_PROXY_STATEMENT
        assert filing.warnings == ()


def test_the_supplements_take_no_accession_of_the_others_and_say_that_they_are_invented(filings):
    assert supplements().keys().isdisjoint(filings)
    assert all(b"This company is invented" in content for content in supplements().values())


def test_the_statements_foot(filings):
    checked = 0
    for filing in [*filings.values(), *map(parse, supplements().values())]:
        facts = {(f.concept[8:], f.end): f.value for f in filing.facts if not f.dimensions}
        for (concept, end), total in facts.items():
            if concept in SUMS:
                assert total == sum(facts[part, end] for part in SUMS[concept]), (concept, end)
                checked += 1

    assert checked == 62


def test_the_story_moves_on_between_the_last_two_annual_reports(filings):
    _, before, after, amendment, release, *_ = filings.values()

    for gone in ("could interrupt", "Substantially all", "labor agreement"):
        assert gone in text(before, "1A")
        assert gone not in text(after, "1A")
    for new in ("interrupted our supply", "A majority", "Tariffs", "material weakness"):
        assert new not in text(before, "1A")
        assert new in text(after, "1A")
    assert text(amendment, "1") == text(after, "1").replace("$612 million", "$571 million")
    assert any("expects revenue of" in block.text for block in release.blocks if block.exhibit)
