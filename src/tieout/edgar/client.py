"""Requests to EDGAR: declared, paced, and with each kind of refusal told apart."""

import re
from collections.abc import Callable
from datetime import date, timedelta
from decimal import Decimal
from functools import cached_property, partial
from pathlib import Path
from typing import Protocol, TypeVar
from urllib.parse import quote, urlencode, urlsplit

import httpx2
from lxml import etree

from tieout.edgar import bodies, bulk, replies
from tieout.edgar.download import Download, EdgarReply
from tieout.edgar.errors import (
    BadReplyError,
    IdentityError,
    NotOnEdgarError,
    ThrottledError,
    UnavailableError,
)
from tieout.edgar.models import Listing, ListingEntry, Submissions
from tieout.errors import TieoutError
from tieout.waits import waiting_for

T = TypeVar("T")

FEED_PAGE_SIZE = 100
# A block lasts ten minutes, and any request during it may extend it.
BLOCK_SECONDS = 600
IDENTITY_ADVICE = (
    "The SEC requires a name and an e-mail address with each request: "
    'set TIEOUT_EDGAR_IDENTITY="Your Name you@example.com".'
)
_IDENTITY = re.compile(r"[ -~]*\S@[\w-]+\.\w[ -~]*", re.ASCII)


class Pace(Protocol):
    """The request allowance that every process of a fleet shares."""

    def wait_for_turn(self) -> None: ...

    def hold_off(self, seconds: float, reason: str) -> None: ...


def check_identity(identity: str | None) -> str:
    if not identity:
        raise IdentityError(f"There is no EDGAR identity. {IDENTITY_ADVICE}")
    if not _IDENTITY.fullmatch(identity):
        fault = "has no e-mail address" if identity.isascii() else "may hold only ASCII letters"
        raise IdentityError(f"The EDGAR identity {identity!r} {fault}. {IDENTITY_ADVICE}")
    return identity.strip()


