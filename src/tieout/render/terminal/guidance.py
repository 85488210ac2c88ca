"""Guidance as it stands, and how the last of it turned out."""

from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table

from tieout.core.amounts.formatting import in_full
from tieout.financials.guidance.company import Guidance
from tieout.financials.guidance.history import GuidanceHistory
from tieout.render.terminal.text import bullets, inert


def print_guidance(out: Console, guidance: Guidance, *, everything: bool) -> None:
    """In brief: the whole company's targets, and the outcomes of the latest period."""
    ahead = [h for h in guidance.open if everything or not h.guided.figure.scope]
    latest = [h for h in guidance.just_settled if not h.guided.figure.scope]
    past = guidance.settled if everything else latest
    _print(out, "Against guidance", ("", "", "Guided", "Actual", ""), [_outcome(h) for h in past])
    _print(out, "Guidance", ("", "", "Now", ""), [_standing(h, everything) for h in ahead])
    if not (ahead or guidance.remarks):
        out.print("\nNo guidance for a period to come was found.")
    if everything:
        counts = [(r.label, *map(str, (r.above, r.within, r.below))) for r in guidance.records]
        _print(out, "Record against the last guidance", ("", "Above", "Within", "Below"), counts)
    if guidance.remarks and (everything or not ahead):
        out.print("\nGuidance in words", style="bold")
        out.print(bullets(inert(remark.text) for remark in guidance.remarks))


def _standing(history: GuidanceHistory, everything: bool) -> tuple[str, ...]:
    guided, last, first = history.guided, history.last, history.first
    said = [f"{last.action} {last.day or ''}".strip()]
    if everything:
        said += [f"superseded: {step}" for step in reversed(history.steps[:-1])]
    elif history.has_moved:
        said.append(f"first: {first.bounds}")
    return guided.period.label, guided.title, str(last.bounds or "withdrawn"), "; ".join(said)


def _outcome(history: GuidanceHistory) -> tuple[str, ...]:
    guided, outcome = history.guided, history.outcome
    assert outcome
    first = f"; first: {history.first.bounds}" if history.has_moved else ""
    actual = in_full(outcome.actual.amount)
    return guided.period.label, guided.label, f"{outcome.bounds}{first}", actual, str(outcome)


def _print(out: Console, title: str, heads: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    if not rows:
        return
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 1, 0, 0))
    for head in heads:
        table.add_column(head, overflow="fold")
    for row in rows:
        table.add_row(*map(inert, row))
    out.print(f"\n{title}", style="bold")
    out.print(table)
