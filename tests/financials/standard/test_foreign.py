from datetime import date
from decimal import Decimal

from tests.support import other_forms as forms
from tests.support.facts import statements_of, value
from tieout.core import metrics
from tieout.core.metrics import ifrs
from tieout.financials import display
from tieout.financials.figures.reading import figures_of
from tieout.financials.models import FiledFact
from tieout.financials.reported.reading import statements_of as as_reported
from tieout.financials.series.building import series_of
from tieout.parsing import parse

YEAR = {
    "Revenue": 9600,
    "CostOfSales": 5120,
    "ProfitLoss": 3520,
    "ProfitLossAttributableToOwnersOfParent": 3500,
    "ProfitLossAttributableToNoncontrollingInterests": 20,
    "CashFlowsFromUsedInOperatingActivities": 4000,
    "DividendsPaidClassifiedAsFinancingActivities": 700,
    "DilutedEarningsLossPerShare": 35,
}


def tagged(report_year, year, currency, amounts, *, is_instant=False):
    filed = date(report_year + 1, 4, 15)
    return [
        FiledFact(
            concept=f"ifrs-full:{concept}",
            unit=f"{currency}/shares" if concept.endswith("PerShare") else currency,
            start=None if is_instant else date(year, 1, 1),
            end=date(year, 12, 31),
            value=Decimal(amount),
            accession=str(filed),
            form="20-F",
            filed=filed,
            filing_year=report_year,
        )
        for concept, amount in amounts.items()
    ]


def report(year, currency, translated_into=None):
    own = [fact for each in (year - 1, year) for fact in tagged(year, each, currency, YEAR)]
    in_dollars = {concept: amount // 30 for concept, amount in YEAR.items()}
    return own + (tagged(year, year, translated_into, in_dollars) if translated_into else [])


def test_every_ifrs_recipe_is_for_a_metric_of_the_catalogue():
    assert all(metrics.get(key).recipes[-1] is last for key, (*_, last) in ifrs.RECIPES.items())


def test_ifrs_lines_are_in_the_reporting_currency_and_per_ordinary_share():
    statements = statements_of(report(2024, "TWD", "USD"))

    keys = ("revenue", "gross_profit", "net_income", "dividends")
    assert [value(statements, key, "FY2024").amount for key in keys] == [9600, 4480, 3500, 700]
    eps = value(statements, "eps_diluted", "FY2024")
    said = display.in_words(eps.amount, eps.metric.measure, statements.currency)
    assert said + display.per_share(eps) == "NT$35.00 per ordinary share"
    caption = display.Scale.fitting(statements.values).caption(statements.currency)
    assert caption == "TWD, except per ordinary share"


def test_after_a_change_to_dollars_earlier_translations_stay_out():
    before = [report(year, "CNY", "USD") for year in (2019, 2020, 2021)]
    statements = statements_of(*before, report(2024, "USD"))

    assert statements.currency == "USD"
    assert [period.label for period in statements.years] == ["FY2023", "FY2024"]


def test_bonds_that_exceed_the_borrowings_cannot_be_among_them():
    debt = {"LongtermBorrowings": 30, "NoncurrentPortionOfNoncurrentBondsIssued": 900}
    balances = tagged(2024, 2024, "TWD", debt, is_instant=True)
    statements = statements_of(report(2024, "TWD"), balances)
    assert value(statements, "long_term_debt", "FY2024").amount == 930


def test_a_printed_translation_enters_no_series_and_no_statement():
    parsed = parse(forms.foreign_annual())
    figures = figures_of(parsed)

    assert "USD" in {figure.amount.currency for figure in figures}
    [revenue] = [each for each in series_of(figures) if each.measure.metric == "revenue"]
    assert [(v.amount.value, v.amount.currency) for v in revenue.values] == [
        (9e9, "TWD"),
        (9.6e9, "TWD"),
    ]
    [income] = as_reported(parsed)
    assert [each.amount.value for each in income.lines[0].values] == [9e9, 9.6e9]


def test_leases_are_one_line_and_only_a_bank_has_loans():
    def lines(**balances):
        facts = tagged(2024, 2024, "EUR", YEAR) + tagged(
            2024, 2024, "EUR", balances, is_instant=True
        )
        found = {each.metric.key: each.amount for each in statements_of(facts).values}
        return [found.get(key) for key in ("lease_liabilities", "loans", "deposits")]

    owed = {"NoncurrentLeaseLiabilities": 80, "CurrentLeaseLiabilities": 15}
    assert lines(**owed, LoansAndAdvancesToCustomers=700) == [95, None, None]
    assert lines(LoansAndAdvancesToCustomers=700, DepositsFromCustomers=900) == [None, 700, 900]
