"""A mistake in an expression, with its place."""

from tieout.errors import PermanentError
from tieout.text.printable import spaced


class ExpressionError(PermanentError):
    def __init__(self, problem: str, text: str = "", start: int = 0, end: int = 0) -> None:
        self.problem, self.text, self.start, self.end = problem, text, start, end
        shown = spaced(text)
        pointer = " " * start + "^" * max(1, end - start)
        place = f"At character {start + 1}:\n  {shown}\n  {pointer}"
        super().__init__(f"{problem} {place}" if text else problem)
