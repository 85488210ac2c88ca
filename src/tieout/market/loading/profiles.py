"""A filer's name, tickers, industry and notices, from its list of submissions."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from itertools import chain, repeat

import msgspec

from tieout.core.forms import Theme, form_spec, is_amendment
from tieout.errors import PermanentError
from tieout.filings.naming import ticker_key
from tieout.market.models import Lapse, LapseKind


@dataclass(frozen=True)
class FilerProfile:
    name: str
    tickers: tuple[str, ...] = ()
    sic: int | None = None
    industry: str = ""
    notices: tuple[Lapse, ...] = ()


class _Page(msgspec.Struct, rename="camel"):
    accession_number: list[str] = []
    filing_date: list[date] = []
    form: list[str] = []
    items: list[str | None] = []


class _Filings(msgspec.Struct):
    recent: _Page


class _Submissions(msgspec.Struct, rename="camel"):
    name: str
    filings: _Filings
    tickers: list[str | None] | None = None
    sic: str | int | None = None
    sic_description: str | None = None


def profile_of(submissions: bytes, older_pages: Iterable[bytes] = ()) -> FilerProfile:
    try:
        filer = msgspec.json.decode(submissions, type=_Submissions)
        pages = [filer.filings.recent, *(msgspec.json.decode(p, type=_Page) for p in older_pages)]
        notices = {notice.accession: notice for page in pages for notice in _notices(page)}
    except (msgspec.DecodeError, ValueError) as error:
        raise PermanentError(f"Its list of filings is not in the SEC’s format: {error}.") from error
    code = str(filer.sic or "")
    return FilerProfile(
        name=filer.name,
        tickers=tuple(ticker_key(ticker) for ticker in filer.tickers or () if ticker),
        sic=int(code) or None if code.isdecimal() and len(code) <= 4 else None,
        industry=filer.sic_description or "",
        notices=tuple(notices.values()),
    )


def notice_of(accession: str, filed: date, form: str, items: Iterable[str]) -> Lapse | None:
    """If the filing, which has these Items, is one."""
    spec = form_spec(form)
    if is_amendment(form) or not spec.is_current:
        return None
    if spec.item_about(Theme.LATE_FILING):
        text = "It said that a report would be late."
        return Lapse(LapseKind.LATE_NOTICE, filed, accession, form, text)
    if any(spec.item(item).theme is Theme.NON_RELIANCE for item in items):
        text = "It said that earlier statements should no longer be relied on."
        return Lapse(LapseKind.NON_RELIANCE, filed, accession, form, text)
    return None


def _notices(page: _Page) -> Iterator[Lapse]:
    current = {form for form in set(page.form) if form_spec(form).is_current}
    filings = zip(page.accession_number, page.filing_date, page.form, strict=True)
    for (accession, filed, form), items in zip(
        filings, chain(page.items, repeat("")), strict=False
    ):
        if form in current and (
            notice := notice_of(accession, filed, form, (items or "").split(","))
        ):
            yield notice
