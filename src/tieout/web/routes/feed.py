"""The watchlist's changes as an Atom feed."""

from collections.abc import Iterator
from datetime import UTC, date, datetime

from fastapi import APIRouter, Request, Response
from lxml import etree
from lxml.builder import ElementMaker

from tieout.financials.earnings.summary import as_text, in_brief
from tieout.ownership import wording
from tieout.ownership.news import InsiderNews
from tieout.queries.timeline import TimelineEvent
from tieout.web import links
from tieout.web.site import Read

router = APIRouter(tags=["research"])

_ENTRIES = 50
_INSIDER_ENTRIES = 25
"""They are counted apart, so that they never push a report out of the feed."""
_ATOM = "http://www.w3.org/2005/Atom"
_E = ElementMaker(namespace=_ATOM, nsmap={None: _ATOM})


@router.get("/feed.atom", response_class=Response)
def feed(request: Request, read: Read) -> Response:
    """An Atom entry for each of the watchlist's latest filings, with what changed in it.

    So have the SEC's letters, and insiders' open-market purchases and discretionary sales.
    """
    site = str(request.base_url).rstrip("/")
    dated = [
        *((event.day, _entry(site, event)) for event in read.news(_ENTRIES)),
        *((news.filing.filed, _trades(site, news)) for news in read.insider_news(_INSIDER_ENTRIES)),
    ]
    dated.sort(key=lambda each: each[0], reverse=True)
    document = _E.feed(
        _E.id(f"{site}/feed.atom"),
        _E.title("Tieout: changes on the watchlist"),
        _E.updated(_instant(dated[0][0] if dated else datetime.now(UTC).date())),
        _E.author(_E.name("Tieout")),
        _E.link(rel="self", href=f"{site}/feed.atom"),
        _E.link(href=f"{site}/"),
        *(entry for _, entry in dated),
    )
    content = etree.tostring(document, encoding="utf-8", xml_declaration=True)
    return Response(content, media_type="application/atom+xml")


def _entry(site: str, entry: TimelineEvent) -> etree._Element:
    assert entry.filing is not None
    return _E.entry(
        _E.id(f"urn:tieout:{entry.company.cik}:{entry.filing.accession}"),
        _E.title(_printable(f"{entry.company.symbol} {entry.filing.form}: {entry.title}")),
        _E.updated(_instant(entry.day)),
        _E.link(href=site + links.event(entry)),
        _E.summary(_printable(" ".join(_sentences(entry))), type="text"),
    )


def _trades(site: str, news: InsiderNews) -> etree._Element:
    first = news.trades[0].first
    title = "Cluster of insider buys" if news.cluster else f"{first.kind.label} by {first.owner}"
    sentences = [wording.of_cluster(news.cluster)] if news.cluster else []
    sentences += map(wording.of_trade, news.trades)
    return _E.entry(
        _E.id(f"urn:tieout:{news.company.cik}:{news.filing.accession}"),
        _E.title(_printable(f"{news.company.symbol} Form {news.filing.report.form}: {title}")),
        _E.updated(_instant(news.filing.filed)),
        _E.link(href=site + links.company(news.company.cik, "insiders")),
        _E.summary(_printable(" ".join(sentence.text for sentence in sentences)), type="text"),
    )


def _sentences(entry: TimelineEvent) -> Iterator[str]:
    if entry.filing and entry.filing.spec.is_letter:
        yield f"Dated {entry.filing.filed}, in the SEC's review of {entry.company.name}."
        return
    yield f"Filed by {entry.company.name} on {entry.day}."
    if entry.release and (results := as_text(in_brief(entry.release))):
        yield results
    if (summary := entry.summary) is None:
        return
    if summary.flags:
        yield f"Flags: {', '.join(dict.fromkeys(summary.flags))}."
    if entry.is_compared:
        yield (
            f"{summary.share:.0%} of the text changed. Topics changed: {summary.topics}, of which "
            f"{summary.new_topics} new and {summary.removed_topics} removed."
        )
    if summary.top_topic:
        yield f"Top change: {summary.top_topic}"


def _printable(text: str) -> str:
    """XML cannot hold a control character, even escaped."""
    return "".join(character if character.isprintable() else " " for character in text)


def _instant(day: date) -> str:
    # Only the day of a filing is stored. Noon falls on that day in nearly every time zone.
    return f"{day}T12:00:00Z"
