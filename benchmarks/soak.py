"""A fleet under constant faults must end with the same research as an undisturbed one.

    python -m benchmarks.soak CORPUS [SEED]

Four workers and two schedulers run as processes. Every company of CORPUS is watched with its first
filing, and the others then appear on EDGAR in waves. The model is a loopback stand-in whose
replies depend on the prompt alone, and embeddings are off. In the second run, every few seconds a
process is killed and started again, the database crashes, EDGAR throttles or answers 200 without
the file, or the model host fails or talks nonsense. EDGAR's ten-minute block is cut to a few
seconds, and each run ends with the backfill that the scheduler would start later. Nothing else
interferes with the store.
"""

import json
import os
import random
import subprocess
import sys
import time
from collections import Counter
from contextlib import ExitStack, suppress
from itertools import zip_longest
from pathlib import Path

from benchmarks import corpus
from tests.support import model_servers
from tests.support.edgar import BAD_BODIES, THROTTLED
from tieout import logs
from tieout.db import StoreUnavailableError, fetch_value
from tieout.filings import companies, watchlist
from tieout.filings.edgar import listing_gaps
from tieout.jobs import control, queue
from tieout.pipeline import schedule
from tieout.pipeline.reconcile import Backfill
from tieout.queries.shapes.research import ReportJson
from tieout.research import store
from tieout.runtime.embedded import postgres
from tieout.runtime.store import open_store

_COMMANDS = 4 * ["worker"] + 2 * ["scheduler"]
_CALM_SECONDS = 8
_OUTAGE_SECONDS = 4
_ALL_YEARS = 40
_BAD_REPLIES = 3
_JUNK_REPLIES = 10
_EDGAR_PATHS = ("/Archives/edgar/data/", "/submissions/", "/companyfacts/", "/browse-edgar")


class Fleet:
    def __init__(self, stack, folder, filings):
        self.settings = stack.enter_context(corpus.new_home())
        self.db = stack.enter_context(open_store(self.settings))
        self.edgar = stack.enter_context(corpus.edgar_of(folder, filings))
        self.host = stack.enter_context(model_servers.LlamaCpp())
        self.host.answer = self._answer
        self._junk_to_come = 0
        self._variables = os.environ | self.edgar.env
        self._variables |= {
            "TIEOUT_HOME": str(self.settings.home),
            "TIEOUT_POLL_SECONDS": "5",
            "TIEOUT_RECONCILE_HOURS": "0.03",
            "TIEOUT_EMBEDDINGS": "off",
            "TIEOUT_LOG_LEVEL": "error",
            "OPENAI_API_HOST": self.host.url,
        }
        self.bad_replies = Counter()
        self.processes = [self._start(command) for command in _COMMANDS]
        stack.callback(self._stop)

    def kill_a_process(self, dice):
        self._restart(dice.randrange(len(_COMMANDS)))

    def crash_the_database(self, _):
        cluster = postgres.cluster_of(self.settings)
        cluster.spawn("pg_ctl", "stop", "-W", "-D", cluster.data, "--mode", "immediate").wait()

    def throttle_edgar(self, _):
        self.edgar.refusal = THROTTLED
        time.sleep(2 * _OUTAGE_SECONDS)
        self.edgar.refusal = None
        time.sleep(1)
        self.read(_end_block)
        for number, command in enumerate(_COMMANDS):
            if command == "scheduler":  # it would sleep through the whole block
                self._restart(number)

    def spoil_edgars_replies(self, dice):
        """The next few of each kind, however long it is until they are asked for."""
        for path in _EDGAR_PATHS:
            kinds = dice.sample(list(BAD_BODIES), _BAD_REPLIES)
            self.edgar.faults[path] = self._spoiling(path, kinds)

    def make_the_model_talk_nonsense(self, _):
        self._junk_to_come = _JUNK_REPLIES

    def recover(self):
        self.edgar.faults.clear()
        self._junk_to_come = 0

    def fail_the_model_host(self, dice):
        status, message = dice.choice([(503, "Loading model"), (500, "Out of memory")])
        self.host.answer = lambda _: model_servers.Refusal(status, {"error": {"message": message}})
        time.sleep(_OUTAGE_SECONDS)
        self.host.answer = self._answer

    def read(self, work, *arguments):
        assert [process.poll() for process in self.processes] == [None] * len(_COMMANDS)
        while True:
            with suppress(StoreUnavailableError):
                return self.db.run(work, *arguments)

    def _answer(self, user_text):
        if self._junk_to_come <= 0:
            return corpus.first_sentences(user_text)
        self._junk_to_come -= 1
        self.bad_replies["model"] += 1
        return model_servers.JUNK

    def _spoiling(self, path, kinds):
        def spoil(body):
            with suppress(IndexError):
                body = BAD_BODIES[kinds.pop()](body)
                self.bad_replies[path] += 1
            if not kinds:
                self.edgar.faults.pop(path, None)
            return body

        return spoil

    def _start(self, command):
        return subprocess.Popen([sys.executable, "-m", "tieout", command], env=self._variables)

    def _restart(self, number):
        self.processes[number].kill()
        self.processes[number].wait()
        self.processes[number] = self._start(_COMMANDS[number])

    def _stop(self):
        for process in self.processes:
            process.kill()
            process.wait()


