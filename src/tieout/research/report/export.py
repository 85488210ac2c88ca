"""A report as JSON, as Markdown, and as one HTML file that needs nothing else."""

import re
from collections.abc import Iterable, Iterator
from typing import TypeVar

from tieout.research.models import Claim, Piece
from tieout.research.report.models import Chapter, FinancialTable, Report, Source

T = TypeVar("T")

_MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]<>|~$]|&(?=#?\w+;)|^[#+=-]|(?<=^\d)[.)]")
_WORDS = re.compile(r"[^\W_](?:.*(?:[^\W_]|%))?")


def to_json(report: Report) -> dict[str, object]:
    table = report.financials
    return {
        "cik": report.company.cik,
        "name": report.company.name,
        "version": report.version,
        "authorship": report.authorship,
        "gaps": [{"accession": gap.accession, "message": gap.message} for gap in report.gaps],
        "pieces": [_piece(piece) for piece in report.pieces],
        "chapters": [_chapter(chapter) for chapter in report.chapters],
        "financials": _table(table) if table else None,
    }


def _piece(piece: Piece) -> dict[str, object]:
    return {
        "stage": piece.stage.value,
        "level": piece.level,
        "subject": piece.subject.value,
        "title": piece.title,
        "accession": piece.accession,
        "writer": piece.writer,
        "model": piece.model,
        "made_from": piece.made_from,
        "dropped": piece.dropped,
        "unread_passages": piece.unread,
        "filled_in": piece.is_filled_in,
        "claims": [claim_json(claim) for claim in piece.claims],
    }


def _chapter(chapter: Chapter) -> dict[str, object]:
    parts = [
        {
            "heading": p.heading,
            "remark": p.remark,
            "claims": [claim_json(claim) for claim in p.claims],
        }
        for p in chapter.parts
    ]
    return {"title": chapter.title, "remark": chapter.remark, "parts": parts}


def claim_json(claim: Claim) -> dict[str, object]:
    return {
        "text": claim.text,
        "topic": claim.topic,
        "period": claim.period,
        "by_model": claim.is_by_model,
        "citations": [{"accession": c.accession, "quote": c.quote} for c in claim.citations],
        "figures": [
            {"text": claim.text[t.start : t.end], "working": t.working} for t in claim.ticks
        ],
    }


def _table(table: FinancialTable) -> dict[str, object]:
    rows = [{"label": label, "cells": [c and c.text for c in cells]} for label, cells in table.rows]
    return {"unit": table.caption, "columns": table.columns, "rows": rows}


def to_markdown(report: Report) -> str:
    blocks = [
        f"# {_escaped(report.title)}",
        _escaped(report.basis),
        f"*{_escaped(report.authorship)}*",
    ]
    if report.gaps:
        blocks.append(f"**{report.gap_notice}**")
    for content in report.contents():
        if isinstance(content, Chapter):
            blocks += _chapter_blocks(report, content)
        else:
            blocks += _table_blocks(content)
    if report.gaps:
        blocks += ["## Gaps", "\n".join(f"- {_escaped(gap.message)}" for gap in report.gaps)]
    cited = report.cited(*(citation for claim in report.claims() for citation in claim.citations))
    blocks += (_footnote(source, report.link(source)) for source in cited)
    return "\n\n".join(blocks) + "\n"


def _chapter_blocks(report: Report, chapter: Chapter) -> Iterator[str]:
    yield f"## {_escaped(chapter.title)}"
    if chapter.remark:
        yield _escaped(chapter.remark)
    for part in chapter.parts:
        if part.heading:
            yield f"### {_escaped(part.heading)}"
        if part.remark:
            yield f"*{_escaped(part.remark)}*"
        if part.claims:
            yield "\n".join(_bullet(report, claim) for claim in part.claims)
        if part.credit and report.has_model:
            yield f"*{_escaped(part.credit)}*"


def _bullet(report: Report, claim: Claim) -> str:
    topic = f"**{_escaped(claim.topic)}:** " if claim.topic else ""
    notes = "".join(f"[^{source.number}]" for source in report.cited(*claim.citations))
    runs = _cut(claim.text, _changed_words(claim))
    text = "".join(f"**{_escaped(run)}**" if is_new else _escaped(run) for run, is_new in runs)
    return f"- {topic}{text}{notes}"


def _changed_words(claim: Claim) -> Iterator[tuple[int, int, bool]]:
    """Markdown shows its asterisks when emphasis starts or ends at a space or a comma."""
    for span in claim.changed:
        if words := _WORDS.search(claim.text, *span):
            yield words.start(), words.end(), True


def _table_blocks(table: FinancialTable) -> Iterator[str]:
    rows = [
        [_escaped(table.caption), *table.columns],
        [":--", *("--:" for _ in table.columns)],
        *(
            [_escaped(label), *(f"{c.text} {c.marks}".strip() if c else "" for c in cells)]
            for label, cells in table.rows
        ),
    ]
    yield "## Financials"
    yield "\n".join(f"| {' | '.join(row)} |" for row in rows)
    yield table.note


def _footnote(source: Source, link: str | None) -> str:
    quotes = " ".join(f"“{_escaped(quote)}”" for quote in source.quotes)
    place = f"[{_escaped(source.place)}](<{link}>)" if link else _escaped(source.place)
    return f"[^{source.number}]: {place}: {quotes}"


def _escaped(text: str) -> str:
    return _MARKDOWN_SYNTAX.sub(r"\\\g<0>", re.sub(r"\s", " ", text))


def to_html(report: Report) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("tieout.research"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("report.html").render(
        report=report,
        ticked=lambda claim: _cut(claim.text, ((t.start, t.end, t) for t in claim.ticks)),
        redlined=lambda claim: _cut(claim.text, ((s, e, True) for s, e in claim.changed)),
        marked=lambda source: _cut(source.text, _quoted_spans(source)),
    )


def _quoted_spans(source: Source) -> Iterator[tuple[int, int, str]]:
    for quote in source.quotes:
        start = source.text.index(quote)
        yield start, start + len(quote), quote


def _cut(text: str, spans: Iterable[tuple[int, int, T]]) -> Iterator[tuple[str, T | None]]:
    """The text in runs, each with the span that it falls in. Where two overlap, the first's."""
    done = 0
    for start, end, value in sorted(spans, key=lambda span: span[:2]):
        if end > done:
            yield text[done:start], None
            yield text[max(start, done) : end], value
            done = end
    yield text[done:], None
