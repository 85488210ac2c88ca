"""`tieout changes`: what changed in a company's latest filing, or over the years."""

from collections.abc import Sequence
from typing import Annotated

import typer
from rich import box
from rich.table import Table

from tieout.changes import latest, store
from tieout.changes.export import entry_to_json, stored_to_json
from tieout.changes.models import Entry, StoredComparison
from tieout.changes.redline import Caption
from tieout.changes.timeline import timeline
from tieout.cli.output import CompanyArgument, JsonFlag, console, print_json
from tieout.cli.redline import (
    DEFAULT_TOP,
    AllFlag,
    OutOption,
    SideBySideFlag,
    TopOption,
    View,
    inert,
)
from tieout.cli.store import opened
from tieout.core.forms import Theme
from tieout.db import Connection, Database
from tieout.filings import companies
from tieout.filings.models import Company

app = typer.Typer()

_COLUMNS = {"Risks": Theme.RISKS, "MD&A": Theme.DISCUSSION, "Notes": Theme.STATEMENTS}


@app.command(epilog="Example: tieout changes AAPL --form 10-K")
def changes(
    company: CompanyArgument,
    form: Annotated[str | None, typer.Option(help="The latest of this form: 10-K or 10-Q.")] = None,
    accession: Annotated[str | None, typer.Option(help="This filing, not the latest.")] = None,
    against: Annotated[
        str | None, typer.Option(help="Compare with the filing that has this accession.")
    ] = None,
    history: Annotated[
        bool, typer.Option("--history", help="List every filing, with how much of it changed.")
    ] = False,
    top: TopOption = DEFAULT_TOP,
    everything: AllFlag = False,
    out: OutOption = None,
    side_by_side: SideBySideFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Show what changed in a company's latest 10-K or 10-Q, most important first."""
    view = View(as_json, out, side_by_side, top, everything)
    if form and accession:
        raise typer.BadParameter("--form and --accession each choose the filing. Give one.")
    if history and (form or accession or against or out):
        raise typer.BadParameter("--history lists all filings, and takes no option but --json.")
    with opened() as (_, db):
        found = db.run(companies.find, company)
        if history:
            latest.bring_up_to_date(db, found.cik)
            _show_history(found, db.run(timeline, found), as_json=as_json)
            return
        if against:
            chosen = accession or latest.filing_of(db, found, form).accession
            stored = latest.between(db, found, against, chosen)
        else:
            stored = latest.comparison_of(db, found, form, accession)
        caption = _caption(db, found, stored)
    view.show(stored.comparison, caption, stored_to_json(stored))


def _caption(db: Database, company: Company, stored: StoredComparison) -> Caption:
    earlier = " and ".join(filing.label for filing in stored.earlier) or "no earlier filing"
    warnings = [
        f"The later {filing.label} reports a {flag.kind}: {flag.passage.text}"
        for filing, flag in latest.events_since(db, stored.filing)
    ]
    subtitle = f"{stored.filing.label}, compared with {earlier}"
    return Caption(company.name, subtitle, warnings, db.run(_origins, stored))


def _origins(conn: Connection, stored: StoredComparison) -> dict[str, str]:
    """For the topics that an earlier stored filing is known to have introduced."""
    origins = {}
    for topic in stored.comparison.topics:
        past = store.history(conn, stored.filing.cik, topic.key)
        if past and past.is_first_ever and past.first_seen.filed < stored.filing.filed:
            origins[topic.key] = f"First appeared in the {past.first_seen.label}."
    return origins


def _show_history(company: Company, entries: Sequence[Entry], *, as_json: bool) -> None:
    if as_json:
        print_json({"cik": company.cik, "timeline": list(map(entry_to_json, entries))})
        return
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, caption_justify="left")
    table.caption = "Percentages are the share of words changed."
    table.add_column("Date", no_wrap=True)
    table.add_column("Event")
    for name in _COLUMNS:
        table.add_column(name, justify="right", no_wrap=True)
    table.add_column("Accession", no_wrap=True)
    for entry in entries:
        compared, flags = (entry.summary.items, entry.summary.flags) if entry.summary else ((), ())
        filing = entry.filing
        shares = {filing.spec.item(i.item).theme: i.percent for i in compared} if filing else {}
        event = inert(entry.text)
        if flags:
            event.append(f"\n{', '.join(flags).capitalize()}", "bold yellow")
        percents = (shares.get(theme, "") for theme in _COLUMNS.values())
        accession = entry.filing.accession if entry.filing else ""
        table.add_row(str(entry.day), event, *percents, accession)
    console().print(inert(company.name, "bold"), table)
