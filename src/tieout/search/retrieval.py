"""The queries behind a search.

Each works on a pool of passage ids that is settled first. Its cost then follows the size of the
company and not of the store, and vectors are compared exactly, with no index to miss any.
"""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from datetime import date
from typing import Any

from tieout.core.forms import Theme, form_spec
from tieout.db import Connection, fetch_all, fetch_value
from tieout.search import store
from tieout.search.models import Filters, SearchPassage
from tieout.search.query import Query

MOST_PASSAGES = 20_000
"""About twenty long annual reports. Beyond it, the pool is chosen by keyword."""
MOST_LIKELY = 2_000
_SAMPLED = 4_000
_SURE_COUNT = 10

_YEAR = "coalesce(s.fiscal_year, extract(year FROM coalesce(f.period_end, f.filed))::int)"
_FILINGS = (
    "indexed_filings i JOIN filings f USING (cik, accession) JOIN parses s ON s.id = i.parse_id"
)
_PASSAGES = f"{_FILINGS} JOIN passages p USING (cik, accession)"
_ITEM = "(%(item)s::text IS NULL OR %(item)s IN (p.item, split_part(p.item, '-', 2)))"
_CONDITIONS = {
    "cik": "cik = %(cik)s",
    "accession": "accession = %(accession)s",
    "form": "f.form ^@ %(form)s",
    "year": f"{_YEAR} = %(year)s",
}


@dataclass(frozen=True)
class Extent:
    """How much lies within a search's filters."""

    filings: int
    embedded_filings: int
    passages: int

    @property
    def is_vast(self) -> bool:
        return self.passages > MOST_PASSAGES


@dataclass(frozen=True)
class Entry:
    """A stored passage."""

    id: int
    cik: int
    accession: str
    position: int
    parse_id: int
    form: str
    filed: date
    year: int
    passage: SearchPassage

    @property
    def theme(self) -> Theme:
        return form_spec(self.form).item(self.passage.item).theme


def extent(conn: Connection, filters: Filters, model: str | None) -> Extent:
    query = f"""SELECT count(*) AS filings, coalesce(sum(passages), 0) AS passages,
                       count(*) FILTER (WHERE %(model)s = ANY(embedded_by)) AS embedded_filings
                FROM {_FILINGS} WHERE {_where(filters)}"""
    return fetch_all(conn, Extent, query, asdict(filters) | {"model": model})[0]


def pool(
    conn: Connection, filters: Filters, query: Query, any_of: Sequence[Collection[str]] = ()
) -> dict[int, int]:
    """The passages to rank, each with its number of distinct words.

    With `any_of`, the newest few that have every stem of one of its groups.
    """
    conditions = [_where(filters), _ITEM]
    if query.phrases:
        conditions.append("p.heading || ' ' || p.text ~* ALL(%(phrases)s)")
    if any_of:
        conditions.append("p.words @@ %(words)s::tsquery")
    words = " | ".join(" & ".join(f"'{stem}'" for stem in group) for group in any_of)
    most = MOST_LIKELY if any_of else MOST_PASSAGES
    rows = conn.execute(
        f"""SELECT p.id, length(p.words) FROM {_PASSAGES}
            WHERE {" AND ".join(conditions)} ORDER BY f.filed DESC LIMIT {most}""",
        asdict(filters) | {"phrases": list(map(_pattern, query.phrases)), "words": words},
        prepare=False,
    )
    return dict(rows.fetchall())


def frequencies(
    conn: Connection, filters: Filters, wanted: Collection[str], total: int
) -> dict[str, int]:
    """How many of the `total` passages within the filters have each stem.

    A common stem's share is taken from a sample of the store, and only a rare one is counted.
    """
    stored = fetch_value(conn, "SELECT sum(passages) FROM indexed_filings")
    sample = conn.execute(
        """SELECT tsvector_to_array(ts_filter(setweight(words, 'A', %s::text[]), '{a}'))
           FROM passages TABLESAMPLE SYSTEM (%s) REPEATABLE (0)""",
        [list(wanted), min(100 * _SAMPLED / stored, 100)],
    ).fetchall()
    seen = Counter(stem for (found,) in sample for stem in found)
    return {
        stem: seen[stem] * total // len(sample) or 1
        if seen[stem] >= _SURE_COUNT
        else _count(conn, filters, stem)
        for stem in wanted
    }


