"""Keyword search on a database with ctype C, which is what the embedded PostgreSQL has."""

import pytest

from tests.support.documents import item
from tests.support.search import indexed
from tieout.db import fetch_value
from tieout.search.models import Filters
from tieout.search.searcher import Searcher

TEXT = "Our “Bluebird” line—notably trowels™—depends on Zenith’s mills in the Ohio–Indiana belt."


@pytest.mark.parametrize("word", ["bluebird", "notably", "trowel", "zenith", "indiana"])
def test_a_word_beside_a_curly_quote_a_dash_or_a_sign_is_found(db, word):
    assert db.run(fetch_value, "SELECT datctype FROM pg_database WHERE datname = 'postgres'") == "C"
    db.run(indexed, item("1", "Business", TEXT))

    results = Searcher(db, None).search(word, Filters())

    assert [TEXT in hit.text for hit in results.hits] == [True]
