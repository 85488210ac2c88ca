"""Time and memory of a first report, from an empty store, with the quoting writer.

    python -m benchmarks.first_report CORPUS COMPANY_CIK

The company's filings in CORPUS are served on loopback, at EDGAR's pace. Memory is the peak sum of
proportional set sizes over the command and its PostgreSQL. A second run must do no work.
"""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks import corpus
from tieout.runtime.embedded import postgres


def research(cik, variables):
    """Its seconds, and its peak megabytes."""
    command = [sys.executable, "-m", "tieout", "research", cik, "--json"]
    began, peak = time.monotonic(), 0
    with psutil.Popen(command, env=os.environ | variables, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                tree = [process, *process.children(recursive=True)]
                peak = max(peak, sum(each.memory_full_info().pss for each in tree))
            time.sleep(0.1)
    assert process.returncode == 0
    return time.monotonic() - began, peak / 1e6


def main(folder, cik):
    corpus.clear_environment()
    filings = corpus.filings_by_company(Path(folder) / "Archives/edgar/data" / cik)
    with corpus.edgar_of(folder, filings) as edgar, corpus.new_home() as settings:
        postgres.cluster_of(settings)  # the download of PostgreSQL is not part of the measure
        for found in filings[int(cik)]:
            corpus.file(edgar, found)
        variables = edgar.env | {"TIEOUT_HOME": str(settings.home)}
        for run, target in (("First", " (target: under 20 s and 400 MB)"), ("Second", "")):
            edgar.requests.clear()
            seconds, megabytes = research(cik, variables)
            fetched = len(edgar.documents_fetched)
            print(f"{run} run: {seconds:.1f} s, {megabytes:.0f} MB, {fetched} documents{target}")


if __name__ == "__main__":
    main(*sys.argv[1:] or sys.exit(__doc__))
