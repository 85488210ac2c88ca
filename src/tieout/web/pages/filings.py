"""A company's filings, and the reader. It shows parsed blocks, and never the filing's own HTML."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, HTTPException, Query, Response
from pydantic import Field

from tieout.filings import parses
from tieout.financials.guidance import store as guidance
from tieout.render.sheets.tables import table_csv, tables_xlsx
from tieout.research.report import sources
from tieout.web import store
from tieout.web.downloads import download
from tieout.web.path_parameters import NamedCompany, NamedFiling
from tieout.web.rendering import Render
from tieout.web.site import Read, Store
from tieout.web.views import reading
from tieout.web.views.reading import Focus

router = APIRouter(prefix="/companies/{company}/filings")

_MOST_MARKS = 50
_Characters = Annotated[str, Field(pattern=r"^[0-9]{1,8}-[0-9]{1,8}$")]


def _parse_id(db: Store, filing: NamedFiling, parse: int | None = None) -> int | None:
    """A citation names its parse, since a later parser numbers the blocks differently."""
    if parse is None or parse == filing.parse_id:
        return filing.parse_id
    if db.run(store.is_superseded_parse, parse):
        return parse
    raise HTTPException(404, f"That link does not lead into this store's {filing.label}.")


def _focus(
    block: int | None = None,
    quote: Annotated[tuple[str, ...], Query(max_length=_MOST_MARKS)] = (),
    cell: Annotated[tuple[int, ...], Query(max_length=_MOST_MARKS)] = (),
    at: Annotated[tuple[_Characters, ...], Query(max_length=_MOST_MARKS)] = (),
) -> Focus:
    ends = (each.split("-") for each in at)
    return Focus(block, quote, cell, tuple((int(start), int(end)) for start, end in ends))


_ParseId = Annotated[int | None, Depends(_parse_id)]
_Focus = Annotated[Focus, Depends(_focus)]


@router.get("")
def filings_page(page: Render, read: Read, company: NamedCompany) -> Response:
    return page("company/filings/list.html", company=company, timeline=read.timeline(company))


@router.get("/{accession}")
def reader(
    page: Render,
    db: Store,
    company: NamedCompany,
    filing: NamedFiling,
    parse_id: _ParseId,
    focus: _Focus,
) -> Response:
    if parse_id is None:
        return page("company/filings/unread.html", company=company, filing=filing)
    parsed = db.run(parses.load, parse_id)
    overtaken = db.run(guidance.since, filing).overtaken_in(filing.accession)
    return page(
        "company/filings/reader.html",
        company=company,
        filing=filing,
        parse_id=parse_id,
        parsed=parsed,
        contents=reading.contents(parsed),
        pieces=reading.laid_out(parsed.blocks),
        focus=focus,
        overtaken=overtaken if parse_id == filing.parse_id else {},
    )


@router.get("/{accession}/tables/{table_id}.{suffix}")
def table_file(
    db: Store,
    filing: NamedFiling,
    parse_id: _ParseId,
    table_id: int,
    suffix: Literal["csv", "xlsx"],
) -> Response:
    tables = db.run(parses.load, parse_id).tables if parse_id else ()
    table = next((table for table in tables if table.id == table_id), None)
    if table is None:
        raise HTTPException(404, f"The {filing.label} has no such table.")
    content = table_csv(table) if suffix == "csv" else tables_xlsx([table])
    return download(content, f"{filing.accession}-{table_id}.{suffix}")


@router.get("/{accession}/passage")
def passage(
    page: Render,
    db: Store,
    company: NamedCompany,
    filing: NamedFiling,
    parse_id: _ParseId,
    focus: _Focus,
) -> Response:
    """What a citation opens beside the page."""
    blocks = parse_id and focus.block is not None and db.run(reading.around, parse_id, focus.block)
    if not blocks:
        raise HTTPException(404, f"The {filing.label} has no such passage.")
    cited = next(block for block in blocks if block.id == focus.block)
    quotes = [cited.text[start:end] for start, end in focus.spans(cited)]
    return page(
        "company/filings/passage.html",
        company=company,
        filing=filing,
        parse_id=parse_id,
        cited=cited,
        quotes=quotes,
        sec_url=sources.sec_url(filing, cited, quotes[0]),
        pieces=reading.laid_out(blocks),
        focus=focus,
    )
