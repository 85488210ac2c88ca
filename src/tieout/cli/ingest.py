"""`tieout ingest` and `tieout import`: get filings into the store."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Annotated

import typer

from tieout.cli import waiting
from tieout.cli.output import CompanyArgument, JsonFlag, console, print_json
from tieout.cli.store import opened
from tieout.db import Connection, Database
from tieout.errors import PermanentError, TieoutError
from tieout.filings import companies, importing, scope, store
from tieout.filings.edgar import listing_gaps
from tieout.filings.edgar.lookup import Lookup
from tieout.filings.models import Company, Filing, FilingState
from tieout.filings.naming import as_accession, as_cik
from tieout.filings.tasks import IngestFiling
from tieout.financials.earnings import tasks as earnings
from tieout.financials.tasks import store_standard_values
from tieout.jobs import queue
from tieout.jobs.tasks import Priority
from tieout.pipeline import flow, predecessors
from tieout.pipeline.company import IngestCompany
from tieout.runtime.processes.foreground import foreground_work

app = typer.Typer()


def _accession(typed: str | None) -> str | None:
    if typed is not None and not as_accession(typed):
        raise typer.BadParameter("an accession number looks like 0000320193-25-000079.")
    return typed and as_accession(typed)


@app.command(epilog="Example: tieout ingest NVDA --years 3")
def ingest(
    company: CompanyArgument,
    years: Annotated[
        int,
        typer.Option(min=1, max=40, help="How many annual reports, counting back from the latest."),
    ] = scope.DEFAULT_YEARS,
    quarters: Annotated[
        bool, typer.Option("--quarters", help="Also every 10-Q of those years, for statements.")
    ] = False,
    accession: Annotated[
        str | None, typer.Option(callback=_accession, help="Fetch this one filing instead.")
    ] = None,
    predecessor: Annotated[
        str | None,
        typer.Option(
            metavar="CIK", help="Link the company that it succeeded under another CIK, or `none`."
        ),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Fetch and store a company's filings and facts. Later steps stay queued."""
    with (
        waiting.resumable(),
        opened() as (settings, db),
        foreground_work(settings, db, flow.INGESTING.types) as workers,
    ):
        waiting.ask_identity_once(settings)
        with waiting.looking_up(settings, db) as lookup:
            found = lookup.company(company)
            if predecessor:
                earlier = None if predecessor.lower() == "none" else lookup.company(predecessor)
                db.run(_link, found, earlier)
        db.run(flow.heal, found.cik)
        task = IngestCompany(found.cik, years, accession, with_quarters=quarters)
        waiting.list_on_edgar(db, workers, found, task)
        if accession:
            db.run(_read_now, found.cik, [accession])
        waiting.show_progress(db, workers, found.cik, [flow.INGESTING])
        if not accession:
            # Ownership forms run to thousands, so they are left to a worker or `tieout insiders`.
            others = db.run(
                store.of_forms, found.cik, lambda form: form.is_background and not form.is_ownership
            )
            waiting.read_background(settings, db, found.cik, others)
        db.run(store_standard_values(found.cik, db).save)
        earnings.read_all(found.cik, db)
        listed = db.run(store.all_filings_of if accession else store.filings_of, found.cik)
        for gap in db.run(listing_gaps.texts, found.cik):
            console(stderr=True).print(gap, soft_wrap=True)
    asked = [f for f in listed if f.accession == accession]
    asked = asked or scope.wanted(listed, years, with_quarters=quarters)
    _summarise({found: asked}, as_json=as_json)
    if all(filing.state is FilingState.GAP for filing in asked):
        raise typer.Exit(1)


@app.command("import", epilog="Example: tieout import ~/sec-edgar-filings/AAPL")
def import_(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH", exists=True, help="Filings, or folders of them.")
    ],
    company: Annotated[
        str | None, typer.Option(help="The ticker or CIK, for files that do not give their CIK.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Store filings from disk. Later steps stay queued."""
    with (
        waiting.resumable(),
        opened() as (settings, db),
        foreground_work(settings, db, flow.INGESTING.types) as workers,
    ):
        with waiting.looking_up(settings, db) as lookup:
            owner = _owner(company, db, lookup) if company else None
        accessions, refused = _keep_files(db, paths, owner)
        for cik, kept in accessions.items():
            db.run(_read_now, cik, kept)
        imported = {}
        for each in db.run(companies.companies, accessions):
            waiting.show_progress(db, workers, each.cik, [flow.INGESTING])
            db.run(store_standard_values(each.cik, db).save)
            earnings.read_all(each.cik, db)
            listed = db.run(store.all_filings_of, each.cik)
            imported[each] = [f for f in listed if f.accession in accessions[each.cik]]
    if not imported:
        raise TieoutError("Nothing was imported: no filing of a form that Tieout reads was found.")
    _summarise(imported, as_json=as_json)
    # A folder may hold anything, but a file that was named was meant.
    if any(path in refused for path in paths):
        raise typer.Exit(1)


def _link(conn: Connection, company: Company, earlier: Company | None) -> None:
    if earlier and earlier.cik == company.cik:
        raise PermanentError(
            f"{company.name} cannot succeed itself. Give the CIK that it used to file under."
        )
    companies.add(conn, company)
    predecessors.link(conn, company.cik, earlier.cik if earlier else None)


def _owner(typed: str, db: Database, lookup: Lookup) -> Company:
    if cik := as_cik(typed):
        return db.run(companies.company, cik) or Company(cik, f"CIK {cik}")
    return lookup.company(typed)


def _keep_files(
    db: Database, paths: Iterable[Path], owner: Company | None
) -> tuple[dict[int, set[str]], set[Path]]:
    """The accessions kept for each company, and the files that were not filings."""
    accessions, refused = defaultdict(set), set()
    for source in (source for path in paths for source in importing.sources(path)):
        try:
            found = importing.read(source, db, owner)
        except (PermanentError, OSError) as error:
            console(stderr=True).print(f"Skipped {source.path}: {error}", soft_wrap=True)
            refused.add(source.path)
        else:
            db.run(found.save)
            accessions[found.filing.cik].add(found.filing.accession)
    return accessions, refused


def _read_now(conn: Connection, cik: int, accessions: Collection[str]) -> None:
    """Also those that failed before, since the user has asked for them by name."""
    tasks = [
        IngestFiling(cik, filing.accession)
        for filing in store.all_filings_of(conn, cik)
        if filing.accession in accessions and (filing.gap or not filing.parse_id)
    ]
    queue.enqueue_all(conn, tasks, priority=Priority.HIGH)


def _summarise(filings: dict[Company, list[Filing]], *, as_json: bool) -> None:
    if as_json:
        fields = ("cik", "accession", "form", "filed", "period_end", "state", "gap")
        rows = [{name: getattr(f, name) for name in fields} for fs in filings.values() for f in fs]
        print_json({"filings": rows})
        return
    screen = console()
    for company, listed in filings.items():
        screen.print(f"{company.name} ({company.symbol})", style="bold")
        for filing in listed:
            line = f"  {filing.accession}  {filing.label:<40} {filing.state}"
            screen.print(f"{line}: {filing.gap}" if filing.gap else line, soft_wrap=True)
