from contextlib import closing

import pytest
from psycopg.conninfo import conninfo_to_dict

from tests.support.edgar import fake_edgar
from tests.support.pipeline import work
from tests.support.site import HOSTILE, LARKMOOR, Visitor, file_hostile
from tieout.db import Database
from tieout.filings import companies
from tieout.filings.models import Company
from tieout.pipeline import schedule


@pytest.fixture(scope="session")
def researched(new_store):
    """Makes a copy of a store in which two watched companies have been researched."""
    url = new_store()
    with fake_edgar() as edgar, closing(Database(url)) as db:
        edgar.file_sample()
        file_hostile(edgar)
        db.run(
            schedule.follow, [Company(cik, edgar.filers[cik].name) for cik in (LARKMOOR, HOSTILE)]
        )
        db.run(companies.mark_invented, [LARKMOOR])
        work(db, edgar)
    return lambda: new_store(template=conninfo_to_dict(url)["dbname"])


@pytest.fixture(scope="session")
def reader(researched):
    """Not signed in, so it changes nothing and tests can share it."""
    with closing(Database(researched())) as db:
        yield Visitor(db)


@pytest.fixture
def admin(researched):
    with closing(Database(researched())) as db:
        yield Visitor(db).sign_in()
