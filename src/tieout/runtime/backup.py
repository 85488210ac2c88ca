"""Write a whole store to one stream, and read it back.

A backup is gzipped: a line of JSON that lists the tables, then each table's rows as COPY writes
them. It holds no SQL, since the migrations make the schema. So, unlike with pg_dump, neither side
needs a superuser or client programs of the server's version, and one transaction both restores an
old backup and upgrades it.
"""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from graphlib import TopologicalSorter
from typing import BinaryIO, Literal

import psycopg
from psycopg import sql
from pydantic import AwareDatetime, BaseModel, ValidationError

from tieout.db import Connection, connections, fetch_value, migrate
from tieout.errors import PermanentError, TieoutError

_END_OF_TABLE = b"\\.\n"  # COPY doubles each backslash in a value, so no row looks like this
_LONGEST_MANIFEST = 1 << 20
# A store with rows in these alone is as good as new.
_BOOKKEEPING = ("edgar_pace", "llm_advisory.sender", "workers")
# Values must be written as any server reads them, and a slow disk or pipe must not time out.
_SETTINGS = """
    SET LOCAL client_encoding = 'UTF8'; SET LOCAL datestyle = 'ISO';
    SET LOCAL intervalstyle = 'postgres'; SET LOCAL extra_float_digits = 3;
    SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0
"""


class DumpedTable(BaseModel, frozen=True):
    name: str
    columns: list[str]
    rows: int
    last_ids: dict[str, int]
    """The last number that each identity column gave out."""


class Manifest(BaseModel, frozen=True):
    format: Literal["tieout backup"]
    revision: str
    taken_at: AwareDatetime
    tables: list[DumpedTable]
    """Each after those that it refers to."""

    def rows_of(self, name: str) -> int:
        return sum(table.rows for table in self.tables if table.name == name)


def write(url: str, target: BinaryIO) -> Manifest:
    """Back up one moment of a store that may be in use. An older store is not upgraded."""
    with _connected(url) as conn:
        revision, names = migrate.stored_revision(conn), migrate.stored_tables(conn)
        migrate.refuse_newer(revision)
        if revision is None:
            raise PermanentError(
                "There is no store to back up. Check TIEOUT_DATABASE_URL or TIEOUT_HOME."
            )
        conn.execute(f"BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; {_SETTINGS}")
        # Before the first query takes the snapshot, to which a rewritten table would look empty.
        conn.execute(sql.SQL("LOCK {} IN ACCESS SHARE MODE").format(_listed(names)))
        manifest = Manifest(
            format="tieout backup",
            revision=str(migrate.stored_revision(conn)),
            taken_at=fetch_value(conn, "SELECT now()"),
            tables=[_describe(conn, name) for name in _parents_first(conn)],
        )
        with gzip.GzipFile(filename="", mode="wb", fileobj=target, compresslevel=4) as stream:
            stream.write(f"{manifest.model_dump_json()}\n".encode())
            for table in manifest.tables:
                with conn.cursor().copy(_copy(table, "TO STDOUT")) as rows:
                    stream.writelines(rows)
                stream.write(_END_OF_TABLE)
    return manifest


def restore(url: str, source: BinaryIO, *, replace: bool = False) -> Manifest:
    """Make the store what the backup holds, at this program's schema, or else change nothing."""
    with gzip.GzipFile(mode="rb", fileobj=source) as stream:
        manifest = _read_manifest(stream)
        migrate.refuse_newer(manifest.revision, "This backup")
        with migrate.migrating(url) as migration:
            conn = migration.conn
            conn.execute(_SETTINGS)
            if migrate.stored_revision(conn):
                _refuse_to_overwrite(conn, replace)
                migrate.drop_store(conn)
            migration.upgrade_to(manifest.revision)
            try:
                _fill(conn, manifest, stream)
            except (EOFError, zlib.error, gzip.BadGzipFile) as error:
                raise _damaged(str(error)) from error
            except (psycopg.DataError, psycopg.IntegrityError, psycopg.ProgrammingError) as error:
                raise _damaged(str(error.diag.message_primary)) from error
            migration.upgrade_to("head")
    return manifest


@contextmanager
def _connected(url: str) -> Iterator[Connection]:
    try:
        with psycopg.connect(**connections.options(url), prepare_threshold=None) as conn:
            yield conn
    except psycopg.Error as error:
        cause = str(error).partition("\n")[0]
        raise TieoutError(f"The backup failed: {cause}. Correct that and try again.") from error


