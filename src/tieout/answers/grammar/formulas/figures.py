"""From what is asked to the figures wanted: which words are of a term, and which of the whole."""

from dataclasses import replace
from itertools import pairwise

from tieout.answers.figures.books import Books
from tieout.answers.figures.calculating import Wanted
from tieout.answers.grammar.formulas import comparisons, constructions, times
from tieout.answers.grammar.formulas.arithmetic import scoped
from tieout.answers.grammar.formulas.frames import QuestionFrame
from tieout.answers.grammar.tokens import (
    ARITHMETIC,
    PAUSES,
    Lexeme,
    Quantity,
    UnreadError,
    less,
    of_kind,
    of_sense,
    quantities,
)
from tieout.answers.grammar.tokens import TokenKind as K
from tieout.answers.grammar.words import measures
from tieout.core.figures import ScopeKind

_ACROSS = (K.MOVE, K.COMPOUND, K.AVERAGE, K.SUM, K.WHICH, K.RANK, K.ASK)
_RANKS = {"most": 1, "fastest": 1, "more": 1, "least": -1, "slowest": -1, "fewer": -1}


def wanted(
    tokens: list[Lexeme], display: list[Lexeme], books: Books, is_of_companies: bool
) -> tuple[list[Wanted], int]:
    """With 1 if the greatest of them is to be named, -1 if the least, and otherwise 0."""
    tokens = comparisons.read(_said_once(tokens), display, is_of_companies)
    if _is_a_formula(tokens):
        each = constructions.read(less(tokens, K.ASK), books)
        frame = QuestionFrame(books=books, times=times.Times(), said=display)
        return [figure for quantity in each for figure in frame.wanted(quantity)], 0
    before_a_time = [token for token, after in pairwise(tokens) if after.kind is K.TIME]
    when, rest = times.taken_from(tokens, books.calendar)
    axes = [] if of_kind(rest, K.PART) else of_kind(rest, K.AXIS)
    said = [token for token in of_kind(rest, *_ACROSS) if not _is_inner(token, rest, when)]
    rest = [token for token in rest if token not in said and token not in axes]
    if of_kind(rest, K.OPENING) and of_kind(said, K.MOVE, K.AVERAGE):
        raise UnreadError(of_kind(rest, K.OPENING))
    said += [replace(t, kind=K.MOVE, sense="growth") for t in of_sense(said, "fastest", "slowest")]
    said += [*display, *of_kind(rest, K.TOTAL)]
    if len(when.periods) == 2:
        compared = of_kind(before_a_time, K.VERSUS, K.OVER, K.FROM, K.TO)
        said += [replace(token, kind=K.VERSUS) for token in compared]
    if _is_of_size(said, rest, axes, when, books) and not of_kind(rest, K.MEASURE, K.MARGIN):
        rest.append(Lexeme(K.MEASURE, "revenue", quantity=Quantity.of("revenue")))
    each = constructions.read(rest, books, adds_up=_adds_up(said, rest))
    if numbers := [quantity.text for quantity in each if quantity.text[0].isdigit()]:
        raise UnreadError(token for token in rest if token.text in numbers)
    if axes:
        each = [part for quantity in each for part in _by_part(quantity, axes[0], when, books)]
    frame = QuestionFrame(books=books, times=when, said=said)
    figures = [figure for quantity in each for figure in frame.wanted(quantity)]
    return figures, _rank(said, len(figures) + is_of_companies)


def _is_a_ratio(tokens: list[Lexeme]) -> bool:
    """As in "the ratio of a to b"."""
    first = less(tokens, K.ASK, K.TIME, *PAUSES)[:1]
    return bool(of_kind(first, K.RATIO) and of_kind(tokens, K.TO) and not of_kind(tokens, K.FROM))


def _said_once(tokens: list[Lexeme]) -> list[Lexeme]:
    """A measure may be said again for each period or company, or in other words."""
    named = of_kind(tokens, K.MEASURE)
    is_one = len({quantity.text for quantity in quantities(named)}) == 1
    between = tokens[tokens.index(named[0]) : tokens.index(named[-1])] if named else []
    parts = of_kind(tokens, K.PART)
    is_of_two_terms = of_kind(between, *ARITHMETIC, K.OPEN) or _is_a_ratio(tokens) or parts[1:]
    is_of_part_and_whole = parts and of_kind(tokens, *ARITHMETIC, K.VERSUS, K.AND)
    if not is_one or is_of_two_terms or is_of_part_and_whole:
        return tokens
    again = [*named[1:], *(of_kind(between, K.AXIS, K.TOTAL) if parts else ())]
    return [token for token in tokens if token not in again]


