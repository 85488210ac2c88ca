"""The ways of saying arithmetic. Each is a pattern of tokens, which is replaced by its result.

Patterns are regular expressions over the kinds of tokens, where `M` is a measure or a number and
`LIST` is several, joined by "and". They are tried in order, which gives their precedence.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from tieout.answers.figures.books import Books
from tieout.answers.grammar.formulas import terms
from tieout.answers.grammar.formulas.arithmetic import combined, share, total
from tieout.answers.grammar.tokens import (
    OPERATORS,
    PAUSES,
    Lexeme,
    Quantity,
    UnreadError,
    less,
    of_kind,
    quantities,
)
from tieout.answers.grammar.tokens import TokenKind as K
from tieout.core.amounts.models import Unit
from tieout.core.expressions.syntax import Operator

_DEEPEST = 10
_SYMBOLS: dict[K, Operator] = {
    K.PLUS: "+", K.MINUS: "-", K.TIMES: "*", K.OVER: "/", K.COVER: "/", K.POWER: "**"
}  # fmt: skip
_SIZES = (Unit.MONEY, Unit.PER_SHARE, Unit.SHARES)
_BACKWARDS = ("from", "by", "under", "fewer")
"""The senses of "subtracted from", "covered by", "short of" and "less than"."""

_Result = Callable[[list[Lexeme]], Quantity]


def _applied(run: list[Lexeme]) -> Quantity:
    """The run's operator, or else a difference, between its first term and the rest."""
    first, *rest = quantities(run)
    left, right = first, total(rest)
    if any(token.sense in _BACKWARDS for token in run) or (
        run[0].kind is K.MINUS and of_kind(run, K.FROM)
    ):
        *rest, last = quantities(run)
        left, right = last, total(rest)
    operator: Operator = next(
        (_SYMBOLS[token.kind] for token in run if token.kind in _SYMBOLS), "-"
    )
    return combined(left, operator, right)


def _summed(run: list[Lexeme]) -> Quantity:
    return total(quantities(run))


def _ratio(run: list[Lexeme]) -> Quantity:
    *above, below = quantities(run)
    if below.is_pure and above[0].unit in _SIZES:  # "sales to inventory turnover" names no ratio
        raise UnreadError(run[-1:])
    return combined(total(above), "/", below)


def _share_after(run: list[Lexeme]) -> Quantity:
    whole, *parts = quantities(run)
    if run[0].sense == "multiple":
        return combined(total(parts), "/", whole)
    return share(total(parts), whole)


def _share_left(run: list[Lexeme]) -> Quantity:
    whole, *costs = quantities(run)
    return share(combined(whole, "-", total(costs)), whole)


def _share_before(run: list[Lexeme]) -> Quantity:
    *parts, whole = quantities(run)
    return share(total(parts), whole)


_LISTS: dict[str, _Result] = {
    "SUM LIST | LIST SUM": _summed,
    "^ SHARE_OF M MINUS (LIST | M) $": _share_left,  # what share of a was left after b
    "GAP BETWEEN M AND M | M POWER M": _applied,
}
_PRODUCTS: dict[str, _Result] = {"M (TIMES | OVER) BY? M": _applied}
_SUMS: dict[str, _Result] = {"M MINUS LIST (?! PLUS | MINUS) | M (PLUS | MINUS) M": _applied}
_CLAUSES: dict[str, _Result] = {
    # Divide a by b. Subtract a from b. Add a and b.
    "^ (OVER | TIMES) M BY M | ^ MINUS (LIST | M) FROM M": _applied,
    "^ PLUS (LIST | M TO M)": _summed,
    # After a pause, an operator applies to all that went before.
    "^ M (AND | COMMA)+ (MINUS (LIST | M) | (PLUS | TIMES | OVER | POWER) BY? M)": _applied,
    "^ M (AND | COMMA)+ PLUS LIST": _summed,
    "RATIO (BETWEEN M AND | (LIST | M) TO) M | M (TO | VERSUS) M RATIO | ^ M TO M $": _ratio,
    "M COVER (LIST | M) | M OUTCOME (LIST | M) | (RANK M | M RANK) VERSUS M": _applied,
    "^ SHARE_OF M (COMMA | TO | BY | FROM)* (LIST | M) $": _share_after,
    "^ (LIST | M) COMMA? SHARE_OF M $": _share_before,
}


