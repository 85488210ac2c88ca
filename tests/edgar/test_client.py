import gzip
from datetime import date

import pytest

from tests.support.corpus import needs_corpus, real_document
from tests.support.edgar import (
    BAD_BODIES,
    DENIED,
    IDENTITY,
    MISSING,
    THROTTLED,
    UNDECLARED,
    Unpaced,
)
from tests.support.pipeline import client_of
from tieout.edgar import download, replies
from tieout.edgar.client import Edgar
from tieout.edgar.errors import (
    BadReplyError,
    IdentityError,
    NotOnEdgarError,
    ThrottledError,
    UnavailableError,
)
from tieout.edgar.models import Attachment, ListingEntry
from tieout.errors import BusyError, PermanentError, TieoutError


def test_each_request_declares_the_identity(edgar):
    client_of(edgar).tickers()

    assert edgar.agents == {IDENTITY}


@pytest.mark.parametrize(
    ("reply", "error"),
    [
        (THROTTLED, ThrottledError),
        ((429, b""), ThrottledError),
        (UNDECLARED, IdentityError),
        (DENIED, NotOnEdgarError),
        (MISSING, NotOnEdgarError),
        ((503, b""), UnavailableError),
        ((403, b"something new"), TieoutError),
        ((200, b"<html>maintenance</html>"), BadReplyError),
        ((200, b'{"message": "Internal error"}'), BadReplyError),
        ((200, THROTTLED[1]), ThrottledError),
        ((200, UNDECLARED[1]), IdentityError),
    ],
)
def test_refusals_are_told_apart(edgar, reply, error):
    edgar.refusal = reply

    with pytest.raises(TieoutError) as raised:
        client_of(edgar).submissions(1)
    assert type(raised.value) is error


@pytest.mark.parametrize(("asked", "held"), [("5", 600), ("900", 900), ("soon", 600)])
def test_throttling_holds_the_fleet_off_for_at_least_ten_minutes(edgar, asked, held):
    edgar.refusal, pace = (429, b"", ("Retry-After", asked)), Unpaced()

    with pytest.raises(ThrottledError) as raised:
        client_of(edgar, pace).tickers()
    assert raised.value.retry_after == pace.held_off == held


@pytest.mark.parametrize("identity", [None, "Just A Name", "a@example.com\r\nX-Other: 1"])
def test_nothing_is_sent_without_a_usable_identity(edgar, identity):
    with pytest.raises(IdentityError, match="TIEOUT_EDGAR_IDENTITY"):
        Edgar(identity, Unpaced(), edgar.url).tickers()
    assert edgar.requests == []


def test_an_unknown_403_is_not_a_day_without_filings(edgar):
    assert client_of(edgar).daily_index(date(2025, 12, 25)) is None

    edgar.refusal = (403, b"something new")
    with pytest.raises(TieoutError, match="answered 403"):
        client_of(edgar).daily_index(date(2025, 12, 25))


def test_the_feed_ends_with_a_503_but_does_not_start_with_one(edgar):
    edgar.refusal = (503, b"")

    assert client_of(edgar).latest_filings("10-K", page=1) == []
    with pytest.raises(UnavailableError):
        client_of(edgar).latest_filings("10-K", page=0)


def test_a_reply_over_the_limit_is_refused(edgar, monkeypatch):
    monkeypatch.setattr(download, "LARGEST_REPLY", 2**20)
    edgar.refusal = (200, gzip.compress(bytes(2**21)), ("Content-Encoding", "gzip"))

    with pytest.raises(PermanentError, match="over the limit of 1 MB"):
        client_of(edgar).document(1, "0000000001-25-000001", "big.htm")


@pytest.mark.parametrize("spoil", BAD_BODIES.values(), ids=BAD_BODIES)
@pytest.mark.parametrize(
    "ask",
    [
        lambda client: client.tickers(),
        lambda client: client.submissions(1),
        lambda client: client.older_page(1, "CIK0000000001-submissions-001.json"),
        lambda client: client.company_facts(1),
        lambda client: client.latest_filings("10-K", 0),
        lambda client: client.daily_index(date(2025, 3, 3)),
        lambda client: client.document(1, "0000000001-25-000001", "main.htm"),
    ],
)
def test_a_200_without_the_file_is_a_busy_answer(edgar, ask, spoil):
    edgar.register(1, "Example Corp", "EXM")
    edgar.page_size = 1
    filed = [edgar.file_annual(1, year) for year in (2024, 2023)]
    edgar.indexes["20250303"] = [(1, accession, "10-K") for accession in filed]
    edgar.report_facts(1, "2025-02-15", ("Assets", "2024-12-31", 5))
    assert ask(client_of(edgar))

    edgar.refusal = spoil
    with pytest.raises(BusyError, match=r"EDGAR sent .* in place of"):
        ask(client_of(edgar))


def test_a_reply_that_trickles_has_a_deadline(edgar, monkeypatch):
    monkeypatch.setattr(download, "FIRST_SECONDS", 0.3)
    edgar.refusal, edgar.trickles = (200, b" " * 3000), True

    with pytest.raises(BusyError, match=r"EDGAR is too slow: .* of .*company_tickers\.json"):
        client_of(edgar).tickers()


@needs_corpus
def test_a_recorded_feed_is_read_whole():
    assert len(replies.latest_filings(real_document("getcurrent-count100-start0.atom"))) == 100


@needs_corpus
def test_recorded_lists_are_read_whole():
    index = real_document("master.20181231.idx")
    page = real_document("0000796343-23-000044-index.html")
    apple = real_document("submissions/CIK0000320193.json")

    assert len(replies.master_index(index)) == index.count(b"|edgar/data/")
    assert Attachment("EX-99.1", "adbeex991q123.htm") in replies.attachments(page)
    annual = ListingEntry(
        320193,
        "0000320193-24-000123",
        "10-K",
        date(2024, 11, 1),
        date(2024, 9, 28),
        "aapl-20240928.htm",
    )
    assert annual in replies.submissions(apple).recent
