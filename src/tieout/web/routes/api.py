"""What the pages show, as JSON. Dates are ISO, and exact amounts are decimal strings."""

from dataclasses import asdict
from decimal import Decimal
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Response
from fastapi.encoders import jsonable_encoder
from fastapi.responses import JSONResponse

from tieout import status
from tieout.answers import store as answers
from tieout.changes import export as changes_export
from tieout.filings import parses
from tieout.financials import export as financials_export
from tieout.research import store as research
from tieout.research.report import export as research_export
from tieout.search import shapes
from tieout.web.searching import SearchTerms
from tieout.web.site import CurrentSite, Store
from tieout.web.subjects import LONGEST_NAME, NamedCompany, NamedFiling
from tieout.web.views import comparing, figures, roster
from tieout.web.views.timeline import timeline

router = APIRouter(prefix="/api", tags=["research"])

_MOST_ANSWERS = 50


def _json(**fields: object) -> Response:
    return JSONResponse(jsonable_encoder(fields, custom_encoder={Decimal: "{:f}".format}))


@router.get("/companies")
def list_companies(db: Store) -> Response:
    """Every stored company, ranked by how much its latest report changed."""
    listed = [
        asdict(it.company)
        | {"watched": it.is_watched, "changes": it.latest, "page": it.freshness.publication}
        for it in db.run(roster.roster)
    ]
    return _json(companies=listed)


@router.get("/find")
def find(
    db: Store,
    q: Annotated[str, Query(max_length=LONGEST_NAME, description="The start of a ticker or name.")],
) -> Response:
    """Companies by ticker, name or former name."""
    return _json(matches=db.run(roster.matches, q))


@router.get("/companies/{company}")
def get_company(db: Store, company: NamedCompany) -> Response:
    """The company, and its timeline of filings, events and changes of name, newest first."""
    entries = [
        {"day": it.day, "title": it.title, "filing": it.filing, "changes": it.summary}
        for it in db.run(timeline, company)
    ]
    return _json(**asdict(company), timeline=entries)


@router.get("/companies/{company}/research")
def get_research(db: Store, company: NamedCompany) -> Response:
    """The published research, as `tieout research --json` prints it."""
    if report := db.run(research.report, company.cik):
        return _json(**research_export.to_json(report))
    why = db.run(status.freshness, company.cik).explanation
    raise HTTPException(404, f"There is no research on {company.name} yet. {why}")


@router.get("/companies/{company}/changes")
def get_changes(
    db: Store,
    company: NamedCompany,
    new: Annotated[
        str, Query(description="An accession; by default the latest with changes.")
    ] = "",
    old: Annotated[str, Query(description="An accession; by default the report before.")] = "",
) -> Response:
    """The ranked changes between two filings, as `tieout changes --json` prints them."""
    chosen = comparing.choose(db, company, new)
    if chosen is None:
        raise HTTPException(404, f"No 10-K or 10-Q of {company.name} has been read yet.")
    if stored := comparing.comparison(db, company, chosen, old):
        return _json(**changes_export.stored_to_json(stored))
    raise HTTPException(404, f"The {chosen.label} has not been compared yet.")


@router.get("/companies/{company}/topics/{key}")
def get_topic(db: Store, company: NamedCompany, key: str) -> Response:
    """One topic of the changes over the years, oldest first."""
    return _json(**asdict(comparing.history(db, company, key)))


@router.get("/companies/{company}/financials")
def get_financials(db: Store, company: NamedCompany) -> Response:
    """Years and quarters, as `tieout financials --json` prints them."""
    statements = figures.statements(db, company.cik)
    return _json(cik=company.cik, name=company.name, **financials_export.to_json(statements))


@router.get("/companies/{company}/filings/{accession}")
def get_filing(db: Store, filing: NamedFiling) -> Response:
    """A filing's Items, notes and blocks. Citations and changes point at blocks by their id."""
    if filing.parse_id is None:
        raise HTTPException(404, f"The {filing.label} has not been read. {filing.gap}".strip())
    parsed = db.run(parses.load, filing.parse_id)
    parts = {"sections": parsed.sections, "notes": parsed.notes, "blocks": parsed.blocks}
    url = filing.sec_url if filing.is_on_edgar else None
    return _json(**asdict(filing), url=url, warnings=parsed.warnings, **parts)


@router.get("/companies/{company}/answers")
def get_answers(db: Store, company: NamedCompany) -> Response:
    """The latest answers to questions about the company, newest first."""
    latest = db.run(answers.recent, company.cik, _MOST_ANSWERS)
    return _json(answers=[answer.as_json() for answer in latest])


@router.get("/companies/{company}/status")
def get_freshness(db: Store, company: NamedCompany) -> Response:
    """Whether the research is out of date, and which job holds it up."""
    return _json(**asdict(db.run(status.freshness, company.cik)))


@router.get("/search")
def search(site: CurrentSite, terms: SearchTerms) -> Response:
    """Passages, best first, as `tieout search --json` prints them."""
    return _json(**shapes.as_json(terms.run(site)))


@router.get("/status")
def get_status(db: Store) -> Response:
    """The queue, the workers, the latest failures and the use of models."""
    overview = db.run(status.overview)
    return _json(**asdict(overview), local_share=overview.usage.local_share)
