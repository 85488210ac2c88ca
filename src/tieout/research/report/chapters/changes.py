"""What the latest reports say that the ones before did not, and what was amended."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from tieout.changes import store as comparisons
from tieout.db import Connection
from tieout.filings.models import Filing
from tieout.research.models import Claim, Stage
from tieout.research.plan.pieces import is_periodic_report, recency
from tieout.research.plan.progress import Progress
from tieout.research.report.chapters.material import Material
from tieout.research.report.models import Chapter, ChapterKey, Part
from tieout.research.report.news.changes import (
    is_more_than_wording,
    name_of,
    new_risk_factors,
    news_in,
)
from tieout.research.report.news.prose import has_lapsed, is_told, quoted_whole
from tieout.text.lists import counted, listed

_TOPICS_READ, _MOST_OF_A_TOPIC, _CHANGES_OF_AN_AMENDMENT = 40, 2, 2


def latest_reports(progress: Progress) -> list[Filing]:
    """The latest 10-Q, if one has followed the latest 10-K, and that 10-K."""
    reports = (e.original for e in progress.editions if is_periodic_report(e))
    newest_first = sorted(reports, key=recency, reverse=True)
    annual = [filing for filing in newest_first if filing.spec.is_annual][:1]
    latest = dict.fromkeys([*newest_first[:1], *annual])
    return [f for f in latest if f.accession in progress.comparisons and progress.is_recent(f)]


def changes(conn: Connection, material: Material, said: Sequence[Claim]) -> Iterator[Chapter]:
    """One that was compared with nothing is a gap."""
    progress, said = material.progress, list(said)
    for filing in latest_reports(progress):
        summary = progress.comparisons[filing.accession]
        if not (summary.earlier and summary.items):
            continue
        parts = tuple(_topics(conn, material, filing, said))
        against = listed(f"the {progress.filings[each].label}" for each in summary.earlier[::-1])
        changed = counted(summary.topics, "topic")
        remark = f"Against {against}, {changed} changed. “tieout changes” lists them."
        if not summary.topics:
            notice = f"Against {against}, nothing of substance changed in the Items compared."
            parts, remark = (Part((), remark=notice, accession=filing.accession),), ""
        title = f"What changed in the {filing.label}"
        yield Chapter(ChapterKey.CHANGES, title, parts, remark, filing.accession)


def _topics(
    conn: Connection, material: Material, filing: Filing, said: list[Claim]
) -> Iterator[Part]:
    """A model's account of a topic stands. Of any other, only what is news is quoted."""
    context, today = material.context_of(filing), material.progress.as_of or date.min
    written = {part.topic_key: part for part in _written(material, filing)}
    topics = comparisons.top_topics(conn, filing.cik, filing.accession, _TOPICS_READ)
    by_model = {key for key, part in written.items() if any(c.is_by_model for c in part.claims)}
    told = {cited.quote.rstrip(".") for claim in said for cited in claim.citations}
    untold = [t for t in topics if t.key not in by_model and t.title.rstrip(".") not in told]
    if risks := new_risk_factors(untold):
        yield Part(tuple(risks), accession=filing.accession)
    for topic in topics:
        part = written.get(topic.key)
        if part is None or not _is_worth_telling(part):
            news: list[Claim] = []
            for claim in news_in(topic, context):
                if not (is_told(claim, said + news) or has_lapsed(claim.text, context, today)):
                    news.append(claim)
            # A second suit under one heading makes the same point.
            most = 1 if "legal" in topic.place.lower() else _MOST_OF_A_TOPIC
            part = Part(tuple(news[:most]), accession=filing.accession)
        new = (c for c in part.claims if c.citations[0].accession == filing.accession)
        if part.claims and not any(map(material.is_stale, new)):
            said += part.claims
            yield replace(part, heading=name_of(topic), remark="", topic_key=topic.key)


def _written(material: Material, filing: Filing) -> list[Part]:
    pieces = (piece for piece in material.pieces if piece.stage is Stage.CHANGE)
    return [Part.of(piece, piece.title) for piece in pieces if piece.accession == filing.accession]


def _is_worth_telling(part: Part) -> bool:
    return any(claim.is_by_model for claim in part.claims) or is_more_than_wording(part.claims)


def amendments(conn: Connection, material: Material) -> Chapter:
    return Chapter(ChapterKey.AMENDMENTS, "Amendments", tuple(_amendments(conn, material)))


def _amendments(conn: Connection, material: Material) -> Iterator[Part]:
    for edition in reversed(material.progress.editions):
        for amendment in reversed(edition.amendments):
            stored = comparisons.comparison(conn, amendment.cik, amendment.accession)
            reason = stored.comparison.amendment_reason if stored else None
            items = [i for i, (filing, _) in edition.items().items() if filing is amendment]
            remark = f"Amends the {edition.original.label}"
            if items:
                remark += f"; Item{'s' * (len(items) > 1)} {listed(items)} now read from it"
            yield Part(
                (quoted_whole(reason),) if reason else (),
                f"{amendment.form} filed {amendment.filed}",
                remark if reason else f"{remark}. No stated reason was found",
                accession=amendment.accession,
            )
            told = filter(_is_worth_telling, _written(material, amendment))
            yield from list(told)[:_CHANGES_OF_AN_AMENDMENT]
