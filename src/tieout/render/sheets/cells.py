"""Figures as a modeller expects them: reported ones blue and linked, and totals live."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal
from itertools import groupby

from tieout.core.amounts.models import Unit
from tieout.core.periods.models import Period
from tieout.filings.models import Filing
from tieout.filings.naming import as_accession
from tieout.render.sheets.writer import CellStyle, Sheet, SheetCell, SheetRow, reference

BOLD = CellStyle(bold=True)
COLUMN_HEAD = CellStyle(bold=True, align="right")
LABEL_WIDTH = 64
REPORTED = "#0000FF"
KEY = "Blue is as reported and opens its filing; black is a formula; italic is derived."

_WIDTH = 14
_DATE = CellStyle(align="right")
_USUAL_PLACES: dict[Unit | None, int] = {Unit.PERCENT: 1, Unit.POINTS: 1, Unit.MULTIPLE: 2}
_SUFFIXES = {Unit.PERCENT: "%", Unit.POINTS: "%", Unit.MULTIPLE: '"x"'}


@dataclass(frozen=True)
class FilingLinks:
    """Where the SEC keeps each of a company's filings."""

    cik: int | None
    known: Mapping[str, Filing] = field(default_factory=dict)

    def url(self, accession: str | None) -> str:
        """Empty for a file that does not say which filing it is, and for a company with no CIK."""
        if not (self.cik and accession and as_accession(accession)):
            return ""
        filing = self.known.get(accession) or Filing(self.cik, accession, "", date.min)
        return filing.sec_url


def number_format(unit: Unit | None, power: int = 0, places: int = 0) -> str:
    """A cell always holds the full amount. Each comma at the end shows it in thousands."""
    digits = "#,##0" + "." * bool(places) + "0" * places + "," * (power // 3)
    digits += _SUFFIXES.get(unit, "") if unit else ""
    return f"{digits}_);({digits})"


def usual_format(unit: Unit | None, power: int = 0, places: int = 0) -> str:
    """Sums and counts of shares are scaled, and the rest have the places that are usual."""
    if unit in (Unit.MONEY, Unit.SHARES):
        return number_format(unit, power, places)
    if unit is Unit.PER_SHARE:
        return "#,##0.00##_);(#,##0.00##)"
    return number_format(unit, places=_USUAL_PLACES[unit]) if unit in _USUAL_PLACES else ""


def period_sheet(name: str, rows: Sequence[SheetRow], width: int = _WIDTH) -> Sheet:
    return Sheet(name, rows, LABEL_WIDTH, width, frozen_rows=2, opens_at_end=True)


def period_heads(name: str, periods: Sequence[Period], units: str = "") -> list[SheetRow]:
    title = f"{name} ({units})" if units else name
    return [
        [SheetCell(title, BOLD), *(SheetCell(period.label, COLUMN_HEAD) for period in periods)],
        [SheetCell(KEY), *(SheetCell(period.end, _DATE) for period in periods)],
    ]


def as_input(cell: SheetCell, link: str, tip: str, *, is_derived: bool) -> SheetCell:
    style = replace(cell.style, italic=is_derived, font_color="" if is_derived else REPORTED)
    return replace(cell, style=style, link=link, tip=tip)


def as_total(
    cell: SheetCell, column: int, terms: Iterable[tuple[int, int]], rounding: Decimal
) -> SheetCell:
    """`terms` are rows, each with its sign. `rounding` is by how much they miss the total."""
    formula = ""
    in_runs = groupby(enumerate(sorted(terms)), lambda each: (each[1][0] - each[0], each[1][1]))
    for (_, sign), run in in_runs:
        cells = [reference(row, column) for _, (row, _) in run]
        for term in [f"SUM({cells[0]}:{cells[-1]})"] if len(cells) > 2 else cells:
            formula += ("+" if sign > 0 else "-") + term
    note = f"Its lines are rounded, so {rounding:,f} is added to reach the reported total."
    return replace(
        cell,
        style=replace(cell.style, font_color=""),
        formula=formula.removeprefix("+") + (f"{rounding:+f}" if rounding else ""),
        tip=f"{cell.tip} {note}" if rounding else cell.tip,
    )
