import json
import os
import subprocess
import sys
import zipfile
from datetime import date, timedelta

import psycopg
import pytest

from tests.support.edgar import IDENTITY, MAINTENANCE, Unpaced
from tests.support.ledger import eventually
from tests.support.market import MARKET, Filer, load, quarterly, values, zips
from tieout.db import fetch_value
from tieout.edgar.client import Edgar
from tieout.errors import PermanentError, TieoutError
from tieout.filings import companies
from tieout.filings.edgar import state
from tieout.jobs import codec, records
from tieout.market import store
from tieout.market.loading import bulk, refreshing, tasks
from tieout.queries.market import MarketQueries


def sales(db):
    return values(MarketQueries(db).screen("revenue > 0", show=["revenue"]))


def test_a_second_load_reads_only_what_changed(db, tmp_path):
    assert load(db, *zips(tmp_path, MARKET)).loaded == 7
    # CIK 1 shares its shard with CIK 129, which must stay as it is.
    before, newer = sales(db), Filer(1, "GROW", quarterly(2022, 15, growth=10))
    again = load(db, *zips(tmp_path, [newer, *MARKET[1:]]))
    assert (again.loaded, again.unchanged) == (1, 6)
    assert sales(db) == before | {"GROW": [900]}
    assert db.run(fetch_value, "SELECT count(*) FROM market_staged") == 0
    assert db.run(companies.companies) == []


def test_an_older_copy_does_not_undo_a_newer_one(market_of, db):
    market_of(MARKET[0])
    market_of(Filer(1, "GROW", quarterly(2022, 8, growth=10)))
    assert sales(db) == {"GROW": [860]}


def test_a_bad_company_is_named_and_tried_again_and_stops_no_other(db, tmp_path):
    paths = zips(tmp_path, MARKET, GROW=b'{"facts": {"us-gaap": {"Revenues": 3}}}', FLAT=b"{}")
    first = load(db, *paths)
    assert (first.loaded, list(first.failed)) == (6, [1])
    assert "not in the SEC's format (at us-gaap:Revenues" in first.failed[1]
    assert "BANK" in sales(db)
    assert list(load(db, *paths).failed) == [1]


def test_a_damaged_member_is_named(db, tmp_path):
    facts, submissions = zips(tmp_path, MARKET)
    content = bytearray(facts.read_bytes())
    content[200] ^= 0xFF
    facts.write_bytes(content)
    assert "Fetch the zip again" in load(db, facts, submissions).failed[1]


@pytest.mark.parametrize("kept", [0, 0.5, 0.999])
@pytest.mark.parametrize("which", [0, 1])
def test_a_truncated_zip_is_refused_before_anything_is_stored(db, tmp_path, which, kept):
    paths = zips(tmp_path, MARKET)
    whole = paths[which].read_bytes()
    paths[which].write_bytes(whole[: int(len(whole) * kept)])
    with pytest.raises(PermanentError, match=f"{paths[which].name} is not a whole zip"):
        load(db, *paths)
    assert (db.run(store.companies), db.run(store.is_loaded)) == ([], False)


def test_a_zip64_that_was_packed_again_in_a_folder_reads_the_same(db, tmp_path, monkeypatch):
    facts, submissions = zips(tmp_path, MARKET[:2])
    monkeypatch.setattr(zipfile, "ZIP64_LIMIT", 100)
    with zipfile.ZipFile(facts, "w", zipfile.ZIP_STORED) as archive:
        archive.comment = b"packed again"
        for filer in MARKET[:2]:
            archive.writestr(f"facts/CIK{filer.cik:010d}.json", filer.facts_json())
    load(db, facts, submissions)
    assert sales(db) == {"GROW": [860], "FLAT": [800]}


