"""Statements that foot: only their inputs are written down, and every total is worked out."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

Lines = dict[str, Decimal]

_TAX_ON_ADJUSTMENTS = Decimal("0.23")


@dataclass(frozen=True)
class SampleFiling:
    form: str
    filed: date
    periods: tuple[str, ...]
    """The columns of its statements, newest first."""
    as_first_reported: Lines | None = None
    """Inputs of its own period that a later filing corrects."""


@dataclass(frozen=True)
class ReleasedQuarters:
    periods: dict[str, tuple[date, date]]
    inputs: dict[str, list[Decimal]]


@dataclass(frozen=True)
class SampleCompany:
    cik: int
    name: str
    ticker: str
    industry: str
    story: str
    """The template with its narrative."""
    segments: tuple[str, ...]
    filings: tuple[SampleFiling, ...]
    periods: dict[str, tuple[date, date]]
    opening: Lines
    inputs: dict[str, list[Decimal]]
    """One amount for each of `periods`."""
    further_releases: tuple[SampleFiling, ...] = ()
    quarters: ReleasedQuarters | None = None

    @property
    def sic(self) -> int:
        return int(self.industry[-5:-1])


@dataclass(frozen=True)
class Book:
    key: str
    start: date
    end: date
    lines: Lines

    def __getitem__(self, line: str) -> Decimal:
        return self.lines[line]


def books(company: SampleCompany, filing: SampleFiling) -> dict[str, Book]:
    """Every period, as this filing knows it. Each opens with the close of the day before."""
    closed: dict[str, Book] = {}
    for column, (key, (start, end)) in enumerate(company.periods.items()):
        inputs = {line: amounts[column] for line, amounts in company.inputs.items()}
        if key == filing.periods[0]:
            inputs |= filing.as_first_reported or {}
        before = (book.lines for book in closed.values() if (start - book.end).days == 1)
        opening = next(before, company.opening)
        lines = _income(inputs, company.segments)
        lines |= _cash_flow(lines, opening)
        closed[key] = Book(key, start, end, lines | _balances(lines, opening))
    return closed | (_released(company.quarters, company.segments) if company.quarters else {})


def _released(quarters: ReleasedQuarters, segments: tuple[str, ...]) -> dict[str, Book]:
    released = {}
    for column, (key, (start, end)) in enumerate(quarters.periods.items()):
        inputs = {line: amounts[column] for line, amounts in quarters.inputs.items()}
        lines = _income(inputs, segments)
        released[key] = Book(key, start, end, lines | _adjusted(lines))
    return released


def _income(inputs: Lines, segments: tuple[str, ...]) -> Lines:
    b = dict(inputs)
    b["revenue"] = sum((b[f"{segment}_revenue"] for segment in segments), Decimal())
    b["gross_profit"] = b["revenue"] - b["cost_of_revenue"]
    b["operating_income"] = b["gross_profit"] - b["research"] - b["selling"] - b["impairment"]
    b["corporate"] = sum(b[f"{segment}_income"] for segment in segments) - b["operating_income"]
    b["pretax_income"] = b["operating_income"] - b["interest"]
    b["net_income"] = b["pretax_income"] - b["tax"]
    b["eps_basic"] = round(b["net_income"] / b["basic_shares"], 2)
    b["eps_diluted"] = round(b["net_income"] / b["diluted_shares"], 2)
    return b


def _adjusted(b: Lines) -> Lines:
    added_back = b["stock_pay"] + b["one_offs"]
    tax = -round(added_back * _TAX_ON_ADJUSTMENTS, 1)
    net_income = b["net_income"] + added_back + tax
    return {
        "adjusted_operating_income": b["operating_income"] + added_back,
        "tax_on_adjustments": tax,
        "adjusted_net_income": net_income,
        "adjusted_eps": round(net_income / b["diluted_shares"], 2),
    }


def _cash_flow(b: Lines, opening: Lines) -> Lines:
    rise = {line: b[line] - opening[line] for line in ("receivables", "inventory", "payables")}
    non_cash = b["depreciation"] + b["stock_pay"] + b["impairment"]
    working_capital = rise["receivables"] + rise["inventory"] - rise["payables"]
    operating = b["net_income"] + non_cash - working_capital
    financing = b["borrowed"] - b["repaid"] - b["buybacks"] - b["dividends"]
    return {f"{line}_rise": amount for line, amount in rise.items()} | {
        "operating_cash": operating,
        "investing_cash": -b["capex"],
        "financing_cash": financing,
        "cash_rise": operating - b["capex"] + financing,
    }


def _balances(flows: Lines, opening: Lines) -> Lines:
    moves = {
        "cash": flows["cash_rise"],
        "plant": flows["capex"] - flows["depreciation"],
        "goodwill": -flows["impairment"],
        "debt": flows["borrowed"] - flows["repaid"],
        "paid_in": flows["stock_pay"],
        "retained": flows["net_income"] - flows["buybacks"] - flows["dividends"],
    }
    b = {line: opening[line] + move for line, move in moves.items()}
    b["current_assets"] = b["cash"] + flows["receivables"] + flows["inventory"]
    b["assets"] = b["current_assets"] + b["plant"] + b["goodwill"]
    b["liabilities"] = flows["payables"] + b["debt"]
    b["equity"] = b["paid_in"] + b["retained"]
    b["liabilities_and_equity"] = b["liabilities"] + b["equity"]
    return b
