from contextlib import closing

import pytest

from tests.support import market as invented
from tieout.db import Database
from tieout.queries.market import MarketQueries


@pytest.fixture(scope="package")
def market_url(new_store, tmp_path_factory):
    """A store that has the invented market. Tests only read it."""
    url = new_store()
    with closing(Database(url)) as db:
        invented.load(db, *invented.zips(tmp_path_factory.mktemp("zips"), invented.MARKET))
    return url


@pytest.fixture
def market_db(market_url):
    with closing(Database(market_url)) as db:
        yield db


@pytest.fixture
def read(market_db):
    return MarketQueries(market_db)


@pytest.fixture
def market_of(db, tmp_path):
    """Loads these filers into an empty store, and returns its queries."""

    def load(*filers):
        assert not invented.load(db, *invented.zips(tmp_path, filers)).failed
        return MarketQueries(db)

    return load
