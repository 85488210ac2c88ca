"""Screens, companies side by side, and warning signs."""

from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from tieout.market import wording
from tieout.market.models import MarketColumn, MarketRow, PeerReview, ScreenResult, WarningSign
from tieout.render.terminal.text import inert, reading_width

_NAME_WIDTH, _LEAST_WIDTH, _DATE_WIDTH = 26, 9, 10


def print_screen(out: Console, result: ScreenResult) -> None:
    cells = [list(map(wording.shown, row.amounts, result.columns)) for row in result.rows]
    if result.rows:
        _print_tables(out, result.columns, result.rows, cells)
    _print_notes(out, wording.screen_notes(result))


def print_review(out: Console, review: PeerReview, *, with_inputs: bool) -> None:
    compared = review.comparison
    cells = [
        [
            wording.shown(amount, column) + (f" #{rank}" if rank else "")
            for amount, column, rank in zip(row.amounts, compared.columns, row.ranks, strict=True)
        ]
        for row in compared.rows
    ]
    medians = list(map(wording.shown, compared.medians)) if any(compared.medians) else []
    _print_tables(out, compared.columns, compared.rows, cells, medians)
    _print_notes(out, wording.comparison_notes(compared))
    out.print()
    out.print(inert(f"Warning signs for {review.company.name}", "bold"))
    for sign in review.signs:
        _print_sign(out, sign, with_inputs)
    hint = "" if with_inputs else " --inputs shows what each is worked out from."
    _print_notes(out, [wording.SIGNS_ARE, f"Rank 1 is the most pronounced.{hint}"])


def _print_sign(out: Console, sign: WarningSign, with_inputs: bool) -> None:
    value = sign.value
    if value.amount is None:
        line = inert(f"  {sign.label}: left out. {value.missing}", "dim")
        out.print(line, width=reading_width(out))
        return
    rank = f", rank {wording.standing(sign)}" if sign.rank else ""
    said = f"{'!' if sign.is_raised else ' '} {sign.label}: {wording.sign_value(sign)}{rank}"
    out.print(inert(said, "bold yellow" if sign.is_raised else ""))
    remarks = [f"{each.text} ({each.form} filed {each.filed})" for each in value.remarks]
    details = [*[sign.meaning][: sign.is_raised], *remarks, *(value.working if with_inputs else ())]
    for detail in details:
        out.print(Padding(inert(detail), (0, 0, 0, 4), expand=False), width=reading_width(out))


def _print_notes(out: Console, notes: Sequence[str]) -> None:
    out.print(inert(" ".join(notes), "dim"), width=reading_width(out))


def _print_tables(
    out: Console,
    columns: Sequence[MarketColumn],
    rows: Sequence[MarketRow],
    cells: Sequence[Sequence[str]],
    medians: Sequence[str] = (),
) -> None:
    """A figure is never cut short: columns that do not fit go into a further table."""
    lines = [*cells, medians] if medians else cells
    widths = [max(_LEAST_WIDTH, *(len(line[n]) for line in lines)) for n in range(len(columns))]
    names = [f"{row.company.symbol}  {row.company.name}" for row in rows]
    name_width = min(_NAME_WIDTH, max(map(len, names)))
    for places in _fitting(widths, out.width - name_width - _DATE_WIDTH - 2):
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        table.add_column("Company", width=name_width, no_wrap=True)
        table.add_column("Period end", width=_DATE_WIDTH)
        for n in places:
            table.add_column(
                inert(columns[n].label), justify="right", width=widths[n], overflow="fold"
            )
        for name, row, line in zip(names, rows, cells, strict=True):
            table.add_row(inert(name), str(row.period_end or ""), *(Text(line[n]) for n in places))
        if medians:
            table.add_row("Median", "", *(Text(medians[n]) for n in places), style="bold")
        out.print(table)
        out.print()


def _fitting(widths: Sequence[int], room: int) -> list[list[int]]:
    groups: list[list[int]] = [[]]
    for place, width in enumerate(widths):
        if groups[-1] and sum(widths[n] + 2 for n in groups[-1]) + width + 2 > room:
            groups.append([])
        groups[-1].append(place)
    return groups
