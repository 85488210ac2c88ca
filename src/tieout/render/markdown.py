"""A report as Markdown, in which whatever a filing or a model says stays text."""

import re
from collections.abc import Iterator

from tieout.render import highlights
from tieout.research.models import Claim
from tieout.research.report.models import Chapter, FinancialTable, Report, Source

_MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]<>|~$]|&(?=#?\w+;)|^[#+=-]|(?<=^\d)[.)]")
_WORDS = re.compile(r"[^\W_](?:.*(?:[^\W_]|%))?")


def report_markdown(report: Report) -> str:
    blocks = [
        f"# {escaped(report.title)}",
        escaped(report.basis),
        f"*{escaped(report.authorship)}*",
    ]
    if report.gaps:
        blocks.append(f"**{report.gap_notice}**")
    for content in report.contents():
        if isinstance(content, Chapter):
            blocks += _chapter_blocks(report, content)
        else:
            blocks += ["## Financials", *_table_blocks(content)]
    if report.gaps:
        blocks += ["## Gaps", "\n".join(f"- {escaped(gap.message)}" for gap in report.gaps)]
    cited = report.cited(*(citation for claim in report.claims() for citation in claim.citations))
    blocks += (_footnote(source, report.link(source)) for source in cited)
    return "\n\n".join(blocks) + "\n"


def _chapter_blocks(report: Report, chapter: Chapter) -> Iterator[str]:
    yield f"## {escaped(chapter.title)}"
    if chapter.remark:
        yield escaped(chapter.remark)
    for part in chapter.parts:
        if part.heading:
            yield f"### {escaped(part.heading)}"
        if part.remark:
            yield f"*{escaped(part.remark)}*"
        if part.table:
            yield from _table_blocks(part.table)
        if part.claims:
            yield "\n".join(_bullet(report, claim) for claim in part.claims)
        if part.credit and report.has_model:
            yield f"*{escaped(part.credit)}*"


def _bullet(report: Report, claim: Claim) -> str:
    topic = f"**{escaped(lead)}:** " if (lead := highlights.lead_in(claim)) else ""
    notes = "".join(f"[^{source.number}]" for source in report.cited(*claim.citations))
    runs = highlights.marked(claim.text, _changed_words(claim))
    text = "".join(f"**{escaped(run)}**" if is_new else escaped(run) for run, is_new in runs)
    return f"- {topic}{text}{notes}"


def _changed_words(claim: Claim) -> Iterator[highlights.Span]:
    """Markdown shows its asterisks when emphasis starts or ends at a space or a comma."""
    for span in claim.changed:
        if words := _WORDS.search(claim.text, *span):
            yield words.span()


def _table_blocks(table: FinancialTable) -> Iterator[str]:
    rows = [
        [escaped(table.caption), *map(escaped, table.columns)],
        [":--", *("--:" for _ in table.columns)],
        *(
            [escaped(label), *(f"{_cell(c.text)} {c.marks}".strip() if c else "" for c in cells)]
            for label, cells in table.rows
        ),
    ]
    yield "\n".join(f"| {' | '.join(row)} |" for row in rows)
    if table.note:
        yield escaped(table.note)


def _cell(text: str) -> str:
    return text.replace("$", r"\$")


def _footnote(source: Source, link: str | None) -> str:
    quotes = " ".join(f"“{escaped(quote)}”" for quote in source.quotes)
    place = f"[{escaped(source.place)}](<{link}>)" if link else escaped(source.place)
    return f"[^{source.number}]: {place}: {quotes}"


def escaped(text: str) -> str:
    return _MARKDOWN_SYNTAX.sub(r"\\\g<0>", re.sub(r"\s", " ", text))
