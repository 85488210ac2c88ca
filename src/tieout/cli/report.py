"""Prints a report in the terminal."""

import re
from collections.abc import Iterator

from rich import box
from rich.console import RenderableType
from rich.padding import Padding
from rich.rule import Rule
from rich.style import Style
from rich.table import Table
from rich.text import Text

from tieout.cli.output import console
from tieout.research.models import Claim
from tieout.research.report.models import Chapter, FinancialTable, Report

_WIDEST = 110
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def print_report(report: Report) -> None:
    terminal = console()
    width = min(terminal.width, _WIDEST)
    # A terminal has no room for each passage, so a mark names the filing and links to the place.
    cited = dict.fromkeys(c.accession for claim in report.claims() for c in claim.citations)
    numbers = {accession: number for number, accession in enumerate(cited, 1)}
    for renderable in _page(report, numbers):
        terminal.print(renderable, width=width)
    for accession, number in numbers.items():
        filing = report.filing(accession)
        link = f": {filing.sec_url}" if filing.is_on_edgar else ""
        terminal.print(_text(f"[{number}] {filing.label}{link}"), soft_wrap=True)
    hint = "To open each cited passage, write the report to a file with --out report.html."
    terminal.print("", _text(hint, "dim"), sep="\n", width=width)


def _page(report: Report, numbers: dict[str, int]) -> Iterator[RenderableType]:
    yield _text(report.title, "bold")
    yield _text(f"{report.basis} {report.authorship}", "dim")
    if report.gaps:
        yield _text(report.gap_notice, "yellow")
    for content in report.contents():
        if isinstance(content, Chapter):
            yield from _chapter(report, content, numbers)
        else:
            yield from _financials(content)
    if report.gaps:
        yield _heading("Gaps")
        yield _bullets([_text(gap.message) for gap in report.gaps])
    if numbers:
        yield _heading("Sources")


def _chapter(report: Report, chapter: Chapter, numbers: dict[str, int]) -> Iterator[RenderableType]:
    yield _heading(chapter.title)
    if chapter.remark:
        yield _text(chapter.remark, "dim")
    for position, part in enumerate(chapter.parts):
        if position or chapter.remark:
            yield ""
        if part.heading:
            yield _text(part.heading, "bold")
        if part.remark:
            yield _text(part.remark, "dim")
        if part.claims:
            yield _bullets([_claim(report, claim, numbers) for claim in part.claims])
        if part.credit and report.has_model:
            yield _text(part.credit, "dim")


def _claim(report: Report, claim: Claim, numbers: dict[str, int]) -> Text:
    sentence = _text(claim.text)
    for span in claim.changed:
        sentence.stylize("underline", *span)
    text = Text.assemble(_text(claim.topic and f"{claim.topic}: ", "bold"), sentence, " ")
    urls: dict[int, str | None] = {}
    for source in report.cited(*claim.citations):
        urls.setdefault(numbers[source.accession], report.link(source))
    for number, url in urls.items():
        text.append(f"[{number}]", Style(color="cyan", link=url))
    return text


def _financials(financials: FinancialTable) -> Iterator[RenderableType]:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=0)
    table.add_column(_text(financials.caption, "dim"), overflow="fold")
    for column in financials.columns:
        table.add_column(_text(f"{column} "), justify="right", no_wrap=True)
    for label, cells in financials.rows:
        figures = (Text.assemble(c.text, (c.marks or "\xa0", "dim")) if c else "" for c in cells)
        table.add_row(_text(label), *figures)
    yield _heading("Financials")
    yield table
    yield _text(financials.note, "dim")


def _heading(title: str) -> RenderableType:
    return Padding(Rule(_text(title, "bold"), align="left", style="dim"), (1, 0, 0, 0))


def _bullets(items: list[Text]) -> Table:
    grid = Table.grid(padding=(0, 1))
    grid.add_column()
    grid.add_column(overflow="fold")
    for item in items:
        grid.add_row("•", item)
    return grid


def _text(text: str, style: str = "") -> Text:
    """Control characters in a filing or a model's reply must not reach the terminal."""
    return Text(_CONTROL.sub(" ", text), style=style)
