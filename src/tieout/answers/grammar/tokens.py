"""What the words of a question can be."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto

from tieout.core.amounts.models import Unit
from tieout.core.periods.models import When


class TokenKind(Enum):
    # What is measured, and of whom.
    MEASURE = auto()
    PART = auto()
    AXIS = auto()
    COMPANY = auto()
    NUMBER = auto()
    ADJUSTED = auto()
    INSIDERS = auto()
    TRADE = auto()
    GUIDANCE = auto()
    OUTCOME = auto()
    BOUND = auto()
    # Verbs that say what kind of measure it must be.
    SPEND = auto()
    PAY = auto()
    EARN = auto()
    RETURN = auto()
    OWE = auto()
    COMPOSE = auto()
    BOTH_TERMS = auto()
    # When.
    TIME = auto()
    COUNT = auto()
    EACH = auto()
    LATEST = auto()
    FROM = auto()
    SINCE = auto()
    BETWEEN = auto()
    TO = auto()
    # Arithmetic.
    PLUS = auto()
    MINUS = auto()
    TIMES = auto()
    OVER = auto()
    SHARE_OF = auto()
    RATIO = auto()
    MARGIN = auto()
    OPEN = auto()
    CLOSE = auto()
    AND = auto()
    VERSUS = auto()
    # What is done across periods, parts or companies.
    MOVE = auto()
    COMPOUND = auto()
    AVERAGE = auto()
    SUM = auto()
    TOTAL = auto()
    WHICH = auto()
    RANK = auto()
    # How it is to be shown.
    PERCENT = auto()
    ABSOLUTE = auto()
    SCALE = auto()
    ROUND = auto()
    # The shape of the text.
    ASK = auto()
    DEFINE = auto()
    MEANS = auto()
    AS = auto()
    USING = auto()
    STATEMENT = auto()
    ROLE = auto()
    COMMA = auto()
    COLON = auto()
    STOP = auto()
    FILLER = auto()
    UNKNOWN = auto()


@dataclass(frozen=True, kw_only=True)
class Quantity:
    """An expression, with what the grammar must know to build on it."""

    text: str
    words: str
    unit: Unit | None = None
    is_balance: bool = False
    metric: str = ""
    """Its key, if it is one metric."""
    part: str = ""
    is_dated: bool = False
    """Some of its terms name their own periods."""
    is_printed_negative: bool = False
    """Its row may show as negative what a question speaks of as an amount to take away."""

    @property
    def is_pure(self) -> bool:
        return self.unit in (Unit.PERCENT, Unit.POINTS, Unit.MULTIPLE, Unit.NUMBER)

    @property
    def adds_up(self) -> bool:
        """Over periods."""
        return not self.is_balance and self.unit in (Unit.MONEY, Unit.PER_SHARE)


@dataclass(frozen=True)
class Lexeme:
    kind: TokenKind
    text: str
    start: int = 0
    end: int = 0
    sense: str = ""
    """Which of its kind it is: a part's name, a company's symbol, `growth` for a `MOVE`."""
    number: Decimal = Decimal(0)
    when: When | None = None
    quantity: Quantity | None = None


class UnreadError(Exception):
    """The question has words that the grammar cannot account for."""

    def __init__(self, tokens: Iterable[Lexeme] = (), reason: str = "") -> None:
        words = ", ".join(dict.fromkeys(f"“{token.text}”" for token in tokens))
        default = f"{words} could not be accounted for." if words else "It names no figure."
        super().__init__(reason or default)


def of_kind(tokens: Iterable[Lexeme], *kinds: TokenKind) -> list[Lexeme]:
    return [token for token in tokens if token.kind in kinds]


def less(tokens: Iterable[Lexeme], *kinds: TokenKind) -> list[Lexeme]:
    return [token for token in tokens if token.kind not in kinds]
