"""Small things remembered between visits to EDGAR: the ticker file, and how far polling got."""

from collections.abc import Iterable
from dataclasses import astuple
from datetime import timedelta
from typing import Any

from psycopg.types.json import Jsonb

from tieout.db import Connection, fetch_value
from tieout.edgar.models import Listing

_TICKERS = "tickers"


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


def tickers(conn: Connection, newer_than: timedelta | None = None) -> list[Listing]:
    """The SEC's list, if it was ever fetched."""
    return [Listing(*row) for row in recall(conn, _TICKERS, newer_than) or ()]


def remember_tickers(conn: Connection, listings: Iterable[Listing]) -> None:
    remember(conn, _TICKERS, [astuple(listing) for listing in listings])
