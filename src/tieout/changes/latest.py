"""The comparisons that someone asks for and waits on, made now if no worker has yet."""

from tieout.changes import pairing, store, tasks
from tieout.changes.models import Flag, StoredComparison
from tieout.changes.pairing import Pairing
from tieout.core.forms import FORMS, form_spec
from tieout.db import Database
from tieout.errors import TieoutError
from tieout.filings.models import Company, Filing, FilingState
from tieout.filings.naming import as_accession
from tieout.filings.store import filings_of
from tieout.text.lists import listed

_COMPARED = [form.name for form in FORMS if form.is_compared]


def comparison_of(
    db: Database, company: Company, form: str | None = None, accession: str | None = None
) -> StoredComparison:
    """Of the filing with that accession, or else of the latest 10-K or 10-Q."""
    filings = db.run(filings_of, company.cik)
    filing = _named(filings, company, accession) if accession else _latest(filings, company, form)
    paired = next(each for each in pairing.pairings(filings) if each.filing == filing)
    if not (paired.old or accession or filing.is_amendment):
        raise _lack(company, f"nothing to compare its {filing.label} with")
    _make_if_due(db, paired)
    if stored := db.run(store.comparison, company.cik, filing.accession):
        return stored
    raise TieoutError("The company's filings are still being stored. Try again in a moment.")


def filing_of(db: Database, company: Company, form: str | None = None) -> Filing:
    """Its latest 10-K or 10-Q, or amendment to one."""
    return _latest(db.run(filings_of, company.cik), company, form)


def between(db: Database, company: Company, one: str, other: str) -> StoredComparison:
    """Of any two of its 10-Ks and 10-Qs, by accession and in either order. Nothing is stored."""
    filings = db.run(filings_of, company.cik)
    first, second = (_named(filings, company, accession) for accession in (one, other))
    if first == second:
        raise TieoutError(f"Both filings are the {first.label}. Choose two different ones.")
    for filing in (first, second):
        if not filing.spec.is_compared:
            forms = listed([f"{name}s" for name in _COMPARED])
            raise TieoutError(f"Only {forms} are compared, not the {filing.label}.")
    paired = pairing.of_two(filings, first, second)
    return StoredComparison(paired.filing, tuple(paired.earlier), tasks.compare(db, paired))


def bring_up_to_date(db: Database, cik: int) -> None:
    """Make all of the company's comparisons that are due."""
    for paired in pairing.pairings(db.run(filings_of, cik)):
        _make_if_due(db, paired)


def events_since(db: Database, filing: Filing) -> list[tuple[Filing, Flag]]:
    """What later 8-Ks flag, such as that its statements can no longer be relied on."""
    later = {}
    for paired in pairing.pairings(db.run(filings_of, filing.cik)):
        if paired.filing.spec.is_current and paired.filing.filed >= filing.filed:
            _make_if_due(db, paired)
            later[paired.filing.accession] = paired.filing
    flags = db.run(store.flags, filing.cik)
    return [(later[f.passage.accession], f) for f in flags if f.passage.accession in later]


def _named(filings: list[Filing], company: Company, accession: str) -> Filing:
    wanted = as_accession(accession) or accession.strip()
    filing = next((each for each in filings if each.accession == wanted), None)
    if filing and filing.state is FilingState.STORED:
        return filing
    if filing and filing.state is FilingState.DUPLICATE:
        same = (each for each in filings if each.parse_id == filing.parse_id)
        if first := next((each for each in same if each.state is FilingState.STORED), None):
            return first
    if filing and filing.state is FilingState.GAP:
        raise TieoutError(f"The {filing.label} could not be read. {filing.gap}")
    raise TieoutError(
        f"{company.name} has no stored filing {accession}. "
        f"Fetch it with: tieout ingest {company.symbol} --accession {accession}"
    )


def _latest(filings: list[Filing], company: Company, form: str | None) -> Filing:
    forms = [name for name in _COMPARED if form is None or form_spec(form).name == name]
    if not forms:
        choices = " or a ".join(_COMPARED)
        raise TieoutError(f"Only a {choices} is compared with the one before, not {form!r}.")
    for filing in reversed(filings):
        if filing.state is FilingState.STORED and filing.spec.name in forms:
            return filing
    raise _lack(company, f"no {forms[0] if form else 'annual or quarterly report'}")


def _lack(company: Company, what: str) -> TieoutError:
    return TieoutError(
        f"For {company.name}, the store has {what}. "
        f"Fetch its filings with: tieout ingest {company.symbol}"
    )


def _make_if_due(db: Database, paired: Pairing) -> None:
    cik, accession = paired.filing.cik, paired.filing.accession
    if db.run(store.fingerprints, cik).get(accession) != paired.fingerprint:
        task = tasks.CompareFiling(cik, accession, paired.fingerprint)
        db.run(tasks.compare_filing(task, db).save)
