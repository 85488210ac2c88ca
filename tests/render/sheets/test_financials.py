import csv
import io
from dataclasses import replace
from datetime import date
from decimal import Decimal

import openpyxl
import pytest

from tests.support.facts import filing, statements_of
from tieout.core.amounts.models import Amount, Unit
from tieout.core.figures import GAAP, Figure, FigureSource, LineItem, Origin, ScopeKind, ScopePart
from tieout.core.metrics import Measure
from tieout.filings.models import Company
from tieout.financials import display
from tieout.financials.series.models import SegmentTable, Series, SeriesValue
from tieout.financials.workbook import Workbook
from tieout.render.sheets.financials import financials_csv
from tieout.render.sheets.workbook import workbook_xlsx

ACME = Company(1, "=Acme")
FORMULAS = ["=1+1", "+1", "-1+1", "@SUM(A1)", " =1", "{=1+1}"]


@pytest.fixture
def built():
    first = {"FY 2023": {"Revenues": 1_250_000_000, "NetIncomeLoss": -90_500_000, "EPS": -1.08}}
    later = {"FY 2024": {"Revenues": 1_400_000_000}, "FY 2023": {"Revenues": 1_120_000_000}}
    return statements_of(filing("10-K", "2024-02-20", first), filing("10-K", "2025-02-20", later))


@pytest.fixture
def products(built):
    period = built.years[-1]
    source = FigureSource(origin=Origin.TAG, accession="1", form="10-K", filed=date(2025, 2, 20))
    figure = Figure(amount=Amount(Decimal(1), Unit.MONEY, "USD"), source=source)
    values = (SeriesValue(period, figure.amount, (figure,)),)
    parts = tuple(
        Series(LineItem("revenue", "Revenue"), (part,), GAAP, values, part=part)
        for part in (ScopePart(text, ScopeKind.PRODUCT) for text in FORMULAS)
    )
    apart = {period.span: frozenset(part.id for part in parts)}
    return [SegmentTable(ScopeKind.PRODUCT, parts, apart=apart)]


def test_csv_has_exact_numbers_with_their_sources_and_no_formulas(built, products):
    rows = list(
        csv.DictReader(io.StringIO(financials_csv(ACME, built, products).decode("utf-8-sig")))
    )
    found = {(row["metric"], row["fiscal_year"]): row for row in rows}

    assert found["net_income", "2023"]["value"] == "-90500000"
    assert found["revenue", "2023"]["original_value"] == "1250000000"
    assert found["revenue", "2023"]["accession"] == "10-K 2025-02-20"
    assert [row["label"] for row in rows[-6:]] == [f"'{text}" for text in FORMULAS[:5]] + ["{=1+1}"]


def test_segments_are_in_the_scale_of_the_statements_and_an_overlap_is_named(built, products):
    [table] = products
    overlapping = replace(table, overlapping=frozenset([table.parts[0].id]))
    content = workbook_xlsx(Workbook(company=ACME, standard=built, segments=[overlapping]))
    book = openpyxl.load_workbook(io.BytesIO(content))
    sheet = book["Segments, years"]

    assert sheet["A1"].value == "=Acme (USD millions, except per share)"
    assert sheet["A5"].value == "=1+1 (overlaps other rows)"
    assert sheet["B5"].number_format == book["Years"]["B5"].number_format
    assert "Quarters" not in book


def test_xlsx_has_real_numbers_and_its_only_formulas_are_ratios(built, products):
    content = io.BytesIO(workbook_xlsx(Workbook(company=ACME, standard=built, segments=products)))
    book, live = openpyxl.load_workbook(content, data_only=True), openpyxl.load_workbook(content)
    years = {row[0].value: row[1:] for row in book["Years"].iter_rows()}

    assert [cell.value for cell in years["Revenue"]] == [1_120_000_000, 1_400_000_000]
    assert years["Diluted EPS"][0].value == -1.08
    assert years["Revenue growth"][1].value == 0.25
    assert "First reported as $1.25 billion" in years["Revenue"][0].comment.text
    assert "=Acme (USD millions, except per share)" in years
    assert years["Revenue"][0].number_format.startswith("#,##0.0,,_)")
    assert set(FORMULAS) <= {cell.value for cell in book["Segments, years"]["A"]}
    formulas = {
        row[0].value: cell.value
        for s in live
        for row in s.rows
        for cell in row
        if cell.data_type == "f"
    }
    assert formulas == {"Revenue growth": "=C5/B5-1"}


@pytest.mark.parametrize(
    ("amount", "measure", "words"),
    [
        ("391035000000", Measure.FLOW, "$391.0 billion"),
        ("-1696000000", Measure.BALANCE, "-$1.70 billion"),
        ("999960000", Measure.FLOW, "$1.00 billion"),
        ("27368", Measure.FLOW, "$27,368"),
        ("0.004", Measure.PER_SHARE, "$0.0040"),
        ("51100000", Measure.SHARES, "51.1 million"),
        ("0.4625", Measure.RATIO, "46.3%"),
    ],
)
def test_a_figure_in_words(amount, measure, words):
    assert display.in_words(Decimal(amount), measure) == words


def test_a_table_is_scaled_to_its_largest_amount(built):
    scale = display.Scale.fitting(built.values)

    assert scale.caption("USD") == "USD millions, except per share"
    assert scale.format(Decimal(-90_500_000)) == "(90.5)"
