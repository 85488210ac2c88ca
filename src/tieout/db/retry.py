"""Which database faults are worth another try, and how often."""

from collections.abc import Callable
from time import sleep
from typing import TypeVar

import psycopg

from tieout.errors import BusyError
from tieout.logs import log, redact

T = TypeVar("T")

_WAITS = (0.25, 0.5, 1.0)
_TRANSIENT_STATES = (
    "08",  # the class of connection exceptions
    "25P03",  # idle_in_transaction_session_timeout
    "53300",  # too_many_connections
    "57P01",  # admin_shutdown
    "57P02",  # crash_shutdown
    "57P03",  # cannot_connect_now
    "57P05",  # idle_session_timeout
)


class StoreUnavailableError(BusyError):
    """The database stayed out of reach through every retry. The last try may have committed."""


def is_transient(error: BaseException) -> bool:
    """Whether the connection failed, rather than the statement."""
    if not isinstance(error, psycopg.Error):
        return False
    if error.sqlstate is None:
        return isinstance(error, psycopg.OperationalError)
    return error.sqlstate.startswith(_TRANSIENT_STATES)


def retrying(label: str, transaction: Callable[[], T]) -> T:
    retries = 0
    while True:
        try:
            return transaction()
        except psycopg.Error as error:
            if not is_transient(error):
                raise
            cause = redact(str(error).partition("\n")[0])
            if retries == len(_WAITS):
                raise StoreUnavailableError(
                    f"Cannot reach the database: {cause}. Check that it is running."
                ) from error
        log.warning(f"[pg-retry] {label} attempt {retries + 1}/{len(_WAITS)}", cause=cause)
        sleep(_WAITS[retries])
        retries += 1
