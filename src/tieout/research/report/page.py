"""Lays a company's finished pieces out as a page."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from tieout.core.amounts.currencies import dollar_of
from tieout.db import Connection
from tieout.filings import parses
from tieout.filings.models import Filing, FilingState
from tieout.parsing.models import Block
from tieout.research import store
from tieout.research.models import Claim
from tieout.research.plan.pieces import is_periodic_report
from tieout.research.plan.progress import Progress
from tieout.research.report import abbreviations
from tieout.research.report.chapters import changes, events, figures, results, risks
from tieout.research.report.chapters.bottom_line import bottom_line
from tieout.research.report.chapters.business import business
from tieout.research.report.chapters.flags import flags
from tieout.research.report.chapters.material import Material
from tieout.research.report.chapters.watch import watch
from tieout.research.report.essentials.record import company_record
from tieout.research.report.financial_table import financial_table
from tieout.research.report.gaps import gaps, of_chapters, of_writers
from tieout.research.report.models import Chapter, Report
from tieout.research.report.repeats import without_repeats
from tieout.research.report.sequels import with_sequels
from tieout.research.report.sources import sources
from tieout.text.lists import counted, listed


def assemble(conn: Connection, progress: Progress) -> Report:
    stored = store.pieces(conn, progress.written.values())
    pieces = sorted((stored[d] for d in progress.written.values()), key=lambda p: -p.level)
    record = company_record(conn, progress)
    chapters = _chapters(conn, Material(progress, pieces, record))
    in_scope = {filing.accession for filing in progress.covered}
    period_ends = [e.original.period_end for e in progress.editions if is_periodic_report(e)]
    period_ends += (period.end for period in record.periods)

    @cache
    def blocks_of(parse_id: int) -> Sequence[Block]:
        read = (c.parsed for c in record.current.contexts if c.filing.parse_id == parse_id)
        return (next(read, None) or parses.load(conn, parse_id)).blocks

    glossary = abbreviations.Glossary(progress.covered[::-1], blocks_of)
    told = with_sequels(without_repeats(chapters), blocks_of)
    report = Report(
        progress.company,
        _basis(conn, [filing for filing in progress.covered if filing.state is FilingState.STORED]),
        tuple(
            replace(filing, outline=())
            for filing in progress.filings.values()
            if filing.parse_id or filing.accession in in_scope
        ),
        tuple(abbreviations.explained(told, glossary)),
        financial_table(
            record.reader, max(filter(None, period_ends), default=None), record.latest_rows
        ),
        (*gaps(progress), *of_writers(pieces)),
        tuple(piece for piece in pieces if piece.claims),
    )
    found = (*report.gaps, *of_chapters(progress, report.chapters))
    return replace(report, gaps=found, sources=sources(conn, report))


def _chapters(conn: Connection, material: Material) -> Iterator[Chapter]:
    main = (
        bottom_line(material),
        flags(conn, material),
        results.results(material),
        figures.of_guidance(material),
        figures.of_segments(material),
        figures.of_earnings_quality(material),
        figures.of_capital(material),
        risks.risks(material),
        risks.legal(material),
        events.management(material),
    )
    # The news is what is left to say. A plan is told in full before it is told as a change.
    said = _claims(without_repeats(main))
    to_watch = watch(material, said)
    other_events = events.events(material, said + _claims([to_watch]))
    said += _claims([to_watch, other_events])
    yield from (*main, other_events, *changes.changes(conn, material, said), to_watch)
    yield business(material)
    yield results.history(material)
    yield changes.amendments(conn, material)


def _claims(chapters: Iterable[Chapter]) -> list[Claim]:
    return [claim for chapter in chapters for part in chapter.parts for claim in part.claims]


def _basis(conn: Connection, stored: Sequence[Filing]) -> str:
    if not stored:
        return "None of the company's filings could be read."
    forms = sorted(Counter(filing.form for filing in stored).items())
    counts = listed(f"{counted(count, 'Form')} {form}" for form, count in forms)
    return f"From {counts}, the latest filed {stored[-1].filed}.{_currency(conn, stored)}"


def _currency(conn: Connection, stored: Sequence[Filing]) -> str:
    """A quotation keeps the company's own "$", which a reader would take for the US dollar."""
    latest = next((filing for filing in reversed(stored) if filing.spec.is_annual), None)
    if not (latest and latest.spec.is_foreign and latest.parse_id):
        return ""
    currency = parses.currency(conn, latest.parse_id)
    said = f" The company reports in {currency}." if currency else ""
    if dollar_of(currency) != "USD":
        said += f" A bare “$” in its words means {currency}."
    return f"{said} Figures per share are per ordinary share."
