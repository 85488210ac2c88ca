"""Keeping the index: each filing's passages, and one vector for each text and model."""

import hashlib
from collections.abc import Iterable, Sequence

from tieout.core.forms import names_of
from tieout.db import Connection, fetch_all, fetch_value
from tieout.filings import parses
from tieout.search.models import SearchPassage
from tieout.search.passages import VERSION, passages_of

PASSAGE_COLUMNS = "item, heading, block_ids, text, columns"


def index(conn: Connection, cik: int, accession: str) -> bool:
    """Make a stored filing searchable by keyword. False if it already is, or its form never is."""
    filing = [cik, accession]
    parse_id = fetch_value(
        conn,
        """INSERT INTO indexed_filings AS i (cik, accession, parse_id, version, passages)
           SELECT cik, accession, parse_id, %s, 0 FROM filings
           WHERE cik = %s AND accession = %s AND state = 'stored' AND form <> ALL(%s)
           ON CONFLICT (cik, accession) DO UPDATE
           SET parse_id = excluded.parse_id, version = excluded.version, embedded_by = '{}'
           WHERE (i.parse_id, i.version) <> (excluded.parse_id, excluded.version)
           RETURNING parse_id""",
        [VERSION, *filing, _unsearchable()],
    )
    if parse_id is None:
        return False
    passages = passages_of(parses.load(conn, parse_id).blocks)
    conn.execute("DELETE FROM passages WHERE cik = %s AND accession = %s", filing)
    statement = f"COPY passages (cik, accession, position, digest, {PASSAGE_COLUMNS}) FROM STDIN"
    with conn.cursor().copy(statement) as copy:
        for position, p in enumerate(passages):
            columns = (p.item, p.heading, list(p.block_ids), p.text, p.columns)
            copy.write_row((*filing, position, _digest(p), *columns))
    conn.execute(
        "UPDATE indexed_filings SET passages = %s WHERE cik = %s AND accession = %s",
        [len(passages), *filing],
    )
    return True


def _unsearchable() -> list[str]:
    return names_of(lambda form: not form.is_searchable)


def unfinished(conn: Connection, cik: int, model: str | None) -> list[tuple[str, int]]:
    """The accession and parse of each filing that lacks passages or vectors, newest first."""
    return conn.execute(
        """SELECT accession, f.parse_id FROM filings f
           LEFT JOIN indexed_filings i USING (cik, accession)
           WHERE cik = %(cik)s AND f.state = 'stored' AND form <> ALL(%(unsearchable)s)
             AND ((i.parse_id, i.version) IS DISTINCT FROM (f.parse_id, %(version)s)
                  OR %(model)s::text IS NOT NULL AND %(model)s <> ALL(i.embedded_by))
           ORDER BY f.filed DESC""",
        {"cik": cik, "version": VERSION, "model": model, "unsearchable": _unsearchable()},
    ).fetchall()


def unembedded(conn: Connection, cik: int, accession: str, model: str) -> list[SearchPassage]:
    """The filing's passages for which no filing has yet had a vector made by this model."""
    query = f"""SELECT DISTINCT ON (digest) {PASSAGE_COLUMNS} FROM passages p
                WHERE cik = %s AND accession = %s AND NOT EXISTS (
                    SELECT FROM embeddings e WHERE e.digest = p.digest AND e.model = %s)"""
    return fetch_all(conn, passage, query, [cik, accession, model])


def save_vectors(
    conn: Connection,
    model: str,
    passages: Sequence[SearchPassage],
    vectors: Iterable[Iterable[float]],
) -> None:
    # In one order, so that two jobs that share passages cannot deadlock.
    conn.execute(
        """INSERT INTO embeddings (digest, model, vector)
           SELECT digest, %s, vector::halfvec
           FROM unnest(%s::bytea[], %s::text[]) AS made (digest, vector)
           ORDER BY digest ON CONFLICT DO NOTHING""",
        [model, [_digest(p) for p in passages], [literal(vector) for vector in vectors]],
    )


def mark_embedded(conn: Connection, cik: int, accession: str, parse_id: int, model: str) -> None:
    conn.execute(
        """UPDATE indexed_filings
           SET embedded_by = array_remove(embedded_by, %(model)s) || %(model)s::text
           WHERE cik = %(cik)s AND accession = %(accession)s AND parse_id = %(parse)s""",
        {"cik": cik, "accession": accession, "parse": parse_id, "model": model},
    )


def literal(vector: Iterable[float]) -> str:
    """A vector as pgvector reads it."""
    return "[" + ",".join(f"{value:.4g}" for value in vector) + "]"


def passage(
    item: str | None, heading: str, block_ids: list[int], text: str, columns: str
) -> SearchPassage:
    return SearchPassage(item, heading, tuple(block_ids), text, columns)


def _digest(passage: SearchPassage) -> bytes:
    return hashlib.blake2b(passage.content.encode(), digest_size=16).digest()
