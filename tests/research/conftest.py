import pytest

from tests.support.pipeline import work
from tieout.pipeline.company import IngestCompany
from tieout.research import store

CIK = 1234


@pytest.fixture
def research(db, edgar):
    """Runs the pipeline over what was filed for Example Corp, and returns the page."""
    edgar.register(CIK, "Example Corp", "EXM")

    def run(writer=None):
        work(db, edgar, IngestCompany(CIK), writer=writer)
        return db.run(store.report, CIK)

    return run
