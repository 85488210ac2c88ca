"""A screen or a comparison as a spreadsheet."""

from collections.abc import Sequence

from tieout.core.amounts.models import Amount
from tieout.market import wording
from tieout.market.models import MarketColumn, MarketRow, PeerReview, ScreenResult
from tieout.render.sheets.cells import BOLD, usual_format
from tieout.render.sheets.writer import CellStyle, Sheet, SheetCell, SheetRow, to_csv, to_xlsx

_HEADS = ("name", "ticker", "cik", "sic", "industry", "currency", "period_end", "source")


def screen_file(result: ScreenResult, suffix: str) -> bytes:
    rows = [_heads(*_HEADS, *_named(result.columns)), *map(_row, result.rows)]
    notes = [result.screen.condition, *wording.screen_notes(result)]
    return _file(suffix, Sheet("Screen", rows), _notes(notes))


def review_file(review: PeerReview, suffix: str) -> bytes:
    compared, named = review.comparison, _named(review.comparison.columns)
    rows: list[SheetRow] = [
        _heads(*_HEADS, *named, *(f"rank of {name}" for name in named)),
        *([*_row(row), *row.ranks] for row in compared.rows),
        ["Median", *[None] * (len(_HEADS) - 1), *map(_cell, compared.medians)],
    ]
    signs: list[SheetRow] = [_heads("sign", "value", "raised", "rank", "of", "meaning", "inputs")]
    for sign in review.signs:
        value, raised = sign.value, "yes" if sign.is_raised else ""
        inputs = (
            "\n".join([*value.working, *(each.text for each in value.remarks)]) or value.missing
        )
        standing = sign.rank, sign.ranked or None
        signs.append([sign.label, _cell(value.amount), raised, *standing, sign.meaning, inputs])
    notes = _notes([*wording.comparison_notes(compared), wording.SIGNS_ARE])
    return _file(suffix, Sheet("Peers", rows), Sheet("Signs", signs), notes)


def _file(suffix: str, *sheets: Sheet) -> bytes:
    return to_csv(sheets[0].rows) if suffix.lower().endswith("csv") else to_xlsx(sheets)


def _named(columns: Sequence[MarketColumn]) -> list[str]:
    return [column.expression for column in columns]


def _heads(*names: str) -> SheetRow:
    return [SheetCell(name, BOLD) for name in names]


def _row(row: MarketRow) -> SheetRow:
    who = row.company
    known = who.name, who.ticker, who.cik, who.sic, who.industry, who.currency, row.period_end
    return [*known, "release" if row.is_from_release else "report", *map(_cell, row.amounts)]


def _cell(amount: Amount | None) -> SheetCell | None:
    return SheetCell(amount.value, CellStyle(usual_format(amount.unit))) if amount else None


def _notes(lines: Sequence[str]) -> Sheet:
    return Sheet(
        "Notes", [[line] for line in lines], label_width=120, frozen_rows=0, frozen_columns=0
    )
