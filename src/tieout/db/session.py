"""One connection outside the pool, for a hot statement that is atomic by itself."""

from collections.abc import Callable, Mapping
from typing import TypeVar

import psycopg

from tieout.db import connections, retry
from tieout.db.connections import Connection

T = TypeVar("T")


class DatabaseSession:
    """Each statement commits at once, in one round trip. For one thread at a time."""

    def __init__(self, url: str, settings: Mapping[str, str]) -> None:
        """`settings` may only be for speed: they are left out behind a pooler."""
        self._url = url
        self._settings = settings
        self._conn: Connection | None = None

    def run(self, work: Callable[[Connection], T]) -> T:
        """Retried as `Database.run` is, though a try whose reply was lost may have committed."""
        return retry.retrying(work.__name__, lambda: work(self._connection()))

    def close(self) -> None:
        if self._conn:
            self._conn.close()

    def _connection(self) -> Connection:
        if self._conn is None or self._conn.closed:
            self._conn = conn = psycopg.connect(**connections.options(self._url))
            if connections.is_behind_pooler(conn):
                conn.prepare_threshold = None
            else:
                for setting in self._settings.items():
                    conn.execute("SELECT set_config(%s, %s, false)", setting)
        return self._conn
