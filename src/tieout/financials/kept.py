"""What has been read from each stored parse, kept so that its tables are read only once."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from psycopg import sql

from tieout.db import Connection, fetch_value
from tieout.filings import parses
from tieout.filings.models import Filing
from tieout.parsing.models import ParsedFiling


@dataclass(frozen=True)
class KeptReadings:
    table: str
    reader: str | int
    """Its version. What another version kept is read again."""
    read: Callable[[ParsedFiling], bytes]

    def of(self, conn: Connection, filings: Iterable[Filing]) -> dict[int, bytes]:
        """By parse. What no job has read is read now."""
        wanted = _parse_ids(filings)
        query = "SELECT parse_id, packed FROM {} WHERE parse_id = ANY(%s) AND reader = %s"
        rows = conn.execute(self._sql(query), [wanted, self.reader], binary=True)
        kept: dict[int, bytes] = dict(rows.fetchall())
        new = {each: self.read(parses.load(conn, each)) for each in wanted if each not in kept}
        if new and may_write(conn, self.table):
            self.save(conn, new)
        return kept | new

    def unread(self, conn: Connection, filings: Iterable[Filing]) -> set[int]:
        wanted = _parse_ids(filings)
        query = "SELECT parse_id FROM {} WHERE parse_id = ANY(%s) AND reader = %s"
        rows = conn.execute(self._sql(query), [wanted, self.reader])
        return set(wanted) - {parse_id for (parse_id,) in rows}

    def save(self, conn: Connection, packed: dict[int, bytes]) -> None:
        query = """INSERT INTO {} (parse_id, reader, packed) VALUES (%s, %s, %s)
                   ON CONFLICT (parse_id) DO UPDATE
                   SET reader = excluded.reader, packed = excluded.packed"""
        rows = [(parse_id, self.reader, each) for parse_id, each in sorted(packed.items())]
        conn.cursor().executemany(self._sql(query), rows)

    def _sql(self, query: str) -> sql.Composed:
        return sql.SQL(query).format(sql.Identifier(self.table))


def _parse_ids(filings: Iterable[Filing]) -> list[int]:
    return sorted({filing.parse_id for filing in filings if filing.parse_id})


def may_write(conn: Connection, table: str) -> bool:
    query = """SELECT NOT current_setting('transaction_read_only')::bool
                      AND has_table_privilege(%(table)s, 'INSERT')
                      AND has_table_privilege(%(table)s, 'UPDATE')"""
    return bool(fetch_value(conn, query, {"table": table}))
