"""Pieces under the hash of their content, the slots that they fill, and versions of pages."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime

from pydantic import TypeAdapter

from tieout.db import Connection, fetch_all, fetch_one, fetch_value
from tieout.filings import companies
from tieout.filings.scope import DEFAULT_YEARS
from tieout.research.models import QUOTING, Piece
from tieout.research.report.models import Report

PAGE = "page"
"""The slot of a company's page. No writer fills it, so it has no recipe."""
PROVISIONAL = "provisional"
"""The recipe of a slot whose writer failed. No writer has it, so each `refresh` tries again."""

_PIECE = TypeAdapter(Piece)
_REPORT = TypeAdapter(Report)


@dataclass(frozen=True)
class Coverage:
    years: int = DEFAULT_YEARS
    model: str | None = None
    """The model asked for by name for this company; None for the one configured."""


@dataclass(frozen=True)
class Slot:
    """One output of a company's research, as it was last written."""

    name: str
    fingerprint: str
    """Of the sources that it was written from."""
    digest: str
    is_stale: bool
    """It was written under another recipe than today's."""
    is_provisional: bool


@dataclass(frozen=True)
class Publication:
    cik: int
    version: int
    published_at: datetime


def cover(conn: Connection, cik: int, years: int, model: str | None = None) -> None:
    conn.execute(
        """INSERT INTO coverage AS old VALUES (%s, %s, %s)
           ON CONFLICT (cik) DO UPDATE SET years = excluded.years, model = excluded.model
           WHERE old IS DISTINCT FROM excluded""",
        [cik, years, model],
    )


def coverage(conn: Connection, cik: int) -> Coverage:
    query = "SELECT years, model FROM coverage WHERE cik = %s"
    return fetch_one(conn, Coverage, query, [cik]) or Coverage()


def refresh(
    conn: Connection, recipe: str, cik: int | None = None, *, downgrade: bool = False
) -> list[int]:
    """Make what was written under another recipe due again, and return the CIKs affected.

    Without `cik`, for every company that has no model of its own. Only with `downgrade` does the
    quoting writer replace a model's pieces.
    """
    spares_models = recipe.startswith(QUOTING) and not downgrade
    rows = conn.execute(
        """UPDATE slots SET is_stale = recipe <> %(recipe)s
           WHERE is_stale <> (recipe <> %(recipe)s) AND starts_with(recipe, %(prefix)s)
             AND coalesce(cik = %(cik)s,
                          cik NOT IN (SELECT cik FROM coverage WHERE model IS NOT NULL))
           RETURNING cik""",
        {"recipe": recipe, "cik": cik, "prefix": QUOTING if spares_models else ""},
    )
    return sorted({affected for (affected,) in rows})


def reopen(conn: Connection, cik: int, *, everything: bool = False) -> None:
    """Make the provisional pieces due again, or all of them. Each stays until it is replaced."""
    conn.execute(
        """UPDATE slots SET is_stale = true, recipe = %(provisional)s
           WHERE cik = %(cik)s AND name <> %(page)s AND (%(all)s OR recipe = %(provisional)s)""",
        {"provisional": PROVISIONAL, "cik": cik, "page": PAGE, "all": everything},
    )


def slots(conn: Connection, cik: int) -> dict[str, Slot]:
    query = """SELECT name, fingerprint, digest, is_stale,
                      recipe IS NOT DISTINCT FROM %s AS is_provisional
               FROM slots WHERE cik = %s"""
    return {slot.name: slot for slot in fetch_all(conn, Slot, query, [PROVISIONAL, cik])}


def pieces(conn: Connection, digests: Collection[str]) -> dict[str, Piece]:
    query = "SELECT digest, content::text FROM pieces WHERE digest = ANY(%s)"
    rows = conn.execute(query, [list(digests)])
    return {digest: _PIECE.validate_json(content) for digest, content in rows}


def piece_in(conn: Connection, cik: int, slot: str, fingerprint: str) -> Piece | None:
    """The piece that the slot holds, if it was written from these sources."""
    query = """SELECT content::text FROM slots JOIN pieces USING (digest)
               WHERE (cik, name, fingerprint) = (%s, %s, %s)"""
    row = conn.execute(query, [cik, slot, fingerprint]).fetchone()
    return _PIECE.validate_json(row[0]) if row else None


def twin(conn: Connection, cik: int, slot: str, fingerprint: str, recipe: str) -> Piece | None:
    """The same piece, if it was already written for another registrant of the same filing."""
    query = """SELECT content::text FROM slots JOIN pieces USING (digest)
               WHERE cik <> %s AND (name, fingerprint, recipe) = (%s, %s, %s) LIMIT 1"""
    row = conn.execute(query, [cik, slot, fingerprint, recipe]).fetchone()
    return _PIECE.validate_json(row[0]) if row else None


def save_piece(
    conn: Connection, cik: int, slot: str, fingerprint: str, recipe: str, piece: Piece
) -> None:
    content = _PIECE.dump_json(piece)
    digest = hashlib.sha256(content).hexdigest()
    query = "INSERT INTO pieces VALUES (%s, %s::jsonb) ON CONFLICT DO NOTHING"
    conn.execute(query, [digest, content.decode()])
    _fill(conn, cik, slot, fingerprint, recipe, digest)


def publish(conn: Connection, page: Report, fingerprint: str) -> int | None:
    """The page's new version, or None when it reads as the last one does."""
    cik, content = page.company.cik, _REPORT.dump_json(page)
    digest = hashlib.sha256(content).hexdigest()
    companies.lock(conn, cik)
    _fill(conn, cik, PAGE, fingerprint, None, digest)
    query = "SELECT version, digest FROM pages WHERE cik = %s ORDER BY version DESC LIMIT 1"
    last_version, last_digest = conn.execute(query, [cik]).fetchone() or (0, None)
    if digest == last_digest:
        return None
    query = "INSERT INTO pages VALUES (%s, %s, %s, %s::jsonb) RETURNING version"
    version: int = fetch_value(conn, query, [cik, last_version + 1, digest, content.decode()])
    return version


def report(conn: Connection, cik: int, version: int | None = None) -> Report | None:
    """The latest version of the company's page, or the one asked for, in one query."""
    row = conn.execute(
        """SELECT content::text, version, published_at FROM pages
           WHERE cik = %s AND version = coalesce(%s, version) ORDER BY version DESC LIMIT 1""",
        [cik, version],
    ).fetchone()
    if row is None:
        return None
    return replace(_REPORT.validate_json(row[0]), version=row[1], published_at=row[2])


def publications(conn: Connection, ciks: Collection[int]) -> dict[int, Publication]:
    """The latest version of each company that has a page."""
    query = """SELECT DISTINCT ON (cik) cik, version, published_at FROM pages
               WHERE cik = ANY(%s) ORDER BY cik, version DESC"""
    return {found.cik: found for found in fetch_all(conn, Publication, query, [list(ciks)])}


def _fill(
    conn: Connection, cik: int, name: str, fingerprint: str, recipe: str | None, digest: str
) -> None:
    conn.execute(
        """INSERT INTO slots AS old (cik, name, fingerprint, recipe, digest)
           VALUES (%s, %s, %s, %s, %s) ON CONFLICT (cik, name) DO UPDATE
           SET fingerprint = excluded.fingerprint, recipe = excluded.recipe,
               digest = excluded.digest, is_stale = false
           WHERE old IS DISTINCT FROM excluded""",
        [cik, name, fingerprint, recipe, digest],
    )
