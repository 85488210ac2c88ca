"""Requests to EDGAR: declared, paced, and with each kind of refusal told apart."""

import re
from collections.abc import Callable
from datetime import date
from functools import cached_property, partial
from typing import Protocol, TypeVar
from urllib.parse import quote, urlencode

import httpx2
from lxml import etree

from tieout.edgar import replies
from tieout.edgar.errors import IdentityError, NotOnEdgarError, ThrottledError, UnavailableError
from tieout.edgar.models import Entry, Listing, Submissions
from tieout.errors import PermanentError, TieoutError

T = TypeVar("T")

FEED_PAGE_SIZE = 100
LARGEST_REPLY = 512 * 2**20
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

    def older_page(self, cik: int, name: str) -> list[Entry]:
        url = f"{self._data}/submissions/{quote(name, safe='')}"
        return self._read(url, partial(replies.older_page, cik))

    def company_facts(self, cik: int) -> bytes | None:
        """None for a filer that has no XBRL facts."""
        try:
            return self._get(f"{self._data}/api/xbrl/companyfacts/CIK{cik:010d}.json")
        except NotOnEdgarError:
            return None

    def document(self, cik: int, accession: str, name: str) -> bytes:
        folder = f"{self._www}/Archives/edgar/data/{cik}/{accession.replace('-', '')}"
        return self._get(f"{folder}/{quote(name, safe='')}")

    def latest_filings(self, form_prefix: str, page: int) -> list[Entry]:
        """Newest first. EDGAR matches the start of the form's name, so `10-K` has `10-K/A`."""
        query = {
            "action": "getcurrent",
            "type": form_prefix,
            "owner": "include",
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

    def daily_index(self, day: date) -> list[Entry] | None:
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
        body = self._get(url)
        try:
            return reader(body)
        except (ValueError, KeyError, TypeError, AttributeError, etree.LxmlError) as error:
            raise TieoutError(f"EDGAR's reply for {url} is not in its usual format.") from error

    def _get(self, url: str) -> bytes:
        http = self._http
        self._pace.wait_for_turn()
        try:
            with http.stream("GET", url, follow_redirects=True) as response:
                body = _bounded_body(response)
        except (httpx2.RequestError, httpx2.InvalidURL) as error:
            host = self._data if url.startswith(self._data) else self._www
            raise UnavailableError(
                f"Cannot reach EDGAR at {host}: {error}. Check the network and try again."
            ) from error
        if response.status_code != 200:
            raise self._refusal(url, response, body)
        return body

    def _refusal(self, url: str, response: httpx2.Response, body: bytes) -> TieoutError:
        # EDGAR answers 403 for throttling, a rejected identity and a missing index alike.
        status = response.status_code
        if b"Undeclared Automated Tool" in body:
            return IdentityError(f"EDGAR rejected the identity that was sent. {IDENTITY_ADVICE}")
        if status == 429 or b"Request Rate Threshold Exceeded" in body:
            asked = response.headers.get("Retry-After", "")
            seconds = max(BLOCK_SECONDS, int(asked) if asked.isdecimal() else 0)
            reason = "EDGAR is throttling this address; its blocks last ten minutes."
            self._pace.hold_off(seconds, reason)
            return ThrottledError(reason, seconds)
        if status == 404 or (status == 403 and re.search(rb"<Code>(AccessDenied|NoSuchKey)", body)):
            return NotOnEdgarError(f"EDGAR does not have {url.rpartition('/')[2]} ({status}).")
        if status >= 500:
            return UnavailableError(f"EDGAR is unavailable: it answered {status}.", status)
        return TieoutError(f"EDGAR answered {status} for {url}.")


def _bounded_body(response: httpx2.Response) -> bytes:
    body = bytearray()
    for chunk in response.iter_bytes():
        body += chunk
        if len(body) > LARGEST_REPLY:
            raise PermanentError(f"{response.url} is over the limit of {LARGEST_REPLY >> 20} MB.")
    return bytes(body)
