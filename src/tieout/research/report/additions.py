"""Chapters that are added when a report is read. They move with the day, and cost no model call."""

from dataclasses import replace

from tieout.db import Connection
from tieout.filings import store as filings
from tieout.ownership import store as ownership
from tieout.research.report.insiders import insider_claims
from tieout.research.report.models import Chapter, ChapterKey, Part, Report
from tieout.research.report.sources import sources

_MOST_LINES_ON_INSIDERS = 3


def with_insiders(conn: Connection, report: Report) -> Report:
    cik = report.company.cik
    said = insider_claims(conn, ownership.activity(conn, cik))
    claims = tuple(claim for claim in said if claim.citations)[:_MOST_LINES_ON_INSIDERS]
    if not claims:
        return report
    accessions = dict.fromkeys(c.accession for claim in claims for c in claim.citations)
    cited = filter(None, (filings.filing(conn, accession, cik) for accession in accessions))
    report = with_chapter(report, Chapter(ChapterKey.INSIDERS, "Insiders", (Part(claims),)))
    report = replace(report, filings=(*report.filings, *cited))
    return replace(report, sources=sources(conn, report))


def with_chapter(report: Report, added: Chapter) -> Report:
    """After the last chapter that belongs before it."""
    order = list(ChapterKey)
    ahead = order[: order.index(added.key)]
    numbered = enumerate(report.chapters, 1)
    place = max((number for number, chapter in numbered if chapter.key in ahead), default=0)
    return replace(report, chapters=(*report.chapters[:place], added, *report.chapters[place:]))
