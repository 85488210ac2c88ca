"""Read EDGAR's lists. Each reader raises ValueError, KeyError or TypeError on another format."""

import json
import re
from datetime import date
from decimal import Decimal
from typing import Any

from lxml import etree, html

from tieout.edgar.models import Attachment, Listing, ListingEntry, OlderPage, Submissions

_ATOM = {"": "http://www.w3.org/2005/Atom"}
_FEED_CIK = re.compile(r"\((\d{10})\) \([^()]*\)\s*$")
_FEED_FILED = re.compile(r"Filed:\D*(\d{4}-\d\d-\d\d)")
_INDEX_ROW = re.compile(rb"^(\d+)\|.*\|([^|]+)\|([\d-]+)\|\S*/([\d-]{20})\.txt\s*$", re.MULTILINE)


def tickers(body: bytes) -> list[Listing]:
    rows = json.loads(body).values()
    return [Listing(int(row["cik_str"]), row["ticker"], row["title"]) for row in rows]


def submissions(body: bytes) -> Submissions:
    reply = json.loads(body)
    cik = int(reply["cik"])
    pages = map(_older_page, reply["filings"].get("files", ()))
    return Submissions(
        cik=cik,
        name=reply["name"],
        industry=reply.get("sicDescription") or "",
        tickers=tuple(filter(None, reply.get("tickers") or ())),
        former_names=tuple((n["name"], _day(n.get("to"))) for n in reply.get("formerNames") or ()),
        recent=tuple(_entries(cik, reply["filings"]["recent"])),
        older_pages=tuple(sorted(pages, key=lambda page: page.last_day, reverse=True)),
    )


def older_page(cik: int, body: bytes) -> list[ListingEntry]:
    return _entries(cik, json.loads(body))


def latest_filings(body: bytes) -> list[ListingEntry]:
    feed = etree.fromstring(body, etree.XMLParser(resolve_entities=False))
    if etree.QName(feed).localname != "feed":
        raise ValueError("not an Atom feed")
    entries = []
    for entry in feed.iterfind("entry", _ATOM):
        cik = _FEED_CIK.search(entry.findtext("title", "", _ATOM))
        category = entry.find("category", _ATOM)
        if cik is None or category is None:
            continue
        # A filing accepted in the evening is dated the next day, which only the summary says.
        filed = _FEED_FILED.search(entry.findtext("summary", "", _ATOM))
        day = filed[1] if filed else entry.findtext("updated", "", _ATOM)[:10]
        accession = entry.findtext("id", "", _ATOM).rpartition("=")[2]
        form = category.get("term", "")
        entries.append(ListingEntry(int(cik[1]), accession, form, date.fromisoformat(day)))
    return entries


def master_index(body: bytes) -> list[ListingEntry]:
    if b"CIK|Company Name|Form Type" not in body or not body.endswith(b"\n"):
        raise ValueError("not a whole master index")
    return [
        ListingEntry(
            int(cik), accession.decode(), form.decode(), date.fromisoformat(filed.decode())
        )
        for cik, form, filed, accession in _INDEX_ROW.findall(body)
    ]


def attachments(index_page: bytes) -> list[Attachment]:
    found = []
    for row in html.fromstring(index_page).iterfind(".//table[@class='tableFile']//tr"):
        cells, link = row.findall("td"), row.find("td/a")
        if link is not None and len(cells) >= 4:
            name = link.get("href", "").rpartition("/")[2]
            found.append(Attachment(cells[3].text_content().strip().upper(), name))
    return found


def frame(body: bytes) -> dict[int, Decimal]:
    rows = json.loads(body, parse_float=Decimal)["data"]
    return {int(row["cik"]): Decimal(row["val"]) for row in rows}


def _older_page(page: dict[str, Any]) -> OlderPage:
    return OlderPage(
        name=page["name"],
        first_day=_day(page.get("filingFrom")) or date.min,
        last_day=date.fromisoformat(page["filingTo"]),
        count=page.get("filingCount", 0),
    )


def _entries(cik: int, columns: dict[str, list[Any]]) -> list[ListingEntry]:
    wanted = ("accessionNumber", "form", "filingDate", "reportDate", "primaryDocument")
    return [
        ListingEntry(cik, accession, form, date.fromisoformat(filed), _day(period), document or "")
        for accession, form, filed, period, document in zip(
            *(columns[name] for name in wanted), strict=True
        )
    ]


def _day(timestamp: str | None) -> date | None:
    return date.fromisoformat(timestamp[:10]) if timestamp else None
