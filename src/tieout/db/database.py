"""A pool of connections that runs each store operation as one transaction."""

from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar

import psycopg
from psycopg.abc import Params, QueryNoTemplate
from psycopg.rows import TupleRow, kwargs_row
from psycopg_pool import ConnectionPool

Connection = psycopg.Connection[TupleRow]

P = ParamSpec("P")
T = TypeVar("T")


class Database:
    def __init__(self, url: str, pool_size: int = 12) -> None:
        self.url = url
        self._pool = ConnectionPool(url, min_size=1, max_size=pool_size, open=True)

    def run(
        self, work: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Call `work` with a connection and commit. It may be called again, so it does no I/O."""
        with self._pool.connection() as conn:
            return work(conn, *args, **kwargs)

    def close(self) -> None:
        self._pool.close()


def fetch_all(
    conn: Connection, make: Callable[..., T], query: QueryNoTemplate, params: Params | None = None
) -> list[T]:
    """Build one object from each row, passing the columns by name."""
    with conn.cursor(row_factory=kwargs_row(make)) as cursor:
        return cursor.execute(query, params).fetchall()


def fetch_one(
    conn: Connection, make: Callable[..., T], query: QueryNoTemplate, params: Params | None = None
) -> T | None:
    return next(iter(fetch_all(conn, make, query, params)), None)


def fetch_value(conn: Connection, query: QueryNoTemplate, params: Params | None = None) -> Any:
    """The first column of the first row, or None when there is no row."""
    row = conn.execute(query, params).fetchone()
    return row[0] if row else None
