"""`tieout research`: the main job."""

from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from tieout.cli import waiting
from tieout.cli.output import CompanyArgument, JsonFlag, console, out_option, print_json, write_file
from tieout.cli.store import opened
from tieout.db import Connection, Database
from tieout.errors import TieoutError
from tieout.filings import companies
from tieout.filings import store as filings
from tieout.filings.models import Company, Filing, FilingState
from tieout.filings.scope import DEFAULT_YEARS
from tieout.jobs import control, records
from tieout.jobs.tasks import Priority
from tieout.ownership import store as ownership
from tieout.pipeline import flow, status
from tieout.pipeline.company import IngestCompany
from tieout.queries.figures.financials import FinancialQueries
from tieout.queries.research import ResearchQueries
from tieout.queries.shapes.research import ReportJson
from tieout.render import charts
from tieout.render.html import report_html
from tieout.render.markdown import report_markdown
from tieout.render.terminal.report import print_report
from tieout.research import store, tasks
from tieout.research.plan.progress import LONGEST_CURRENT
from tieout.research.report.models import Report
from tieout.runtime.processes.foreground import ForegroundWork, foreground_work
from tieout.runtime.settings.general import Settings
from tieout.runtime.settings.writers import writers

app = typer.Typer()

_MARKDOWN, _HTML = (".md", ".markdown"), (".html", ".htm")


@app.command(epilog="Example: tieout research AAPL --out apple.html")
def research(
    company: CompanyArgument,
    years: Annotated[
        int, typer.Option(min=1, max=40, help="How many annual reports.")
    ] = DEFAULT_YEARS,
    model: Annotated[
        str | None,
        typer.Option(help="Write with this model. With no host set, it runs on this machine."),
    ] = None,
    out: Annotated[Path | None, out_option(*_MARKDOWN, *_HTML, described=".md or .html")] = None,
    rewrite: Annotated[
        bool, typer.Option("--rewrite", help="Write every piece again, asking the model afresh.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Turn a company's filings into a cited report."""
    with waiting.resumable(), opened() as (settings, db):
        waiting.ask_identity_once(settings)
        with waiting.looking_up(settings, db) as lookup:
            found = lookup.company(company)
        report = write_report(settings, db, found, store.Coverage(years, model), rewrite=rewrite)
        if out and out.suffix.lower() in _HTML:
            statements = FinancialQueries(db).financials(found)
            write_file(out, report_html(report, charts.of_the_years(statements)))
        elif out:
            write_file(out, report_markdown(report))
        forms = db.run(ownership.listed, found.cik)
    if unread := sum(form.state is FilingState.LISTED for form in forms):
        console(stderr=True).print(
            f"No report waits for insiders' forms. To read the {unread:,} that are left: "
            f"tieout insiders {found.symbol}"
        )
    if as_json:
        print_json(ReportJson.of(report))
    elif not out:
        print_report(console(), report)


def write_report(
    settings: Settings,
    db: Database,
    company: Company,
    coverage: store.Coverage,
    *,
    ask_edgar: bool = True,
    rewrite: bool = False,
) -> Report:
    with (
        writers(settings, db) as choose,
        foreground_work(settings, db, flow.REPORT_TYPES, choose) as workers,
    ):
        # Running workers write with their own settings, unless a model is asked for by name.
        recipe = None
        if workers.is_needed() or coverage.model:
            choose.prepare(coverage.model)
            recipe = choose(coverage.model).recipe
        db.run(_request, company, coverage, recipe, rewrite=rewrite)
        if ask_edgar:
            _update_from_edgar(settings, db, workers, company, coverage.years)
        db.run(flow.advance, company.cik, Priority.HIGH)
        waiting.show_progress(db, workers, company.cik, flow.TO_A_REPORT)
    report = ResearchQueries(db).published(company)
    freshness = db.run(status.freshness, company.cik)
    if report is None:
        raise TieoutError(f"No report on {company.name} could be made. {freshness.explanation}")
    if freshness.is_stale:
        console(stderr=True).print(f"This report may be out of date. {freshness.explanation}")
    if owed := len(db.run(tasks.provisional, company.cik)):
        console(stderr=True).print(
            f"The model gave no usable reply for {owed} of the pieces, so they are quoted or "
            "stay as they were. The same command asks for them again."
        )
    return report


def _request(
    conn: Connection,
    company: Company,
    coverage: store.Coverage,
    recipe: str | None,
    *,
    rewrite: bool,
) -> None:
    companies.add(conn, company)
    companies.lock(conn, company.cik)
    store.cover(conn, company.cik, coverage.years, coverage.model)
    if recipe:
        store.refresh(conn, recipe, company.cik, downgrade=True)
    if rewrite:
        tasks.rewrite(conn, company.cik)
    store.reopen(conn, company.cik)
    flow.heal(conn, company.cik)


def _news_unread(conn: Connection, cik: int) -> list[Filing]:
    """Workers read these after a first report, but a command has no later chance to."""
    listed = filings.all_filings_of(conn, cik)
    since = max((filing.filed for filing in listed), default=date.max) - LONGEST_CURRENT
    background = (filing for filing in listed if filing.spec.is_background)
    return [f for f in background if f.spec.is_current or (f.spec.is_letter and f.filed >= since)]


def _update_from_edgar(
    settings: Settings, db: Database, workers: ForegroundWork, company: Company, years: int
) -> None:
    """Without EDGAR, filings that are already stored or imported still make a report."""
    try:
        waiting.list_on_edgar(db, workers, company, IngestCompany(company.cik, years))
    except TieoutError as error:
        known = db.run(filings.filings_of, company.cik)
        if not any(filing.state is FilingState.STORED for filing in known):
            raise
        for job in db.run(records.unfinished, company.cik):
            if job.type == IngestCompany.type:
                db.run(control.cancel, job.id)
        console(stderr=True).print(f"{error}\nUsing the stored filings; newer ones may exist.")
    else:
        news = db.run(_news_unread, company.cik)
        waiting.read_background(settings, db, company.cik, news)
