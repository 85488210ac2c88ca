"""What a filing says of itself: in its XBRL, its SGML header, its cover page and its signatures."""

import re
from collections.abc import Mapping
from datetime import date

from tieout.core.forms import FORMS, FormSpec, form_spec, is_amendment, is_read
from tieout.core.periods.mentions import dates_in
from tieout.parsing import cover_kinds
from tieout.parsing.documents import TEXT_DOCUMENTS
from tieout.parsing.errors import USE_THE_FILING, UnreadableFilingError
from tieout.parsing.layout.lines import Line
from tieout.parsing.models import Cover

_FORM = re.compile(
    r"\b(?:FORM|Form|SCHEDULE(?= 1[34]))\s*"
    r"(\d{1,2} ?- ?[A-Z][A-Z0-9]*|10[KQ](?:SB)?|[A-Z]{1,2}-[A-Z0-9]+|1[34][A-G]|12[bB]-25)\b"
    r"( ?/ ?A)?"
)
_REPORT = re.compile(r"(\w+ report) (?:pursuant to|under) section 13", re.I)
_EXHIBIT = re.compile(r"(?:exhibit|ex-) ?\(?(\d+(?:\.\d+)?)\)?(?: |$)", re.I)
_AMENDED = re.compile(r"\(?amendment no\.? ?\d+\)?(?: to)?", re.I)
_PERIOD = re.compile(r"(?:year|period|quarter) end(?:ed|ing)|date of report|earliest event", re.I)
_NAME_CAPTION = re.compile(
    r"\(? ?(?:(?:exact |full )?name of (?:the )?(?:registrant|small business|issuer|company)"
    r"|translation of registrant|registrant name)",
    re.I,
)
_SIGNING = re.compile(
    r"duly caused this|caused this (?:\w+ )?(?:report|notification) to be signed"
    r"|duly caused and authorized",
    re.I,
)
_SENT = re.compile(
    r"\b(?:mail|sent|made available|furnished|distribut)\w*\b.*\bon or about (.{8,20})"
)
_ANNOUNCES = re.compile(
    r"\b(?:reports|reported|announce[sd])\b.{0,80}\b(?:results|earnings|quarter)\b"
    r"|for immediate release|\b(?:press|news|earnings) release\b"
    r"|\bquarter\b.{0,40}\b(?:results|commentary)\b",
    re.I,
)
_RELEASE = next(exhibit.type for spec in FORMS if spec.is_current for exhibit in spec.exhibits)
_RELEASE_LINES = 20
_COVER_LINES = 80


def is_release(form: str) -> bool:
    """Of the exhibits, only a press release and its like can be read alone."""
    return form.partition(".")[0] == _RELEASE


def readable_form(form: str) -> FormSpec:
    if is_read(form):
        return form_spec(form)
    if form.startswith("EX-"):
        raise UnreadableFilingError(
            f"It is an exhibit ({form[:20]!r}) on its own. {USE_THE_FILING}"
        )
    kind = (
        f"is a Form {form[:20]!r}".replace("'", "") if form else "has no cover page of an SEC form"
    )
    forms = ", ".join(spec.name for spec in FORMS)
    raise UnreadableFilingError(f"It {kind}. Tieout reads Forms {forms} and their amendments.")


