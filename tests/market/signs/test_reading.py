from datetime import date

import pytest

from tests.support.facts import filing
from tests.support.market import Filer, values

# fmt: off
FLOWS = {
    "Revenues": (1000, 1500), "CostOfRevenue": (600, 1000), "NetIncomeLoss": (80, 300),
    "SellingGeneralAndAdministrativeExpense": (200, 240), "OperatingIncomeLoss": (200, 260),
    "OperatingCash": (100, 20), "Depreciation": (100, 100), "InterestExpense": (20, 200),
    "WeightedAverageNumberOfSharesOutstandingBasic": (100, 110), "Shares": (100, 110),
}
BALANCES = {
    "Assets": (1000, 1000, 2000), "AssetsCurrent": (400, 400, 900), "Liabilities": (500, 500, 1000),
    "LiabilitiesCurrent": (200, 200, 300), "LongTermDebtNoncurrent": (300, 300, 700),
    "AccountsReceivableNetCurrent": (100, 100, 300), "InventoryNet": (100, 100, 150),
    "PropertyPlantAndEquipmentNet": (400, 400, 500),
    "RetainedEarningsAccumulatedDeficit": (20, 100, 400),
}
# fmt: on


def books(cik=1, ticker="FAST", **more):
    def report(year):
        flows = {
            f"FY {y}": {k: v[y - 2023] for k, v in FLOWS.items()} for y in range(2023, year + 1)
        }
        balances = {
            f"{y}-12-31": {k: v[y - 2022] for k, v in BALANCES.items()} for y in (year - 1, year)
        }
        return filing("10-K", f"{year + 1}-02-01", flows | balances)

    first = filing("10-K", "2023-02-01", {"FY 2022": {"Revenues": 900}})
    return Filer(cik, ticker, first + report(2023) + report(2024), **more)


def signs(read, *companies, **options):
    return {sign.key: sign for sign in read.compare(*companies, **options).signs}


def test_each_sign_is_worked_out_as_it_is_defined(market_of):
    read = market_of(books())
    found = signs(read, "FAST")
    indexes = 0.92 * 2 + 0.528 * 1.2 + 0.404 * 1.5 + 0.892 * 1.5 + 0.115 * 1.2 - 0.172 * 0.8
    expected = {
        "accruals": 280 / 1500,
        "receivables_outgrowth": 1.5,
        "inventory_outgrowth": 0,
        "growth(diluted_shares)": 0.1,
        "interest_cover": 1.3,
        "restatements": 0,
        "late_filings": 0,
        # A profit, cash from operations, and a better return, current ratio and turnover.
        "piotroski_f": 5,
        "altman_z": 6.56 * 0.3 + 3.26 * 0.2 + 6.72 * 0.13 + 1.05 * 1,
        "beneish_m": -4.84 + indexes + 4.679 * 0.14 - 0.327 * 1,
    }
    assert [sign.value.missing for sign in found.values() if sign.value.missing] == []
    worked = {key: float(sign.value.amount.value) for key, sign in found.items()}
    assert worked == pytest.approx(expected, abs=1e-6)
    assert {key for key, sign in found.items() if sign.is_raised} == {
        *("accruals", "receivables_outgrowth", "growth(diluted_shares)"),
        *("interest_cover", "beneish_m"),
    }
    assert "Gross margin index, FY2024: 40% / 33.3333% = 1.2" in found["beneish_m"].value.working
    screened = values(read.screen("piotroski_f == 5", show=list(expected)))["FAST"]
    assert screened == list(worked.values())


def test_scores_are_left_out_for_an_insurer(market_of):
    read = market_of(books(sic=6331))
    sign = signs(read, "FAST")["altman_z"]
    assert (sign.value.amount, sign.is_raised) == (None, False)
    assert "does not apply to a bank or an insurer" in sign.value.missing
    assert read.screen("altman_z > 0").lacking == 1


def test_a_sign_that_lacks_a_term_names_it(read):
    assert "Operating cash flow is not known" in signs(read, "GROW")["accruals"].value.missing


def test_a_notice_of_late_filing_is_ranked_among_peers_from_its_day(read):
    sign = signs(read, "FLAT")["late_filings"]
    assert (sign.is_raised, sign.rank, sign.ranked) == (True, 1, 3)
    assert [remark.form for remark in sign.value.remarks] == ["NT 10-Q"]
    assert not signs(read, "FLAT", as_of=date(2025, 5, 11))["late_filings"].is_raised


def test_withdrawn_statements_and_a_report_that_came_late_are_seen(market_of):
    late = books(notices=[("8-K", "2026-01-05", "4.02,9.01"), ("8-K", "2026-01-06", "2.02")])
    late.facts += filing("10-K", "2026-06-30", {"FY 2025": {"Revenues": 1}})
    found = signs(market_of(late), "FAST")
    assert found["restatements"].value.amount.value == 1
    assert "came 181 days after it" in found["late_filings"].value.remarks[0].text
