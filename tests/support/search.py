"""Filings put straight into the search index, and a stand-in for the embedding model."""

import re
from functools import cache

import psycopg

from tests.support.documents import document
from tests.support.stored import ACME, store_filing
from tieout import demo
from tieout.filings import companies
from tieout.filings.models import Company
from tieout.parsing import parse
from tieout.search import store, tasks


class Topics:
    """One dimension for each topic, so that texts on one topic are near with no word in common."""

    TOPICS = ("flood|storm|hurricane", "wage|salar|paycheck", "copper|metal")

    def __init__(self, model="topics"):
        self.model = model
        self.embedded = []

    def embed(self, texts):
        self.embedded += texts
        counts = [[len(re.findall(topic, text, re.I)) for topic in self.TOPICS] for text in texts]
        return [[*vector, 0.1] if any(vector) else [*vector, 1] for vector in counts]


def indexed(conn, *parts, form="10-K", year=2024, company=ACME):
    content = document(
        form, *parts, company=company.name, cik=company.cik, period_end=f"{year}-12-31"
    )
    filing = store_filing(conn, parse(content), company)
    store.index(conn, filing.cik, filing.accession)
    return filing


def embed_all(db, embedder, cik=ACME.cik):
    """The result of each job that was due."""
    due = db.run(tasks.due, cik, embedder.model)
    return [db.run(tasks.embed_filing(task, db, embedder).save) for task in due]


@cache
def sample_store(new_store):
    """The URL of a store with the sample companies' filings, shared by the tests of a run."""
    url = new_store()
    with psycopg.connect(url) as conn:
        for parsed in map(parse, demo.submissions().values()):
            cover = parsed.cover
            company = Company(cover.cik, cover.company, cover.tickers)
            store_filing(conn, parsed, company, cover.accession, cover.filed)
            store.index(conn, cover.cik, cover.accession)
            companies.mark_invented(conn, [cover.cik])
    return url
