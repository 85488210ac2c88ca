import gzip
from decimal import Decimal
from functools import cache

import pytest

from tests.support.corpus import CORPUS, needs_corpus
from tests.support.facts import value
from tieout.core.metrics import Measure
from tieout.financials import companyfacts
from tieout.financials.standard.build import build

pytestmark = needs_corpus

APPLE, NVIDIA, WALMART, HOME_DEPOT = 320193, 1045810, 104169, 354950


@cache
def statements(cik):
    file = CORPUS / "api" / "xbrl" / "companyfacts" / f"CIK{cik:010d}.json.gz"
    return build(companyfacts.read(gzip.decompress(file.read_bytes())))


@pytest.mark.parametrize(
    ("cik", "metric", "period", "amount"),
    [
        (APPLE, "total_assets", "FY2023", 352_583_000_000),
        (APPLE, "revenue", "FY2020", 274_515_000_000),
        (NVIDIA, "eps_diluted", "FY2024", "1.19"),
        (WALMART, "revenue", "FY2025", 680_985_000_000),
        (WALMART, "income_tax", "FY2011", 7_579_000_000),
        (HOME_DEPOT, "revenue", "FY2024", 159_514_000_000),
        (HOME_DEPOT, "cash", "FY2014", 1_723_000_000),
    ],
)
def test_figures_that_are_easy_to_get_wrong(cik, metric, period, amount):
    found = value(statements(cik), metric, period)

    assert (found.amount, found.is_restated) == (Decimal(amount), False)


def test_exactly_the_real_splits_are_found():
    ratios = {
        cik: [split.ratio for split in statements(cik).splits]
        for cik in (APPLE, NVIDIA, WALMART, HOME_DEPOT)
    }

    assert ratios == {APPLE: [7, 4], NVIDIA: [4, 10], WALMART: [3], HOME_DEPOT: []}


@pytest.mark.parametrize("cik", [APPLE, NVIDIA, WALMART, HOME_DEPOT])
def test_quarters_sum_to_every_year_that_was_not_restated(cik):
    built, gaps = statements(cik), {}
    for year in built.years:
        quarters = [q for q in built.quarters if q.fiscal_year == year.fiscal_year]
        for metric, (whole, *parts) in built.lines([year, *quarters]):
            is_complete = metric.measure is Measure.FLOW and len(parts) == 4 and all(parts)
            if is_complete and whole and not whole.is_restated:
                gap = abs(whole.amount - sum(part.amount for part in parts))
                gaps[metric.key, year.label] = gap > max(2_000_000, abs(whole.amount) / 1000)

    assert len(gaps) > 150
    assert [key for key, is_off in gaps.items() if is_off] == []
