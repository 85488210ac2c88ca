"""With a model: a few steps of looking things up, then expressions for code to work out.

Each step is one structured reply, so it needs no tool calling, and is in the audit as any call is.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from pydantic import BaseModel, Field

from tieout.answers.figures.books import Books
from tieout.answers.figures.calculating import Presentation, Wanted, calculated
from tieout.answers.figures.terms import SUPPLIED
from tieout.answers.lookups import Looked, Lookups
from tieout.answers.models import Answer
from tieout.core.amounts.prose import amounts_in
from tieout.core.expressions import parse
from tieout.core.expressions.syntax import Number, walk
from tieout.core.periods.mentions import years_in
from tieout.errors import PermanentError
from tieout.inference.client import Inference
from tieout.inference.models import Prompt, TooLongError, UnusableReplyError
from tieout.logs import log
from tieout.research.models import Stage
from tieout.research.writers.protocol import Passage

MOST_STEPS = 4
_MOST_EXPRESSIONS = 12
_SHOWN_OF_A_LOOKUP = 3500
_SHOWN_OF_A_PASSAGE = 400
_ANSWER, _NOT_IN_FILINGS = "answer", "not_in_filings"
_CONSTANTS = frozenset(map(Decimal, (0, 1, 2, 4, 12, 360, 365)))


class _Calculated(BaseModel):
    company: str
    expression: str


class _Step(BaseModel):
    step: str
    words: str = Field("", max_length=500)
    expressions: list[_Calculated] = Field([], max_length=_MOST_EXPRESSIONS)
    in_words: bool = False


@dataclass(kw_only=True)
class Plan:
    """What the model's steps came to."""

    passages: list[Passage]
    """The last that were looked up come first."""
    figures: Answer | None = None
    needs_words: bool = True
    is_not_in_filings: bool = False
    steps: list[str] = field(default_factory=list)
    model: str | None = None


class Planner:
    def __init__(
        self, question: str, inference: Inference, lookups: Lookups, books: Sequence[Books]
    ) -> None:
        """`books` are of the companies that the question names, the one asked about first."""
        self._question, self._inference, self._tools = question, inference, lookups.by_name
        self._books = {each.company.symbol: each for each in books}
        self._asked = books[0]

    def plan(self, found: Sequence[Passage]) -> Plan:
        """A model that cannot take a step still writes from what the first search found."""
        plan, notes = Plan(passages=list(found)), [_noted("search", Looked(tuple(found)))]
        for left in reversed(range(MOST_STEPS + 1)):
            try:
                step = self._next(notes, plan, may_look=left > 0)
            except (UnusableReplyError, TooLongError) as error:
                log.warning("no usable step", error=error)
                break
            try:
                note = self._take(step, plan)
            except PermanentError as error:
                note = f"That {step.step} failed: {error}"
            if note is None or note in notes:
                break
            notes.append(note)
        return plan

    def _take(self, step: _Step, plan: Plan) -> str | None:
        """What the model is to be told, or None when it has finished."""
        if tool := self._tools.get(step.step):
            name = f"{step.step} {step.words}".strip()
            plan.steps.append(name)
            looked = tool(step.words)
            plan.passages = list(dict.fromkeys([*looked.passages, *plan.passages]))
            return _noted(name, looked)
        if step.step == _ANSWER and step.expressions:
            plan.steps.append(f"calculate {'; '.join(e.expression for e in step.expressions)}")
            plan.figures, plan.needs_words = self._calculate(step.expressions), step.in_words
        plan.is_not_in_filings = step.step == _NOT_IN_FILINGS
        return None

    def _calculate(self, expressions: Sequence[_Calculated]) -> Answer:
        """The model supplies no value, and may not put another year in place of the one asked."""
        allowed = _CONSTANTS | {amount.value for amount in amounts_in(self._question)}
        wanted = []
        for each in expressions:
            tree = parse(each.expression, SUPPLIED)
            if any(isinstance(n, Number) and abs(n.value) not in allowed for n in walk(tree)):
                raise PermanentError(f"{each.expression} has a number that the question does not.")
            if each.company not in self._books:
                raise PermanentError(f"The companies are {', '.join(self._books)}.")
            wanted.append(Wanted(books=self._books[each.company], expression=each.expression))
        shown = Presentation(names_companies=len(self._books) > 1)
        answer = calculated(self._question, wanted, shown)
        if answer.calculation is None:
            raise PermanentError(answer.verdict)
        labels = [source.label for source in answer.calculation.sources]
        used = " ".join([answer.calculation.understood, *labels])
        if (years := years_in(self._question)) and str(max(years)) not in used:
            raise PermanentError(f"The question is about {max(years)}, and no expression is.")
        return answer

    def _next(self, notes: Sequence[str], plan: Plan, may_look: bool) -> _Step:
        steps = [*(self._tools if may_look else ()), _ANSWER, _NOT_IN_FILINGS]
        prompt = Prompt(
            system=self._inference.prompts.text("answer_steps"),
            user="\n\n".join([self._setting(), *notes, f"Question: {self._question}"]),
            schema=_schema(steps, list(self._books)),
        )
        read = _reader(steps)
        cik = self._asked.company.cik
        reply = self._inference.complete(Stage.ANSWER.value, prompt, cik=cik, accept=read)
        plan.model = reply.model
        return read(reply.text)

    def _setting(self) -> str:
        lines = []
        for symbol, books in self._books.items():
            quarter = books.calendar.latest
            latest = (
                f" Its last reported quarter is {quarter.label}, ended {quarter.end}."
                if quarter
                else ""
            )
            lines.append(f"Company {symbol} is {books.company.name}.{latest}")
        keys = ", ".join(metric.key for metric in self._asked.statements.metrics)
        return "\n".join([*lines, f"Metrics: {keys}"])


def _reader(steps: Sequence[str]) -> Callable[[str], _Step]:
    def read(text: str) -> _Step:
        step = _Step.model_validate_json(text)
        if step.step not in steps:
            raise ValueError(f"its step is none of {', '.join(steps)}")
        return step

    return read


def _noted(name: str, looked: Looked) -> str:
    passages = (f"({p.context}) {p.text[:_SHOWN_OF_A_PASSAGE]}" for p in looked.passages)
    lines = "\n".join(f"- {' '.join(line.split())}" for line in looked.notes or passages)
    return f"Result of {name}:\n{lines[:_SHOWN_OF_A_LOOKUP] or 'Nothing was found.'}"


def _schema(steps: Sequence[str], companies: Sequence[str]) -> Mapping[str, Any]:
    text = {"type": "string"}
    calculated = _object(company={**text, "enum": companies}, expression=text)
    return _object(
        step={**text, "enum": steps},
        words=text,
        expressions={"type": "array", "items": calculated, "maxItems": _MOST_EXPRESSIONS},
        in_words={"type": "boolean"},
    )


def _object(**properties: Mapping[str, Any]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }
