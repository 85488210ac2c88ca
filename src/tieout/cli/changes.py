"""`tieout changes`: what changed in a company's latest filing."""

from typing import Annotated

import typer

from tieout.changes import store, tasks
from tieout.changes.models import StoredComparison
from tieout.changes.pairing import Pairing, pairings
from tieout.cli.output import CompanyArgument, JsonFlag
from tieout.cli.redline import DEFAULT_TOP, AllFlag, OutOption, SideBySideFlag, TopOption, View
from tieout.cli.store import opened
from tieout.db import Database
from tieout.errors import TieoutError
from tieout.filings import companies
from tieout.filings.models import Company
from tieout.filings.store import filings_of
from tieout.parsing.forms import BaseForm, base_form

app = typer.Typer()


@app.command(epilog="Example: tieout changes AAPL --form 10-K")
def changes(
    company: CompanyArgument,
    form: Annotated[str | None, typer.Option(help="The latest of this form: 10-K or 10-Q.")] = None,
    accession: Annotated[str | None, typer.Option(help="This filing, not the latest.")] = None,
    top: TopOption = DEFAULT_TOP,
    everything: AllFlag = False,
    out: OutOption = None,
    side_by_side: SideBySideFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Show what changed in a company's latest 10-K or 10-Q, most important first."""
    view = View(as_json, out, side_by_side, top, everything)
    wanted = base_form(form) if form else None
    if form and wanted not in (BaseForm.ANNUAL, BaseForm.QUARTERLY):
        raise typer.BadParameter(f"--form is 10-K or 10-Q, not {form!r}.")
    with opened() as (_, db):
        found = db.run(companies.find, company)
        every = list(pairings(db.run(filings_of, found.cik)))
        pairing = _named(every, found, accession) if accession else _latest(every, found, wanted)
        stored = _up_to_date(db, pairing)
    earlier = " and ".join(filing.label for filing in stored.earlier) or "no earlier filing"
    view.show(
        stored.comparison,
        found.name,
        f"{stored.filing.label}, compared with {earlier}",
        accession=stored.filing.accession,
        compared_with=[filing.accession for filing in stored.earlier],
    )


def _named(every: list[Pairing], company: Company, accession: str) -> Pairing:
    for pairing in every:
        if pairing.filing.accession.replace("-", "") == accession.strip().replace("-", ""):
            return pairing
    raise TieoutError(
        f"{company.name} has no stored filing {accession}. "
        f"Fetch it with: tieout ingest {company.symbol} --accession {accession}"
    )


def _latest(every: list[Pairing], company: Company, form: BaseForm | None) -> Pairing:
    forms = (form,) if form else (BaseForm.ANNUAL, BaseForm.QUARTERLY)
    periodic = (pairing for pairing in every if pairing.filing.base_form in forms)
    latest = max(periodic, key=lambda p: (p.filing.filed, p.filing.accession), default=None)
    if latest and (latest.old or latest.filing.is_amendment):
        return latest
    lack = (
        f"nothing to compare its {latest.filing.label} with"
        if latest
        else f"no {' or '.join(forms)}"
    )
    raise TieoutError(
        f"For {company.name}, the store has {lack}. "
        f"Fetch its filings with: tieout ingest {company.symbol}"
    )


def _up_to_date(db: Database, pairing: Pairing) -> StoredComparison:
    """Comparing takes a moment, so the command does not wait for a worker to do it."""
    cik, accession = pairing.filing.cik, pairing.filing.accession
    if db.run(store.fingerprints, cik).get(accession) != pairing.fingerprint:
        task = tasks.CompareFiling(cik, accession, pairing.fingerprint)
        db.run(tasks.compare_filing(task, db).save)
    if stored := db.run(store.comparison, cik, accession):
        return stored
    raise TieoutError("The company's filings are still being stored. Try again in a moment.")
