"""Invented Forms 3, 4 and 5."""

import zlib
from datetime import date
from html import escape

from tieout.ownership.activity import activity_of
from tieout.ownership.models import OwnershipFiling
from tieout.parsing import parse

ISSUER = 1234
_ACQUIRING = "PAMC"


def _value(tag, value, notes=""):
    marks = "".join(f'<footnoteId id="{mark}"/>' for mark in notes.split())
    return f"<{tag}>{'' if value is None else f'<value>{value}</value>'}{marks}</{tag}>"


def _held(held, by, notes=""):
    nature = _value("directOrIndirectOwnership", "I" if by else "D") + _value(
        "natureOfOwnership", by
    )
    return (
        f"<postTransactionAmounts>{_value('sharesOwnedFollowingTransaction', held, notes)}"
        f"</postTransactionAmounts><ownershipNature>{nature}</ownershipNature>"
    )


def row(code, shares, price=10, day="2025-05-14", held=9000, notes="", **more):
    """`more` may have `by` for an indirect account, `held_notes`, `side` and `security`."""
    security = more.get("security", "Common Stock")
    tag = "derivativeTransaction" if "Option" in security else "nonDerivativeTransaction"
    side = more.get("side", "A" if code in _ACQUIRING else "D")
    return (
        f"<{tag}>{_value('securityTitle', security)}{_value('transactionDate', day)}"
        f"<transactionCoding><transactionCode>{code}</transactionCode></transactionCoding>"
        f"<transactionAmounts>{_value('transactionShares', shares, notes)}"
        f"{_value('transactionPricePerShare', price)}"
        f"{_value('transactionAcquiredDisposedCode', side)}</transactionAmounts>"
        f"{_held(held, more.get('by'), more.get('held_notes', ''))}</{tag}>"
    )


def holding(held, by=None):
    title = _value("securityTitle", "Common Stock")
    return f"<nonDerivativeHolding>{title}{_held(held, by)}</nonDerivativeHolding>"


def form(*rows, owners=("Doe Jane",), name="4", signed="2025-05-16", plan=0, notes=(), **more):
    """`notes` are F1, F2 and so on. `more` may have `amends`, `remarks` and `issuer`."""
    people = "".join(
        f"<reportingOwner><reportingOwnerId><rptOwnerCik>{zlib.crc32(owner.encode()) % 10**7}"
        f"</rptOwnerCik><rptOwnerName>{escape(owner)}</rptOwnerName></reportingOwnerId>"
        "<reportingOwnerRelationship><isDirector>true</isDirector><isOfficer>0</isOfficer>"
        "</reportingOwnerRelationship></reportingOwner>"
        for owner in owners
    )
    footnotes = "".join(f'<footnote id="F{n}">{text}</footnote>' for n, text in enumerate(notes, 1))
    box = "" if plan is None else f"<aff10b5One>{plan}</aff10b5One>"
    return (
        f'<?xml version="1.0"?>\n<ownershipDocument><documentType>{name}</documentType>'
        "<periodOfReport>2025-05-14</periodOfReport>"
        f"<dateOfOriginalSubmission>{more.get('amends', '')}</dateOfOriginalSubmission>"
        f"<issuer><issuerCik>{more.get('issuer', ISSUER):010d}</issuerCik>"
        f"<issuerName>Issuer {more.get('issuer', ISSUER)}</issuerName>"
        f"<issuerTradingSymbol>EXM</issuerTradingSymbol></issuer>{people}{box}"
        f"<nonDerivativeTable>{''.join(rows)}</nonDerivativeTable>"
        f"<footnotes>{footnotes}</footnotes><remarks>{more.get('remarks', '')}</remarks>"
        f"<ownerSignature><signatureDate>{signed}</signatureDate></ownerSignature>"
        "</ownershipDocument>"
    ).encode()


def purchase(owner, day="2025-05-14", dollars=50_000, **more):
    return form(row("P", dollars // 10, day=day), owners=[owner], signed=day, **more)


def activity(*forms, as_of="2025-06-30"):
    reports = [parse(content).ownership for content in forms]
    filings = [OwnershipFiling(report, None, report.signed) for report in reports]
    return activity_of(filings, date.fromisoformat(as_of))


def file(edgar, content, cik=ISSUER):
    """As EDGAR lists it: under the name of its picture, with the XML a folder above."""
    report = parse(content).ownership
    accession = edgar.file(cik, report.form, str(report.signed), name="xslF345X05/form.xml")
    edgar.attach(cik, accession, "form.xml", content)
    return accession
