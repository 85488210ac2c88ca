"""The comparison that someone asks for by company, made now if no worker has yet."""

from tieout.changes import store, tasks
from tieout.changes.models import StoredComparison
from tieout.changes.pairing import Pairing, pairings
from tieout.db import Database
from tieout.errors import TieoutError
from tieout.filings.models import Company
from tieout.filings.store import filings_of
from tieout.parsing.forms import BaseForm, base_form

_PERIODIC = (BaseForm.ANNUAL, BaseForm.QUARTERLY)


def comparison_of(
    db: Database, company: Company, form: str | None = None, accession: str | None = None
) -> StoredComparison:
    """Of the filing with that accession, or else of the latest 10-K or 10-Q."""
    every = list(pairings(db.run(filings_of, company.cik)))
    pairing = _named(every, company, accession) if accession else _latest(every, company, form)
    return _up_to_date(db, pairing)


def _named(every: list[Pairing], company: Company, accession: str) -> Pairing:
    for pairing in every:
        if pairing.filing.accession.replace("-", "") == accession.strip().replace("-", ""):
            return pairing
    raise TieoutError(
        f"{company.name} has no stored filing {accession}. "
        f"Fetch it with: tieout ingest {company.symbol} --accession {accession}"
    )


def _latest(every: list[Pairing], company: Company, form: str | None) -> Pairing:
    forms = [each for each in _PERIODIC if form is None or base_form(form) is each]
    if not forms:
        raise TieoutError(f"Only a 10-K or a 10-Q is compared with the one before, not {form!r}.")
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
    cik, accession = pairing.filing.cik, pairing.filing.accession
    if db.run(store.fingerprints, cik).get(accession) != pairing.fingerprint:
        task = tasks.CompareFiling(cik, accession, pairing.fingerprint)
        db.run(tasks.compare_filing(task, db).save)
    if stored := db.run(store.comparison, cik, accession):
        return stored
    raise TieoutError("The company's filings are still being stored. Try again in a moment.")