def read(tokens: Sequence[Lexeme], books: Books, *, adds_up: bool = False) -> list[Quantity]:
    """Each thing that is asked for. With `adds_up`, "and" means plus."""
    if len(of_kind(tokens, K.OPEN)) > _DEEPEST:
        raise UnreadError(reason=f"It has more than {_DEEPEST} brackets.")
    said = [replace(t, kind=K.COMMA) if t.kind in PAUSES else t for t in tokens]
    said = _trimmed(terms.of(_without_brackets(said, books), books))
    readings = []
    for order in ((_PRODUCTS, _SUMS), (_SUMS, _PRODUCTS)):
        try:
            readings.append(_reduced(said, [_LISTS, *order, _CLAUSES], adds_up))
        except UnreadError as error:
            problem = error
    if not readings:
        raise problem
    # In words, "a less b divided by c" is said of either order, unless its units allow only one.
    is_in_words = any(token.text[0].isalpha() and len(token.text) > 1 for token in _signs(said))
    if is_in_words and [q.text for q in readings[0]] != [q.text for q in readings[-1]]:
        raise UnreadError(reason="Put brackets around what is to be worked out first.")
    return readings[0]


def _signs(tokens: Sequence[Lexeme]) -> list[Lexeme]:
    return of_kind(tokens, *OPERATORS)


def _without_brackets(tokens: list[Lexeme], books: Books) -> list[Lexeme]:
    while closings := of_kind(tokens, K.CLOSE):
        end = tokens.index(closings[0])
        if not (openings := of_kind(tokens[:end], K.OPEN)):
            raise UnreadError(closings)
        start = tokens.index(openings[-1])
        inside, *others = read(tokens[start + 1 : end], books, adds_up=True)
        if others:
            raise UnreadError(openings)
        tokens = [*tokens[:start], tokens[start].meaning(inside), *tokens[end + 1 :]]
    return tokens


def _trimmed(tokens: list[Lexeme]) -> list[Lexeme]:
    """Without the words that were only said of a period, or of the result."""
    is_an_order = bool(of_kind(less(tokens, K.COMMA, K.TO)[:1], *OPERATORS))
    tokens = [
        token
        for before, token in zip([None, *tokens], tokens, strict=False)
        if is_an_order or token.kind not in (K.FROM, K.BY) or (before and before.kind in OPERATORS)
    ]
    while tokens and tokens[0].kind in (K.COMMA, K.VERSUS, K.TO):
        tokens = tokens[1:]
    while tokens and tokens[-1].kind in (K.COMMA, K.VERSUS, K.TO, K.TIMES, K.BY, K.FROM):
        tokens = tokens[:-1]
    return tokens


def _reduced(
    tokens: list[Lexeme], tables: Sequence[dict[str, _Result]], adds_up: bool
) -> list[Quantity]:
    rules = [rule for table in tables for rule in table.items()]
    if adds_up:
        rules.insert(len(_LISTS), ("(?<! MINUS) (?<! ^ PLUS) LIST", _summed))
    while len(tokens) > 1 and (reduced := _once(tokens, rules)):
        tokens = reduced
    if len(each := quantities(tokens)) == 1:
        tokens = less(tokens, K.SUM, K.COMMA, *([] if each[0].unit in _SIZES else [K.RATIO]))
    if not _compiled("^ M ((AND | COMMA | VERSUS)+ M)* $").search(_kinds(tokens)):
        raise UnreadError(less(tokens, K.MEASURE, K.COMMA) or tokens)
    return quantities(tokens)


def _once(tokens: list[Lexeme], rules: Sequence[tuple[str, _Result]]) -> list[Lexeme] | None:
    kinds = _kinds(tokens)
    for pattern, result in rules:
        if found := _compiled(pattern).search(kinds):
            start, end = (kinds.count(">", 0, at) for at in found.span())
            run = tokens[start:end]
            return [*tokens[:start], run[0].meaning(result(run)), *tokens[end:]]
    return None


def _kinds(tokens: Sequence[Lexeme]) -> str:
    return "".join(f"<{token.kind.name}>" for token in tokens)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    pattern = pattern.replace("LIST", "(M ((AND | COMMA)+ M)+)")
    pattern = re.sub(r"[A-Z_]+", lambda kind: f"(?:<{kind[0]}>)", pattern)
    return re.compile(pattern.replace("<M>", "<MEASURE>"), re.VERBOSE)
