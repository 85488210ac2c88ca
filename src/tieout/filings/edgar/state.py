"""Small things remembered between visits to EDGAR: the ticker file, and how far polling got."""

from datetime import timedelta
from typing import Any

from psycopg.types.json import Jsonb

from tieout.db import Connection, fetch_value


def recall(conn: Connection, name: str, newer_than: timedelta | None = None) -> Any:
    return fetch_value(
        conn,
        """SELECT value FROM edgar_state
           WHERE name = %s AND updated_at > coalesce(now() - %s::interval, '-infinity')""",
        [name, newer_than],
    )


def remember(conn: Connection, name: str, value: object) -> None:
    conn.execute(
        """INSERT INTO edgar_state (name, value) VALUES (%s, %s)
           ON CONFLICT (name) DO UPDATE SET value = excluded.value, updated_at = now()""",
        [name, Jsonb(value)],
    )