def _count(conn: Connection, filters: Filters, stem: str) -> int:
    # Without a filter, the word's own index has the answer.
    rows = f"{_PASSAGES} WHERE {_where(filters)} AND {_ITEM} AND"
    query = f"""SELECT count(*) FROM (
                    SELECT FROM {"passages p WHERE" if filters == Filters() else rows}
                    p.words @@ %(word)s::tsquery LIMIT {MOST_PASSAGES}) counted"""
    [(count,)] = conn.execute(query, asdict(filters) | {"word": f"'{stem}'"}, prepare=False)
    return int(count)


def stems(conn: Connection, words: Collection[str]) -> dict[str, str]:
    """Each word as the index has it. Stop words are left out."""
    query = """SELECT word, lexeme FROM unnest(%s::text[]) word,
                                         unnest(to_tsvector('english', word))"""
    return dict(conn.execute(query, [list(words)]).fetchall())


def occurrences(
    conn: Connection, ids: Collection[int], wanted: Collection[str]
) -> dict[str, dict[int, list[int]]]:
    """For each stem, the passages that have it and at which words."""
    found: dict[str, dict[int, list[int]]] = {stem: {} for stem in wanted}
    # Weighting the wanted stems and filtering by weight is far quicker than unnesting them all.
    rows = conn.execute(
        """SELECT lexeme, id, positions FROM unnest(%b::bigint[]) id JOIN passages USING (id),
                  unnest(ts_filter(setweight(words, 'A', %s::text[]), '{a}'))""",
        [list(ids), list(wanted)],
        binary=True,
    )
    for stem, passage_id, positions in rows:
        found[stem][passage_id] = positions
    return found


def similarities(
    conn: Connection, ids: Collection[int], model: str, vector: Sequence[float]
) -> dict[int, float]:
    """The cosine of each passage that has a vector of this model."""
    rows = conn.execute(
        """SELECT id, 1 - (vector <=> %s::halfvec)
           FROM unnest(%b::bigint[]) id JOIN passages USING (id) JOIN embeddings USING (digest)
           WHERE model = %s AND vector_dims(vector) = %s""",
        [store.literal(vector), list(ids), model, len(vector)],
        binary=True,
    )
    return dict(rows.fetchall())


def entries(conn: Connection, ids: Collection[int], reach: int = 0) -> list[Entry]:
    """These passages, and those within `reach` of them in their filings."""

    def entry(*, item: str | None, **row: Any) -> Entry:
        parts = (row.pop(name) for name in ("heading", "block_ids", "text", "columns"))
        return Entry(passage=store.passage(item, *parts), **row)

    query = f"""
        SELECT DISTINCT ON (p.id) p.id, cik, accession, p.position, i.parse_id, f.form, f.filed,
               {_YEAR} AS year, p.item, p.heading, p.block_ids, p.text, p.columns
        FROM {_FILINGS} JOIN passages named USING (cik, accession)
        JOIN passages p USING (cik, accession)
        WHERE named.id = ANY(%(ids)s)
          AND p.position BETWEEN named.position - %(reach)s AND named.position + %(reach)s"""
    return fetch_all(conn, entry, query, {"ids": list(ids), "reach": reach})


def _where(filters: Filters) -> str:
    given = (sql for name, sql in _CONDITIONS.items() if getattr(filters, name) is not None)
    return " AND ".join(["f.state = 'stored'", *given])


def _pattern(phrase: str) -> str:
    """Whole words in this order, whatever the punctuation between them."""
    return r"\m" + r"\W+".join(map(re.escape, phrase.split())) + r"\M"
