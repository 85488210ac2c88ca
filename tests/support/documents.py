"""Builds small filings in HTML.

    document("10-K", item("1A", "Risk Factors", heading("Supply may fail."), "It has before."))

Wherever parts are taken, a string that does not start with a tag becomes a paragraph.
"""

import re
from html import escape


def markup(*parts):
    is_block = re.compile(r"<(?!ix:|[biu]>)").match
    return "".join(part if is_block(part) else f"<p>{part}</p>" for part in parts)


def heading(text, style="font-weight:700"):
    return f'<div><span style="{style}">{text}</span></div>'


def item(number, title, *parts):
    return heading(f"Item {number}. {title}") + markup(*parts)


def table(*rows):
    """Each row is a list of cells, and a cell is its text or a pair of text and column span."""

    def cell(value):
        text, span = (value, 1) if isinstance(value, str) else value
        return f'<td colspan="{span}">{text}</td>'

    return f"<table>{''.join('<tr>' + ''.join(map(cell, row)) + '</tr>' for row in rows)}</table>"


def page_break(footer=""):
    return f'<p>{footer}</p><hr style="page-break-after:always"/>'


def fact(concept, text, period, *, unit="usd", scale=6, member=None, **attributes):
    """`period` is `2024-12-31` or `2024-01-01/2024-12-31`; `member` is `axis=member,...`."""
    attributes = {"format": "ixt:num-dot-decimal", "decimals": -scale or 2, **attributes}
    extra = "".join(f' {name}="{value}"' for name, value in attributes.items())
    return (
        f'<ix:nonFraction name="{concept}" contextRef="{period}|{member or ""}" unitRef="{unit}"'
        f' scale="{scale}"{extra}>{text}</ix:nonFraction>'
    )


def page(*parts):
    """A document with no cover, such as an exhibit."""
    return f"<html><body>{markup(*parts)}</body></html>".encode()


def document(form, *parts, company="Example Corp", cik=1234, period_end="2024-12-31", **dei):
    """An inline XBRL filing. Further keywords are `dei` concepts, such as `TradingSymbol`."""
    body = markup(*parts)
    dei = {
        "DocumentType": form,
        "EntityRegistrantName": company,
        "EntityCentralIndexKey": f"{cik:010d}",
        "DocumentPeriodEndDate": period_end,
        "DocumentFiscalYearFocus": period_end[:4],
        **({"DocumentFiscalPeriodFocus": "FY"} if form.startswith("10-K") else {}),
        **dei,
    }
    hidden = "".join(
        f'<ix:nonNumeric name="dei:{name}">{escape(str(value))}</ix:nonNumeric>'
        for name, value in dei.items()
    )
    contexts = "".join(map(_context, sorted(set(re.findall(r'contextRef="(.*?)"', body)))))
    header = f"<ix:hidden>{hidden}</ix:hidden><ix:resources>{contexts}{_UNITS}</ix:resources>"
    return page(
        f'<div style="display:none"><ix:header>{header}</ix:header></div>',
        "UNITED STATES SECURITIES AND EXCHANGE COMMISSION",
        f"FORM {form}",
        escape(company),
        "(Exact name of registrant as specified in its charter)",
        body,
    )


def submission(*documents, accession="0000001234-25-000001", filed="20250214", period="20241231"):
    """A full-submission `.txt` of pairs of type and bytes. The first is the main document."""
    header = (
        f"<SEC-DOCUMENT>{accession}.txt : {filed}\n<SEC-HEADER>\nACCESSION NUMBER:\t\t{accession}\n"
        f"CONFORMED SUBMISSION TYPE:\t{documents[0][0]}\nCONFORMED PERIOD OF REPORT:\t{period}\n"
        f"FILED AS OF DATE:\t\t{filed}\nFILER:\n\tCOMPANY DATA:\n"
        "\t\tCOMPANY CONFORMED NAME:\t\t\tEXAMPLE CORP\n\t\tCENTRAL INDEX KEY:\t\t\t0000001234\n"
        "</SEC-HEADER>\n"
    )
    wrapped = (
        b"<DOCUMENT>\n<TYPE>%s\n<TEXT>\n%s\n</TEXT>\n</DOCUMENT>\n" % (kind.encode(), content)
        for kind, content in documents
    )
    return header.encode() + b"".join(wrapped) + b"</SEC-DOCUMENT>\n"


def _context(context_id):
    period, _, member = context_id.partition("|")
    start, _, end = period.rpartition("/")
    dates = (
        f"<xbrli:startDate>{start}</xbrli:startDate><xbrli:endDate>{end}</xbrli:endDate>"
        if start
        else f"<xbrli:instant>{end}</xbrli:instant>"
    )
    segment = "".join(
        f'<xbrldi:explicitMember dimension="{axis}">{value}</xbrldi:explicitMember>'
        for axis, _, value in (each.partition("=") for each in member.split(",") if each)
    )
    return (
        f'<xbrli:context id="{context_id}"><xbrli:entity>{segment}</xbrli:entity>'
        f"<xbrli:period>{dates}</xbrli:period></xbrli:context>"
    )


_USD = "<xbrli:measure>iso4217:USD</xbrli:measure>"
_SHARES = "<xbrli:measure>xbrli:shares</xbrli:measure>"
_UNITS = (
    f'<xbrli:unit id="usd">{_USD}</xbrli:unit><xbrli:unit id="shares">{_SHARES}</xbrli:unit>'
    '<xbrli:unit id="pure"><xbrli:measure>xbrli:pure</xbrli:measure></xbrli:unit>'
    f'<xbrli:unit id="usdPerShare"><xbrli:divide><xbrli:unitNumerator>{_USD}</xbrli:unitNumerator>'
    f"<xbrli:unitDenominator>{_SHARES}</xbrli:unitDenominator></xbrli:divide></xbrli:unit>"
)
