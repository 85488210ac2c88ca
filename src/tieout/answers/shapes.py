"""An answer as JSON. It is here and not in `queries`, since answers are made from queries."""

from typing import Self

from tieout.answers.models import Answer
from tieout.queries.shapes import Shape
from tieout.queries.shapes.research import ClaimJson


class UncitedFigureJson(Shape):
    label: str
    text: str
    provenance: str
    accession: str


class AnswerJson(Shape):
    question: str
    answered: bool
    verdict: str
    """Why there is no answer, when there is none."""
    claims: list[ClaimJson]
    figures: list[UncitedFigureJson]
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
            verdict=answer.verdict,
            claims=ClaimJson.each(answer.claims),
            figures=[UncitedFigureJson.model_validate(figure) for figure in answer.figures],
            byline=answer.byline,
            writer=answer.writer,
            model=answer.model,
            dropped=answer.dropped,
            notice=answer.notice,
        )


class AnswersJson(Shape):
    answers: list[AnswerJson]
