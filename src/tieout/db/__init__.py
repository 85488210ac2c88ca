"""The connection pool, retries and migrations. Each feature owns its tables and SQL."""

from tieout.db.database import Connection, Database, fetch_all, fetch_one, fetch_value

__all__ = ["Connection", "Database", "fetch_all", "fetch_one", "fetch_value"]
