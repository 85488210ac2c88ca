import gzip
from datetime import date
from decimal import Decimal

import pytest

from tests.support.ownership import ISSUER, form, holding, row
from tieout.parsing import UnreadableFilingError, parse

SALE = form(
    row("S", 1500, "12.345", notes="F1"),
    holding(400, by="By trust"),
    row("M", 70, None, security="Stock Option"),
    owners=["Doe Jane", "Doe Fund LP"],
    notes=["A weighted\n   average."],
)


def test_every_row_is_read_with_its_owners_and_footnotes():
    parsed = parse(SALE)
    sale, trust, option = parsed.ownership.rows

    assert (parsed.cover.form, parsed.cover.cik, parsed.cover.tickers) == ("4", ISSUER, ("EXM",))
    assert [(owner.name, owner.roles) for owner in parsed.ownership.owners] == [
        ("Doe Jane", ("Director",)),
        ("Doe Fund LP", ("Director",)),
    ]
    assert (sale.change.shares, sale.change.price) == (1500, Decimal("12.345"))
    assert [parsed.ownership.footnotes[mark] for mark in sale.footnotes] == ["A weighted average."]
    assert (trust.change, trust.held, trust.is_direct) == (None, 400, False)
    assert option.derivative
    assert option.change.price is None


def test_each_row_has_a_block_that_shows_it():
    parsed = parse(SALE)
    assert parsed.blocks[parsed.ownership.rows[0].block_id].text == (
        "Common Stock | 2025-05-14 | S | Disposed of | 1,500 | $12.345 | 9,000 | Direct | F1"
    )


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbf\n\n" + SALE,
        gzip.compress(SALE),
        SALE.decode().encode("utf-16"),
        SALE.replace(b"><", b">\r\n  <"),
        SALE.replace(b"<ownershipDocument>", b'<ownershipDocument xmlns="urn:example">'),
        SALE.replace(b"2025-05-14<", b"2025-05-14-05:00<"),
    ],
    ids=["mark", "gzip", "utf-16", "indented", "namespace", "time zone"],
)
def test_however_it_was_saved_it_reads_the_same(saved):
    assert parse(saved) == parse(SALE)


def test_a_submission_is_the_issuers_although_its_header_names_the_owner_first():
    header = (
        b"<SEC-DOCUMENT>\nACCESSION NUMBER: 0000000077-25-000001\nFILED AS OF DATE: 20250519\n"
        b"COMPANY CONFORMED NAME: Doe Jane\nCENTRAL INDEX KEY: 0000000077\n"
    )
    body = b"<DOCUMENT>\n<TYPE>4\n<TEXT>\n<XML>\n%s\n</XML>\n</TEXT></DOCUMENT>" % SALE
    cover = parse(header + body).cover

    assert (cover.cik, cover.company) == (ISSUER, "Issuer 1234")
    assert (cover.accession, cover.filed) == ("0000000077-25-000001", date(2025, 5, 19))


def test_no_entity_is_expanded_or_fetched(tmp_path):
    (secret := tmp_path / "secret").write_text("hidden")
    for entity in (f'SYSTEM "{secret.as_uri()}"', '"hidden"'):
        prolog = f"<!DOCTYPE ownershipDocument [<!ENTITY x {entity}>]>".encode()
        content = form(remarks="&x;").replace(b"<ownershipD", prolog + b"<ownershipD")
        with pytest.raises(UnreadableFilingError, match="Entity 'x' not defined"):
            parse(content)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (SALE[:-200], "ends before its XML does"),
        (SALE.replace(b"</issuer>", b""), "XML is damaged"),
        (form(row("S", "many")), "transactionShares is 'many', which is not a number"),
        (form(row("S", "1E999999")), "not a number"),
        (form(row("S", 1, day="14 May")), "not a date"),
        (form(row("S", 1, day=None)), "has no date"),
        (form(owners=[]), "an issuer and an owner"),
        (form(name="10-K"), "which form it is"),
        (form(remarks="x" * 2_000_000), "more than 2,000,000 characters"),
        (b"<html><head><title>SEC FORM \n 4</title></head></html>", "picture of a Form 3, 4 or 5"),
        (b"<DOCUMENT>\n<TYPE>4\n<TEXT>Table I</TEXT>", "before mid-2003"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_refused_with_its_cause(content, cause):
    with pytest.raises(UnreadableFilingError, match=cause):
        parse(content)
