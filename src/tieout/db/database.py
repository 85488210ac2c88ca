"""A pool of connections that runs each store operation as one transaction."""

import logging
from collections.abc import Callable
from contextlib import AbstractContextManager
from contextvars import ContextVar
from typing import Any, Concatenate, ParamSpec, TypeVar
from uuid import UUID, uuid4

import psycopg
from psycopg.abc import Params, QueryNoTemplate
from psycopg.rows import kwargs_row
from psycopg_pool import ConnectionPool, PoolTimeout

from tieout.db import connections, retry
from tieout.db.connections import Connection as Connection

P = ParamSpec("P")
T = TypeVar("T")

# Short, because the pool's own pauses between tries double: it would sleep through a recovery.
_POOL_PATIENCE = 5.0

_operation: ContextVar[UUID | None] = ContextVar("operation", default=None)

# The pool would print its own unstructured line beside each of ours.
logging.getLogger("psycopg").addHandler(logging.NullHandler())


class Database:
    def __init__(self, url: str, pool_size: int = 12, idle_timeout: float = 60) -> None:
        """The server ends a transaction that idles for `idle_timeout` seconds, so that a frozen
        process cannot keep its locks."""
        self.url = url
        # Set for each transaction, since a pooler does not keep a session's settings.
        self._begin = (
            f"BEGIN; SET LOCAL idle_in_transaction_session_timeout = {round(idle_timeout * 1000)}"
        )
        self._pool: ConnectionPool[Connection] = ConnectionPool(
            kwargs=connections.options(url),
            configure=_configure,
            min_size=1,
            max_size=pool_size,
            timeout=_POOL_PATIENCE,
            reconnect_timeout=_POOL_PATIENCE,
            open=True,
        )

    def run(
        self, work: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Call `work` with a connection and commit. It may be called again, so it does no I/O."""

        def transaction() -> T:
            try:
                with self._pool.connection() as conn:
                    conn.execute(self._begin, prepare=False)
                    return work(conn, *args, **kwargs)
            except psycopg.Error as error:
                if retry.is_transient(error) and not isinstance(error, PoolTimeout):
                    # A restart broke the idle connections too, and each would cost a retry.
                    self._pool.check()
                raise

        outer = _operation.set(uuid4())
        try:
            return retry.retrying(getattr(work, "__name__", "transaction"), transaction)
        finally:
            _operation.reset(outer)

    def listening(self, channel: str, wake: Callable[[], object]) -> AbstractContextManager[None]:
        """Call `wake` on each NOTIFY while the block runs. It is a hint: keep polling as well."""
        return connections.listening(self.url, channel, wake)

    def close(self) -> None:
        self._pool.close()


def _configure(conn: Connection) -> None:
    if connections.is_behind_pooler(conn):
        conn.prepare_threshold = None


def operation_id() -> UUID:
    """The same in every try of one `Database.run`, to tell that a lost reply had committed."""
    return _operation.get() or uuid4()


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
