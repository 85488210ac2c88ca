"""An answer as JSON. It is here and not in `queries`, since answers are made from queries."""

from typing import Self

from tieout.answers.models import Absence, Answer, AnswerTable, Calculation
from tieout.core.amounts.models import Unit
from tieout.queries.shapes import DecimalText, Shape
from tieout.queries.shapes.research import ClaimJson


class SourcedFigureJson(Shape):
    label: str
    text: str
    provenance: str
    accession: str


class AnswerRowJson(Shape):
    label: str
    unit: Unit | None
    values: list[DecimalText | None]
    """One for each column."""


class AnswerTableJson(Shape):
    columns: list[str]
    rows: list[AnswerRowJson]

    @classmethod
    def of(cls, table: AnswerTable) -> Self:
        rows = [
            AnswerRowJson(
                label=row.label,
                unit=next(cell.amount.unit for cell in row.cells if cell),
                values=[cell.amount.value if cell else None for cell in row.cells],
            )
            for row in table.rows
        ]
        return cls(columns=list(table.columns), rows=rows)


class CalculationJson(Shape):
    understood: str
    """How the question was read."""
    expressions: list[str]
    lead: str
    """Which is highest or lowest, if that was asked."""
    table: AnswerTableJson | None
    working: list[str]
    sources: list[SourcedFigureJson]
    remarks: list[str]

    @classmethod
    def of(cls, calculation: Calculation) -> Self:
        return cls(
            understood=calculation.understood,
            expressions=list(calculation.expressions),
            lead=calculation.lead,
            table=AnswerTableJson.of(calculation.table) if calculation.table else None,
            working=list(calculation.working),
            sources=[SourcedFigureJson.model_validate(each) for each in calculation.sources],
            remarks=list(calculation.remarks),
        )


class AnswerJson(Shape):
    question: str
    answered: bool
    value: DecimalText | None
    """When the answer is one figure: in full, with a percentage as a fraction."""
    unit: Unit | None
    currency: str | None
    verdict: str
    """Why there is no answer, when there is none."""
    absence: Absence | None
    claims: list[ClaimJson]
    figures: list[SourcedFigureJson]
    """Those asked for that no stored filing shows."""
    calculation: CalculationJson | None
    closest: list[ClaimJson]
    """Passages on the subject that do not plainly answer."""
    readings: list[str]
    """The nearest questions that have a figure for an answer."""
    steps: list[str]
    """What a model looked up."""
    byline: str
    writer: str
    model: str | None
    dropped: int
    notice: str

    @classmethod
    def of(cls, answer: Answer) -> Self:
        return cls(
            question=answer.question,
            answered=answer.is_answered,
            value=answer.value,
            unit=answer.unit,
            currency=answer.currency,
            verdict=answer.verdict,
            absence=answer.absence,
            claims=ClaimJson.each(answer.claims),
            figures=[SourcedFigureJson.model_validate(figure) for figure in answer.figures],
            calculation=CalculationJson.of(answer.calculation) if answer.calculation else None,
            closest=ClaimJson.each(answer.closest),
            readings=list(answer.readings),
            steps=list(answer.steps),
            byline=answer.byline,
            writer=answer.writer,
            model=answer.model,
            dropped=answer.dropped,
            notice=answer.notice,
        )


class AnswersJson(Shape):
    answers: list[AnswerJson]
