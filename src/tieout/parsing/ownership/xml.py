"""From the XML of a Form 3, 4 or 5 to what it says."""

import re
from collections.abc import Iterable
from datetime import date
from decimal import Decimal

from lxml import etree
from lxml.etree import _Element as Element

from tieout.parsing import limits
from tieout.parsing.errors import UnreadableFilingError
from tieout.parsing.layout.lines import clean
from tieout.parsing.ownership.models import (
    DerivativeTerms,
    OwnershipChange,
    OwnershipReport,
    OwnershipRow,
    ReportingOwner,
)

_ROOT = re.compile(r"<ownershipDocument[\s>]")
_ROOT_END = "</ownershipDocument>"
_PROLOG = 2_000
_AGAIN = "Download the filing again."
_NUMBER = re.compile(r"-?(?:\d{1,18}(?:\.\d{0,12})?|\.\d{1,12})", re.ASCII)
_BOOLEANS = {"1": True, "true": True, "0": False, "false": False}
_ACQUIRED = {"A": True, "D": False}
# In the first schema of 2003, rows stood in no table and had a third name.
_ROWS = tuple(
    f"{{*}}{table}{kind}"
    for table in ("nonDerivative", "derivative")
    for kind in ("Transaction", "Holding", "Security")
)
_ABOUT_THE_HOLDING = ("postTransactionAmounts", "ownershipNature")


def is_ownership(text: str) -> bool:
    return _ROOT.search(text, 0, _PROLOG) is not None


def read(text: str) -> OwnershipReport:
    root = _root(text)
    issuer = _cik(root, "issuer/issuerCik")
    owners = tuple(map(_owner, root.iterfind("{*}reportingOwner")))
    if issuer is None or not owners:
        raise UnreadableFilingError(f"It does not name both an issuer and an owner. {_AGAIN}")
    return OwnershipReport(
        form=_text(root, "documentType").upper(),
        issuer_cik=issuer,
        issuer=_text(root, "issuer/issuerName"),
        symbol=_text(root, "issuer/issuerTradingSymbol").upper(),
        owners=owners,
        period=_date(root, "periodOfReport"),
        signed=_date(root, "ownerSignature/signatureDate"),
        original_filed=_date(root, "dateOfOriginalSubmission"),
        is_planned=_boolean(root, "aff10b5One"),
        rows=tuple(map(_row, root.iter(*_ROWS))),
        footnotes={note.get("id", ""): _words(note) for note in root.iter("{*}footnote")},
        remarks=_text(root, "remarks"),
    )


def _root(text: str) -> Element:
    """The prolog is left out, and with it any entity that could be expanded or fetched."""
    if not (opening := _ROOT.search(text, 0, _PROLOG)):
        raise UnreadableFilingError(
            "It is not XML, as no Form 3, 4 or 5 was before mid-2003. Only the XML is read."
        )
    limits.OWNERSHIP_CHARACTERS.check(len(text))
    document, end, _ = text[opening.start() :].partition(_ROOT_END)
    if not end:
        raise UnreadableFilingError(f"It ends before its XML does. {_AGAIN}")
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True)
    try:
        return etree.fromstring((document + end).encode(), parser)
    except etree.XMLSyntaxError as error:
        raise UnreadableFilingError(f"Its XML is damaged: {clean(error.msg)}. {_AGAIN}") from error


def _owner(owner: Element) -> ReportingOwner:
    tie = "reportingOwnerRelationship"
    return ReportingOwner(
        cik=_cik(owner, "reportingOwnerId/rptOwnerCik"),
        name=_text(owner, "reportingOwnerId/rptOwnerName"),
        is_director=bool(_boolean(owner, f"{tie}/isDirector")),
        is_officer=bool(_boolean(owner, f"{tie}/isOfficer")),
        is_ten_percent_owner=bool(_boolean(owner, f"{tie}/isTenPercentOwner")),
        title=_text(owner, f"{tie}/officerTitle"),
        other=_text(owner, f"{tie}/otherText"),
    )


def _row(row: Element) -> OwnershipRow:
    return OwnershipRow(
        security=_text(row, "securityTitle/value"),
        change=_change(row),
        derivative=_terms(row) if _name(row).startswith("derivative") else None,
        held=_number(row, "postTransactionAmounts/sharesOwnedFollowingTransaction/value"),
        is_direct=_text(row, "ownershipNature/directOrIndirectOwnership/value").upper() != "I",
        nature=_text(row, "ownershipNature/natureOfOwnership/value"),
        footnotes=_footnotes([row]),
    )


def _change(row: Element) -> OwnershipChange | None:
    day = _date(row, "transactionDate/value")
    if day is None:
        if _name(row).endswith("Transaction"):
            raise UnreadableFilingError(f"One of its transactions has no date. {_AGAIN}")
        return None
    amounts = "transactionAmounts/transaction"
    return OwnershipChange(
        day=day,
        code=_text(row, "transactionCoding/transactionCode").upper(),
        shares=_number(row, f"{amounts}Shares/value"),
        value=_number(row, f"{amounts}TotalValue/value"),
        price=_number(row, f"{amounts}PricePerShare/value"),
        is_acquired=_ACQUIRED.get(_text(row, f"{amounts}AcquiredDisposedCode/value").upper()),
        is_swap=bool(_boolean(row, "transactionCoding/equitySwapInvolved")),
        footnotes=_footnotes(
            part for part in row.iterfind("*") if _name(part) not in _ABOUT_THE_HOLDING
        ),
    )


def _terms(row: Element) -> DerivativeTerms:
    return DerivativeTerms(
        exercise_price=_number(row, "conversionOrExercisePrice/value"),
        exercisable=_date(row, "exerciseDate/value"),
        expires=_date(row, "expirationDate/value"),
        underlying=_text(row, "underlyingSecurity/underlyingSecurityTitle/value"),
        underlying_shares=_number(row, "underlyingSecurity/underlyingSecurityShares/value"),
    )


def _footnotes(parts: Iterable[Element]) -> tuple[str, ...]:
    marks = (mark.get("id", "") for part in parts for mark in part.iter("{*}footnoteId"))
    return tuple(dict.fromkeys(marks))


def _name(element: Element) -> str:
    return etree.QName(element).localname


def _words(element: Element) -> str:
    return clean("".join(element.itertext()))


def _text(parent: Element, path: str) -> str:
    found = parent.find("{*}" + path.replace("/", "/{*}"))
    return "" if found is None else _words(found)


def _boolean(parent: Element, path: str) -> bool | None:
    return _BOOLEANS.get(_text(parent, path).lower())


def _cik(parent: Element, path: str) -> int | None:
    text = _text(parent, path)
    return int(text) if re.fullmatch("[0-9]{1,10}", text) else None


def _number(parent: Element, path: str) -> Decimal | None:
    text = _text(parent, path)
    if text and not _NUMBER.fullmatch(text):
        raise _not_a("number", path, text)
    return Decimal(text) if text else None


def _date(parent: Element, path: str) -> date | None:
    text = _text(parent, path)
    try:
        return date.fromisoformat(text[:10]) if text else None  # a time zone may follow
    except ValueError:
        raise _not_a("date", path, text) from None


def _not_a(kind: str, path: str, text: str) -> UnreadableFilingError:
    field = path.removesuffix("/value").rpartition("/")[2]
    return UnreadableFilingError(f"Its {field} is {text[:30]!r}, which is not a {kind}. {_AGAIN}")