def _parents_first(conn: Connection) -> list[str]:
    query = """
        SELECT parent FROM unnest(%s::text[]) parent, pg_constraint
        WHERE conrelid = %s::regclass AND confrelid = parent::regclass AND confrelid <> conrelid
    """
    names = migrate.stored_tables(conn)
    parents = {name: [row[0] for row in conn.execute(query, [names, name])] for name in names}
    return list(TopologicalSorter(parents).static_order())


def _describe(conn: Connection, name: str) -> DumpedTable:
    columns = conn.execute(
        """
        SELECT attname, pg_sequence_last_value(pg_get_serial_sequence(%(name)s, attname))
        FROM pg_attribute
        WHERE attrelid = %(name)s::regclass AND attnum > 0 AND NOT attisdropped
            AND attgenerated = ''
        ORDER BY attnum
        """,
        {"name": name},
    ).fetchall()
    return DumpedTable(
        name=name,
        columns=[column for column, _ in columns],
        rows=fetch_value(conn, sql.SQL("SELECT count(*) FROM {}").format(_listed([name]))),
        last_ids={column: last for column, last in columns if last is not None},
    )


def _read_manifest(stream: gzip.GzipFile) -> Manifest:
    try:
        return Manifest.model_validate_json(stream.readline(_LONGEST_MANIFEST))
    except (EOFError, zlib.error, gzip.BadGzipFile, ValidationError):
        raise PermanentError(
            "This is not a backup that `tieout db backup` wrote. Nothing was changed. Give the "
            "file as it was written: unpacking it, or copying it as text, spoils it."
        ) from None


def _refuse_to_overwrite(conn: Connection, replace: bool) -> None:
    names = migrate.stored_tables(conn)
    if fetch_value(conn, "SELECT count(*) FROM workers WHERE expires_at > now()"):
        raise PermanentError(
            "Workers are using this store. Nothing was changed. Stop them, and restore again."
        )
    conn.execute(sql.SQL("LOCK {}").format(_listed(names)))
    filled = [name for name in names if name not in _BOOKKEEPING and _has_data(conn, name)]
    if filled and not replace:
        raise PermanentError(
            f"This store already has data, in {', '.join(filled)}. Nothing was changed. Restore "
            "into an empty one, or add --replace to put the backup in place of all that it has."
        )


def _has_data(conn: Connection, name: str) -> bool:
    """A row of settings that are all unset is no data."""
    query = "SELECT true FROM {} t WHERE jsonb_strip_nulls(to_jsonb(t)) - 'id' <> '{{}}' LIMIT 1"
    return bool(fetch_value(conn, sql.SQL(query).format(_listed([name]))))


def _fill(conn: Connection, manifest: Manifest, stream: gzip.GzipFile) -> None:
    names = migrate.stored_tables(conn)
    if odd := set(names) ^ {table.name for table in manifest.tables}:
        raise _damaged(f"it differs from schema {manifest.revision} in {', '.join(sorted(odd))}")
    conn.execute(sql.SQL("TRUNCATE {}").format(_listed(names)))  # the rows that migrations add
    for table in manifest.tables:
        with conn.cursor().copy(_copy(table, "FROM STDIN")) as rows:
            while (row := stream.readline()) != _END_OF_TABLE:
                if not row:
                    raise _damaged(f"it ends within {table.name}")
                rows.write(row)
        for column, last in table.last_ids.items():
            query = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
            conn.execute(query, [table.name, column, last])
    # Reading to the end is also what makes gzip compare its checksum.
    if stream.read(1):
        raise _damaged("it goes on after its last table")
    conn.execute("UPDATE workers SET expires_at = least(expires_at, now())")
    conn.execute(sql.SQL("ANALYZE {}").format(_listed(names)))


def _copy(table: DumpedTable, direction: Literal["TO STDOUT", "FROM STDIN"]) -> sql.Composed:
    name, columns = _listed([table.name]), _listed(table.columns)
    return sql.SQL("COPY {} ({}) {}").format(name, columns, sql.SQL(direction))


def _listed(names: list[str]) -> sql.Composed:
    return sql.SQL(", ").join(sql.Identifier(*name.split(".")) for name in names)


def _damaged(cause: str) -> PermanentError:
    return PermanentError(
        f"The backup is damaged or cut short ({cause}). Nothing was changed. Try another copy."
    )
