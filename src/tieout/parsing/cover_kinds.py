"""Tells the forms whose first page does not print their name on EDGAR."""

import re

from tieout.core.forms import FORMS

_CHECKED = r"(?:[☒☑þý]|\[ ?[Xx] ?\]|(?<![\w.])[Xx](?= ))[ |]*"
_OTHER_PROXY_MATERIAL = re.compile(
    rf"{_CHECKED}(?:(?P<early>Preliminary Proxy)|Definitive Additional|Soliciting Material)"
)
_REFERENCE = re.compile(r"Re ?:[ |]*", re.I)
_GREETING = re.compile(r"Dear |Ladies and|Gentlemen")
_STAFF = re.compile(r"Division of Corporation Finance", re.I)
_COMMISSION = re.compile(rf"Securities and Exchange Commission|{_STAFF.pattern}", re.I)
_FORM_OR_END = re.compile(r" (?:Forms?|Registration|Amendment|Annual Report|Schedule|File) |$")
_SIGNATURE_LINES = 8


def by_name_on_edgar(printed: str, page: list[str], texts: list[str]) -> str:
    """Schedule 14A is a DEF 14A, and Form 12b-25 an NT 10-K or one like it."""
    specs = [spec for spec in FORMS if printed and spec.printed_as == printed.upper()]
    if not specs:
        return printed
    front = " ".join(page)
    if other := _OTHER_PROXY_MATERIAL.search(front):
        return f"PRE {printed}" if other["early"] else f"DEFA{printed}"
    checked = [s for s in specs if re.search(rf"{_CHECKED}Form {s.delays}\b", front)]
    # The form's own words name every report alike, so the company's decide.
    return max(checked or specs, key=lambda s: sum(t.count(s.delays) for t in texts)).name


def letter_form(page: list[str], texts: list[str]) -> str:
    """Empty unless it is a letter to or from the SEC's staff."""
    if not (any(map(_REFERENCE.match, page)) and any(map(_GREETING.match, page))):
        return ""
    is_from_staff = any(map(_STAFF.match, texts[-_SIGNATURE_LINES:]))
    if not (is_from_staff or any(map(_COMMISSION.search, page))):
        return ""
    return next(s.name for s in FORMS if s.is_letter and s.is_from_staff == is_from_staff)


def company_of_letter(page: list[str]) -> str | None:
    about = next((text[found.end() :] for text in page if (found := _REFERENCE.match(text))), "")
    return _FORM_OR_END.split(about, maxsplit=1)[0][:100] or None
