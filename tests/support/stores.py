"""Stores as operators have them, and all that one holds."""

import uuid

import psycopg
from psycopg import sql


def owned_store(new_store, setup=("CREATE EXTENSION vector",)):
    """The URL of an empty database, for an owner who is no superuser. A superuser runs `setup`."""
    url, owner = new_store(template="template0"), f"owner_{uuid.uuid4().hex}"
    with psycopg.connect(url) as conn:
        conn.execute(f"CREATE ROLE {owner} LOGIN")
        conn.execute(f"ALTER DATABASE {conn.info.dbname} OWNER TO {owner}")
        for statement in setup:
            conn.execute(statement)
    return url.replace("//tieout@", f"//{owner}@")


def contents(url):
    """The rows of every table and the state of every sequence, as the catalogue lists them."""
    with psycopg.connect(url) as conn:
        tables = conn.execute("SELECT schemaname, relname FROM pg_stat_user_tables").fetchall()
        rows = sql.SQL("SELECT to_jsonb(t) FROM {} t ORDER BY 1")
        found = {
            ".".join(name): [row for (row,) in conn.execute(rows.format(sql.Identifier(*name)))]
            for name in tables
        }
        return found | dict(conn.execute("SELECT sequencename, last_value FROM pg_sequences"))
