"""How a connection is opened, and the one that waits for notifications."""

import selectors
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
from psycopg import sql
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import TupleRow

from tieout.logs import log

Connection = psycopg.Connection[TupleRow]

# Without these, a server that vanishes with no goodbye holds a query for hours.
_DEFAULTS = {
    "application_name": "tieout",
    "connect_timeout": 10,
    "keepalives_idle": 15,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 30_000,
}
_RECONNECT_AFTER = 1.0


def options(url: str) -> dict[str, Any]:
    """Arguments for `connect`. What the URL says wins over the defaults."""
    return _DEFAULTS | conninfo_to_dict(url) | {"autocommit": True}


def is_behind_pooler(conn: Connection) -> bool:
    """pgbouncer makes up the process id that it greets a client with."""
    row = conn.execute("SELECT pg_backend_pid()", prepare=False).fetchone()
    return row != (conn.info.backend_pid,)


@contextmanager
def listening(url: str, channel: str, wake: Callable[[], object]) -> Iterator[None]:
    """Call `wake` from a thread on each notification, and whenever one may have been missed."""
    stop, stopped = socket.socketpair()
    threading.Thread(target=_listen, args=(url, channel, wake, stopped), daemon=True).start()
    with stop:
        yield


def _listen(url: str, channel: str, wake: Callable[[], object], stopped: socket.socket) -> None:
    with stopped:
        while True:
            try:
                with psycopg.connect(**options(url)) as conn:
                    if not is_behind_pooler(conn):
                        conn.execute(sql.SQL("LISTEN {}").format(sql.Identifier(channel)))
                        _relay(conn, wake, stopped)
                    return
            except psycopg.OperationalError as error:
                log.debug("not listening", channel=channel, cause=error)
            with selectors.DefaultSelector() as selector:
                selector.register(stopped, selectors.EVENT_READ)
                if selector.select(_RECONNECT_AFTER):
                    return


def _relay(conn: Connection, wake: Callable[[], object], stopped: socket.socket) -> None:
    with selectors.DefaultSelector() as selector:
        selector.register(conn, selectors.EVENT_READ)
        selector.register(stopped, selectors.EVENT_READ)
        wake()
        while all(key.fileobj is conn for key, _ in selector.select()):
            if list(conn.notifies(timeout=0)):
                wake()
