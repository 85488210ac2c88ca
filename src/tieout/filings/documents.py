"""Documents as they were fetched or imported: compressed, stored once, and kept for re-parsing."""

import gzip
import hashlib
from collections.abc import Iterable
from dataclasses import dataclass

from tieout.db import Connection
from tieout.edgar import bodies
from tieout.filings.models import Filing

MAIN = "main"
SUBMISSION = "submission"
INDEX = "index"


@dataclass(frozen=True)
class KeptDocument:
    name: str
    type: str
    """MAIN, SUBMISSION (the whole filing in one file), INDEX, or an exhibit's such as `EX-13`."""
    content: bytes


def has_cover(filing: Filing, name: str) -> bool:
    """Whether the file is a report's main document, which unlike a letter has a form's cover."""
    return name == filing.document and bool(filing.spec.items)


def flawed(filing: Filing, held: Iterable[KeptDocument]) -> list[KeptDocument]:
    """Those that are cut short or are some other page, as a store of release 0.1 may hold."""
    return [d for d in held if bodies.flaw(d.name, d.content, has_cover=has_cover(filing, d.name))]


def keep(conn: Connection, accession: str, document: KeptDocument) -> None:
    digest = hashlib.sha256(document.content).hexdigest()
    conn.execute(
        "INSERT INTO documents (digest, gzipped) VALUES (%s, %b) ON CONFLICT DO NOTHING",
        [digest, gzip.compress(document.content, compresslevel=6, mtime=0)],
    )
    conn.execute(
        """INSERT INTO filing_documents (accession, name, type, digest) VALUES (%s, %s, %s, %s)
           ON CONFLICT DO NOTHING""",
        [accession, document.name, document.type, digest],
    )


def forget(conn: Connection, accession: str, unwanted: Iterable[KeptDocument]) -> None:
    query = "DELETE FROM filing_documents WHERE accession = %s AND name = ANY(%s)"
    conn.execute(query, [accession, [document.name for document in unwanted]])


def kept(conn: Connection, accession: str) -> list[KeptDocument]:
    rows = conn.execute(
        """SELECT name, type, gzipped FROM filing_documents JOIN documents USING (digest)
           WHERE accession = %s ORDER BY type, name""",
        [accession],
        binary=True,
    )
    return [KeptDocument(name, kind, gzip.decompress(gzipped)) for name, kind, gzipped in rows]
