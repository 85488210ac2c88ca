"""Events, committed with the work that they announce and read in order after a cursor.

Ids are drawn before a commit, so they become visible out of order. Readers therefore give each
event a position once it is visible, one reader at a time, and cursors count positions.
"""

from collections.abc import Collection, Mapping
from datetime import timedelta

from tieout.db import Connection, fetch_all, fetch_value
from tieout.jobs import codec
from tieout.jobs.control import PRUNE_BATCH, RETENTION
from tieout.jobs.models import Event

CHANNEL = "tieout_events"
_NUMBERING_LOCK = 0x6F75_7462_6F78


def publish(conn: Connection, topic: str, payload: Mapping[str, object]) -> None:
    conn.execute(
        "INSERT INTO events (topic, payload) VALUES (%s, %s) RETURNING pg_notify(%s, '')",
        [topic, codec.as_jsonb(payload), CHANNEL],
    )


def read(
    conn: Connection, after: int, *, topics: Collection[str] = (), limit: int = 500
) -> list[Event]:
    """The events past a position, in order. No event ever turns up behind one that was read."""
    _number(conn)
    return fetch_all(
        conn,
        Event,
        """
        SELECT position, topic, payload, created_at FROM events
        WHERE position > %s AND (%s OR topic = ANY(%s)) ORDER BY position LIMIT %s
        """,
        [after, not topics, list(topics), limit],
    )


def latest_position(conn: Connection) -> int:
    """Where a reader starts that wants only what happens from now on."""
    _number(conn)
    return int(fetch_value(conn, "SELECT coalesce(max(position), 0) FROM events"))


def cursor(conn: Connection, reader: str) -> int:
    """The position that a named reader has saved, or 0."""
    query = "SELECT position FROM event_cursors WHERE reader = %s"
    return int(fetch_value(conn, query, [reader]) or 0)


def advance(conn: Connection, reader: str, position: int) -> None:
    """Save a named reader's cursor. Events past it are never pruned."""
    conn.execute(
        """
        INSERT INTO event_cursors (reader, position) VALUES (%s, %s)
        ON CONFLICT (reader) DO UPDATE
        SET position = greatest(event_cursors.position, excluded.position)
        """,
        [reader, position],
    )


def prune(conn: Connection, older_than: timedelta = RETENTION) -> int:
    """Delete one batch of old events. The last stays, since numbering carries on from it."""
    return conn.execute(
        """
        DELETE FROM events WHERE created_at < now() - %s AND id = ANY(array(
            SELECT id FROM events
            WHERE position <= least(%s, (SELECT min(position) FROM event_cursors))
            ORDER BY position LIMIT %s
        ))
        """,
        [older_than, latest_position(conn) - 1, PRUNE_BATCH],
    ).rowcount


def _number(conn: Connection) -> None:
    if not fetch_value(conn, "SELECT id FROM events WHERE position IS NULL LIMIT 1"):
        return
    with conn.transaction():
        conn.execute("SELECT pg_advisory_xact_lock(%s)", [_NUMBERING_LOCK])
        conn.execute("""
            UPDATE events
            SET position = fresh.rank + (SELECT coalesce(max(position), 0) FROM events)
            FROM (
                SELECT id, row_number() OVER (ORDER BY id) AS rank FROM events
                WHERE position IS NULL
            ) fresh
            WHERE events.id = fresh.id
        """)
