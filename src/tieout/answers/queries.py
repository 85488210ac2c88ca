"""The read service, with expressions over a company's figures."""

from tieout.answers.figures.books import Books
from tieout.answers.figures.calculating import MOST_FIGURES, Presentation, Wanted, calculated
from tieout.answers.models import Answer
from tieout.errors import PermanentError
from tieout.queries.base import CompanyRef
from tieout.queries.service import Queries


class CalculatingQueries(Queries):
    def calculate(self, company: CompanyRef, *expressions: str) -> Answer:
        """Each with its working and sources. It asks no model, and stores nothing."""
        if not 0 < len(expressions) <= MOST_FIGURES:
            raise PermanentError(f"Give 1 to {MOST_FIGURES} expressions, such as revenue[FY2024].")
        books = Books(self._db, self.company(company))
        wanted = [Wanted(books=books, expression=expression) for expression in expressions]
        return calculated("; ".join(expressions), wanted, Presentation())