class Edgar:
    def __init__(self, identity: str | None, pace: Pace, base_url: str | None = None) -> None:
        self._identity = identity
        self._pace = pace
        self._www = (base_url or "https://www.sec.gov").rstrip("/")
        self._data = (base_url or "https://data.sec.gov").rstrip("/")

    def tickers(self) -> list[Listing]:
        return self._read(f"{self._www}/files/company_tickers.json", replies.tickers)

    def submissions(self, cik: int) -> Submissions:
        return self._read(f"{self._data}/submissions/CIK{cik:010d}.json", replies.submissions)

    def older_page(self, cik: int, name: str) -> list[ListingEntry]:
        url = f"{self._data}/submissions/{quote(name, safe='')}"
        return self._read(url, partial(replies.older_page, cik))

    def company_facts(self, cik: int) -> bytes | None:
        """None for a filer that has no XBRL facts."""
        try:
            return self.file(f"api/xbrl/companyfacts/CIK{cik:010d}.json")
        except NotOnEdgarError:
            return None

    def frame(self, concept: str, day: date) -> dict[int, Decimal]:
        """Each filer's balance in dollars, at the end of the quarter that is nearest a day."""
        within = day - timedelta(days=45)
        period = f"CY{within.year}Q{(within.month + 2) // 3}I"
        url = f"{self._data}/api/xbrl/frames/{concept.replace(':', '/')}/USD/{period}.json"
        try:
            return self._read(url, replies.frame)
        except NotOnEdgarError:
            return {}

    def document(self, cik: int, accession: str, name: str, *, has_cover: bool = False) -> bytes:
        """Any file of a filing, whole. `has_cover` says that it is a report's main document."""
        folder = f"{self._www}/Archives/edgar/data/{cik}/{accession.replace('-', '')}"
        return self._file(f"{folder}/{quote(name, safe='')}", has_cover=has_cover)

    def file(self, path: str) -> bytes:
        """Any other file, whole, by its path on whichever of the SEC's hosts serves it."""
        host = self._data if path.startswith(("api/", "submissions/")) else self._www
        return self._file(f"{host}/{path}")

    def bulk_file(self, path: str, target: Path, on_progress: bulk.OnProgress) -> None:
        """Bring the copy of a bulk zip at `target` up to date."""
        http, url = self._http, f"{self._www}/{path}"
        self._pace.wait_for_turn()
        try:
            refused = bulk.fetch(http, url, target, on_progress)
        except (httpx2.RequestError, httpx2.InvalidURL) as error:
            raise UnavailableError(
                f"Cannot fetch {target.name} from {self._www}: {error}. Check the network and "
                "try again: it carries on from where it stopped."
            ) from error
        if refused and refused.status == 200:
            raise self._bad_reply(url, refused, "something other than a zip")
        if refused:
            raise self._block(refused) or _refusal(url, refused)

    def latest_filings(
        self, form_prefix: str, page: int, *, is_ownership: bool = False
    ) -> list[ListingEntry]:
        """Newest first. EDGAR matches the start of the form's name, so `10-K` has `10-K/A`.

        `4` would have every 424B2 and 497K too, unless it is said to be an ownership form.
        """
        query = {
            "action": "getcurrent",
            "type": form_prefix,
            "owner": "only" if is_ownership else "include",
            "count": FEED_PAGE_SIZE,
            "start": page * FEED_PAGE_SIZE,
            "output": "atom",
        }
        try:
            url = f"{self._www}/cgi-bin/browse-edgar?{urlencode(query)}"
            return self._read(url, replies.latest_filings)
        except UnavailableError as error:
            if page and error.status == 503:  # how EDGAR answers a page past the end
                return []
            raise

    def daily_index(self, day: date) -> list[ListingEntry] | None:
        """None for a day that has no index, or none yet."""
        folder = f"{self._www}/Archives/edgar/daily-index/{day.year}/QTR{(day.month + 2) // 3}"
        try:
            return self._read(f"{folder}/master.{day:%Y%m%d}.idx", replies.master_index)
        except NotOnEdgarError:
            return None

    def close(self) -> None:
        if "_http" in self.__dict__:
            self._http.close()

    @cached_property
    def _http(self) -> httpx2.Client:
        """Made on first use: work on imported filings needs no identity."""
        headers = {"User-Agent": check_identity(self._identity), "Accept-Encoding": "gzip, deflate"}
        return httpx2.Client(headers=headers, timeout=httpx2.Timeout(60, connect=10))

    def _read(self, url: str, reader: Callable[[bytes], T]) -> T:
        reply = self._get(url)
        try:
            return reader(reply.body)
        except (ValueError, KeyError, TypeError, AttributeError, etree.LxmlError) as error:
            flaw = bodies.flaw(url, reply.body) or "a reply that is not in its usual format"
            raise self._bad_reply(url, reply, flaw) from error

    def _file(self, url: str, *, has_cover: bool = False) -> bytes:
        reply = self._get(url)
        if flaw := bodies.flaw(url, reply.body, has_cover=has_cover):
            raise self._bad_reply(url, reply, flaw)
        return reply.body

    def _get(self, url: str) -> EdgarReply:
        http = self._http
        self._pace.wait_for_turn()
        try:
            with waiting_for("EDGAR to finish a reply"):
                reply = Download(http, url).reply()
        except (httpx2.RequestError, httpx2.InvalidURL) as error:
            host = self._data if url.startswith(self._data) else self._www
            raise UnavailableError(
                f"Cannot reach EDGAR at {host}: {error}. Check the network and try again."
            ) from error
        if reply.status != 200:
            raise self._block(reply) or _refusal(url, reply)
        return reply

    def _bad_reply(self, url: str, reply: EdgarReply, flaw: str) -> TieoutError:
        # Only a notice can be a block: part of a filing may hold any words.
        block = None if flaw == bodies.PARTIAL else self._block(reply)
        sent = f"EDGAR sent {flaw} in place of {_file_name(url)}."
        return block or BadReplyError(f"{sent} Try again later.")

    def _block(self, reply: EdgarReply) -> TieoutError | None:
        """By the body: EDGAR answers 403 for throttling, a bad identity and a missing index."""
        if b"Undeclared Automated Tool" in reply.body:
            return IdentityError(f"EDGAR rejected the identity that was sent. {IDENTITY_ADVICE}")
        if reply.status == 429 or b"Request Rate Threshold Exceeded" in reply.body:
            asked = int(reply.retry_after) if reply.retry_after.isdecimal() else 0
            seconds = max(BLOCK_SECONDS, asked)
            reason = "EDGAR is throttling this address; its blocks last ten minutes."
            self._pace.hold_off(seconds, reason)
            return ThrottledError(reason, seconds)
        return None


def _refusal(url: str, reply: EdgarReply) -> TieoutError:
    status = reply.status
    is_missing_index = status == 403 and re.search(rb"<Code>(AccessDenied|NoSuchKey)", reply.body)
    if status == 404 or is_missing_index:
        return NotOnEdgarError(f"EDGAR does not have {_file_name(url)} ({status}).")
    if status >= 500:
        return UnavailableError(f"EDGAR is unavailable: it answered {status}.", status)
    return TieoutError(f"EDGAR answered {status} for {url}.")


def _file_name(url: str) -> str:
    return urlsplit(url).path.rpartition("/")[2]
