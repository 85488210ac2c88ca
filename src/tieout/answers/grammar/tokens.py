"""What the words of a question can be."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto
from itertools import pairwise

from tieout.core import metrics
from tieout.core.amounts.models import Unit
from tieout.core.periods.models import When


class TokenKind(Enum):
    # What is measured, and of whom.
    MEASURE = auto()
    LINE = auto()
    """A name that `naming` has yet to look up among the company's lines."""
    NOUN = auto()
    """It names a measure only with a verb or another noun, as "suppliers" does with "owe"."""
    VERB = auto()
    PART = auto()
    AXIS = auto()
    COMPANY = auto()
    NUMBER = auto()
    ADJUSTED = auto()
    INSIDERS = auto()
    GUIDANCE = auto()
    OUTCOME = auto()
    BOUND = auto()
    # When.
    TIME = auto()
    COUNT = auto()
    EACH = auto()
    LATEST = auto()
    OPENING = auto()
    CLOSING = auto()
    DAYS = auto()
    FROM = auto()
    SINCE = auto()
    BETWEEN = auto()
    TO = auto()
    # Arithmetic.
    PLUS = auto()
    MINUS = auto()
    TIMES = auto()
    OVER = auto()
    POWER = auto()
    SHARE_OF = auto()
    RATIO = auto()
    COVER = auto()
    GAP = auto()
    MARGIN = auto()
    OPEN = auto()
    CLOSE = auto()
    AND = auto()
    BY = auto()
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
    PURPOSE = auto()
    COMMA = auto()
    COLON = auto()
    STOP = auto()
    FILLER = auto()
    UNKNOWN = auto()


K = TokenKind
OPERATORS = (K.PLUS, K.MINUS, K.TIMES, K.OVER, K.POWER)
ARITHMETIC = (*OPERATORS, K.SHARE_OF, K.COVER)
DISPLAY = (K.PERCENT, K.ABSOLUTE, K.SCALE, K.ROUND)
PAUSES = (K.COMMA, K.COLON, K.STOP)


@dataclass(frozen=True, kw_only=True)
class Quantity:
    """An expression, with what the grammar must know to build on it."""

    text: str
    words: str
    unit: Unit | None = None
    is_balance: bool = False
    metric: str = ""
    """Its key, if it is one metric."""
    row: str = ""
    """Its label, if it is one of the company's own rows."""
    part: str = ""
    operator: str = ""
    """The last that is applied in it, if any."""
    is_total: bool = False
    """It was called the total, and so is no part's."""
    is_defined: bool = False
    """By the question itself."""
    is_outlay: bool = False
    is_dated: bool = False
    """Some of its terms name their own periods."""
    is_printed_negative: bool = False
    """Its row may show as negative what a question speaks of as an amount to take away."""

    @classmethod
    def of(cls, key: str) -> "Quantity":
        metric = metrics.get(key)
        return cls(
            text=key,
            words=metrics.in_a_sentence(metric),
            unit=metric.measure.unit,
            is_balance=metric.is_instant,
            metric=key,
        )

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
    is_inner: bool = False
    """It compares two terms, and not periods, parts or companies."""

    @property
    def metric(self) -> str:
        return self.quantity.metric if self.quantity else ""

    def says(self, *words: str) -> bool:
        return self.text.lower() in words

    def meaning(self, quantity: Quantity) -> "Lexeme":
        return Lexeme(K.MEASURE, self.text, self.start, self.end, quantity=quantity)


class UnreadError(Exception):
    """The question has words that the grammar cannot account for."""

    def __init__(self, tokens: Iterable[Lexeme] = (), reason: str = "") -> None:
        words = ", ".join(dict.fromkeys(f"“{token.text}”" for token in tokens))
        default = f"{words} could not be accounted for." if words else "It names no figure."
        super().__init__(reason or default)


def of_kind(tokens: Iterable[Lexeme], *kinds: TokenKind) -> list[Lexeme]:
    return [token for token in tokens if token.kind in kinds]


def of_sense(tokens: Iterable[Lexeme], *senses: str) -> list[Lexeme]:
    return [token for token in tokens if token.sense in senses and token.kind is not K.PART]


def less(tokens: Iterable[Lexeme], *kinds: TokenKind) -> list[Lexeme]:
    return [token for token in tokens if token.kind not in kinds]


def quantities(tokens: Iterable[Lexeme]) -> list[Quantity]:
    return [token.quantity for token in tokens if token.quantity]


def asking_by_how_much(tokens: Iterable[Lexeme]) -> list[Lexeme]:
    """The words that only a difference can answer."""
    pairs = pairwise([Lexeme(K.STOP, ""), *tokens])
    return [
        token
        for before, token in pairs
        if token.says("how far") or (before.kind is K.BY and token.sense in ("how much", "count"))
    ]


def bracketed(tokens: Iterable[Lexeme]) -> Iterator[list[Lexeme]]:
    """Each token alone, but an outermost pair of brackets together with what it holds."""
    depth, piece = 0, []
    for token in tokens:
        depth += (token.kind is K.OPEN) - (token.kind is K.CLOSE)
        piece.append(token)
        if depth <= 0:
            yield piece
            depth, piece = 0, []
    yield from ([token] for token in piece)
