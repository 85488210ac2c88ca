"""A question about what insiders bought or sold: all of them, or one by name or by office."""

from dataclasses import replace
from datetime import date

from tieout.answers.figures.books import MOST_INSIDER_MONTHS, Books
from tieout.answers.figures.trading import ROLES, TradingQuestion
from tieout.answers.grammar.tokens import PAUSES, Lexeme, UnreadError, less, of_kind, of_sense
from tieout.answers.grammar.tokens import TokenKind as K
from tieout.answers.grammar.words.scanning import spelling
from tieout.text.words import word_set

_MONTHS = {"month": 1, "quarter": 3, "year": 12}
_SLIGHT = (
    K.INSIDERS, K.FILLER, K.OVER, K.ASK, K.SUM, K.TOTAL, K.AND, K.VERSUS, K.LATEST, K.BY, K.WHICH,
    *PAUSES,
)  # fmt: skip
_OF_TRADING = word_set(
    "open market activity trading trades transactions past different stock shares"
)
_DEALS = {"buy": "bought", "buyers": "bought", "sell": "sold", "sales": "sold", "sellers": "sold"}


def is_asked_for(tokens: list[Lexeme]) -> bool:
    """Insiders are named, or someone other than the company deals in its stock."""
    is_of_someone = any(_role(token) or _is_a_name(token) for token in tokens)
    deals_in_stock = of_sense(tokens, "buy", "sell") and of_sense(tokens, "stock")
    return bool(of_kind(tokens, K.INSIDERS) or (is_of_someone and deals_in_stock))


def read(tokens: list[Lexeme], books: Books) -> TradingQuestion:
    said = [token for token in less(tokens, *_SLIGHT) if not token.says(*_OF_TRADING, "net")]
    said = [token for token in said if token.sense != "stock"]
    deals = {t: deal for t in said if (deal := _DEALS.get(t.sense) or _DEALS.get(t.text.lower()))}
    roles, names = [t for t in said if _role(t)], [t for t in said if _is_a_name(t)]
    times = of_kind(said, K.TIME, K.COUNT)
    if left := [t for t in said if t not in (*deals, *roles[:1], *names, *times[:1])]:
        raise UnreadError(left)
    asked = TradingQuestion(
        who=tuple(word for name in names for word in spelling(name.text)),
        role=_role(roles[0]) if roles else "",
        measure=_measure(tokens),
    )
    if deals and not any(token.says("net") for token in tokens):
        asked = replace(asked, deals=tuple(dict.fromkeys(deals.values())))
    return _during(asked, times[0], books) if times else asked


def _role(token: Lexeme) -> str:
    word = token.text.lower().removesuffix("'s").removesuffix("s")
    return word if word in ROLES else ""


def _is_a_name(token: Lexeme) -> bool:
    return (
        token.kind is K.UNKNOWN and token.text[0].isupper() and token.start > 0 and not _role(token)
    )


def _measure(tokens: list[Lexeme]) -> str:
    if counts := of_sense(tokens, "count"):
        counted = less(tokens[tokens.index(counts[0]) + 1 :], K.FILLER)[:1]
        if not (of_sense(counted, "stock") or of_kind(counted, K.INSIDERS)):
            raise UnreadError(counted)
        return "insiders" if of_kind(counted, K.INSIDERS) else "shares"
    return "value" if of_sense(tokens, "how much") or of_kind(tokens, K.TOTAL) else ""


def _during(asked: TradingQuestion, time: Lexeme, books: Books) -> TradingQuestion:
    """Insiders trade by the calendar, so a year is a calendar year unless it is called fiscal."""
    when = time.when
    if when is None:
        months = int(time.number) * _MONTHS[time.sense]
        if not 0 < months <= MOST_INSIDER_MONTHS:
            raise UnreadError(reason=f"Trading is counted up to {MOST_INSIDER_MONTHS} months back.")
        return replace(asked, months=months)
    if when.is_last or (when.is_running and when.months):
        return replace(asked, months=when.months or 12)
    is_this_year = when.quarters_back == 0 or when.is_running
    year = books.insiders.as_of.year if is_this_year else when.year
    if year is None or when.day or when.months or time.text.lower().startswith(("fy", "fiscal")):
        raise UnreadError([time])
    return replace(asked, first_day=date(year, when.month or 1, 1), months=1 if when.month else 12)
