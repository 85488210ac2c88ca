"""How `diff` and `changes` show a comparison: in the terminal, as JSON or as an HTML file."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.text import Text

from tieout.changes.models import Change, Comparison, Topic, TopicStatus
from tieout.changes.redline import Caption, page
from tieout.cli.output import console, print_json
from tieout.errors import TieoutError

OutOption = Annotated[
    Path | None, typer.Option(help="Write the whole redline to this HTML file.", dir_okay=False)
]
SideBySideFlag = Annotated[
    bool, typer.Option("--side-by-side", help="Open the HTML file with old and new in columns.")
]
TopOption = Annotated[int, typer.Option(min=1, help="How many topics to print.")]
AllFlag = Annotated[bool, typer.Option("--all", help="Print every change, even the quiet ones.")]
DEFAULT_TOP = 15

_LEAD_CHANGES = 3
_WIDEST = 110
_INDENT = "   "
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_RUN_STYLES = {"same": "", "del": "red strike", "ins": "green underline"}
_RUNS_WITHOUT_COLOUR = {"same": "{}", "del": "[-{}-]", "ins": "{{+{}+}}"}
_STATUS_STYLES = {TopicStatus.NEW: "bold green", TopicStatus.REMOVED: "bold red"}


@dataclass(frozen=True)
class View:
    as_json: bool
    out: Path | None
    side_by_side: bool
    top: int
    everything: bool

    def __post_init__(self) -> None:
        if self.out and self.out.suffix.lower() not in (".html", ".htm"):
            raise typer.BadParameter("--out writes HTML, so the file's name must end in .html.")
        if self.side_by_side and not self.out:
            raise typer.BadParameter("--side-by-side lays out the HTML file, so it needs --out.")

    def show(self, comparison: Comparison, caption: Caption, data: dict[str, object]) -> None:
        for warning in caption.warnings:
            console(stderr=True).print(inert(f"Warning: {warning}", "yellow"), soft_wrap=True)
        if self.out:
            _write(self.out, page(comparison, caption, side_by_side=self.side_by_side))
        if self.as_json:
            print_json({**data, "warnings": caption.warnings})
        elif not self.out:
            self._print(comparison, caption)

    def _print(self, comparison: Comparison, caption: Caption) -> None:
        out = console()
        out.width = min(out.width, _WIDEST)
        out.print(inert(caption.title, "bold"), inert(caption.subtitle), sep="\n")
        _print_overview(out, comparison)
        if not comparison.topics:
            out.print(f"\n{comparison.nothing_to_report}")
        if self.everything:
            for topic in (*comparison.topics, *(t for t in comparison.unchanged if t.changes)):
                _print_topic(out, topic, list(topic.changes), caption)
            return
        shown = [(topic, topic.reported[:_LEAD_CHANGES]) for topic in comparison.topics[: self.top]]
        for topic, best in shown:
            _print_topic(
                out, topic, [change for change in topic.changes if change in best], caption
            )
        quiet = sum(change.kind.is_quiet for change in comparison.changes)
        lesser = len(comparison.changes) - quiet - sum(len(best) for _, best in shown)
        if lesser or quiet:
            hint = (
                f"Changes not shown: {lesser:,} lesser, {quiet:,} quiet. Use --all or --out FILE."
            )
            out.print(Text(f"\n{hint}", "dim"))


def _write(file: Path, html: str) -> None:
    try:
        file.write_text(html, encoding="utf-8")
    except OSError as error:
        raise TieoutError(f"Cannot write {file}: {error.strerror}.") from error
    print(f"Wrote {file}.", file=sys.stderr)


def _print_overview(out: Console, comparison: Comparison) -> None:
    if reason := comparison.amendment_reason:
        out.print(Text.assemble(("\nWhy it was amended: ", "bold"), inert(reason.text)))
    for flag in comparison.flags:
        label = f"\n{flag.kind.capitalize()}{f' (Item {flag.item})' if flag.item else ''}: "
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


def _print_topic(out: Console, topic: Topic, changes: list[Change], caption: Caption) -> None:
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


def inert(text: str, style: str = "") -> Text:
    """A filing must not be able to send the terminal commands."""
    return Text.assemble((_CONTROL.sub(" ", text), style))
