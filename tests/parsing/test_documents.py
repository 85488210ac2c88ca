import gzip
import html
from datetime import date
from email.message import EmailMessage

import pytest

from tests.parsing.layouts import SIGNATURES, annual_items, prose, topics
from tests.support.documents import document, item, page, submission
from tieout.parsing import UnreadableFilingError, documents, parse
from tieout.parsing.models import Exhibit

FILING = document("10-K", annual_items(), SIGNATURES, TradingSymbol="EXM")


def web_archive(content):
    message = EmailMessage()
    message.set_content("<html><title>Inline XBRL Viewer</title></html>", subtype="html")
    message.add_related(content.decode(), subtype="html", cte="quoted-printable")
    return b"From: <Saved by Blink>\n" + message.as_bytes()


SAVED = {
    "gzipped": gzip.compress(FILING),
    "with a byte order mark": FILING.decode().encode("utf-8-sig"),
    "as UTF-16": FILING.decode().encode("utf-16"),
    "as Windows-1252": FILING.decode().encode("cp1252"),
    "with an XML declaration": b"<?xml version='1.0' encoding='ASCII'?>\n" + FILING,
    "by a browser": b"<!DOCTYPE html>\n<!-- saved from url=(0014)about:internet -->\n" + FILING,
    "as a web archive": web_archive(FILING),
    "in EDGAR's wrapper": b"<DOCUMENT>\n<TYPE>10-K\n<SEQUENCE>1\n<TEXT>\n%s\n</TEXT>" % FILING,
    "as a full submission": submission(("10-K", FILING), ("GRAPHIC", b"begin 644 logo.jpg")),
    "as a full submission, by a browser": page(
        f"<pre>{html.escape(submission(('10-K', FILING)).decode())}</pre>"
    ),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_filing_reads_the_same_however_it_was_saved(content):
    filing, clean = parse(content), parse(FILING)
    assert (filing.blocks, filing.sections, filing.warnings) == (clean.blocks, clean.sections, ())


def test_the_cover_is_read_from_xbrl_the_header_and_the_signatures():
    cover = parse(submission(("10-K", FILING))).cover
    assert (cover.company, cover.cik, cover.tickers) == ("Example Corp", 1234, ("EXM",))
    assert (cover.period_end, cover.fiscal_year) == (date(2024, 12, 31), 2024)
    assert cover.accession == "0000001234-25-000001"
    assert cover.filed == cover.signed == date(2025, 2, 14)


@pytest.mark.parametrize(
    ("printed", "form"),
    [
        ("FORM 10-K405", "10-K405"),
        ("Form 10–Q", "10-Q"),
        ("FORM 10-K/A", "10-K/A"),
        ("FORM 8-K</p><p>(Amendment No. 1)", "8-K/A"),
        ("Quarterly report pursuant to Section 13 of the Act", "10-Q"),
    ],
)
def test_the_form_is_read_from_the_cover_page(printed, form):
    assert parse(page(printed, prose("a"))).cover.form == form


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (b"", "empty"),
        (b" \r\n", "empty"),
        (b"%PDF-1.7\n%\xe2\xe3\xcf\xd3", "a PDF"),
        (b"PK\x03\x04\x14\x00", "ZIP"),
        (b"\x89PNG\r\n\x1a\n", "an image"),
        (bytes(range(256)) * 8, "binary data"),
        (b'{"cik": 320193}', "JSON"),
        (
            b'<?xml version="1.0"?><xbrl xmlns="http://www.xbrl.org/2003/instance"/>',
            "XBRL instance",
        ),
        (gzip.compress(FILING)[:-99], "incomplete gzip"),
        (page("<h1>Request Rate Threshold Exceeded</h1>"), "too many requests"),
        (page("Your Request Originates from an Undeclared Automated Tool"), "no name and e-mail"),
        (b"<Error><Code>NoSuchKey</Code></Error>", "missing file"),
        (page("EDGAR Filing Documents for 0000001234-25-000001"), "index page"),
        (b"<html><head><title>Inline XBRL Viewer</title></head></html>", "viewer"),
        (document("S-1", prose("a")), "Form S-1"),
        (submission(("SC 13D", page(prose("a")))), "Form SC 13D"),
        (page("Exhibit 10.1", prose("a")), "an exhibit"),
        (b"Dear shareholders, it was a good year.", "no cover page"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_kind_of_file_is_named(content, named):
    with pytest.raises(UnreadableFilingError, match=named):
        parse(content)


def test_an_unreadable_exhibit_is_named():
    with pytest.raises(UnreadableFilingError, match=r"exhibit EX-13 .* a PDF"):
        parse(FILING, [Exhibit("EX-13", b"%PDF-1.7")])


@pytest.mark.parametrize(
    "whole", [FILING, submission(("10-K", FILING))], ids=["page", "submission"]
)
def test_a_file_that_is_cut_short_says_so_and_doubts_the_item_it_ends_in(whole):
    filing = parse(whole[: whole.index(b"@i7 ") + 900])
    assert "ends before the filing does" in filing.warnings[0]
    assert topics(filing, "7") == "uncertain: i7"
    assert topics(filing, "1A") == "found: i1A"


def test_a_report_with_no_items_says_so():
    assert parse(document("10-K", prose("a"))).warnings == ("No Items were found in it.",)


def test_entities_are_neither_expanded_nor_fetched(tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("the combination")
    declared = f'<!DOCTYPE html [<!ENTITY a "expanded"><!ENTITY b SYSTEM "{secret.as_uri()}">]>'
    filing = parse(declared.encode() + document("10-K", item("1", "Business", "Was &a; &b; here.")))
    assert filing.text_of(filing.section("1")) == "Was &a; &b; here."


@pytest.mark.parametrize("text", ["€5m", "Sales ↑ 5%", "EPS ≈ $4.42"])
def test_valid_utf_8_is_never_taken_for_windows_1252(text):
    assert documents.decoded(text.encode()) == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("“€5m”", "cp1252"), ("é\x81", "latin-1"), ("€", "utf-16"), ("€", "utf-8-sig"), ("", "ascii")],
)
def test_text_in_another_encoding_is_read_as_it_was_written(text, encoding):
    assert documents.decoded(text.encode(encoding)) == text
