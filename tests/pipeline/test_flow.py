import pytest

from tests.support.documents import heading
from tests.support.edgar import THROTTLED
from tests.support.pipeline import work
from tieout.filings.edgar.pace import FleetPace
from tieout.jobs import control, records
from tieout.pipeline import flow, status
from tieout.pipeline.company import IngestCompany
from tieout.pipeline.reconcile import Backfill
from tieout.research import store as research
from tieout.research.writers.quoting.writer import QuotingWriter

CIK = 1234
NEW_RISK = (
    heading("New tariffs on steel have raised our costs."),
    "In March 2024 the European Union imposed a 25% tariff on the steel that we import.",
)


class Counting(QuotingWriter):
    def __init__(self, recipe):
        self._recipe, self.assignments = recipe, 0

    @property
    def recipe(self):
        return self._recipe

    def write(self, assignment):
        self.assignments += 1
        return super().write(assignment)


@pytest.fixture
def accessions(edgar):
    edgar.register(CIK, "Example Corp", "EXM")
    return [edgar.file_annual(CIK, 2023), edgar.file_annual(CIK, 2024, *NEW_RISK)]


def claims_of(db):
    pieces = db.run(research.report, CIK).pieces
    return [(piece.stage, piece.title, [claim.text for claim in piece.claims]) for piece in pieces]


def test_the_order_of_arrival_does_not_change_the_report(db, conn, edgar, accessions):
    for accession in reversed(accessions):
        work(db, edgar, IngestCompany(CIK, accession=accession))
    newest_first = claims_of(db)
    conn.execute("TRUNCATE companies, parses, jobs CASCADE")

    work(db, edgar, IngestCompany(CIK))

    assert claims_of(db) == newest_first
    assert "25% tariff" in repr(newest_first)


@pytest.mark.usefixtures("accessions")
def test_reconciling_heals_a_cancelled_job(db, edgar):
    work(db, edgar, IngestCompany(CIK), types=flow.INGESTING.types)
    for job in db.run(records.unfinished, CIK):
        db.run(control.cancel, job.id)
    assert "was cancelled" in db.run(status.freshness, CIK).explanation

    work(db, edgar, Backfill())

    assert "25% tariff" in repr(claims_of(db))
    assert not db.run(status.freshness, CIK).is_stale


@pytest.mark.usefixtures("accessions")
def test_reconciling_writes_again_only_under_a_new_recipe(db, edgar):
    work(db, edgar, IngestCompany(CIK), writer=(first := Counting("model 1")))
    same, quoting, changed = Counting("model 1"), Counting("quoting 1"), Counting("model 2")

    for writer in (same, quoting, changed):
        work(db, edgar, Backfill(), writer=writer)

    assert (same.assignments, quoting.assignments) == (0, 0)
    assert changed.assignments == first.assignments > 0


@pytest.mark.usefixtures("accessions")
def test_status_names_the_job_that_nobody_serves(db, edgar):
    work(db, edgar, IngestCompany(CIK), types=flow.INGESTING.types)

    page = db.run(status.freshness, CIK)

    assert page.is_stale
    assert page.explanation.startswith(f"Job {page.blocker.id} (")
    assert "no worker serves filing_diff" in page.explanation


@pytest.mark.usefixtures("accessions")
def test_throttling_spends_no_retry_and_status_names_it(db, edgar):
    edgar.refusal = THROTTLED

    work(db, edgar, IngestCompany(CIK), pace=FleetPace(db, flow.INGESTING.types))

    page = db.run(status.freshness, CIK)
    job = page.blocker
    assert (job.status, job.backoff_count, job.retry_count) == ("backoff", 1, 0)
    assert "EDGAR is throttling" in page.explanation
