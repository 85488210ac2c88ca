"""Lays a company's finished pieces out as a page."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from tieout.changes import store as changes
from tieout.changes.models import Passage, Summary
from tieout.core.amounts.currencies import dollar_of
from tieout.db import Connection
from tieout.filings import parses
from tieout.filings.models import Filing, FilingState
from tieout.financials import store as financials
from tieout.research import store
from tieout.research.models import Citation, Claim, Piece, Stage, Subject
from tieout.research.plan.pieces import is_periodic_report, recency
from tieout.research.plan.progress import Progress
from tieout.research.report import abbreviations
from tieout.research.report.financial_table import financial_table
from tieout.research.report.gaps import gaps, of_writers
from tieout.research.report.models import Chapter, ChapterKey, Part, Report
from tieout.research.report.repeats import without_repeats
from tieout.research.report.sources import sources
from tieout.research.writers.quoting.standalone import points_away
from tieout.text.lists import listed

_CHANGES_OF_AN_AMENDMENT = 2


def assemble(conn: Connection, progress: Progress) -> Report:
    stored = store.pieces(conn, progress.written.values())
    pieces = sorted((stored[d] for d in progress.written.values()), key=lambda p: -p.level)
    layout = _Layout(conn, progress, pieces)
    statements = financials.statements(conn, progress.company.cik)
    in_scope = {filing.accession for filing in progress.covered}
    period_ends = [e.original.period_end for e in progress.editions if is_periodic_report(e)]
    glossary = abbreviations.Glossary(
        progress.covered[::-1], lambda id_: parses.load(conn, id_).blocks
    )
    report = Report(
        progress.company,
        _basis(conn, [filing for filing in progress.covered if filing.state is FilingState.STORED]),
        tuple(
            replace(filing, outline=())
            for filing in progress.filings.values()
            if filing.parse_id or filing.accession in in_scope
        ),
        tuple(abbreviations.explained(without_repeats(layout.chapters()), glossary)),
        financial_table(conn, statements, max(filter(None, period_ends), default=None)),
        (*gaps(progress), *of_writers(pieces)),
        tuple(piece for piece in pieces if piece.claims),
    )
    return replace(report, sources=sources(conn, report))


class _Layout:
    def __init__(self, conn: Connection, progress: Progress, pieces: Sequence[Piece]) -> None:
        self._conn = conn
        self._progress = progress
        self._pieces = pieces
        self._cik = progress.company.cik

    def chapters(self) -> Iterator[Chapter]:
        yield Chapter(ChapterKey.INTRO, "In brief", self._parts(Stage.INTRO, Subject.OVERVIEW))
        yield Chapter(ChapterKey.FLAGS, "Flags", tuple(self._flags()))
        yield Chapter(ChapterKey.BUSINESS, "The business", self._as_of(Subject.BUSINESS))
        yield Chapter(ChapterKey.RESULTS, "Results", tuple(self._by_filing(Subject.RESULTS)))
        yield from map(self._changes, self._latest_compared())
        legal = self._as_of(Subject.LEGAL, "Legal proceedings")
        yield Chapter(ChapterKey.RISKS, "Risks", self._as_of(Subject.RISKS) + legal)
        yield Chapter(ChapterKey.EVENTS, "Recent events", tuple(self._events()))
        yield Chapter(
            ChapterKey.HISTORY, "Earlier periods", tuple(self._by_filing(Subject.OVERVIEW))
        )
        yield Chapter(ChapterKey.AMENDMENTS, "Amendments", tuple(self._amendments()))
        yield Chapter(
            ChapterKey.DISCREPANCIES,
            "Where the MD&A and the XBRL disagree",
            tuple(
                Part(p.discrepancies, self._filing(p).label)
                for p in self._pieces
                if p.discrepancies
            ),
        )

    def _parts(self, stage: Stage, subject: Subject, heading: str = "") -> tuple[Part, ...]:
        found = (p for p in self._pieces if (p.stage, p.subject) == (stage, subject))
        return tuple(_part(piece, heading) for piece in found)

    def _as_of(self, subject: Subject, heading: str = "") -> tuple[Part, ...]:
        """A chapter with no period in its headings says which filings it speaks from."""
        return tuple(
            replace(part, remark=f"From {listed(self._labels(part.claims))}")
            for part in self._parts(Stage.COMPANY, subject, heading)
            if part.claims
        )

    def _labels(self, claims: Iterable[Claim]) -> dict[str, None]:
        filings = (self._progress.filings[claim.citations[0].accession] for claim in claims)
        return dict.fromkeys(f"the {filing.label}" for filing in filings)

    def _by_filing(self, subject: Subject) -> Iterator[Part]:
        """Each sentence stands under its period, since "this year" means nothing without it."""

        def cited(claim: Claim) -> Filing:
            return self._progress.filings[claim.citations[0].accession]

        for whole in self._parts(Stage.COMPANY, subject):
            claims = sorted(whole.claims, key=lambda claim: recency(cited(claim)), reverse=True)
            groups = [(filing, tuple(group)) for filing, group in groupby(claims, cited)]
            for filing, group in groups:
                credit = whole.credit if filing is groups[-1][0] else ""
                yield Part(group, filing.label, credit=credit, accession=filing.accession)

    def _latest_compared(self) -> list[Filing]:
        """The latest 10-Q, if one has followed the latest 10-K, and that 10-K."""
        reports = (e.original for e in self._progress.editions if is_periodic_report(e))
        newest_first = sorted(reports, key=recency, reverse=True)
        latest = (
            next((filing for filing in newest_first if filing.spec.is_interim), None),
            next((filing for filing in newest_first if filing.spec.is_annual), None),
        )
        return [f for f in latest if f and f.accession in self._progress.comparisons]

    def _changes(self, filing: Filing) -> Chapter:
        summary = self._progress.comparisons[filing.accession]
        earlier = [f"the {self._progress.filings[each].label}" for each in summary.earlier]
        title, topics = f"What changed in the {filing.label}", tuple(self._topics(filing))
        return Chapter(ChapterKey.CHANGES, title, topics, _extent(summary, earlier[::-1]))

    def _topics(self, filing: Filing) -> list[Part]:
        return [
            _part(piece, piece.title)
            for piece in self._pieces
            if piece.stage is Stage.CHANGE and piece.accession == filing.accession
        ]

    def _flags(self) -> Iterator[Part]:
        """Each kind once, in the newest words that do not send the reader elsewhere."""
        in_scope = {filing.accession for filing in self._progress.covered}
        flags = [f for f in changes.flags(self._conn, self._cik) if f.passage.accession in in_scope]
        for kind in dict.fromkeys(flag.kind for flag in flags):
            passages = [flag.passage for flag in flags if flag.kind is kind]
            labels = dict.fromkeys(
                f"the {self._progress.filings[p.accession].label}" for p in passages
            )
            shown = min(passages, key=lambda passage: points_away(passage.text))
            yield Part(
                _quoted(shown),
                kind.capitalize(),
                f"Stated in {listed(labels)}",
                accession=shown.accession,
            )

    def _events(self) -> Iterator[Part]:
        for piece in self._pieces:
            if piece.subject in (Subject.EARNINGS, Subject.EVENT):
                yield replace(_part(piece, piece.title), remark=self._filing(piece).label)

    def _amendments(self) -> Iterator[Part]:
        for edition in reversed(self._progress.editions):
            for amendment in reversed(edition.amendments):
                stored = changes.comparison(self._conn, self._cik, amendment.accession)
                reason = stored.comparison.amendment_reason if stored else None
                items = [i for i, (filing, _) in edition.items().items() if filing is amendment]
                remark = f"Amends the {edition.original.label}"
                if items:
                    remark += f"; Item{'s' * (len(items) > 1)} {listed(items)} now read from it"
                yield Part(
                    _quoted(reason) if reason else (),
                    f"{amendment.form} filed {amendment.filed}",
                    remark if reason else f"{remark}. No stated reason was found",
                    accession=amendment.accession,
                )
                yield from self._topics(amendment)[:_CHANGES_OF_AN_AMENDMENT]

    def _filing(self, piece: Piece) -> Filing:
        return self._progress.filings[piece.accession or ""]


def _extent(summary: Summary, earlier: Sequence[str]) -> str:
    if not earlier:
        return "The filing before it is not in the store, so nothing was compared."
    against = f"Against {listed(earlier)},"
    if not summary.items:
        return f"{against} no Item could be compared."
    if not summary.topics:
        return f"{against} nothing of substance changed in the Items compared."
    return (
        f"{against} {summary.share:.0%} of the text changed. Topics changed: {summary.topics} "
        f"({summary.new_topics} new, {summary.removed_topics} removed), the weightiest first."
    )


def _part(piece: Piece, heading: str) -> Part:
    credit = f"{piece.byline}. From {listed(piece.made_from)}."
    return Part(piece.claims, heading, piece.remark, credit, piece.accession, piece.topic_key)


def _quoted(passage: Passage) -> tuple[Claim]:
    assert passage.parse_id is not None
    citation = Citation(passage.accession, passage.parse_id, passage.block_id, passage.text)
    return (Claim(passage.text, (citation,)),)


def _basis(conn: Connection, stored: Sequence[Filing]) -> str:
    if not stored:
        return "None of the company's filings could be read."
    forms = sorted(Counter(filing.form for filing in stored).items())
    counts = listed(f"{count} Form{'s' * (count > 1)} {form}" for form, count in forms)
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
