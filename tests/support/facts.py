"""XBRL facts in few words, as a filing would report them."""

from datetime import date
from decimal import Decimal

from tieout.financials.models import FiledFact
from tieout.financials.standard.build import build

_CALENDAR_SPANS = {
    "Q1": ("01-01", "03-31"),
    "Q2": ("04-01", "06-30"),
    "Q3": ("07-01", "09-30"),
    "Q4": ("10-01", "12-31"),
    "6M": ("01-01", "06-30"),
    "9M": ("01-01", "09-30"),
    "FY": ("01-01", "12-31"),
}
_SHORT_NAMES = {
    "Sales": "RevenueFromContractWithCustomerExcludingAssessedTax",
    "EPS": "EarningsPerShareDiluted",
    "Shares": "WeightedAverageNumberOfDilutedSharesOutstanding",
    "OperatingCash": "NetCashProvidedByUsedInOperatingActivities",
    "Capex": "PaymentsToAcquirePropertyPlantAndEquipment",
    "Pretax": "IncomeLossFromContinuingOperationsBeforeIncomeTaxes"
    "ExtraordinaryItemsNoncontrollingInterest",
    "AllEquity": "StockholdersEquityIncludingPortionAttributableToNoncontrollingInterest",
    "AllCash": "CashCashEquivalentsRestrictedCashAndRestrictedCashEquivalents",
}


def filing(form, filed, columns, fy=None):
    """`columns` maps `FY 2024`, `9M 2024`, `start..end` or a balance's date to its amounts."""
    accession = f"{form} {filed}"
    return [
        FiledFact(
            f"us-gaap:{concept}",
            "USD/shares" if "PerShare" in concept else "shares" if "Shares" in concept else "USD",
            *_dates(span),
            Decimal(str(amount)),
            accession,
            form,
            date.fromisoformat(filed),
            fy,
        )
        for span, amounts in columns.items()
        for name, amount in amounts.items()
        for concept in [_SHORT_NAMES.get(name, name)]
    ]


def statements_of(*filings):
    return build(fact for facts in filings for fact in facts)


def value(statements, metric, label):
    found = (v for v in statements.values if v.metric.key == metric and v.period.label == label)
    return next(found, None)


def amounts(statements, metric):
    """By period label."""
    return {v.period.label: float(v.amount) for v in statements.values if v.metric.key == metric}


def _dates(span):
    if " " in span:
        name, year = span.split()
        return [date.fromisoformat(f"{year}-{day}") for day in _CALENDAR_SPANS[name]]
    start, _, end = span.rpartition("..")
    return date.fromisoformat(start) if start else None, date.fromisoformat(end)
