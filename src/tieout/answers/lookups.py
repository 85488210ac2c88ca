"""What can be looked up for a question: each gives passages to write from, or notes to read."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache

from tieout.answers.figures import outlook
from tieout.answers.figures.books import Books
from tieout.answers.figures.printed import WITHIN
from tieout.answers.figures.terms import SUPPLIED, TermError
from tieout.core import metrics
from tieout.core.amounts.formatting import in_full
from tieout.core.expressions import ExpressionError, Missing, parse
from tieout.db import Database
from tieout.filings import parses
from tieout.filings.models import Filing
from tieout.financials.series.finding import matching
from tieout.financials.series.models import Series, SeriesValue
from tieout.parsing.models import BlockKind
from tieout.queries.service import Queries
from tieout.research.models import Citation, Subject
from tieout.research.writers.protocol import Passage
from tieout.search import query, ranking
from tieout.search.models import Filters, Results
from tieout.search.searcher import Searcher

_HITS = 6
_MOST_SERIES = 8
_LATEST_VALUES = 4
_MOST_ROWS = 30
_MOST_CHANGES = 8
_MOST_GUIDED = 16


@dataclass(frozen=True)
class Looked:
    passages: tuple[Passage, ...] = ()
    notes: tuple[str, ...] = ()


class Lookups:
    def __init__(self, db: Database, books: Books, searcher: Searcher) -> None:
        self._books, self._company = books, books.company
        self._searcher, self._read = searcher, Queries(db, searcher)
        self.parse = cache(lambda parse_id: db.run(parses.load, parse_id))

    @property
    def by_name(self) -> dict[str, Callable[[str], Looked]]:
        return {
            "search": lambda words: Looked(self.passages_of(self.search(words))),
            "series": self._series,
            "tables": self._tables,
            "guidance": self._guidance,
            "changes": self._changes,
        }

    def search(self, words: str) -> Results:
        results = self._searcher.search(words[: query.LONGEST], Filters(self._company.cik), _HITS)
        if ranking.is_about_results(query.without_name(words, self._company)):
            firsthand = (hit for hit in results.hits if not hit.filing.spec.is_secondhand)
            return replace(results, hits=tuple(firsthand))
        return results

    def passages_of(self, results: Results) -> tuple[Passage, ...]:
        """Without guidance that no longer stands."""
        passages = (
            self._passage(hit.filing, hit.parse_id, block_id, text)
            for hit in results.hits
            for block_id, text in zip(hit.block_ids, hit.text.split("\n"), strict=True)
        )
        return tuple(
            passage
            for passage in passages
            if passage.block and passage.block.kind is not BlockKind.HEADING
            if not self.superseding(passage.citations)
        )

    def superseding(self, citations: Iterable[Citation]) -> list[str]:
        """What has since become of any guidance that these passages give."""
        guidance = self._books.guidance
        later = (h for c in citations for h in guidance.superseding(c.accession, c.block_id))
        return list(dict.fromkeys(map(str, later)))

    def _passage(self, filing: Filing, parse_id: int, block_id: int, text: str = "") -> Passage:
        block = self.parse(parse_id).blocks[block_id]
        citation = Citation(filing.accession, parse_id, block_id, text or block.text)
        context = " › ".join([filing.label, *block.path[-2:]])
        return Passage(citation.quote, (citation,), context, filing, Subject.OVERVIEW, block)

    def _cited(self, accession: str, parse_id: int, block_id: int, context: str) -> Passage:
        passage = self._passage(self._read.filing(self._company, accession), parse_id, block_id)
        return replace(passage, context=f"{passage.context} › {context}")

    def _series(self, words: str) -> Looked:
        found = matching(self._books.printed.series, words)
        tagged = (f'line("{concept}") is tagged.' for concept in self._books.tagged.near(words))
        described = (_described(series, self._books) for series in found[:_MOST_SERIES])
        return Looked(notes=(*described, *tagged))

    def _tables(self, words: str) -> Looked:
        found = self._read.tables(self._company, words)
        filing, parse_id = found.filing, found.filing.parse_id or 0
        rows = [row for table in found.tables[:2] for row in table.rows][:_MOST_ROWS]
        return Looked(tuple(self._passage(filing, parse_id, row.block_id) for row in rows))

    def _guidance(self, _: str) -> Looked:
        guidance = self._books.guidance
        histories = [*guidance.open, *guidance.just_settled][:_MOST_GUIDED]
        passages = (
            self._cited(at.accession, at.parse_id, at.block_id, context=history.guided.period.label)
            for history in histories
            for at in outlook.source_of(history).places
        )
        notes = (f"{outlook.sentence(h)} Its metric is {h.guided.metric}." for h in histories)
        return Looked(tuple(passages), tuple(notes))

    def _changes(self, form: str) -> Looked:
        stored = self._read.changes(self._company, form=form if form[:1].isdigit() else None)
        changes = sorted(stored.comparison.changes, key=lambda change: change.rank)
        sides = ((change.passage, change.kind) for change in changes[:_MOST_CHANGES])
        return Looked(
            tuple(
                self._cited(side.accession, side.parse_id, side.block_id, f"{kind} text")
                for side, kind in sides
                if side.parse_id is not None
            )
        )


def _described(series: Series, books: Books) -> str:
    """Its latest values, under a term that gives them. A metric's key may give other figures."""
    shown = series.values[-_LATEST_VALUES:]
    values = "; ".join(f"{v.period.label}: {in_full(v.amount)}" for v in shown)
    for term in _terms(series):
        if all(_gives(term, value, books) for value in shown):
            return f"{term} is “{series.title}”. {values}"
    return f"No term names “{series.title}”. {values}"


def _terms(series: Series) -> list[str]:
    key, line = series.measure.metric, f'line("{series.title}")'
    if series.scope:
        name = key or f'"{series.label}"'
        whole = WITHIN.join(part.name for part in series.scope)
        parts = [series.part.name, whole] if series.part else [whole]
        return [f'segment("{part}", {name})' for part in parts]
    if not key:
        return [line]
    # Where Tieout has a formula, the company's own may agree with it in some periods only.
    metric = metrics.find(key)
    return [line, key] if metric and metric.formula else [key, line]


def _gives(term: str, value: SeriesValue, books: Books) -> bool:
    try:
        result = books.evaluator.evaluate(parse(term, SUPPLIED), value.period)
    except (ExpressionError, TermError):
        return False
    if isinstance(result, Missing):
        return False
    # An outlay that is printed as negative is given as its size.
    return any(value.amount.admits(sign * result.amount.value) for sign in (1, -1))
