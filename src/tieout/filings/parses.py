"""Stored parses. They never change, so a citation opens the same text for good."""

from collections.abc import Collection, Iterable
from dataclasses import asdict
from typing import Any

from psycopg.types.json import Jsonb
from pydantic import TypeAdapter

from tieout.core.fingerprint import fingerprint
from tieout.db import Connection, fetch_all, fetch_value
from tieout.parsing.models import (
    PARSER_VERSION,
    Block,
    BlockKind,
    Cell,
    Cover,
    Fact,
    Note,
    ParsedFiling,
    Section,
)
from tieout.parsing.ownership.models import OwnershipReport

_Structure = tuple[Cover, tuple[Section, ...], tuple[Note, ...], tuple[str, ...], tuple[str, ...]]
_STRUCTURE = TypeAdapter(_Structure)
_OWNERSHIP = TypeAdapter(OwnershipReport)
_BLOCK_COLUMNS = (
    "id, kind, text, item, path, level, table_number, label, cells, exhibit, indent, raised"
)
_FACT_COLUMNS = (
    "concept, value, unit, period_start, period_end, dimensions, decimals, block_id, cell"
)


def save(conn: Connection, parsed: ParsedFiling) -> int:
    """Store a parse, unless the same document was stored under some other filing."""
    digest = _digest(parsed)
    cover = parsed.cover
    structure = (cover, parsed.sections, parsed.notes, parsed.warnings, parsed.missing_exhibits)
    outline = [
        (s.item, s.title, s.status, s.reason, len(parsed.text_of(s).split()))
        for s in parsed.sections
    ]
    parse_id: int | None = fetch_value(
        conn,
        """INSERT INTO parses (digest, parser_version, period_end, fiscal_year, fiscal_period,
                               outline, structure, ownership)
           VALUES (%s, %s, %s, %s, %s, %s, %s, %s) ON CONFLICT DO NOTHING RETURNING id""",
        [
            digest,
            PARSER_VERSION,
            cover.period_end,
            cover.fiscal_year,
            cover.fiscal_period,
            Jsonb(outline),
            Jsonb(_STRUCTURE.dump_python(structure, mode="json")),
            parsed.ownership and Jsonb(_OWNERSHIP.dump_python(parsed.ownership, mode="json")),
        ],
    )
    if parse_id is None:
        query = "SELECT id FROM parses WHERE digest = %s AND parser_version = %s"
        return int(fetch_value(conn, query, [digest, PARSER_VERSION]))
    _copy_blocks(conn, parse_id, parsed.blocks)
    _copy_facts(conn, parse_id, parsed.facts)
    return parse_id


def load(conn: Connection, parse_id: int) -> ParsedFiling:
    structure = fetch_value(conn, "SELECT structure FROM parses WHERE id = %s", [parse_id])
    cover, sections, notes, warnings, missing = _STRUCTURE.validate_python(structure)
    query = f"SELECT {_BLOCK_COLUMNS} FROM blocks WHERE parse_id = %s ORDER BY id"
    all_blocks = tuple(fetch_all(conn, _block, query, [parse_id]))
    all_facts = tuple(facts(conn, [parse_id])[parse_id])
    report = ownership(conn, [parse_id]).get(parse_id)
    return ParsedFiling(cover, all_blocks, sections, notes, all_facts, warnings, missing, report)


def currency(conn: Connection, parse_id: int) -> str | None:
    """A foreign filer's reporting currency."""
    query = "SELECT structure #>> '{0,currency}' FROM parses WHERE id = %s"
    found: str | None = fetch_value(conn, query, [parse_id])
    return found


def ownership(conn: Connection, parse_ids: Collection[int]) -> dict[int, OwnershipReport]:
    """What each says, of those that are of a Form 3, 4 or 5."""
    query = "SELECT id, ownership::text FROM parses WHERE id = ANY(%s) AND ownership IS NOT NULL"
    rows = conn.execute(query, [list(parse_ids)])
    return {parse_id: _OWNERSHIP.validate_json(report) for parse_id, report in rows}