def _is_a_formula(tokens: list[Lexeme]) -> bool:
    """Its terms have periods of their own."""
    dated = [at for at, token in enumerate(tokens) if token.kind is K.TIME]
    signs = [
        at
        for at, token in enumerate(tokens)
        if token.kind in (*ARITHMETIC, K.BY)
        or token.is_inner
        or (token.kind is K.TO and _is_a_ratio(tokens))
        if of_kind(tokens[:at], K.MEASURE, K.NUMBER) and of_kind(tokens[at:], K.MEASURE)
    ]
    if len(dated) < 2 or not signs or len({tokens[at].when for at in dated}) < 2:
        return False
    has_inner = any(
        tokens[at].kind in (K.AVERAGE, K.MOVE) and of_kind(tokens[at:], K.MEASURE)
        for at in range(signs[0], dated[-1])
    )
    last = dated[-1]
    leads = of_kind(tokens[last - 1 : last], K.VERSUS, K.FROM, K.TO)
    is_a_base = leads and not quantities(tokens[last:])
    return has_inner or (any(dated[0] < at < last for at in signs) and not is_a_base)


def _is_inner(token: Lexeme, tokens: list[Lexeme], when: times.Times) -> bool:
    """Whether an average or a change is of one term, as in "sales over average inventory"."""
    at = tokens.index(token)
    before, after = tokens[:at], tokens[at:]
    has_arithmetic = bool(of_kind(tokens, *ARITHMETIC))
    if token.kind is K.SUM:
        return has_arithmetic and len(when.periods) < 2
    if token.kind not in (K.AVERAGE, K.MOVE):
        return token.is_inner
    if token.kind is K.AVERAGE and len(when.periods) < 2:
        return not of_kind(tokens, K.COMPOUND)
    is_before_a_term = bool(of_kind(after, K.MEASURE, K.PART))
    is_of_a_later_term = of_kind(before, *ARITHMETIC) and quantities(before) and is_before_a_term
    if token.kind is K.MOVE and has_arithmetic and len(when.periods) < 2:
        is_of_a_balance = any(quantity.is_balance for quantity in quantities(after[1:2]))
        return bool(is_of_a_later_term or is_of_a_balance or of_kind(tokens, K.MOVE)[1:])
    return bool(is_of_a_later_term)


def _is_of_size(
    said: list[Lexeme], rest: list[Lexeme], axes: list[Lexeme], when: times.Times, books: Books
) -> bool:
    """What is largest, or grows, is a part's revenue. A part that only changes may in any way."""
    if axes:
        return bool(of_kind(said, K.RANK, K.MOVE))
    parts, moves = of_kind(rest, K.PART), of_kind(said, K.MOVE)
    grows = of_sense(said, "growth") or of_kind(said, K.COMPOUND) or (moves and when.back)
    is_big = any(token.says("how big", "how large") for token in said)
    is_a_level = when.periods and not (moves or of_sense(said, "count"))
    has_nothing_else = all(books.printed.has_only_revenue(part.sense) for part in parts)
    return bool(parts and (grows or is_big or (is_a_level and has_nothing_else)))


def _adds_up(said: list[Lexeme], rest: list[Lexeme]) -> bool:
    """Of "total buybacks and dividends" and "total revenue and profit", only the first is a sum."""
    is_a_total = of_kind(less(rest, *PAUSES)[:1], K.TOTAL)
    are_outlays = {quantity.metric for quantity in quantities(rest)} <= measures.OUTLAYS
    return bool(of_kind(said, K.SUM) or (is_a_total and are_outlays))


def _rank(said: list[Lexeme], figures: int) -> int:
    ranks = of_kind(said, K.RANK)
    has_no_choice = figures < 2 and of_kind(said, K.RANK, K.WHICH)
    if len(ranks) > 1 or has_no_choice:
        raise UnreadError(of_kind(said, K.RANK, K.WHICH))
    return sum(_RANKS[token.sense] for token in ranks) * (-1 if of_sense(said, "fall") else 1)


def _by_part(quantity: Quantity, axis: Lexeme, when: times.Times, books: Books) -> list[Quantity]:
    parts = books.printed.parts(ScopeKind(axis.sense), when.periods[-1] if when.periods else None)
    if len(parts) < 2:
        raise UnreadError(reason=f"No split by {axis.sense} is stored for that period.")
    return [scoped(quantity, part, books) for part in parts]
