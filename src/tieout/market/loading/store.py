"""Writing the market's tables, and the files that wait in the database for a worker."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import astuple, dataclass
from datetime import date
from typing import NamedTuple

from tieout.db import Connection, fetch_one
from tieout.market.columns import records
from tieout.market.loading.building import CompanyUpdate, KeptValues
from tieout.market.models import Lapse, LapseKind

SHARDS = 128
"""A screen reads a metric in so many rows, and a company's update rewrites that share of them."""
_OF_FIGURES = [str(LapseKind.LATE_REPORT), str(LapseKind.RESTATED)]


class Stamps(NamedTuple):
    facts: str | None = None
    profile: str | None = None


@dataclass(frozen=True)
class StagedFiles:
    """A company's changed files, gzipped. A fleet's machines share no disk."""

    cik: int
    facts_stamp: str | None
    facts: bytes | None
    profile_stamp: str | None
    submissions: list[bytes]
    """Its main list, and then its older pages."""


def shard_of(cik: int) -> int:
    return cik % SHARDS


def stamps(conn: Connection, ciks: Collection[int]) -> dict[int, Stamps]:
    query = "SELECT cik, facts_stamp, profile_stamp FROM market_companies WHERE cik = ANY(%s)"
    return {cik: Stamps(*both) for cik, *both in conn.execute(query, [list(ciks)])}


def stage(conn: Connection, files: Sequence[StagedFiles]) -> None:
    conn.cursor().executemany(
        """INSERT INTO market_staged (cik, facts_stamp, facts, profile_stamp, submissions)
           VALUES (%s, %s, %b, %s, %b::bytea[]) ON CONFLICT (cik) DO UPDATE
           SET facts_stamp = excluded.facts_stamp, facts = excluded.facts,
               profile_stamp = excluded.profile_stamp, submissions = excluded.submissions""",
        [astuple(each) for each in files],
    )


def staged_ciks(conn: Connection, shard: int) -> list[int]:
    query = "SELECT cik FROM market_staged WHERE mod(cik, %s) = %s ORDER BY cik"
    return [cik for (cik,) in conn.execute(query, [SHARDS, shard])]


def staged(conn: Connection, cik: int) -> StagedFiles | None:
    query = """SELECT cik, facts_stamp, facts, profile_stamp, submissions
               FROM market_staged WHERE cik = %s"""
    row = conn.execute(query, [cik], binary=True).fetchone()
    return StagedFiles(*row) if row else None


def unstage(conn: Connection, read: Sequence[tuple[int, Stamps]]) -> None:
    """Files that a later load has put in their place stay."""
    conn.cursor().executemany(
        """DELETE FROM market_staged WHERE cik = %s
           AND (facts_stamp, profile_stamp) IS NOT DISTINCT FROM (%s::text, %s::text)""",
        [(cik, *both) for cik, both in read],
    )


def unseen_builds(conn: Connection) -> dict[int, str]:
    """Of researched companies, the stored values that the market has not looked at."""
    query = """SELECT cik, inputs FROM standard_builds LEFT JOIN market_companies USING (cik)
               WHERE store_stamp IS DISTINCT FROM inputs"""
    return dict(conn.execute(query).fetchall())


def save(conn: Connection, updates: Sequence[CompanyUpdate]) -> None:
    """The updates are all of one shard."""
    if not updates:
        return
    shard = shard_of(updates[0].cik)
    conn.execute("SELECT pg_advisory_xact_lock(hashtextextended('market shard', %s))", [shard])
    replaced = {}
    for update in updates:
        _save_profile(conn, update)
        if update.values and _is_better(conn, update, update.values):
            _save_values(conn, update, update.values)
            replaced[update.cik] = update.values.records
    if replaced:
        _save_records(conn, shard, replaced)


