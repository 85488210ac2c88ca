"""What one filing costs in CPU, storage, tokens and EDGAR requests, and so what a fleet needs.

    python -m benchmarks.capacity CORPUS

It takes the companies of CORPUS that have several 10-Ks since 2019. Their 10-Ks go through the
real pipeline as a backfill, and then each newer filing by itself. CPU is the worker's and
PostgreSQL's. The model is a loopback stand-in, so tokens are its count of four characters each,
and its replies are as long as the stage allows in claims. Embedding is measured on a sample.
"""

import sys
import time
from contextlib import closing
from dataclasses import dataclass
from datetime import date

import psutil

from benchmarks import corpus
from tests.support import model_servers
from tests.support.pipeline import work
from tieout import logs
from tieout.db import fetch_value
from tieout.inference import hosts
from tieout.inference import store as audit
from tieout.pipeline.company import IngestCompany
from tieout.research.writers.model import ModelWriter
from tieout.runtime.embedded import postgres
from tieout.runtime.settings import inference, search
from tieout.runtime.store import open_store
from tieout.search import tasks as embedding

_SINCE = date(2019, 1, 1)
_UNITS = ("CPU s", "MB", "tokens in", "tokens out", "EDGAR requests")
# For each company: the first report, and a year of following it. 8-Ks are left out.
_BACKFILL = {"10-K": 5, "10-Q": 3}
_YEAR = {"10-K": 1, "10-Q": 3}


@dataclass
class Meter:
    db: object
    edgar: object
    server: psutil.Process

    def read(self):
        usage = self.db.run(audit.usage).rows
        tree = [self.server, *self.server.children()]
        return (
            time.process_time() + sum(sum(each.cpu_times()[:4]) for each in tree),
            self.db.run(fetch_value, "SELECT pg_database_size(current_database())") / 1e6,
            sum(row.prompt_tokens for row in usage),
            sum(row.output_tokens for row in usage),
            len(self.edgar.requests),
        )

    def each_of(self, count, action):
        before = self.read()
        action()
        return [(now - then) / count for then, now in zip(before, self.read(), strict=True)]


def _print_row(label, values):
    print(f"{label:<34}" + "".join(f"{value:>16,.1f}" for value in values))


def measure(folder, filings):
    """The cost of one filing, by its form, without and then with its embedding."""
    with (
        corpus.new_home() as settings,
        open_store(settings) as db,
        corpus.edgar_of(folder, filings) as edgar,
        model_servers.LlamaCpp() as model,
        closing(hosts.connect(model.url)) as host,
        search.embedder(settings) as embedder,
    ):
        model.answer = corpus.first_sentences
        writer = ModelWriter(inference.build(db, inference.InferenceSettings(), host))
        pid = (postgres.cluster_of(settings).data / "postmaster.pid").read_text().split()[0]
        meter = Meter(db, edgar, psutil.Process(int(pid)))

        def research(batches):
            for batch in batches:
                for found in batch:
                    corpus.file(edgar, found)
                cik = batch[0].filing.cik
                work(db, edgar, IngestCompany(cik, years=10), writer=writer)

        def embed(batch):
            accessions = {found.filing.accession for found in batch}
            for task in db.run(embedding.due, batch[0].filing.cik, embedder.model):
                if task.accession in accessions:
                    db.run(embedding.embed_filing(task, db, embedder).save)

        annual = [[f for f in own if f.filing.form == "10-K"] for own in filings.values()]
        quarters = [
            [found]
            for own, tens in zip(filings.values(), annual, strict=True)
            for found in own
            if found.filing.form == "10-Q" and found.filing.filed > tens[-1].filing.filed
        ]
        costs = {}
        for form, batches in (("10-K", annual), ("10-Q", quarters)):
            count = sum(map(len, batches))
            read = meter.each_of(count, lambda batches=batches: research(batches))
            vectors = meter.each_of(len(batches[0]), lambda batches=batches: embed(batches[0]))
            _print_row(f"One {form} (mean of {count})", read)
            _print_row(f"  its embedding (mean of {len(batches[0])})", vectors)
            costs[form] = [a + b for a, b in zip(read, vectors, strict=True)]
        return costs


def main(folder):
    corpus.clear_environment()
    logs.configure("error")
    recent = {
        cik: [found for found in own if found.filing.filed >= _SINCE]
        for cik, own in corpus.filings_by_company(folder).items()
    }
    chosen = {
        cik: own for cik, own in recent.items() if sum(f.filing.form == "10-K" for f in own) > 2
    }
    print(" " * 34 + "".join(f"{unit:>16}" for unit in _UNITS))
    costs = measure(folder, chosen)
    for size in (500, 8000):
        for label, mix in (("first reports", _BACKFILL), ("each year", _YEAR)):
            totals = [
                size * sum(costs[form][unit] * count for form, count in mix.items())
                for unit in range(len(_UNITS))
            ]
            _print_row(f"{size:,} companies, {label}", totals)


if __name__ == "__main__":
    main(*sys.argv[1:] or sys.exit(__doc__))
