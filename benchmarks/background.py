"""How much later a first report comes when the company's background forms are listed too.

    python -m benchmarks.background CORPUS COMPANY_CIK [ROUNDS]

A `tieout worker` that serves every type of job starts on an empty store, and the time runs from
following the company until its report is published. The two cases take turns. A corpus has only
some years of Forms 4, so they are listed again under earlier dates until there are five years.
"""

import statistics
import sys
import time
from datetime import timedelta
from pathlib import Path

import psutil

from benchmarks import corpus
from tests.support.ledger import eventually
from tests.support.site import running
from tieout.filings import store
from tieout.filings.models import Company
from tieout.jobs import fleet
from tieout.pipeline import schedule
from tieout.research import store as research
from tieout.runtime.store import open_store

_FIVE_YEARS = timedelta(days=5 * 365)


def list_five_years(edgar, background, until):
    span = background[-1].filing.filed - background[0].filing.filed + timedelta(days=1)
    shift = until - background[-1].filing.filed
    while background[-1].filing.filed + shift > until - _FIVE_YEARS:
        for found in background:
            filing, content = found.filing, corpus.unpacked(found.documents[0])
            day = str(filing.filed + shift)
            accession = f"0009999999-{day[2:4]}-{len(edgar.feed):06d}"  # no real filing's
            edgar.file(filing.cik, filing.form, day, "", content, name="f.xml", accession=accession)
        shift -= span


def cpu_seconds(worker):
    return sum(psutil.Process(worker.process.pid).cpu_times()[:2])


def first_report(folder, cik, filings, *, with_background):
    """Its seconds, the worker's seconds of CPU, and the forms that were listed."""
    reports = [found for found in filings[cik] if not found.filing.spec.is_background]
    background = [found for found in filings[cik] if found.filing.spec.is_ownership]
    with (
        corpus.edgar_of(folder, filings) as edgar,
        corpus.new_home() as settings,
        open_store(settings) as db,
    ):
        for found in reports:
            corpus.file(edgar, found)
        if with_background:
            list_five_years(edgar, background, reports[-1].filing.filed)
        with running(
            "worker", TIEOUT_HOME=settings.home, TIEOUT_EMBEDDINGS="off", **edgar.env
        ) as worker:
            eventually(lambda: db.run(fleet.live_workers), seconds=120)
            began, cpu = time.monotonic(), cpu_seconds(worker)
            db.run(schedule.follow, [Company(cik, str(cik))])
            eventually(lambda: db.run(research.publications, [cik]), seconds=600)
            return (
                time.monotonic() - began,
                cpu_seconds(worker) - cpu,
                db.run(store.all_filings_of, cik),
            )


def main(folder, cik, rounds="3"):
    corpus.clear_environment()
    filings = corpus.filings_by_company(Path(folder) / "Archives/edgar/data" / cik)
    seconds, reports = {False: [], True: []}, set()
    for _ in range(int(rounds)):
        for case, times in seconds.items():
            taken, cpu, listed = first_report(folder, int(cik), filings, with_background=case)
            times.append((taken, cpu))
            reports.add(tuple(f.accession for f in listed if not f.spec.is_background))
            assert len(reports) == 1, "the two cases must write the same report"
            print(
                f"{len(listed):>4} filings listed: {taken:.1f} s, {cpu:.1f} s of the worker's CPU"
            )
    for index, measure in enumerate(("time", "CPU")):
        without, listed = (statistics.median(t[index] for t in times) for times in seconds.values())
        print(
            f"With background forms, {measure}: {listed / without - 1:+.1%} (target: at most +10%)"
        )


if __name__ == "__main__":
    main(*sys.argv[1:] or sys.exit(__doc__))