def read(
    lines: list[Line], dei: Mapping[str, list[str]], header: Mapping[str, str], form: str
) -> Cover:
    """`form` is EDGAR's word for it, or empty."""
    tagged = {concept: values[0] for concept, values in dei.items()}
    page = [re.sub("[‐‑–—]", "-", line.text) for line in lines[:_COVER_LINES]]
    cik = tagged.get("EntityCentralIndexKey") or header.get("CENTRAL INDEX KEY", "")
    year = tagged.get("DocumentFiscalYearFocus", "")
    symbols = (symbol.upper() for symbol in dei.get("TradingSymbol", ()))
    texts = [line.text for line in lines]
    form = TEXT_DOCUMENTS.get(form, form) or _form(page, tagged, texts)
    spec = form_spec(form)
    return Cover(
        form=form,
        company=tagged.get("EntityRegistrantName")
        or header.get("COMPANY CONFORMED NAME")
        or (cover_kinds.company_of_letter(page) if spec.is_letter else _company(page)),
        cik=int(cik) if re.fullmatch("[0-9]{1,10}", cik) else None,
        tickers=tuple(dict.fromkeys(filter(_is_ticker, symbols))),
        period_end=_date(tagged.get("DocumentPeriodEndDate", ""))
        or (_period(page) if spec.states_its_period else None)
        or _date(header.get("CONFORMED PERIOD OF REPORT", "")),
        fiscal_year=int(year) if re.fullmatch("[0-9]{4}", year) else None,
        fiscal_period=tagged.get("DocumentFiscalPeriodFocus"),
        accession=header.get("ACCESSION NUMBER"),
        filed=_date(header.get("FILED AS OF DATE", "")),
        signed=_sent(texts, spec) if spec.is_secondhand else _signed(lines),
        under_review=header.get("PUBLIC REFERENCE ACCESSION NUMBER"),
    )


def _is_ticker(symbol: str) -> bool:
    return symbol not in ("NONE", "NA") and bool(re.fullmatch(r"[A-Z]{1,5}(?:[.-][A-Z])?", symbol))


def _form(page: list[str], tagged: Mapping[str, str], texts: list[str]) -> str:
    form = (
        re.sub("[‐‑–—]", "-", tagged.get("DocumentType", "")).upper()
        or cover_kinds.letter_form(page, texts)
        or cover_kinds.by_name_on_edgar(_printed_form(page), page, texts)
    )
    amended = tagged.get("AmendmentFlag", "").lower() == "true" or any(
        _AMENDED.fullmatch(text) or f"FORM {form}/A" == text.upper() for text in page[:15]
    )
    return f"{form}/A" if amended and is_read(form) and not is_amendment(form) else form


def _printed_form(page: list[str]) -> str:
    for position, text in enumerate(page):
        if position < 3 and (exhibit := _EXHIBIT.match(text)):
            return f"EX-{exhibit[1]}"
        match = _FORM.search(text)
        if match and (len(text) < len(match[0]) + 25 or match[0].isupper()):
            name = re.sub(r"^10(?=[KQ]$)", "10-", match[1].replace(" ", ""))
            return f"{name}/A" if match[2] else name
    titles = (title.capitalize() for title in _REPORT.findall(" ".join(page)))
    unnamed = _RELEASE if any(map(_ANNOUNCES.search, page[:_RELEASE_LINES])) else ""
    return next((spec.name for title in titles for spec in FORMS if spec.title == title), unnamed)


def _company(page: list[str]) -> str | None:
    for before, text in zip(["", *page], page, strict=False):
        if caption := _NAME_CAPTION.search(text):
            name = (text[: caption.start()].strip(" |") or before).rpartition(" | ")[2].strip("_- ")
            is_name = 1 < len(name) < 100 and not re.search(r"commission file|\d{4}", name, re.I)
            return name if is_name else None
    return None


def _period(page: list[str]) -> date | None:
    for before, text, after in zip(["", *page], page, [*page[1:], ""], strict=False):
        if match := _PERIOD.search(text):
            # The date of an 8-K may stand above its caption.
            nearby = (text[match.end() :][:100], text[: match.start()], before[:40], after[:40])
            return next(filter(None, map(_date, nearby)), None)
    return None


def _signed(lines: list[Line]) -> date | None:
    for index in range(len(lines) - 1, -1, -1):
        if "caused " in lines[index].text and (match := _SIGNING.search(lines[index].text)):
            texts = [line.text for line in lines[index : index + 14]]
            texts[0] = texts[0][match.end() :].rpartition("authorized")[2]
            return next(filter(None, map(_date, texts)), None)
    return None


def _sent(texts: list[str], form: FormSpec) -> date | None:
    """A proxy statement says when it was mailed, and a letter has its date at the top."""
    mailed = [] if form.is_letter else [found[1] for t in texts if (found := _SENT.search(t))]
    return next(filter(None, map(_date, [*mailed, *texts])), None)


def _date(text: str) -> date | None:
    # An SGML header gives 20250827.
    dashed = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", text)
    return next(iter(dates_in(dashed)), None)
