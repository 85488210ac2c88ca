"""A report."""

from collections.abc import Iterator
from textwrap import wrap

from rich import box
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.rule import Rule
from rich.style import Style
from rich.table import Table
from rich.text import Text

from tieout.render.highlights import lead_in
from tieout.render.terminal.text import bullets, inert, print_source, reading_width
from tieout.research.models import Claim
from tieout.research.report.models import Chapter, FinancialTable, Report

_WIDEST_HEAD = 10


def print_report(out: Console, report: Report) -> None:
    width = reading_width(out)
    # A terminal has no room for each passage, so a mark names the filing and links to the place.
    cited = dict.fromkeys(c.accession for claim in report.claims() for c in claim.citations)
    numbers = {accession: number for number, accession in enumerate(cited, 1)}
    for renderable in _page(report, numbers):
        out.print(renderable, width=width)
    for accession, number in numbers.items():
        print_source(out, number, report.filing(accession))
    hint = "To open each cited passage, write the report to a file with --out report.html."
    out.print("", inert(hint, "dim"), sep="\n", width=width)


def _page(report: Report, numbers: dict[str, int]) -> Iterator[RenderableType]:
    yield inert(report.title, "bold")
    yield inert(f"{report.basis} {report.authorship}", "dim")
    if report.gaps:
        yield inert(report.gap_notice, "yellow")
    for content in report.contents():
        if isinstance(content, Chapter):
            yield from _chapter(report, content, numbers)
        else:
            yield _heading("Financials")
            yield from _table(content)
    if report.gaps:
        yield _heading("Gaps")
        yield bullets([inert(gap.message) for gap in report.gaps])
    if numbers:
        yield _heading("Sources")


def _chapter(report: Report, chapter: Chapter, numbers: dict[str, int]) -> Iterator[RenderableType]:
    yield _heading(chapter.title)
    if chapter.remark:
        yield inert(chapter.remark, "dim")
    for position, part in enumerate(chapter.parts):
        if position or chapter.remark:
            yield ""
        if part.heading:
            yield inert(part.heading, "bold")
        if part.remark:
            yield inert(part.remark, "dim")
        if part.table:
            yield from _table(part.table)
        if part.claims:
            yield bullets([_claim(report, claim, numbers) for claim in part.claims])
        if part.credit and report.has_model:
            yield inert(part.credit, "dim")


def _claim(report: Report, claim: Claim, numbers: dict[str, int]) -> Text:
    sentence = inert(claim.text)
    for span in claim.changed:
        sentence.stylize("underline", *span)
    lead = lead_in(claim)
    text = Text.assemble(inert(lead and f"{lead}: ", "bold"), sentence, " ")
    urls: dict[int, str | None] = {}
    for source in report.cited(*claim.citations):
        urls.setdefault(numbers[source.accession], report.link(source))
    for number, url in urls.items():
        text.append(f"[{number}]", Style(color="cyan", link=url))
    return text


def _table(financials: FinancialTable) -> Iterator[RenderableType]:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=0)
    table.add_column(inert(financials.caption, "dim"), overflow="fold")
    for column in financials.columns:
        # A long head would crowd out the labels, and then cut the figures.
        lines = wrap(column, _WIDEST_HEAD, break_long_words=False)
        head = Text("\n").join(inert(f"{line}\xa0") for line in lines)
        table.add_column(head, justify="right", no_wrap=True)
    for label, cells in financials.rows:
        figures = (Text.assemble(c.text, (c.marks or "\xa0", "dim")) if c else "" for c in cells)
        table.add_row(inert(label), *figures)
    yield table
    if financials.note:
        yield inert(financials.note, "dim")


def _heading(title: str) -> RenderableType:
    return Padding(Rule(inert(title, "bold"), align="left", style="dim"), (1, 0, 0, 0))
