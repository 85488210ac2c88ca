"""A search, from the typed query to its hits."""

import heapq
from collections.abc import Sequence
from dataclasses import replace

from tieout.db import Connection, Database
from tieout.errors import TieoutError
from tieout.filings import companies
from tieout.filings import store as filings
from tieout.filings.models import Company
from tieout.logs import log, redact
from tieout.search import grouping, ranking, retrieval
from tieout.search import query as queries
from tieout.search.embedders import Embedder, why_none
from tieout.search.grouping import Window
from tieout.search.keywords import Keywords, among_all, among_likely
from tieout.search.models import Filters, Hit, Match, QueryError, Results
from tieout.search.query import WORD, Query

MOST_HITS = 50

# Enough that each hit's repeats, which score much as it does, are among them.
_CANDIDATES_PER_HIT = 30
_REACH = 6

_Vector = tuple[str, list[float]]
"""A model and what it made of the query."""


class Searcher:
    def __init__(self, db: Database, embedder: Embedder | None) -> None:
        self._db = db
        self._embedder = embedder

    def search(self, typed: str, filters: Filters, limit: int = 10) -> Results:
        if not 1 <= limit <= MOST_HITS:
            raise QueryError(f"A search gives from 1 to {MOST_HITS} hits, not {limit}.")
        model = self._embedder.model if self._embedder else None
        extent = self._db.run(retrieval.extent, filters, model)
        query = queries.read(typed, self._db.run(_company, filters))
        if not extent.filings:
            return Results((), "No stored filing fits the filters.")
        vector, notices = self._vector(query, extent)
        if extent.is_vast:
            notices.append(
                "With so many filings, only the passages with the most telling of the words "
                "were ranked. Narrow the search by company, form or year to rank them all."
            )
        results = self._db.run(_results, query, vector, filters, extent, limit)
        return replace(results, notice=" ".join(notices))

    def _vector(self, query: Query, extent: retrieval.Extent) -> tuple[_Vector | None, list[str]]:
        if self._embedder is None:
            return None, [f"Searched by keyword alone: {why_none()}"]
        notices = []
        if waiting := extent.filings - extent.embedded_filings:
            notices.append(
                f"{waiting} of {extent.filings} filings were searched by keyword alone, "
                "until a worker has embedded them."
            )
        if not extent.embedded_filings:
            return None, notices
        try:
            return (self._embedder.model, self._embedder.embed([query.meaning])[0]), notices
        except TieoutError as error:
            log.warning("query not embedded", error=str(error))
            return None, [f"Searched by keyword alone. {redact(str(error))}"]


def _company(conn: Connection, filters: Filters) -> Company | None:
    filing = filings.filing(conn, filters.accession, filters.cik) if filters.accession else None
    cik = filing.cik if filing else filters.cik
    return None if cik is None else companies.company(conn, cik)


def _results(
    conn: Connection,
    query: Query,
    vector: _Vector | None,
    filters: Filters,
    extent: retrieval.Extent,
    limit: int,
) -> Results:
    keywords = (
        among_likely(conn, query, filters, extent.passages)
        if extent.is_vast
        else among_all(conn, query, filters)
    )
    if not (pool := keywords.lengths.keys()):
        return Results(())
    cosines = retrieval.similarities(conn, pool, *vector) if vector else {}
    scores = ranking.combined(pool, keywords.scores(), cosines, keep_all=bool(query.phrases))
    best = heapq.nlargest(limit * _CANDIDATES_PER_HIT, scores, key=lambda id_: (scores[id_], id_))
    ranked = ranking.in_order(retrieval.entries(conn, best), scores, query)
    groups = grouping.without_repeats(ranked)[: limit * 4]
    nearby = retrieval.entries(conn, [group[0].id for group in groups], _REACH)
    windows = grouping.windows(groups, nearby, scores, limit)
    return Results(_described(conn, windows, keywords, cosines), absent=keywords.absent())


def _described(
    conn: Connection, windows: Sequence[Window], keywords: Keywords, cosines: ranking.Scores
) -> tuple[Hit, ...]:
    typed = {keywords.stems[word] for word in keywords.query.words if word in keywords.stems}
    ciks = {window.matched[0].cik for window in windows}
    named = {company.cik: company for company in companies.companies(conn, ciks)}
    listed = {
        (f.cik, f.accession): f
        for cik in ciks
        for f in filings.of_forms(conn, cik, lambda form: form.is_searchable)
    }
    excerpts = ["\n".join(grouping.lines_of(window.excerpt).values()) for window in windows]
    stems = retrieval.stems(conn, set(WORD.findall(" ".join(excerpts))))

    def hit(window: Window, excerpt: str) -> Hit:
        best = window.matched[0]
        lines = grouping.lines_of(window.around)
        others = {
            listed[e.cik, e.accession] for e in window.repeats if e.accession != best.accession
        }
        return Hit(
            company=named[best.cik],
            filing=listed[best.cik, best.accession],
            parse_id=best.parse_id,
            item=best.passage.item,
            heading=best.passage.heading,
            excerpt=excerpt,
            block_id=window.excerpt[0].passage.block_ids[0],
            text="\n".join(lines.values()),
            block_ids=tuple(lines),
            matches=tuple(
                Match(e.passage, keywords.coverage(e.id), keywords.lacking(e.id), cosines.get(e.id))
                for e in window.matched
            ),
            marks=tuple(w.span() for w in WORD.finditer(excerpt) if stems.get(w[0]) in typed),
            also_in=tuple(sorted(others, key=lambda filing: filing.filed, reverse=True)),
        )

    return tuple(map(hit, windows, excerpts))