@pytest.mark.slow
def test_a_load_that_is_killed_carries_on(tieout, store_url, db, tmp_path):
    zips(tmp_path, [Filer(cik, f"T{cik}", quarterly(2023, 5, sales=cik)) for cik in range(1, 7)])
    variables = {
        "TIEOUT_DATABASE_URL": store_url,
        "TIEOUT_HOME": str(tmp_path),
        "TIEOUT_EDGAR_URL": "http://127.0.0.1:9",
    }
    with psycopg.connect(store_url) as blocker:
        # The worker stops at the fourth shard, in the middle of saving it.
        blocker.execute("SELECT pg_advisory_xact_lock(hashtextextended('market shard', 4))")
        command = [sys.executable, "-m", "tieout", "market", "load", tmp_path]
        with subprocess.Popen(
            command, env=os.environ | variables, stderr=subprocess.DEVNULL
        ) as first:
            try:
                blocked = (
                    "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
                )
                eventually(lambda: db.run(fetch_value, blocked), seconds=120)
            finally:
                first.kill()
    stored = len(db.run(store.companies))
    assert (0 < stored < 6, db.run(store.is_loaded)) == (True, False)
    second = tieout("market", "load", tmp_path, "--json", **variables)
    done = {"companies": 6, "loaded": 6 - stored, "unchanged": stored, "failed": []}
    assert json.loads(second.stdout) == done
    assert sales(db) == {f"T{cik}": [4 * cik] for cik in range(1, 7)}


def test_a_download_carries_on_and_is_not_repeated(edgar, tmp_path):
    whole, target, asked = b"PK" + bytes(range(200)), tmp_path / "companyfacts.zip", []

    def answer(*_):
        headers = edgar.headers
        asked.append(headers["Range"] or headers["If-None-Match"])
        if headers["If-Range"] == '"v1"':
            return 206, whole[int(headers["Range"][6:-1]) :], ("ETag", '"v1"')
        return (304, b"") if headers["If-None-Match"] == '"v1"' else (200, whole, ("ETag", '"v1"'))

    def interrupt(*_):
        raise KeyboardInterrupt

    edgar.answer = answer
    client = Edgar(IDENTITY, Unpaced(), edgar.url)
    with pytest.raises(KeyboardInterrupt):
        client.bulk_file(bulk.FACTS, target, interrupt)
    target.with_suffix(".part").write_bytes(whole[:50])
    for _ in range(2):
        client.bulk_file(bulk.FACTS, target, lambda *_: None)
    assert (target.read_bytes(), asked) == (whole, [None, "bytes=50-", '"v1"'])

    edgar.answer = lambda *_: (200, MAINTENANCE)
    with pytest.raises(TieoutError, match="something other than a zip"):
        client.bulk_file(bulk.FACTS, target, interrupt)
    assert target.read_bytes() == whole


def test_the_daily_index_keeps_a_loaded_market_fresh(market_of, db, edgar):
    client = Edgar(IDENTITY, Unpaced(), edgar.url)
    assert (refreshing.follow_index(db, client), edgar.requests) == (0, [])
    market_of(*MARKET[:2])
    assert db.run(state.recall, store.INDEX_CURSOR) == "2025-07-29"
    today = db.run(fetch_value, "SELECT current_date")
    monday = today - timedelta(today.weekday() + 7)
    db.run(state.remember, store.INDEX_CURSOR, str(monday - timedelta(1)))
    filed = [(1, "10-Q"), (2, "4"), (77, "8-K")]
    edgar.indexes[f"{monday:%Y%m%d}"] = [(cik, "0000000001-25-000001", form) for cik, form in filed]
    edgar.register(1, "Grown Corp", "GRWN")
    edgar.files["/api/xbrl/companyfacts/CIK0000000001.json"] = Filer(
        1, "", quarterly(2022, 15, growth=10)
    ).facts_json()

    assert [refreshing.follow_index(db, client) for _ in range(2)] == [1, 0]
    [job] = db.run(records.listing, types=[tasks.RefreshFiler.type])
    db.run(tasks.refresh_filer(codec.task_from(tasks.RefreshFiler, job.params), db, client).save)
    assert sales(db) == {"GRWN": [900], "FLAT": [800]}
    assert db.run(store.day_known, None) == date(2025, 10, 30)
