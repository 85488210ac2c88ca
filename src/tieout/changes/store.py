"""Stored comparisons. Every stored filing gets one, if only to hold its flags."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from psycopg.types.json import Jsonb
from pydantic import TypeAdapter

from tieout.changes.models import (
    Appearance,
    Comparison,
    Flag,
    StoredComparison,
    Summary,
    Topic,
    TopicHistory,
    TopicStatus,
)
from tieout.db import Connection, fetch_all, fetch_one
from tieout.filings.models import Filing
from tieout.filings.store import filings_of

_COMPARISON = TypeAdapter(Comparison)
_FLAGS = TypeAdapter(list[Flag])
_SUMMARY = TypeAdapter(Summary)
_TOPIC = TypeAdapter(Topic)

_TOPIC_COLUMNS = "key, earlier_key, title, item, place, status, rank, changes, split_from"
_SUMMARY_COLUMNS = """
    cik, accession, form, filed, fingerprint, earlier, share, items, changes, topics, new_topics,
    removed_topics, top_topic, jsonb_path_query_array(flags, '$[*].kind') AS flags
"""
# A filing that later turns out to be a duplicate keeps its row, and is left out here.
_CURRENT = "comparisons JOIN filings USING (cik, accession) WHERE state = 'stored'"


def lock(conn: Connection, cik: int, accession: str) -> None:
    """Make other writers of this filing's comparison wait until the transaction ends."""
    query = "SELECT FROM filings WHERE (cik, accession) = (%s, %s) FOR NO KEY UPDATE"
    conn.execute(query, [cik, accession])


def fingerprints(conn: Connection, cik: int) -> dict[str, str]:
    """By accession."""
    query = "SELECT accession, fingerprint FROM comparisons WHERE cik = %s"
    return dict(conn.execute(query, [cik]).fetchall())


def save(
    conn: Connection,
    filing: Filing,
    fingerprint: str,
    earlier: Sequence[Filing],
    compared: Comparison,
) -> None:
    """Replace the filing's comparison."""
    plain = _COMPARISON.dump_python(compared, mode="json")
    statuses = [topic.status for topic in compared.topics]
    identity = (filing.cik, filing.accession)
    conn.execute("DELETE FROM comparisons WHERE (cik, accession) = (%s, %s)", identity)
    conn.execute(
        """INSERT INTO comparisons (cik, accession, fingerprint, earlier, share, changes, topics,
                                    new_topics, removed_topics, top_topic,
                                    items, gaps, swaps, flags, amendment_reason)
           VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s)""",
        [
            *identity,
            fingerprint,
            [each.accession for each in earlier],
            compared.share,
            sum(len(topic.reported) for topic in compared.topics),
            len(compared.topics),
            statuses.count(TopicStatus.NEW),
            statuses.count(TopicStatus.REMOVED),
            compared.topics[0].title if compared.topics else "",
            *(Jsonb(plain[p]) for p in ("items", "gaps", "swaps", "flags", "amendment_reason")),
        ],
    )
    with conn.cursor().copy(f"COPY topics (cik, accession, {_TOPIC_COLUMNS}) FROM STDIN") as copy:
        for topic in (*plain["topics"], *plain["unchanged"]):
            topic["changes"] = Jsonb(topic["changes"])
            copy.write_row((*identity, *(topic[name] for name in _TOPIC_COLUMNS.split(", "))))
    _rank(conn, filing)


def _rank(conn: Connection, saved: Filing) -> None:
    """Keep the share of the company's latest report, by which all companies are put in order."""
    identity = [saved.cik, saved.accession]
    conn.execute("DELETE FROM standings WHERE (cik, accession) = (%s, %s)", identity)
    # The condition settles a race with the saving of a later report, which is not seen here.
    conn.execute(
        f"""INSERT INTO standings AS old (cik, accession, filed, share)
            SELECT cik, accession, filed, share FROM {_CURRENT} AND cik = %s AND items <> '[]'
            ORDER BY filed DESC, accession DESC LIMIT 1
            ON CONFLICT (cik) DO UPDATE
            SET accession = excluded.accession, filed = excluded.filed, share = excluded.share
            WHERE (excluded.filed, excluded.accession) > (old.filed, old.accession)""",
        [saved.cik],
    )


def comparison(conn: Connection, cik: int, accession: str) -> StoredComparison | None:
    """None until the filing's `filing_diff` job has run."""
    row: dict[str, Any] | None = fetch_one(
        conn,
        dict,
        f"""SELECT earlier, items, gaps, swaps, flags, amendment_reason
            FROM {_CURRENT} AND (cik, accession) = (%s, %s)""",
        [cik, accession],
    )
    if row is None:
        return None
    query = f"SELECT {_TOPIC_COLUMNS} FROM topics WHERE (cik, accession) = (%s, %s) ORDER BY rank"
    topics = fetch_all(conn, _topic, query, [cik, accession])
    row["topics"] = [topic for topic in topics if topic.status is not TopicStatus.UNCHANGED]
    row["unchanged"] = [topic for topic in topics if topic.status is TopicStatus.UNCHANGED]
    filings = _by_accession(conn, cik)
    earlier = tuple(filings[each] for each in row.pop("earlier"))
    return StoredComparison(filings[accession], earlier, _COMPARISON.validate_python(row))


