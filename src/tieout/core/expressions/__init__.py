"""One small language over figures, such as `free_cash_flow / net_income`."""

from tieout.core.expressions.errors import ExpressionError
from tieout.core.expressions.evaluator import Evaluator
from tieout.core.expressions.explaining import in_words, working
from tieout.core.expressions.parser import formula_of, parse
from tieout.core.expressions.results import Computed, DefinedTerm, Missing, TermValue
from tieout.core.expressions.syntax import Expression, TermRef, is_condition, terms_in

__all__ = [
    "Computed",
    "DefinedTerm",
    "Evaluator",
    "Expression",
    "ExpressionError",
    "Missing",
    "TermRef",
    "TermValue",
    "formula_of",
    "in_words",
    "is_condition",
    "parse",
    "terms_in",
    "working",
]
