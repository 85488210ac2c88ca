"""Lays a company's finished pieces out as a page."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tieout.changes import store as changes
from tieout.changes.models import ChangedText, Summary
from tieout.core.amounts.currencies import dollar_of
from tieout.db import Connection
from tieout.filings import parses
from tieout.filings.models import Filing, FilingState
from tieout.research import store
from tieout.research.models import Citation, Claim, Stage
from tieout.research.plan.pieces import is_periodic_report, recency
from tieout.research.plan.progress import Progress
from tieout.research.report import abbreviations
from tieout.research.report.chapters import events, figures, results, risks
from tieout.research.report.chapters.bottom_line import bottom_line
from tieout.research.report.chapters.business import business
from tieout.research.report.chapters.material import Material
from tieout.research.report.chapters.watch import watch
from tieout.research.report.essentials.record import company_record
from tieout.research.report.financial_table import financial_table
from tieout.research.report.gaps import gaps, of_writers
from tieout.research.report.models import Chapter, ChapterKey, Part, Report
from tieout.research.report.news import news_in
from tieout.research.report.repeats import without_repeats
from tieout.research.report.sources import sources
from tieout.research.writers.quoting.excerpts import sentence_spans
from tieout.research.writers.quoting.standalone import points_away
from tieout.text.lists import counted, listed

_CHANGES_OF_AN_AMENDMENT = 2


def assemble(conn: Connection, progress: Progress) -> Report:
    stored = store.pieces(conn, progress.written.values())
    pieces = sorted((stored[d] for d in progress.written.values()), key=lambda p: -p.level)
    record = company_record(conn, progress)
    layout = _Layout(conn, Material(progress, pieces, record))
    in_scope = {filing.accession for filing in progress.covered}
    period_ends = [e.original.period_end for e in progress.editions if is_periodic_report(e)]
    period_ends += (period.end for period in record.periods)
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
        financial_table(record.reader, max(filter(None, period_ends), default=None)),
        (*gaps(progress), *of_writers(pieces)),
        tuple(piece for piece in pieces if piece.claims),
    )
    return replace(report, sources=sources(conn, report))


class _Layout:
    def __init__(self, conn: Connection, material: Material) -> None:
        self._conn = conn
        self._material = material
        self._progress = material.progress
        self._pieces = material.pieces
        self._cik = material.progress.company.cik

    def chapters(self) -> Iterator[Chapter]:
        material = self._material
        yield bottom_line(material)
        yield Chapter(ChapterKey.FLAGS, "Flags", tuple(self._flags()))
        yield results.results(material)
        yield figures.of_guidance(material)
        yield figures.of_segments(material)
        yield figures.of_earnings_quality(material)
        yield figures.of_capital(material)
        yield risks.risks(material)
        yield risks.legal(material)
        yield events.management(material)
        yield events.events(material)
        yield from map(self._changes, self._latest_compared())
        yield watch(material)
        yield business(material)
        yield results.history(material)
        yield Chapter(ChapterKey.AMENDMENTS, "Amendments", tuple(self._amendments()))

    def _latest_compared(self) -> list[Filing]:
        """The latest 10-Q, if one has followed the latest 10-K, and that 10-K."""
        reports = (e.original for e in self._progress.editions if is_periodic_report(e))
        newest_first = sorted(reports, key=recency, reverse=True)
        latest = (
            next((filing for filing in newest_first if filing.spec.is_interim), None),
            next((filing for filing in newest_first if filing.spec.is_annual), None),
        )
        compared = (f for f in latest if f and f.accession in self._progress.comparisons)
        return [filing for filing in compared if self._progress.is_recent(filing)]

    def _changes(self, filing: Filing) -> Chapter:
        summary = self._progress.comparisons[filing.accession]
        earlier = [f"the {self._progress.filings[each].label}" for each in summary.earlier]
        context = self._material.context_of(filing)
        news = (news_in(topic, context) for topic in self._topics(filing))
        current = (topic for topic in news if topic.claims and not self._is_overtaken(topic))
        title, topics = f"What changed in the {filing.label}", tuple(current)
        remark = _extent(summary, earlier[::-1])
        return Chapter(ChapterKey.CHANGES, title, topics, remark, filing.accession)

    def _is_overtaken(self, topic: Part) -> bool:
        new = (c for c in topic.claims if c.citations[0].accession == topic.accession)
        return any(map(self._material.is_stale, new))

    def _topics(self, filing: Filing) -> list[Part]:
        return [
            Part.of(piece, piece.title)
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
                self._completed(shown),
                kind.capitalize(),
                f"Stated in {listed(labels)}",
                accession=shown.accession,
            )

    def _completed(self, passage: ChangedText) -> tuple[Claim]:
        """A sentence that ends in a colon goes on in the next block."""
        (claim,) = _quoted(passage)
        (cited,) = claim.citations
        if not claim.text.endswith(":"):
            return (claim,)
        place = cited.parse_id, cited.block_id + 1
        following = parses.blocks(self._conn, [place]).get(place)
        if following is None or not (spans := sentence_spans(following.text)):
            return (claim,)
        rest = following.text[slice(*spans[0])]
        return (Claim(f"{claim.text} {rest}", (cited, Citation(cited.accession, *place, rest))),)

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


def _extent(summary: Summary, earlier: Sequence[str]) -> str:
    if not earlier:
        return "The filing before it is not in the store, so nothing was compared."
    against = f"Against {listed(earlier)},"
    if not summary.items:
        return f"{against} no Item could be compared."
    if not summary.topics:
        return f"{against} nothing of substance changed in the Items compared."
    return f"{against} {summary.topics} topics changed. “tieout changes” lists them."


def _quoted(passage: ChangedText) -> tuple[Claim]:
    assert passage.parse_id is not None
    citation = Citation(passage.accession, passage.parse_id, passage.block_id, passage.text)
    return (Claim(passage.text, (citation,)),)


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
