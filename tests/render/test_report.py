"""Whatever a filing or a model says stays text, in every form of the report."""

from dataclasses import replace
from datetime import date

import pytest
from lxml import html
from markdown_it import MarkdownIt
from rich.console import Console

from tieout.cli.output import console
from tieout.filings.models import Company, Filing
from tieout.parsing.models import Block, BlockKind
from tieout.render.html import report_html
from tieout.render.markdown import report_markdown
from tieout.render.terminal.report import print_report
from tieout.research.models import Citation, Claim, Tick
from tieout.research.report import sources
from tieout.research.report.models import (
    Chapter,
    ChapterKey,
    FinancialTable,
    Gap,
    Part,
    Report,
    ReportCell,
    Source,
)

MARKUP = "1. <script>go()</script> *a* [b](c) ![d](e) [bold]f[/bold] $5 | `g` &amp; _h_"
URL = "https://www.sec.gov/Archives/edgar/data/1/k/main.htm"


def report_of(claim, text="Plain", is_on_edgar=True):
    filing = Filing(1, "k", "10-K", date(2025, 2, 1), date(2024, 12, 31), is_on_edgar=is_on_edgar)
    chapter = Chapter(ChapterKey.RISKS, text, (Part((claim,), text, text),), text)
    source = Source(1, "k", 0, 1, text, claim.text, (claim.text,), URL)
    company = Company(cik=1, name=text)
    return Report(company, text, (filing,), (chapter,), None, (Gap("k", text),), (), (source,))


def claim_of(text, **fields):
    return Claim(text, (Citation("k", 1, 0, text),), **fields)


def rendered(markdown):
    # CommonMark has no footnotes, and would read their definitions as links.
    return html.fromstring(MarkdownIt().render(markdown.replace("[^1]:", "Note:")))


@pytest.fixture
def marked_up():
    ticks = (Tick(0, 1, f'"{MARKUP}'),)
    return report_of(claim_of(MARKUP, topic=MARKUP, ticks=ticks), MARKUP)


def test_markdown_shows_markup_as_text(marked_up):
    page = rendered(report_markdown(marked_up))

    assert page.text_content().count(MARKUP) == 11
    assert page.xpath("//script | //img | //code | //ol") == []
    assert page.xpath("//a/@href") == [URL]


def test_html_shows_markup_as_text_and_needs_no_other_file(marked_up):
    page = html.fromstring(report_html(marked_up))

    [working] = page.xpath("//*[@id=//button[@class='tick']/@popovertarget]")
    assert working.findtext("span") == f'"{MARKUP}'
    working.drop_tree()
    assert page.xpath("string(//main//li)") == f"{MARKUP} {MARKUP}1"
    assert page.xpath("//script | //link | //*[@src]") == []
    links = set(page.xpath("//@href")) - {URL, "#closed"}
    assert links == {f"#{name}" for name in page.xpath("//@id")}


def test_the_terminal_gets_no_markup_or_control_codes_from_a_filing(capsys):
    print_report(console(), report_of(claim_of("[bold]Sales[/bold] \x1b]0;title\x07 rose.")))

    printed = capsys.readouterr().out
    assert "[bold]Sales[/bold]" in printed
    assert "\x1b" not in printed


def test_changed_words_are_bold_in_markdown_wherever_the_change_begins():
    text = "Volumes, the number of mills, and AI rose 32% here."
    spans = [(text.index(w), text.index(w) + len(w)) for w in (", the number ", "AI ", "32%")]

    page = rendered(report_markdown(report_of(claim_of(text, changed=tuple(spans)))))

    assert page.xpath("//li/strong/text()") == ["the number", "AI", "32%"]


def test_an_invented_filing_has_no_link_to_the_sec(capsys):
    report = report_of(claim_of("Sales rose."), is_on_edgar=False)

    print_report(console(), report)

    for shown in (report_html(report), report_markdown(report), capsys.readouterr().out):
        assert "Sales rose." in shown
        assert "sec.gov" not in shown


def test_an_import_with_no_accession_links_to_its_companys_filings():
    filing = Filing(1234, "local-548ae59778cf08", "10-K", date(2025, 2, 1))

    url = sources.sec_url(filing, Block(0, BlockKind.PARAGRAPH, "Sales rose."), "Sales rose.")

    assert url == "https://www.sec.gov/edgar/browse/?CIK=1234"


def test_a_table_with_long_heads_keeps_its_labels_and_figures_in_a_narrow_terminal(capsys):
    cells = (ReportCell("(43,086)", "", "", None),) * 6
    table = FinancialTable("USD", ("Operating income a year ago",) * 6, (("Spades", cells),), "")

    print_report(Console(width=80), replace(report_of(claim_of("Sales rose.")), financials=table))

    assert ["Spades", *["(43,086)"] * 6] in map(str.split, capsys.readouterr().out.splitlines())
