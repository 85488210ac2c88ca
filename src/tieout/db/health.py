"""Whether a process can use its store, answered quickly enough for a readiness probe."""

import psycopg

from tieout.db import connections, migrate

_PATIENCE_SECONDS = 2


def fault(url: str) -> str | None:
    """On a connection of its own: the pool would wait and retry, and may merely be busy."""
    options = connections.options(url)
    options["connect_timeout"] = _PATIENCE_SECONDS
    try:
        with psycopg.connect(**options) as conn:
            revision = migrate.stored_revision(conn)
    except psycopg.Error:
        # Probes need no token, so the server's own words, which name hosts and users, stay out.
        return "The database does not answer."
    wanted = migrate.known_revisions()[-1]
    return None if revision == wanted else f"The store has schema {revision}, not {wanted}."
