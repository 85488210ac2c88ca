"""Tracked symbols, their notes, and the messages that were skipped."""

from collections.abc import Collection, Sequence
from dataclasses import astuple, fields
from datetime import timedelta
from typing import Any

from pydantic import TypeAdapter

from tieout.advisory.models import AdvisoryNote, NoteDraft, Rejection, Tracked
from tieout.db import Connection, fetch_all, fetch_one, fetch_value
from tieout.jobs import codec

KEPT_REJECTIONS = 1000

_TRACKED = TypeAdapter(Tracked)
_NOTE = TypeAdapter(AdvisoryNote)
_TRACKED_COLUMNS = ", ".join(field.name for field in fields(Tracked))
_DRAFT_COLUMNS = ", ".join(field.name for field in fields(NoteDraft))


def tracked(conn: Connection, symbol: str) -> Tracked:
    query = f"SELECT {_TRACKED_COLUMNS} FROM llm_advisory.symbols WHERE symbol = %s"
    return fetch_one(conn, _tracked, query, [symbol]) or Tracked(symbol)


def tracked_among(conn: Connection, symbols: Collection[str]) -> list[str]:
    query = "SELECT symbol FROM llm_advisory.symbols WHERE symbol = ANY(%s)"
    return [symbol for (symbol,) in conn.execute(query, [list(symbols)])]


def lock(conn: Connection, symbols: Collection[str]) -> dict[str, Tracked]:
    """Track the symbols, and hold their rows. One statement in one order, so none deadlocks."""
    rows = fetch_all(
        conn,
        _tracked,
        f"""INSERT INTO llm_advisory.symbols AS old (symbol) SELECT unnest(%s::text[])
            ON CONFLICT (symbol) DO UPDATE SET revision = old.revision
            RETURNING {_TRACKED_COLUMNS}""",
        [sorted(symbols)],
    )
    return {row.symbol: row for row in rows}


def save(conn: Connection, locked: Sequence[Tracked]) -> None:
    conn.execute(
        """UPDATE llm_advisory.symbols
           SET signal = new.signal, recommendation = new.recommendation, revision = new.revision,
               triggered_revision = new.triggered_revision
           FROM jsonb_populate_recordset(NULL::llm_advisory.symbols, %s) new
           WHERE symbols.symbol = new.symbol""",
        [codec.as_jsonb(locked)],
    )


def stale(conn: Connection, older_than: timedelta, limit: int) -> list[str]:
    """The symbols whose note is that old and whose inputs have changed since, oldest first."""
    rows = conn.execute(
        """SELECT symbol FROM llm_advisory.symbols
           WHERE revision > noted_revision AND noted_at < now() - %s
           ORDER BY noted_at, symbol LIMIT %s""",
        [older_than, limit],
    )
    return [symbol for (symbol,) in rows]


def forget_trigger(conn: Connection, symbol: str) -> None:
    query = "UPDATE llm_advisory.symbols SET triggered_revision = 0 WHERE symbol = %s"
    conn.execute(query, [symbol])


def forget(conn: Connection, symbol: str) -> bool:
    """Delete the symbol and its notes. False if it was not tracked."""
    conn.execute("DELETE FROM llm_advisory.notes WHERE symbol = %s", [symbol])
    return conn.execute("DELETE FROM llm_advisory.symbols WHERE symbol = %s", [symbol]).rowcount > 0


def add_note(conn: Connection, draft: NoteDraft, job_id: int, revision: int) -> AdvisoryNote:
    """`revision` is that of the inputs that it was written from."""
    conn.execute(
        """INSERT INTO llm_advisory.symbols (symbol, noted_revision, noted_at)
           VALUES (%s, %s, now()) ON CONFLICT (symbol) DO UPDATE
           SET noted_revision = excluded.noted_revision, noted_at = excluded.noted_at""",
        [draft.symbol, revision],
    )
    [note] = fetch_all(
        conn,
        _note,
        f"""INSERT INTO llm_advisory.notes (job_id, {_DRAFT_COLUMNS})
            SELECT %s, {_DRAFT_COLUMNS} FROM jsonb_populate_record(NULL::llm_advisory.notes, %s)
            RETURNING *""",
        [job_id, codec.as_jsonb(draft)],
    )
    return note


def latest_note(conn: Connection, symbol: str) -> AdvisoryNote | None:
    query = "SELECT * FROM llm_advisory.notes WHERE symbol = %s ORDER BY id DESC LIMIT 1"
    return fetch_one(conn, _note, query, [symbol])


def note_of_job(conn: Connection, job_id: int) -> AdvisoryNote | None:
    return fetch_one(conn, _note, "SELECT * FROM llm_advisory.notes WHERE job_id = %s", [job_id])


def latest_notes(conn: Connection, limit: int = 20) -> list[AdvisoryNote]:
    """The latest note of each symbol, newest first."""
    query = """SELECT * FROM llm_advisory.notes this WHERE NOT EXISTS (
                   SELECT FROM llm_advisory.notes WHERE symbol = this.symbol AND id > this.id
               ) ORDER BY id DESC LIMIT %s"""
    return fetch_all(conn, _note, query, [limit])


def reject(conn: Connection, rejections: Sequence[Rejection]) -> None:
    if not rejections:
        return
    conn.cursor().executemany(
        """INSERT INTO llm_advisory.rejected_messages (topic, origin, reason, excerpt)
           VALUES (%s, %s, %s, %s)""",
        [astuple(rejection) for rejection in rejections],
    )
    conn.execute(
        """DELETE FROM llm_advisory.rejected_messages WHERE id = ANY(array(
               SELECT id FROM llm_advisory.rejected_messages
               WHERE id <= (SELECT max(id) FROM llm_advisory.rejected_messages) - %s
               FOR UPDATE SKIP LOCKED
           ))""",
        [KEPT_REJECTIONS],
    )


def rejections(conn: Connection, limit: int = 20) -> list[Rejection]:
    """Newest first."""
    query = """SELECT topic, origin, reason, excerpt FROM llm_advisory.rejected_messages
               ORDER BY id DESC LIMIT %s"""
    return fetch_all(conn, Rejection, query, [limit])


def hold_sender_lease(conn: Connection, holder: str, lease: timedelta) -> bool:
    """Whether this process is the one that sends events to Kafka, for so much longer."""
    return bool(
        fetch_value(
            conn,
            """INSERT INTO llm_advisory.sender AS old VALUES (1, %s, now() + %s)
               ON CONFLICT (id) DO UPDATE
               SET holder = excluded.holder, expires_at = excluded.expires_at
               WHERE old.holder = excluded.holder OR old.expires_at < now() RETURNING true""",
            [holder, lease],
        )
    )


def _tracked(**columns: Any) -> Tracked:
    return _TRACKED.validate_python(columns)


def _note(**columns: Any) -> AdvisoryNote:
    return _NOTE.validate_python(columns)