def blocks(conn: Connection, wanted: Collection[tuple[int, int]]) -> dict[tuple[int, int], Block]:
    """Single blocks, by parse id and block id, in one query."""

    def keyed(parse_id: int, **columns: Any) -> tuple[tuple[int, int], Block]:
        return (parse_id, columns["id"]), _block(**columns)

    query = f"""SELECT parse_id, {_BLOCK_COLUMNS} FROM blocks
                WHERE (parse_id, id) IN (SELECT * FROM unnest(%s::bigint[], %s::int[]))"""
    return dict(fetch_all(conn, keyed, query, [[p for p, _ in wanted], [b for _, b in wanted]]))


def with_row(conn: Connection, parse_ids: Collection[int], words: Iterable[str]) -> list[int]:
    """Those in which some table row's label has any of these words."""
    query = "SELECT DISTINCT parse_id FROM blocks WHERE parse_id = ANY(%s) AND label ILIKE ANY(%s)"
    rows = conn.execute(query, [list(parse_ids), [f"%{word}%" for word in words]])
    return sorted(parse_id for (parse_id,) in rows)


def facts(
    conn: Connection, parse_ids: Collection[int], concepts: Collection[str] | None = None
) -> dict[int, list[Fact]]:
    """The inline facts of each parse, in document order; with `concepts`, only those."""
    found: dict[int, list[Fact]] = {parse_id: [] for parse_id in parse_ids}
    rows = conn.execute(
        f"""SELECT parse_id, {_FACT_COLUMNS} FROM facts
            WHERE parse_id = ANY(%(parses)s)
              AND (%(concepts)s::text[] IS NULL OR concept = ANY(%(concepts)s))
            ORDER BY parse_id, position""",
        {"parses": list(parse_ids), "concepts": None if concepts is None else list(concepts)},
    )
    for parse_id, concept, value, unit, start, end, dimensions, *place in rows:
        pairs = tuple(sorted(dimensions.items())) if dimensions else ()
        found[parse_id].append(Fact(concept, value, unit, start, end, pairs, *place))
    return found


def _digest(parsed: ParsedFiling) -> str:
    """Of what the document says, since its bytes differ with each way of saving it."""
    words = [(block.item, block.text) for block in parsed.blocks]
    return fingerprint(words, [(fact.concept, fact.value) for fact in parsed.facts])


def _copy_blocks(conn: Connection, parse_id: int, rows: Iterable[Block]) -> None:
    with conn.cursor().copy(f"COPY blocks (parse_id, {_BLOCK_COLUMNS}) FROM STDIN") as copy:
        for b in rows:
            cells = Jsonb([asdict(cell) for cell in b.cells]) if b.cells else None
            place = (b.item, list(b.path), b.level, b.table)
            row = (b.label, cells, b.exhibit, b.indent, b.raised)
            copy.write_row((parse_id, b.id, b.kind.value, b.text, *place, *row))


def _copy_facts(conn: Connection, parse_id: int, rows: Iterable[Fact]) -> None:
    with conn.cursor().copy(f"COPY facts (parse_id, position, {_FACT_COLUMNS}) FROM STDIN") as copy:
        for position, f in enumerate(rows):
            context = (f.start, f.end, Jsonb(dict(f.dimensions)) if f.dimensions else None)
            place = (f.decimals, f.block_id, f.cell)
            copy.write_row((parse_id, position, f.concept, f.value, f.unit, *context, *place))


def _block(
    kind: str, path: list[str], table_number: int | None, cells: Any, **columns: Any
) -> Block:
    row = tuple(Cell(**cell) for cell in cells or ())
    return Block(kind=BlockKind(kind), path=tuple(path), table=table_number, cells=row, **columns)
