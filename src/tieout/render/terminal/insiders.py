"""What insiders did: in a few lines, in total, and trade by trade."""

from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from tieout.ownership import layout, wording
from tieout.ownership.models import InsiderActivity, InsiderTrade
from tieout.render.terminal.text import bullets, inert

_TRADES_IN_BRIEF = 20
_WIDE = 120


def print_insiders(out: Console, name: str, activity: InsiderActivity, *, everything: bool) -> None:
    latest = f" · latest filing {activity.filings[-1].filed}" if activity.filings else ""
    out.print(Text.assemble(inert(name, "bold"), f"  Insiders, as of {activity.as_of}{latest}"))
    if notice := wording.unread_notice(activity):
        out.print(notice, style="yellow")
    for cluster in reversed(activity.clusters):
        out.print(f"Cluster of buys: {wording.of_cluster(cluster).text}", style="bold green")
    out.print(bullets(inert(sentence.text) for sentence in wording.of_the_year(activity)))
    totals = _table([""], layout.TOTAL_HEADS)
    for row in layout.total_rows(activity):
        totals.add_row(row.label, *row.cells, style="bold" if row.is_net else "")
    out.print("", totals)

    trades = layout.newest_trades(activity, with_pay=False)
    everything = everything or not trades
    shown = layout.newest_trades(activity, with_pay=True) if everything else trades
    _print_trades(out, shown if everything else shown[:_TRADES_IN_BRIEF])
    if everything:
        _print_holdings(out, activity)
    else:
        out.print("\n--all adds older trades, pay and holdings.", style="dim")


def _print_trades(out: Console, trades: Sequence[InsiderTrade]) -> None:
    is_wide = out.width >= _WIDE
    table = _table(["Date", "Insider", "Kind"] if is_wide else ["Trade"], layout.TRADE_HEADS)
    for trade in trades:
        day, kind = str(trade.first.day), inert(layout.kind_of(trade))
        who = Text.assemble(inert(trade.first.owner), " ", inert(trade.first.role, "dim"))
        words = [day, who, kind] if is_wide else [Text.assemble(day, " ", kind, "\n  ", who)]
        table.add_row(*words, *layout.trade_cells(trade))
    if trades:
        out.print("", table)


def _print_holdings(out: Console, activity: InsiderActivity) -> None:
    table = _table(["Holder", "Security", "Owned"], ["Shares", "Reported"])
    for held in layout.holdings(activity, with_derivatives=True):
        words = map(inert, (held.owner, held.security, layout.how_owned(held)))
        table.add_row(*words, wording.shares(held.shares), str(held.filing.filed))
    if table.rows:
        out.print("", table)


def _table(words: Sequence[str], figures: Sequence[str]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 0, 0, 1), pad_edge=False)
    for head in words:
        table.add_column(head, overflow="fold")
    for head in figures:
        table.add_column(head, justify="right", no_wrap=True)
    return table
