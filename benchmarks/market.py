"""Loading and screening a market of companies made from the corpus's company facts.

    python -m benchmarks.market CORPUS... --load 500 --screen 8000

The load's ratio needs hundreds of companies, or else it is mostly that of starting the command.
`--workers` also times one worker against two, which needs an idle machine with two cores.
"""

import argparse
import gzip
import json
import os
import subprocess
import sys
import time
import zipfile
from contextlib import ExitStack
from dataclasses import replace
from datetime import date
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.corpus import clear_environment, new_home
from tieout.db import fetch_value
from tieout.jobs import fleet
from tieout.market.columns.records import RECORD
from tieout.market.loading import building, refreshing, store
from tieout.market.loading.profiles import FilerProfile
from tieout.queries.market import MarketQueries
from tieout.runtime.store import open_store

CONDITION = "revenue_growth > 0.05 and free_cash_flow_margin > 0.1 and return_on_equity > 0.15"
AS_OF = date(2021, 12, 31)
TIEOUT = (sys.executable, "-m", "tieout")
SIZE = """SELECT sum(pg_total_relation_size(oid)) FROM pg_class
          WHERE relkind = 'r' AND relname LIKE 'market%' AND relname <> 'market_staged'"""


def samples(folders):
    """The facts and the list of filings of each company that has standard values."""
    found = []
    for folder in folders:
        for facts in sorted(folder.glob("api/xbrl/companyfacts/*.gz")):
            content = gzip.decompress(facts.read_bytes())
            if building.from_facts(0, content)[1]:
                listed = gzip.decompress((folder / "submissions" / facts.name).read_bytes())
                # As the SEC's are, without spaces, which would slow the standard library.
                found.append(
                    [json.dumps(json.loads(c), separators=(",", ":")) for c in (content, listed)]
                )
    return found


def write_zips(folder, companies, count):
    for place, name in enumerate(("companyfacts.zip", "submissions.zip")):
        with zipfile.ZipFile(folder / name, "w", zipfile.ZIP_DEFLATED) as archive:
            for cik, files in enumerate(islice(cycle(companies), count), 1):
                archive.writestr(f"CIK{cik:010d}.json", files[place])


def standard_library(folder):
    began = time.process_time()
    for path in folder.glob("*.zip"):
        with zipfile.ZipFile(path) as archive:
            for member in archive.infolist():
                json.loads(archive.read(member))
    return time.process_time() - began


def load(folder, count, workers=0):
    """The command's seconds and usage, and the bytes stored. With no workers it does all."""
    with new_home() as settings, open_store(settings) as db, ExitStack() as stack:
        environment = os.environ | {
            "TIEOUT_DATABASE_URL": db.url,
            "TIEOUT_HOME": str(settings.home),
        }
        environment |= {
            "TIEOUT_WORKER_SLOTS": "1",
            "TIEOUT_EMBEDDINGS": "off",
            "TIEOUT_LOG_LEVEL": "error",
        }
        for _ in range(workers):
            worker = subprocess.Popen([*TIEOUT, "worker", "--type", "market_load"], env=environment)
            stack.enter_context(worker)
            stack.callback(worker.terminate)
        deadline = time.monotonic() + 120
        while len(db.run(fleet.live_workers)) < workers:
            assert time.monotonic() < deadline, "a worker did not start"
            time.sleep(0.2)
        began = time.monotonic()
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        command = subprocess.Popen([*TIEOUT, "market", "load", folder], env=environment, **quiet)
        _, _, usage = os.wait4(command.pid, 0)
        seconds = time.monotonic() - began
        assert db.run(fetch_value, "SELECT count(*) FROM market_values") == count
        return seconds, usage, db.run(fetch_value, SIZE)


def loading(companies, count, with_workers):
    with TemporaryDirectory() as name:
        write_zips(folder := Path(name), companies, count)
        baseline = standard_library(folder)
        _, usage, size = load(folder, count)
        cpu = usage.ru_utime + usage.ru_stime
        print(f"Loading {count:,} companies")
        print(f"  CPU {cpu:.1f} s: {cpu / baseline:.2f} times zipfile and json (4 at most)")
        print(f"  peak memory {usage.ru_maxrss / 1024:.0f} MB (under 500)")
        print(f"  store {size / count / 1000:.0f} KB a company (under 300)")
        if with_workers:
            one, two = (load(folder, count, workers)[0] for workers in (1, 2))
            print(
                f"  one worker {one:.1f} s, two {two:.1f} s: {one / two:.2f} times (1.6 at least)"
            )


def copy_of(values, cik):
    """Its records under another CIK. A screen reads no packed values, so they are left out."""
    records = {key: np.frombuffer(each, RECORD).copy() for key, each in values.records.items()}
    for each in records.values():
        each["cik"] = cik
    kept = replace(
        values, packed=b"", records={key: each.tobytes() for key, each in records.items()}
    )
    return building.CompanyUpdate(
        cik, profile=FilerProfile(f"Company {cik}", (f"T{cik}",)), values=kept
    )


def screening(companies, count):
    built = [building.from_facts(0, facts.encode())[1] for facts, _ in companies]
    with new_home() as settings, open_store(settings) as db:
        for shard in range(store.SHARDS):
            ciks = range(shard or store.SHARDS, count + 1, store.SHARDS)
            db.run(store.save, [copy_of(built[cik % len(built)], cik) for cik in ciks])
        db.run(refreshing.begin)
        print(f"Screening {count:,} companies for {CONDITION}")
        for as_of in (None, AS_OF):
            times = []
            for _ in range(5):
                began, used = time.perf_counter(), time.process_time()
                found = MarketQueries(db).screen(CONDITION, as_of=as_of)
                times.append((time.perf_counter() - began, time.process_time() - used))
            assert found.matched, "a screen that matches nobody builds no rows, and is quicker"
            seconds, cpu = map(median, zip(*times, strict=True))
            print(
                f"  as of {found.as_of}: {seconds:.2f} s (under 0.5), with {cpu:.2f} s of this "
                f"process's CPU; {found.matched:,} of {found.screened:,} match"
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="+", type=Path)
    parser.add_argument("--load", type=int, default=500, help="companies to load; 0 for none")
    parser.add_argument("--screen", type=int, default=8000, help="companies to screen; 0 for none")
    parser.add_argument("--workers", action="store_true")
    arguments = parser.parse_args()
    clear_environment()
    companies = samples(arguments.corpus)
    if arguments.load:
        loading(companies, arguments.load, arguments.workers)
    if arguments.screen:
        screening(companies, arguments.screen)


if __name__ == "__main__":
    main()
