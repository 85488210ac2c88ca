"""The connection pool, retries and migrations. Each feature owns its tables and SQL."""

from tieout.db.database import Connection, Database, fetch_all, fetch_one, fetch_value
from tieout.db.retry import StoreUnavailableError

__all__ = [
    "Connection",
    "Database",
    "StoreUnavailableError",
    "fetch_all",
    "fetch_one",
    "fetch_value",
]
