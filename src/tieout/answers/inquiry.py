"""The places where the answer to a question is looked for, each with how it is credited."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from tieout.answers import absences, overviews, quoting
from tieout.answers.figures.books import Books
from tieout.answers.figuring import Figuring
from tieout.answers.grammar.formulas.times import period_of
from tieout.answers.grammar.words.clippings import spelt_out
from tieout.answers.lookups import Lookups
from tieout.answers.models import Absence, Answer
from tieout.answers.planning import Plan, Planner
from tieout.answers.quoting import Quotation
from tieout.core.periods.mentions import periods_in
from tieout.core.periods.models import Period
from tieout.db import Database
from tieout.filings.models import Company, Filing
from tieout.filings.store import all_filings_of
from tieout.inference.client import Inference
from tieout.research import store as research
from tieout.research.models import MODEL, QUOTING, Claim, Stage, Subject
from tieout.research.writers.checks import Tying
from tieout.research.writers.protocol import Assignment, Draft, Passage, Writer
from tieout.search import query
from tieout.search.models import Results
from tieout.search.searcher import Searcher
from tieout.text.direction import MOVEMENT

_RELEASED_WITHIN = timedelta(days=60)
_MOST_CLAIMS = 4
_MOST_PASSAGES = 60
_QUOTED = "Quoted from a passage that has the question's words; no model judged it"
_SEARCHED = "Searched without a model, which can miss an answer that is put in other words"


class Inquiry:
    def __init__(self, question: str, company: Company, db: Database, searcher: Searcher) -> None:
        self._question, self._company, self._db = question, company, db
        self._nameless = query.without_name(spelt_out(question), company)
        self._filings = db.run(all_filings_of, company.cik)
        self._figuring = Figuring(question, Books(db, company), db)
        self._lookups = Lookups(db, self._figuring.books, searcher)

    def answer(self, writer: Writer, inference: Inference | None, *, is_loading: bool) -> Answer:
        """`inference` lets a model take steps before `writer` writes."""
        by_code = self._figuring.answer()
        if by_code.is_answered:
            return by_code
        if beyond := absences.out_of_reach(self._nameless):
            return self._unsearched(*beyond)
        if reported := self._from_report():
            return reported
        if verdict := absences.nothing_stored(self._company, self._filings, is_loading):
            return self._unsearched(Absence.NOT_LOADED, verdict)
        results = self._lookups.search(spelt_out(self._question))
        if writer.recipe.startswith(QUOTING):
            answer = self._quoted(results, by_code)
        else:
            answer = self._with_model(results, by_code, writer, inference)
        return absences.while_loading(
            replace(answer, notice=results.notice), self._filings, is_loading
        )

    def _from_report(self) -> Answer | None:
        if not (subject := overviews.subject_of(self._nameless)):
            return None
        if not (report := self._db.run(research.report, self._company.cik)):
            return self._unsearched(
                Absence.NOT_LOADED,
                "A question that broad is answered from the report, and none is published yet. "
                f"Run `tieout research {self._company.symbol}`.",
            )
        if not (piece := overviews.piece_on(subject, report)):
            return None
        byline = f"From the published report. {piece.byline}"
        return Answer(self._question, piece.claims, byline, writer=piece.writer, model=piece.model)

    def _quoted(self, results: Results, by_code: Answer, *, may_answer: bool = True) -> Answer:
        near = quoting.near(results, self._lookups.parse)
        is_about_figures = self._figuring.is_about_figures
        plain = [each for each in near if self._plainly_answers(each)]
        if plain and may_answer and not is_about_figures:
            newest = max(plain, key=lambda each: each.filing.filed)
            return Answer(self._question, self._claims([newest]), _QUOTED)
        if periods_in(self._question):
            near.sort(key=lambda each: not self._is_of_the_period(each.filing))
        closest = self._claims(quoting.closest(self._question, near))
        if is_about_figures or by_code.absence is Absence.NO_FIGURE:
            return replace(by_code, closest=closest, readings=self._figuring.readings())
        verdict = absences.not_found(self._question, results.absent)
        unanswered = Answer(self._question, (), _SEARCHED, verdict=verdict, closest=closest)
        return replace(unanswered, absence=Absence.NOT_FOUND)

    def _plainly_answers(self, quotation: Quotation) -> bool:
        return (
            quoting.plainly_answers(self._nameless, quotation)
            and self._is_of_the_period(quotation.filing)
            and not self._lookups.superseding(quotation.citations)
            and not self._is_of_another_part(quotation)
        )

    def _is_of_another_part(self, quotation: Quotation) -> bool:
        parts_in = self._figuring.books.printed.parts_in
        is_of_results = self._figuring.names_a_line
        return is_of_results and not parts_in(quotation.heading) <= parts_in(self._question)

    def _is_of_the_period(self, filing: Filing) -> bool:
        """That which the question names or else, for results, the newest; for all else, a year."""
        reports = [each for each in self._filings if each.parse_id and each.spec.is_periodic]
        if named := [m.when for m in periods_in(self._nameless) if not quoting.is_a_base(m.when)]:
            periods = (period_of(when, self._figuring.books.calendar) for when in named)
            period = max(filter(None, periods), key=lambda each: each.end, default=None)
            return period is not None and _tells_of(filing, period)
        if not (self._figuring.names_a_line or MOVEMENT.search(self._question)):
            reports = [each for each in reports if each.spec.is_annual]
        return all(filing.filed >= report.filed for report in reports if not report.is_amendment)

    def _claims(self, quotations: Sequence[Quotation]) -> tuple[Claim, ...]:
        passages = (
            Passage(q.text, q.citations, "", q.filing, Subject.OVERVIEW) for q in quotations
        )
        tying = Tying(self._assignment(list(passages)))
        return tuple(tying.quotation(q.text, q.citations, self._topic(q)) for q in quotations)

    def _topic(self, quotation: Quotation) -> str:
        later = "; ".join(self._lookups.superseding(quotation.citations))
        return f"{quotation.topic} (superseded: {later})" if later else quotation.topic

    def _with_model(
        self, results: Results, by_code: Answer, writer: Writer, inference: Inference | None
    ) -> Answer:
        plan = Plan(passages=list(self._lookups.passages_of(results)))
        if inference:
            books = self._figuring.books_of_all_named()
            plan = Planner(self._question, inference, self._lookups, books).plan(plan.passages)
        if plan.is_not_in_filings:
            answer = self._unsearched(Absence.NOT_IN_FILINGS, absences.NOT_IN_FILINGS)
            answer = replace(answer, byline=f"In the judgment of {plan.model}")
            return replace(answer, writer=MODEL, model=plan.model, steps=tuple(plan.steps))
        is_written = plan.needs_words and plan.passages
        draft = writer.write(self._assignment(plan.passages)) if is_written else Draft(())
        if plan.figures:
            answer = _with_words(plan.figures, draft, plan)
        elif draft.claims:
            answer = Answer(self._question, draft.claims, _credit(draft), writer=MODEL)
        else:
            answer = self._unwritten(draft, results, by_code)
        if draft.notice:
            stayed = f"Overflow failed, so the question stayed local: {draft.notice.rstrip('.')}"
            answer = replace(answer, byline=f"{answer.byline}. {stayed}")
        model = draft.model or plan.model
        return replace(answer, model=model, dropped=draft.dropped, steps=tuple(plan.steps))

    def _unwritten(self, draft: Draft, results: Results, by_code: Answer) -> Answer:
        """A model that makes no claim has found no answer. One whose claims all fail may have."""
        has_failed = bool(draft.dropped or draft.is_unusable)
        answer = self._quoted(results, by_code, may_answer=has_failed)
        if not has_failed:
            byline = f"Read by {draft.model}" if draft.model else "No passage was found to read"
            return replace(answer, byline=byline, writer=MODEL)
        instead = "; quoted from the filings instead" if answer.claims else ""
        byline = f"Nothing that {draft.model} wrote passed the check{instead}"
        if draft.is_unusable:
            byline = f"{draft.model} gave no usable reply{instead}"
        verdict = "" if answer.claims else "No answer could be tied out to the filings."
        return replace(answer, byline=byline, verdict=verdict)

    def _assignment(self, passages: Sequence[Passage]) -> Assignment:
        return Assignment(
            stage=Stage.ANSWER,
            subject=Subject.OVERVIEW,
            title=self._question,
            company=self._company,
            filing=None,
            passages=tuple(passages[:_MOST_PASSAGES]),
            most_claims=_MOST_CLAIMS,
            parse=self._lookups.parse,
        )

    def _unsearched(self, absence: Absence, verdict: str) -> Answer:
        return Answer(self._question, (), "Nothing was searched", verdict=verdict, absence=absence)


def _tells_of(filing: Filing, period: Period) -> bool:
    """It is the period's report or its release. The last quarter's release is of the year too."""
    if filing.spec.is_periodic:
        its_own = (filing.fiscal_year, filing.fiscal_period)
        return its_own == (period.fiscal_year, period.fiscal_period)
    is_just_after = period.end < filing.filed <= period.end + _RELEASED_WITHIN
    return is_just_after and period.fiscal_period in ("Q1", "Q2", "Q3")


def _credit(draft: Draft) -> str:
    failed = f"; {draft.dropped} of its claims failed the check and were dropped"
    return f"Written by {draft.model}{failed if draft.dropped else ''}"


def _with_words(figures: Answer, draft: Draft, plan: Plan) -> Answer:
    credited = [f"{plan.model} read the question, and code worked out the figures"]
    if draft.claims:
        credited.append(_credit(draft))
    elif plan.needs_words:
        credited.append("No words for the rest of the question were found that tie out")
    claims = (*figures.claims, *draft.claims)
    return replace(figures, claims=claims, byline=". ".join(credited), writer=MODEL)
