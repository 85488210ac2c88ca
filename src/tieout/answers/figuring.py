"""Answers a question about figures by code alone, or says which words stood in the way."""

from dataclasses import replace

from tieout.answers.figures import calculating, trading
from tieout.answers.figures.books import Books
from tieout.answers.figures.outlook import GuidanceQuestion
from tieout.answers.grammar import questions
from tieout.answers.grammar.tokens import Lexeme, UnreadError, less, of_kind
from tieout.answers.grammar.tokens import TokenKind as K
from tieout.answers.grammar.words.clippings import spelt_out
from tieout.answers.grammar.words.scanning import scanned
from tieout.answers.models import Absence, Answer
from tieout.core.expressions import ExpressionError
from tieout.db import Database
from tieout.filings import companies
from tieout.financials.series.finding import matching
from tieout.text.words import word_set

_MOST_READINGS = 3
_MOST_COMPANIES = 10
_ABOUT_WORDS = word_set(
    """how why who whom whose when drove drive drives driven driving caused cause causes reason
    reasons explain describe say said says risk risks policy affect affected impact behind happened
    explains"""
)
_BY_CODE_ALONE = (
    K.SHARE_OF, K.OVER, K.MINUS, K.PLUS, K.MEANS, K.RATIO, K.MARGIN, K.COMPOUND, K.AVERAGE, K.SUM,
    K.RANK, K.GUIDANCE, K.VERSUS, K.TIME, K.COUNT, K.MOVE,
)  # fmt: skip


class Figuring:
    def __init__(self, question: str, books: Books, db: Database) -> None:
        self._question, self.books, self._db = question, books, db
        company = books.company
        others = (each for each in db.run(companies.companies) if each.cik != company.cik)
        self._companies = [company, *others]
        self._tokens = scanned(spelt_out(question), self._companies)

    @property
    def names_a_line(self) -> bool:
        """One of the company's statements, which each quarter tells of anew."""
        lines = {metric.key for metric in self.books.statements.metrics}
        return any(token.quantity and token.quantity.metric in lines for token in self._tokens)

    @property
    def is_about_figures(self) -> bool:
        """Then a passage with the same words may be of another period, part or basis."""
        tokens = self._tokens
        words = {token.text.lower() for token in less(tokens, K.MEASURE)}
        has_statements = bool(self.books.statements.values)
        if not has_statements or words & _ABOUT_WORDS:
            return False
        is_worked_out = of_kind(tokens, K.MEASURE) and of_kind(tokens, *_BY_CODE_ALONE)
        return self.names_a_line or bool(is_worked_out or of_kind(tokens, K.INSIDERS, K.OUTCOME))

    def answer(self) -> Answer:
        try:
            return self._calculated(spelt_out(self._question), self._tokens)
        except (UnreadError, ExpressionError) as error:
            verdict = f"No figure is given, since the question was not wholly understood. {error}"
            return self._unanswered(verdict, Absence.NOT_UNDERSTOOD)

    def books_of_all_named(self) -> list[Books]:
        """The company's that was asked about, then those of the others that the question names."""
        named = {token.sense for token in of_kind(self._tokens, K.COMPANY)}
        others = [each for each in self._companies[1:] if each.symbol in named]
        return [self.books, *(Books(self._db, each) for each in others[:_MOST_COMPANIES])]

    def readings(self) -> tuple[str, ...]:
        """The nearest questions that do have an answer."""
        tokens = self._tokens
        when = " and ".join(token.text for token in of_kind(tokens, K.TIME, K.COUNT)[:2])
        measures = [token.quantity.words for token in tokens if token.quantity]
        unknown = " ".join(token.text for token in of_kind(tokens, K.UNKNOWN))
        words = " ".join([unknown, *measures[:1]])
        alike = matching(self.books.printed.series, words)[:_MOST_READINGS] if unknown else []
        names = [f"{s.part.name} {s.label}" if s.part else s.title for s in alike] + measures
        found: dict[str, str] = {}
        for name in names[: 2 * _MOST_READINGS]:
            for reading in (f"{name} in {when}", name) if when else (name,):
                if understood := self._understood(reading):
                    found.setdefault(understood, reading)
                    break
        return tuple(found.values())[:_MOST_READINGS]

    def _understood(self, reading: str) -> str | None:
        try:
            answer = self._calculated(reading, scanned(reading, self._companies[:1]))
        except (UnreadError, ExpressionError):
            return None
        return answer.calculation.understood if answer.calculation else None

    def _calculated(self, text: str, tokens: list[Lexeme]) -> Answer:
        question = self._question
        _, *others = questions.companies_in(tokens, self.books.company.symbol)
        if len(others) >= _MOST_COMPANIES:
            raise UnreadError(reason=f"It names more than {_MOST_COMPANIES} companies.")
        reading = questions.read(text, tokens, self.books)
        if others and not isinstance(reading, questions.FigureQuestion):
            raise UnreadError(reason="Ask that of one company at a time.")
        if isinstance(reading, trading.TradingQuestion):
            traded = trading.answered(question, self.books, reading)
            return (
                self._unanswered(traded, Absence.NO_FIGURE) if isinstance(traded, str) else traded
            )
        if isinstance(reading, GuidanceQuestion):
            answer = calculating.guided(question, self.books, reading)
            verdict = "No such guidance in numbers was read from the stored filings."
            return answer or self._unanswered(verdict, Absence.NO_FIGURE)
        for books in self.books_of_all_named()[1:] if others else ():
            theirs = questions.read(text, tokens, books)
            if isinstance(theirs, questions.FigureQuestion):
                reading = replace(reading, wanted=[*reading.wanted, *theirs.wanted])
        return calculating.calculated(question, reading.wanted, reading.shown)

    def _unanswered(self, verdict: str, absence: Absence) -> Answer:
        return Answer(self._question, (), calculating.BYLINE, verdict=verdict, absence=absence)