def _save_profile(conn: Connection, update: CompanyUpdate) -> None:
    conn.execute(
        """INSERT INTO market_companies AS old (cik, name, facts_stamp, profile_stamp, store_stamp)
           VALUES (%s, %s, %s, %s, %s) ON CONFLICT (cik) DO UPDATE
           SET facts_stamp = coalesce(excluded.facts_stamp, old.facts_stamp),
               profile_stamp = coalesce(excluded.profile_stamp, old.profile_stamp),
               store_stamp = coalesce(excluded.store_stamp, old.store_stamp)""",
        [update.cik, update.name, update.facts_stamp, update.profile_stamp, update.store_stamp],
    )
    if profile := update.profile:
        # The store knows no industry code, so it does not overrule a profile that has one.
        conn.execute(
            """UPDATE market_companies SET name = %s, tickers = %s, sic = %s, industry = %s
               WHERE cik = %s AND (%s OR sic IS NULL)""",
            [
                *(profile.name, list(profile.tickers), profile.sic, profile.industry),
                *(update.cik, update.store_stamp is None),
            ],
        )
        _add_lapses(conn, update.cik, profile.notices)


class _Held(NamedTuple):
    first_filed: date | None
    last_filed: date | None
    is_from_store: bool


def _is_better(conn: Connection, update: CompanyUpdate, values: KeptValues) -> bool:
    """An old copy of the zip must not undo a refresh, nor a few imported filings a long history."""
    query = "SELECT first_filed, last_filed, is_from_store FROM market_companies WHERE cik = %s"
    held = fetch_one(conn, _Held, query, [update.cik])
    if not (held and held.first_filed and held.last_filed):
        return True
    if update.store_stamp is None:
        is_longer = held.is_from_store and values.first_filed < held.first_filed
        return is_longer or values.last_filed >= held.last_filed
    is_as_long = values.first_filed <= held.first_filed
    return held.is_from_store or (is_as_long and values.last_filed >= held.last_filed)


def _save_values(conn: Connection, update: CompanyUpdate, values: KeptValues) -> None:
    cik = update.cik
    conn.execute(
        """UPDATE market_companies
           SET currency = %s, is_bank = %s, first_filed = %s, last_filed = %s, is_from_store = %s
           WHERE cik = %s""",
        [
            *(values.currency, values.is_bank, values.first_filed, values.last_filed),
            *(update.store_stamp is not None, cik),
        ],
    )
    conn.execute(
        """INSERT INTO market_values (cik, packed) VALUES (%s, %b)
           ON CONFLICT (cik) DO UPDATE SET packed = excluded.packed""",
        [cik, values.packed],
    )
    conn.execute("DELETE FROM market_lapses WHERE cik = %s AND kind = ANY(%s)", [cik, _OF_FIGURES])
    _add_lapses(conn, cik, values.lapses)


def _add_lapses(conn: Connection, cik: int, lapses: Sequence[Lapse]) -> None:
    if lapses:
        conn.cursor().executemany(
            """INSERT INTO market_lapses (cik, kind, filed, accession, form, text)
               VALUES (%s, %s, %s, %s, %s, %s) ON CONFLICT DO NOTHING""",
            [(cik, str(e.kind), e.filed, e.accession, e.form, e.text) for e in lapses],
        )


def _save_records(conn: Connection, shard: int, by_cik: dict[int, records.Records]) -> None:
    """Rewrites only the rows that change, which for a new filing are its few years."""
    query = "SELECT metric, year, records FROM market_records WHERE shard = %s"
    held = {
        (m, y): content for m, y, content in conn.execute(query, [shard], binary=True).fetchall()
    }
    added = defaultdict(list)
    for each in by_cik.values():
        for key, content in each.items():
            added[key].append(content)
    ciks = list(by_cik)
    merged = {key: records.merged(held.get(key, b""), ciks, added[key]) for key in {*held, *added}}
    changed = {key: content for key, content in merged.items() if content != held.get(key)}
    if stale := [key for key in changed if key in held]:
        conn.execute(
            """DELETE FROM market_records WHERE shard = %s
               AND (metric, year) IN (SELECT * FROM unnest(%s::text[], %s::int[]))""",
            [shard, *map(list, zip(*stale, strict=True))],
        )
    copy = "COPY market_records (metric, year, shard, records) FROM STDIN (FORMAT BINARY)"
    with conn.cursor().copy(copy) as rows:
        rows.set_types(["text", "int2", "int2", "bytea"])
        for (metric, year), content in changed.items():
            if content:
                rows.write_row((metric, year, shard, content))
