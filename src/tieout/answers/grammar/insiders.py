"""A question about how much insiders bought or sold."""

from tieout.answers.figures.books import MOST_INSIDER_MONTHS, Books
from tieout.answers.figures.calculating import Wanted
from tieout.answers.grammar.tokens import PAUSES, Lexeme, UnreadError, less, of_kind, of_sense
from tieout.answers.grammar.tokens import TokenKind as K

_TRADES = {"buy": "insider_buying", "sell": "insider_selling"}
_MONTHS = {"month": 1, "quarter": 3, "year": 12}
_SLIGHT = (K.INSIDERS, K.FILLER, K.OVER, K.ASK, K.SUM, K.TOTAL, K.AND, K.VERSUS, K.LATEST, K.BY)
_OF_TRADING = ("open", "market", "activity", "trading", "trades", "transactions", "past")


def read(tokens: list[Lexeme], books: Books) -> list[Wanted]:
    said = [token for token in less(tokens, *_SLIGHT, *PAUSES) if not token.says(*_OF_TRADING)]
    sales = [token for token in said if token.says("sales", "sellers")]
    purchases = [token for token in said if token.says("buyers")]
    trades = [*of_sense(said, *_TRADES), *sales, *purchases]
    spans = {token: months for token in said if (months := _months(token))}
    left = [t for t in said if t not in (*trades, *spans, *of_sense(said, "stock", "net"))]
    if left := left + of_sense(tokens, "count") + list(spans)[1:]:
        raise UnreadError(left)
    senses = ("sell" if t in sales else "buy" if t in purchases else t.sense for t in trades)
    terms = [_TRADES[sense] for sense in dict.fromkeys(senses)] or list(_TRADES.values())
    if of_sense(said, "net"):
        terms = ["insider_net_buying"]
    months = max(spans.values(), default=MOST_INSIDER_MONTHS)
    return [Wanted(books=books, expression=f'{term}("{months} months")') for term in terms]


def _months(token: Lexeme) -> int:
    """How far back it counts from today."""
    if token.kind is K.COUNT:
        return int(token.number) * _MONTHS[token.sense]
    return 12 if of_kind([token], K.TIME) and token.says("last year", "ttm", "ltm") else 0
