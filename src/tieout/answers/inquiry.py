"""The places where the answer to a question is looked for, each with how it is credited."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from tieout.answers import figures, overviews, quoting
from tieout.answers.models import Answer, Figure
from tieout.db import Database
from tieout.filings import parses
from tieout.filings.models import Company
from tieout.filings.store import all_filings_of
from tieout.financials import store as financials
from tieout.parsing.models import BlockKind
from tieout.research import store as research
from tieout.research.models import MODEL, QUOTING, Citation, Claim, Stage, Subject
from tieout.research.writers.protocol import Assignment, Draft, Passage, Writer
from tieout.search import query, ranking
from tieout.search.models import Filters, Hit, Results
from tieout.search.searcher import Searcher

_HITS = 6
_MOST_CLAIMS = 4
_QUOTED = "Quoted from the closest passages; no model judged whether they answer the question"
_SEARCHED = "Searched without a model, which can miss an answer that is put in other words"


class Inquiry:
    def __init__(self, question: str, company: Company, db: Database) -> None:
        self._question = question
        self._nameless = query.without_name(question, company)
        self._company = company
        self._db = db
        self._parse = cache(lambda parse_id: db.run(parses.load, parse_id))

    def from_statements(self) -> Answer | None:
        statements = self._db.run(financials.statements, self._company.cik)
        values = figures.asked_for(self._nameless, statements)
        stated = list(figures.stated(values, statements.currency, self._parse))
        claims = tuple(each for each in stated if isinstance(each, Claim))
        bare = tuple(each for each in stated if isinstance(each, Figure))
        return Answer(self._question, claims, "From the company's XBRL", bare) if stated else None

    def from_report(self) -> Answer | None:
        if not (subject := overviews.subject_of(self._nameless)):
            return None
        if not (report := self._db.run(research.report, self._company.cik)):
            return self._too_soon(
                "A question that broad is answered from the report, and none is published yet.",
                "research",
            )
        if not (piece := overviews.piece_on(subject, report)):
            return None
        byline = f"From the published report. {piece.byline}"
        return Answer(self._question, piece.claims, byline, writer=piece.writer, model=piece.model)

    def from_passages(self, searcher: Searcher, writer: Writer) -> Answer:
        question, company = self._question, self._company
        if not any(filing.parse_id for filing in self._db.run(all_filings_of, company.cik)):
            return self._too_soon(f"No filing of {company.name} is stored yet.", "ingest")
        results = searcher.search(question, Filters(cik=company.cik), _HITS)
        if ranking.is_about_results(self._nameless):
            firsthand = (hit for hit in results.hits if not hit.filing.spec.is_secondhand)
            results = replace(results, hits=tuple(firsthand))
        passages = tuple(passage for hit in results.hits for passage in self._passages(hit))
        assignment = Assignment(
            Stage.ANSWER,
            Subject.OVERVIEW,
            question,
            company,
            None,
            passages,
            _MOST_CLAIMS,
            self._parse,
        )
        silence = _silence(question, results)
        if writer.recipe.startswith(QUOTING) or not passages:
            claims = quoting.claims(results, assignment)
            answer = Answer(question, claims, _QUOTED if claims else _SEARCHED, verdict=silence)
        else:
            answer = _written(writer.write(assignment), results, assignment, silence)
        verdict = "" if answer.is_answered else answer.verdict
        return replace(answer, verdict=verdict, notice=results.notice)

    def _passages(self, hit: Hit) -> Iterator[Passage]:
        blocks = self._parse(hit.parse_id).blocks
        for block_id, text in zip(hit.block_ids, hit.text.split("\n"), strict=True):
            block = blocks[block_id]
            if block.kind is not BlockKind.HEADING:
                citation = Citation(hit.filing.accession, hit.parse_id, block_id, text)
                context = " › ".join([hit.filing.label, *block.path[-2:]])
                yield Passage(text, (citation,), context, hit.filing, Subject.OVERVIEW, block)

    def _too_soon(self, cause: str, command: str) -> Answer:
        verdict = f"{cause} Run `tieout {command} {self._company.symbol}`."
        return Answer(self._question, (), "Nothing was searched", verdict=verdict)


def _written(draft: Draft, results: Results, assignment: Assignment, silence: str) -> Answer:
    """A model that makes no claim has found no answer. One whose claims all fail may have."""
    if draft.claims or not (draft.dropped or draft.is_unusable):
        claims, writer, verdict = draft.claims, MODEL, silence
        failed = f"; {draft.dropped} of its claims failed the check and were dropped"
        byline = f"Written by {draft.model}{failed if draft.dropped else ''}"
    else:
        claims, writer = quoting.claims(results, assignment), QUOTING
        verdict = "No answer could be tied out to the filings."
        instead = "; quoted from the filings instead" if claims else ""
        byline = f"Nothing that {draft.model} wrote passed the check{instead}"
        if draft.is_unusable:
            byline = f"{draft.model} gave no usable reply{instead}"
    if draft.notice:
        byline += f". Overflow failed, so the question stayed local: {draft.notice.rstrip('.')}"
    question = assignment.title
    return Answer(question, claims, byline, (), writer, draft.model, draft.dropped, verdict=verdict)


def _silence(question: str, results: Results) -> str:
    verdict = "The filings do not say, as far as a search of the stored ones shows."
    unused = [f"“{w}”" for w in query.WORD.findall(question) if w.lower() in results.absent]
    return f"{verdict} They never use {' or '.join(unused)}." if unused else verdict
