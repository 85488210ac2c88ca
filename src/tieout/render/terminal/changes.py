"""A redline, and a company's history of changes."""

from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from tieout.changes.captions import RedlineCaption
from tieout.changes.models import Change, Comparison, TimelineEntry, Topic, TopicStatus
from tieout.core.forms import Theme, item_name
from tieout.filings.models import Company
from tieout.render.terminal.text import inert, reading_width

_COLUMNS = {"Risks": Theme.RISKS, "MD&A": Theme.DISCUSSION, "Notes": Theme.STATEMENTS}
_LEAD_CHANGES = 3
_INDENT = "   "
_RUN_STYLES = {"same": "", "del": "red strike", "ins": "green underline"}
_RUNS_WITHOUT_COLOUR = {"same": "{}", "del": "[-{}-]", "ins": "{{+{}+}}"}
_STATUS_STYLES = {TopicStatus.NEW: "bold green", TopicStatus.REMOVED: "bold red"}


def print_redline(
    out: Console, comparison: Comparison, caption: RedlineCaption, top: int | None
) -> None:
    """The best changes of the `top` topics or, with None, every change."""
    out.width = reading_width(out)
    out.print(inert(caption.title, "bold"), inert(caption.subtitle), sep="\n")
    _print_overview(out, comparison)
    if not comparison.topics:
        out.print(f"\n{comparison.nothing_to_report}")
    if top is None:
        for topic in (*comparison.topics, *(t for t in comparison.unchanged if t.changes)):
            _print_topic(out, topic, list(topic.changes), caption)
        return
    shown = [(topic, topic.reported[:_LEAD_CHANGES]) for topic in comparison.topics[:top]]
    for topic, best in shown:
        _print_topic(out, topic, [change for change in topic.changes if change in best], caption)
    quiet = sum(change.kind.is_quiet for change in comparison.changes)
    lesser = len(comparison.changes) - quiet - sum(len(best) for _, best in shown)
    if lesser or quiet:
        hint = f"Changes not shown: {lesser:,} lesser, {quiet:,} quiet. Use --all or --out FILE."
        out.print(Text(f"\n{hint}", "dim"))


def _print_overview(out: Console, comparison: Comparison) -> None:
    if reason := comparison.amendment_reason:
        out.print(Text.assemble(("\nWhy it was amended: ", "bold"), inert(reason.text)))
    for flag in comparison.flags:
        label = f"\n{flag.kind.capitalize()}{f' ({item_name(flag.item)})' if flag.item else ''}: "
        out.print(Text.assemble((label, "bold yellow"), inert(flag.passage.text)))
    out.print()
    for item in comparison.items:
        if item.changed_words:
            line = inert(f"{item.percent:>4} changed  Item {item.item:<6}{item.title}")
            out.print(line, no_wrap=True, overflow="ellipsis")
    if same := [item.item for item in comparison.items if not item.changed_words]:
        out.print(inert(f"Unchanged Items: {', '.join(same)}.", "dim"))
    for gap in comparison.gaps:
        out.print(inert(gap.reason, "yellow"))
    if comparison.swaps:
        out.print(
            inert(f"House style, shown once: {'; '.join(map(str, comparison.swaps))}.", "dim")
        )


def _print_topic(
    out: Console, topic: Topic, changes: list[Change], caption: RedlineCaption
) -> None:
    status = (topic.status.upper(), _STATUS_STYLES.get(topic.status, "bold"))
    place = inert(f"  Item {topic.item}, {topic.place}", "dim")
    out.print(Text.assemble(f"\n{topic.rank}. ", status, place))
    out.print(inert(topic.title, "bold"))
    if note := caption.topic_notes.get(topic.key):
        out.print(inert(note, "dim"))
    has_colour = out.color_system and not out.no_color
    for change in changes:
        runs = [
            inert(text, _RUN_STYLES[kind])
            if has_colour
            else inert(_RUNS_WITHOUT_COLOUR[kind].format(text))
            for kind, text in change.redline()
        ]
        why = inert(f"#{change.rank} {'; '.join(change.reasons)}", "dim")
        out.print()
        for line in Text.assemble(*runs, "\n", why).wrap(out, out.width - len(_INDENT)):
            line.rstrip()
            out.print(Text.assemble(_INDENT, line))


def print_history(out: Console, company: Company, entries: Sequence[TimelineEntry]) -> None:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, caption_justify="left")
    table.caption = "Percentages are the share of words changed."
    table.add_column("Date", no_wrap=True)
    table.add_column("Event")
    for name in _COLUMNS:
        table.add_column(name, justify="right", no_wrap=True)
    table.add_column("Accession", no_wrap=True)
    for entry in entries:
        compared, flags = (entry.summary.items, entry.summary.flags) if entry.summary else ((), ())
        filing = entry.filing
        shares = {filing.spec.item(i.item).theme: i.percent for i in compared} if filing else {}
        event = inert(entry.text)
        if flags:
            event.append(f"\n{', '.join(flags).capitalize()}", "bold yellow")
        percents = (shares.get(theme, "") for theme in _COLUMNS.values())
        accession = filing.accession if filing else ""
        table.add_row(str(entry.day), event, *percents, accession)
    out.print(inert(company.name, "bold"), table)
