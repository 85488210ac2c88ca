"""A Form 3, 4 or 5 laid out as blocks, so that it can be read and a row of it cited."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import date
from decimal import Decimal

from tieout.core.forms import form_spec
from tieout.parsing import cover
from tieout.parsing.errors import UnreadableFilingError
from tieout.parsing.models import Block, BlockKind, Cell, Cover, ParsedFiling
from tieout.parsing.ownership import xml
from tieout.parsing.ownership.models import OwnershipReport, OwnershipRow

_Columns = Mapping[str, Callable[[OwnershipRow], object]]
_DIRECTIONS = {True: "Acquired", False: "Disposed of", None: ""}
_CHANGE: _Columns = {
    "Date": lambda row: row.change and row.change.day,
    "Code": lambda row: row.change and row.change.code,
    "Direction": lambda row: row.change and _DIRECTIONS[row.change.is_acquired],
    "Shares": lambda row: row.change and row.change.shares,
    "Value": lambda row: row.change and _money(row.change.value),
    "Price": lambda row: row.change and _money(row.change.price),
}
_TERMS: _Columns = {
    "Exercise price": lambda row: row.derivative and _money(row.derivative.exercise_price),
    "Exercisable": lambda row: row.derivative and row.derivative.exercisable,
    "Expires": lambda row: row.derivative and row.derivative.expires,
    "Underlying": lambda row: row.derivative and row.derivative.underlying,
    "Underlying shares": lambda row: row.derivative and row.derivative.underlying_shares,
}
_HOLDING: _Columns = {
    "Held": lambda row: row.held,
    "Ownership": lambda row: "Direct" if row.is_direct else row.nature or "Indirect",
    "Footnotes": lambda row: ", ".join(row.footnotes),
}
_COLUMNS: _Columns = {**_CHANGE, **_TERMS, **_HOLDING}
_PLAN_BOX = {
    True: "The Rule 10b5-1 box is checked.",
    False: "The Rule 10b5-1 box is not checked.",
    None: "",
}


def parse(text: str, header: Mapping[str, str]) -> ParsedFiling:
    """`header` is that of the full submission, if the XML came in one."""
    report = xml.read(text)
    if not form_spec(report.form).is_ownership:
        raise UnreadableFilingError("Its XML does not say which form it is. Download it again.")
    page = _Page()
    page.section(f"Form {report.form}: {form_spec(report.form).title}", _opening(report))
    stock = page.table("Non-derivative securities", [r for r in report.rows if not r.derivative])
    derivatives = page.table("Derivative securities", [r for r in report.rows if r.derivative])
    page.section("Footnotes", [f"{mark}. {note}" for mark, note in report.footnotes.items()])
    page.section("Remarks", [report.remarks])
    return ParsedFiling(
        cover=_cover(report, header),
        blocks=tuple(page.blocks),
        sections=(),
        ownership=replace(report, rows=(*stock, *derivatives)),
    )


def _cover(report: OwnershipReport, header: Mapping[str, str]) -> Cover:
    """The header may name the owner first, but the filing is the issuer's."""
    return replace(
        cover.read([], {"TradingSymbol": [report.symbol]}, header, report.form),
        company=report.issuer or None,
        cik=report.issuer_cik,
        period_end=report.period,
        signed=report.signed,
    )


def _opening(report: OwnershipReport) -> list[str]:
    days = {
        "Period of report": report.period,
        "Original filed": report.original_filed,
        "Signed": report.signed,
    }
    return [
        f"Issuer: {report.issuer} (CIK {report.issuer_cik})",
        *(f"Reporting owner: {', '.join([o.name, *o.roles])}" for o in report.owners),
        *(f"{name}: {day}" for name, day in days.items() if day),
        _PLAN_BOX[report.is_planned],
    ]


class _Page:
    def __init__(self) -> None:
        self.blocks: list[Block] = []

    def section(self, title: str, paragraphs: list[str]) -> None:
        if any(paragraphs):
            self._heading(title)
        for text in filter(None, paragraphs):
            self.blocks.append(Block(len(self.blocks), BlockKind.PARAGRAPH, text, path=(title,)))

    def table(self, title: str, rows: list[OwnershipRow]) -> list[OwnershipRow]:
        """Returns the rows, each with its block. A column that none of them fills is left out."""
        if not rows:
            return []
        number = self._heading(title)
        texts = {name: [_shown(of(row)) for row in rows] for name, of in _COLUMNS.items()}
        filled = {name: column for name, column in texts.items() if any(column)}
        self._row(title, number, "Security", [("", name) for name in filled])
        placed = []
        for index, row in enumerate(rows):
            placed.append(replace(row, block_id=len(self.blocks)))
            values = [(name, column[index]) for name, column in filled.items()]
            self._row(title, number, row.security, values)
        return placed

    def _heading(self, title: str) -> int:
        self.blocks.append(Block(len(self.blocks), BlockKind.HEADING, title, level=2))
        return self.blocks[-1].id

    def _row(self, title: str, table: int, label: str, values: list[tuple[str, str]]) -> None:
        cells = tuple(
            Cell(text, header, start=column, end=column + 1)
            for column, (header, text) in enumerate(values, start=1)
            if text
        )
        row = Block(
            id=len(self.blocks),
            kind=BlockKind.TABLE_ROW,
            text=" | ".join([label, *(cell.text for cell in cells)]),
            path=(title,),
            table=table,
            label=label,
            cells=cells,
        )
        self.blocks.append(row)


def _money(amount: Decimal | None) -> str:
    return "" if amount is None else f"${amount:,f}"


def _shown(value: object) -> str:
    if isinstance(value, Decimal):
        return f"{value:,f}"
    return str(value) if isinstance(value, str | date) else ""