_FAULTS = (
    4 * [Fleet.kill_a_process]
    + 2 * [Fleet.fail_the_model_host, Fleet.make_the_model_talk_nonsense]
    + 2 * [Fleet.spoil_edgars_replies]
    + [Fleet.crash_the_database, Fleet.throttle_edgar]
)


def _shuffled_faults(dice):
    """Dealt like cards, so that no seed leaves a kind of fault out."""
    while True:
        yield from dice.sample(_FAULTS, len(_FAULTS))


def _end_block(conn):
    conn.execute("UPDATE edgar_pace SET blocked_until = now()")
    conn.execute("""UPDATE jobs SET scheduled_at = now()
                    WHERE status = 'backoff' AND error LIKE 'EDGAR is throttling%'""")
    control.resume(conn)


def _watch(conn, filings):
    for cik, own in filings.items():
        companies.add(conn, own[0].company)
        store.cover(conn, cik, _ALL_YEARS)
        schedule.follow(conn, [own[0].company])


def _is_settled(conn, filed):
    """A failure that is not permanent is still to be taken up by the next reconcile."""
    query = """SELECT (SELECT count(*) FROM filings) >= %s AND NOT EXISTS (
                   SELECT FROM jobs WHERE type NOT IN ('backfill', 'reconcile')
                       AND (finished_at IS NULL OR status = 'failed' AND NOT is_permanent))"""
    return fetch_value(conn, query, [filed])


def _backfill(fleet):
    """With no more faults, take up what they left: quoted pieces, gaps and failed jobs."""
    fleet.recover()
    fleet.read(queue.enqueue, Backfill())
    while not fleet.read(_is_idle):
        time.sleep(0.5)


def _is_idle(conn):
    busy = fetch_value(conn, "SELECT count(*) FROM jobs WHERE finished_at IS NULL")
    return not busy and not listing_gaps.awaited(conn)


def _research(conn, ciks):
    reports = {cik: store.report(conn, cik) for cik in ciks}
    # How many versions a page went through depends on timing.
    return {
        cik: report and ReportJson.of(report).model_dump(mode="json") | {"version": 0}
        for cik, report in reports.items()
    }


def _setbacks(conn):
    return conn.execute("""
        SELECT count(*), sum(crash_count), sum(backoff_count), sum(retry_count),
            array_agg(description || ': ' || error) FILTER (WHERE status = 'failed')
        FROM jobs WHERE type NOT IN ('backfill', 'reconcile')
    """).fetchone()


def run(folder, filings, dice=None):
    """Each company's research. With dice, under faults."""
    first, *waves = [list(filter(None, wave)) for wave in zip_longest(*filings.values())]
    faults, dealt, began = _shuffled_faults(dice), Counter(), time.monotonic()
    with ExitStack() as stack:
        fleet = Fleet(stack, folder, filings)
        for found in first:
            corpus.file(fleet.edgar, found)
        fleet.read(_watch, filings)
        while waves or not fleet.read(_is_settled, sum(map(len, filings.values()))):
            time.sleep(_CALM_SECONDS)
            if waves and fleet.read(watchlist.listed) == filings.keys():
                for found in waves.pop(0):
                    corpus.file(fleet.edgar, found)
            if dice:
                fault = next(faults)
                fault(fleet, dice)
                dealt[fault.__name__.replace("_", " ")] += 1
        _backfill(fleet)
        jobs, crashes, backoffs, retries, failed = fleet.read(_setbacks)
        print(f"{'Faults' if dice else 'Clean'}: {time.monotonic() - began:.0f} s, {dict(dealt)}")
        print(f"  {jobs} jobs: {crashes} taken back, {backoffs} backoffs, {retries} retries")
        print(f"  bad replies with status 200: {dict(fleet.bad_replies)}")
        print(f"  {len(fleet.host.chats)} model calls, {len(failed or [])} failed", flush=True)
        for failure in failed or []:
            print(f"    {failure}")
        return fleet.read(_research, filings)


def main(folder, seed="1"):
    corpus.clear_environment()
    logs.configure("error")
    # A company with nothing but 8-Ks cannot be watched.
    found = corpus.filings_by_company(folder)
    filings = {cik: own for cik, own in found.items() if own[0].filing.form != "8-K"}
    print(f"{sum(map(len, filings.values()))} filings of {len(filings)} companies", flush=True)
    clean, soaked = run(folder, filings), run(folder, filings, random.Random(seed))
    pieces = sum(len(report["pieces"]) for report in clean.values() if report)
    differing = [cik for cik in clean if clean[cik] is None or clean[cik] != soaked[cik]]
    print(f"The same research for {len(clean) - len(differing)} of {len(clean)} ({pieces} pieces)")
    if differing:
        for name, research in (("clean", clean), ("soaked", soaked)):
            text = json.dumps([research[cik] for cik in differing], indent=1, default=str)
            Path(f"soak-{name}.json").write_text(text, encoding="utf-8")
        sys.exit(f"It differs or is missing for CIKs {differing}. Compare soak-*.json.")


if __name__ == "__main__":
    main(*sys.argv[1:] or sys.exit(__doc__))
