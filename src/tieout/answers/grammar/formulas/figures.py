"""From what is asked to the figures wanted: which words are of a term, and which of the whole."""

from dataclasses import replace
from itertools import pairwise

from tieout.answers.figures.books import Books
from tieout.answers.figures.calculating import Wanted
from tieout.answers.grammar.formulas import constructions, times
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
_RELATING = (*ARITHMETIC, K.VERSUS, K.TO)
_COMPARING = ("more", "fewer", "over", "under")


def wanted(
    tokens: list[Lexeme], display: list[Lexeme], books: Books, is_of_companies: bool
) -> tuple[list[Wanted], int]:
    """With 1 if the greatest of them is to be named, -1 if the least, and otherwise 0."""
    tokens = _with_comparisons_read(_said_once(tokens), display, is_of_companies)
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
    if (
        not is_one
        or of_kind(tokens, K.PART)[1:]
        or of_kind(between, *ARITHMETIC, K.OPEN)
        or _is_a_ratio(tokens)
    ):
        return tokens
    if of_kind(tokens, K.PART) and of_kind(tokens, *ARITHMETIC, K.VERSUS, K.AND):
        return tokens
    again = [*named[1:], *(of_kind(between, K.AXIS, K.TOTAL) if of_kind(tokens, K.PART) else ())]
    return [token for token in tokens if token not in again]


def _with_comparisons_read(
    tokens: list[Lexeme], display: list[Lexeme], is_of_companies: bool
) -> list[Lexeme]:
    """ "Higher" is a change if one thing is named, and else a difference, a multiple or a rank."""
    are_several = max(len(of_kind(tokens, kind)) for kind in (K.MEASURE, K.PART)) > 1
    is_a_difference = of_sense(tokens, "how much", "count") and not of_kind(display, K.PERCENT)
    is_a_multiple = bool(of_sense(tokens, "times"))
    found: list[Lexeme] = []
    for token, after in pairwise([*tokens, Lexeme(K.STOP, "")]):
        is_less_than = token.says("less") and any(t.says("than") for t in tokens[len(found) :])
        token = replace(token, kind=K.RANK, sense="fewer") if is_less_than else token
        is_comparing = token.sense in _COMPARING or token.kind is K.GAP
        if token.sense == "relative" and after.kind is not K.TIME:
            token = replace(token, kind=K.SHARE_OF)
        elif is_comparing and not are_several:
            if not (is_of_companies or of_kind(tokens, K.AXIS, K.WHICH)):
                token = replace(token, kind=K.MOVE, sense="" if token.kind is K.GAP else "than")
                found.append(replace(token, kind=K.VERSUS, text="")) if after.when else None
                found.insert(0, token)
                continue
        elif (
            token.sense == "times"
            and quantities(found)
            and are_several
            and not of_kind(tokens, *_RELATING)
        ):
            token = replace(token, kind=K.OVER)  # "capex was how many times depreciation"
        elif is_comparing and is_a_multiple:
            continue
        elif token.kind is K.RANK and is_comparing and is_a_difference:
            token = replace(token, is_inner=True)
        elif token.kind is K.VERSUS and are_several and is_a_multiple:
            token = replace(token, kind=K.OVER)
        elif token.kind is K.OUTCOME and of_kind(display, K.PERCENT):
            raise UnreadError([token])
        found.append(token)
    if is_a_multiple and not are_several and len(of_kind(tokens, K.TIME)) > 1:
        return [Lexeme(K.MOVE, "", sense="than"), *less(found, K.TIMES)]
    return found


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
    is_a_base = of_kind(tokens[last - 1 : last], K.VERSUS, K.FROM, K.TO) and not quantities(
        tokens[last:]
    )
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
    grows = of_sense(said, "growth") or of_kind(said, K.COMPOUND)
    is_big = any(token.says("how big", "how large") for token in said)
    parts = of_kind(rest, K.PART)
    is_big |= (
        bool(when.periods and parts)
        and not of_sense(said, "count")
        and not of_kind(said, K.MOVE)
        and all(books.printed.has_only_revenue(part.sense) for part in parts)
    )
    return bool(
        of_kind(rest, K.PART) and (grows or is_big or (of_kind(said, K.MOVE) and when.back))
    )


def _adds_up(said: list[Lexeme], rest: list[Lexeme]) -> bool:
    """Of "total buybacks and dividends" and "total revenue and profit", only the first is a sum."""
    is_a_total = of_kind(less(rest, *PAUSES)[:1], K.TOTAL)
    are_outlays = {quantity.metric for quantity in quantities(rest)} <= measures.OUTLAYS
    return bool(of_kind(said, K.SUM) or (is_a_total and are_outlays))


def _rank(said: list[Lexeme], figures: int) -> int:
    ranks = of_kind(said, K.RANK)
    if (
        len(ranks) > 1
        or (ranks and figures < 2)
        or (of_kind(said, K.WHICH) and not (ranks or figures > 1))
    ):
        raise UnreadError(of_kind(said, K.RANK, K.WHICH))
    return sum(_RANKS[token.sense] for token in ranks) * (-1 if of_sense(said, "fall") else 1)


def _by_part(quantity: Quantity, axis: Lexeme, when: times.Times, books: Books) -> list[Quantity]:
    parts = books.printed.parts(ScopeKind(axis.sense), when.periods[-1] if when.periods else None)
    if len(parts) < 2:
        raise UnreadError(reason=f"No split by {axis.sense} is stored for that period.")
    return [scoped(quantity, part, books) for part in parts]