def summaries(conn: Connection, cik: int) -> list[Summary]:
    """One for each of the company's filings, oldest first, even if it had none to compare with."""
    query = f"SELECT {_SUMMARY_COLUMNS} FROM {_CURRENT} AND cik = %s ORDER BY filed, accession"
    return fetch_all(conn, _summary, query, [cik])


def summaries_between(
    conn: Connection, ciks: Collection[int], after: date, until: date
) -> list[Summary]:
    """Of these companies' filings in that time, oldest first."""
    query = f"""SELECT {_SUMMARY_COLUMNS} FROM {_CURRENT} AND cik = ANY(%s)
                AND filed > %s AND filed <= %s ORDER BY filed, accession"""
    return fetch_all(conn, _summary, query, [list(ciks), after, until])


def latest_summaries(conn: Connection, ciks: Collection[int]) -> dict[int, Summary]:
    """By CIK, the newest filing of which any Item was compared."""
    query = f"""SELECT DISTINCT ON (cik) {_SUMMARY_COLUMNS} FROM {_CURRENT} AND items <> '[]'
                AND cik = ANY(%s) ORDER BY cik, filed DESC, accession DESC"""
    return {summary.cik: summary for summary in fetch_all(conn, _summary, query, [list(ciks)])}


def top_topics(conn: Connection, cik: int, accession: str, limit: int = 10) -> list[Topic]:
    query = f"""SELECT {_TOPIC_COLUMNS} FROM topics
                WHERE (cik, accession) = (%s, %s) AND status <> 'unchanged'
                ORDER BY rank LIMIT %s"""
    return fetch_all(conn, _topic, query, [cik, accession, limit])


def topic_keys(conn: Connection, cik: int) -> set[str]:
    """Those for which `history` has something."""
    query = "SELECT DISTINCT unnest(ARRAY[key, earlier_key]) FROM topics WHERE cik = %s"
    return {key for (key,) in conn.execute(query, [cik]) if key}


def flags(conn: Connection, cik: int) -> list[Flag]:
    """Newest filing first. Each flag's passage names its filing."""
    query = f"SELECT flags FROM {_CURRENT} AND cik = %s ORDER BY filed DESC, accession DESC"
    rows = conn.execute(query, [cik])
    return _FLAGS.validate_python([flag for (stated,) in rows for flag in stated])


def history(conn: Connection, cik: int, key: str, before: date = date.max) -> TopicHistory | None:
    """The topic that has, or once had, this key, back through any that it was split from.

    Each comparison links only a topic's key to its key in the filing before. The chain is joined
    up here, on reading, so it does not depend on the order in which the comparisons were made.
    """
    rows: list[dict[str, Any]] = fetch_all(
        conn,
        dict,
        f"""WITH RECURSIVE links AS (
                SELECT key, earlier_key FROM topics WHERE cik = %(cik)s AND key <> earlier_key
            ), chain (name) AS (
                SELECT %(key)s::text
                UNION
                SELECT CASE name WHEN key THEN earlier_key ELSE key END
                FROM chain JOIN links ON name IN (key, earlier_key)
            ), compared AS (SELECT cik, accession, filed, earlier FROM {_CURRENT})
            SELECT accession, earlier, {_TOPIC_COLUMNS}
            FROM topics JOIN compared USING (cik, accession)
            WHERE cik = %(cik)s AND key IN (SELECT name FROM chain) AND filed < %(before)s
            ORDER BY filed, accession, rank""",
        {"cik": cik, "key": key, "before": before},
    )
    if not rows:
        return None
    filings = _by_accession(conn, cik)
    appearances = tuple(Appearance(filings[row["accession"]], _topic(**row)) for row in rows)
    first = appearances[0]
    origin = first.topic.split_from
    if origin and (earlier := history(conn, cik, origin, first.filing.filed)):
        return replace(earlier, appearances=earlier.appearances + appearances)
    is_first_ever = first.topic.status is TopicStatus.NEW
    first_seen = rows[0]["accession"] if is_first_ever else rows[0]["earlier"][0]
    return TopicHistory(appearances, filings[first_seen], is_first_ever)


def _by_accession(conn: Connection, cik: int) -> dict[str, Filing]:
    return {filing.accession: filing for filing in filings_of(conn, cik)}


def _summary(**columns: Any) -> Summary:
    return _SUMMARY.validate_python(columns)


def _topic(**columns: Any) -> Topic:
    return _TOPIC.validate_python(columns)
