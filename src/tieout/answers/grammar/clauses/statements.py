"""Tells a statement that asks from one that defines, and a formula from its name."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from tieout.answers.grammar.tokens import (
    ARITHMETIC,
    DISPLAY,
    OPERATORS,
    PAUSES,
    Lexeme,
    bracketed,
    less,
    of_kind,
    of_sense,
    quantities,
)
from tieout.answers.grammar.tokens import TokenKind as K

NAMING = (K.MEASURE, K.UNKNOWN, K.MARGIN, K.NOUN, K.VERB, K.COVER)
"""What the name of a formula may be made of."""
SLIGHT = (K.FILLER, K.STATEMENT, K.TOTAL, K.COMPANY, *PAUSES, *DISPLAY)


@dataclass(frozen=True)
class NamedFormula:
    name: list[Lexeme]
    """Empty when it defines whatever the question asks for."""
    formula: list[Lexeme]


@dataclass
class Clauses:
    whole: list[Lexeme]
    asked: list[Lexeme] = field(default_factory=list)
    definitions: list[NamedFormula] = field(default_factory=list)
    display: list[Lexeme] = field(default_factory=list)
    inputs: list[Lexeme] = field(default_factory=list)
    """As in "using dividends and average equity", which the result must indeed use."""
    asides: list[list[Lexeme]] = field(default_factory=list)


def has_arithmetic(tokens: Sequence[Lexeme]) -> bool:
    """Between measures. The "over" of "over three years" and the dash of "2022-2024" are not."""
    said = less(tokens, *SLIGHT)
    signs = [
        token
        for token, after in zip(said, [*said[1:], None], strict=False)
        if token.kind in (*ARITHMETIC, K.GAP) or (token.kind is K.SUM and of_kind(said, K.AND))
        if not (after and after.kind in (K.TIME, K.COUNT) and not _has_a_term_after(after, said))
    ]
    kinds = [token.kind for token in less(said, K.RATIO)]
    is_a_ratio = (K.MEASURE, K.TO) in pairwise(kinds) and (K.TO, K.MEASURE) in pairwise(kinds)
    is_a_ratio |= bool(of_kind(said, K.RATIO) and of_kind(said, K.TO))
    return bool(signs or is_a_ratio) and len(of_kind(said, K.MEASURE, K.NUMBER, K.NOUN)) > 1


def _has_a_term_after(time: Lexeme, said: list[Lexeme]) -> bool:
    at = said.index(time)
    return not of_kind(said[max(at - 2, 0) : at - 1], K.TIME) or bool(quantities(said[:at]))


def closing_name(before: list[Lexeme]) -> list[Lexeme]:
    said = less(before, K.TIME, K.RATIO)
    others = [at for at, token in enumerate(said) if token.kind not in NAMING]
    return said[others[-1] + 1 :] if others else said


def _statements(tokens: list[Lexeme]) -> list[list[Lexeme]]:
    """Each is a question, a definition or a phrase of one, with the pauses within it."""
    statements: list[list[Lexeme]] = []
    for piece in _at_pauses(tokens):
        if statements and _continues(statements[-1], piece):
            statements[-1] += piece
        elif less(piece, K.FILLER, *PAUSES):
            statements.append(piece)
    return [each for statement in statements for each in _one_link_each(statement)]


def _at_pauses(tokens: list[Lexeme]) -> Iterator[list[Lexeme]]:
    piece: list[Lexeme] = []
    for group in bracketed(tokens):
        if group[0].kind in (*PAUSES, K.DEFINE) and less(piece, *PAUSES):
            yield piece
            piece = []
        piece += group
    yield piece


def _continues(statement: list[Lexeme], piece: list[Lexeme]) -> bool:
    before, after = less(statement, *SLIGHT), less(piece, *SLIGHT)
    if not before or not after:
        return False
    if before[-1].kind in (K.MEANS, K.AS, K.USING, *OPERATORS):
        return True
    first = less(after, K.AND)[:1]
    terms = of_kind(after, K.MEASURE, K.NUMBER)
    # "Divide by sales" carries on, where "divide profit by sales" starts afresh.
    if of_kind(first, *OPERATORS, K.SHARE_OF) and terms and quantities(before):
        is_imperative = first[0].says("divide", "subtract", "multiply", "add", "deduct")
        between = after[after.index(terms[0]) : after.index(terms[-1])]
        return not (is_imperative and of_kind(between, K.BY, K.FROM, K.TO))
    is_listed = piece[0].kind is K.COMMA and before[-1].quantity and of_kind(first, K.MEASURE)
    is_a_list = after[0].kind is K.AND or has_arithmetic(before) or not has_arithmetic(after)
    return bool(is_listed and is_a_list and link_in(piece) is None)


def _one_link_each(statement: list[Lexeme]) -> Iterator[list[Lexeme]]:
    """Cuts "a is b over c and d is e over f" at its "and"."""
    first = link_in(statement)
    ands = [] if first is None else of_kind(statement[first + 1 :], K.AND)
    for at in reversed([statement.index(token) for token in ands]):
        rest = statement[at + 1 :]
        if (link := link_in(rest)) and rest[link].kind is not K.USING:
            yield from _one_link_each(statement[:at])
            yield rest
            return
    yield statement


def link_in(statement: Sequence[Lexeme]) -> int | None:
    """The place of the word that a formula follows."""
    for at, token in enumerate(statement):
        before, after = statement[:at], statement[at + 1 :]
        is_named = bool(of_kind(before, *NAMING))
        is_a_copula = token.kind is K.AS or token.says("is", "are", "be", "to be")
        if token.kind in (K.MEANS, K.USING) and of_kind(
            after, K.MEASURE, K.DAYS, K.AVERAGE, *OPERATORS
        ):
            return at
        if is_a_copula and is_named and of_kind(before, K.DEFINE):
            return at
        is_told = (
            token.kind is K.AS
            or of_sense(before[-2:], "with")
            or not of_kind(before, K.ASK, K.SHARE_OF)
        )
        if is_a_copula and is_told and has_arithmetic(after) and not has_arithmetic(before):
            is_of_it = any(word.says("it", "this", "that") for word in before[-1:])
            return at if is_named or is_of_it or token.kind is K.AS else None
    return None


def sort(tokens: list[Lexeme], clauses: Clauses, *, is_apart: bool = False) -> None:
    """`is_apart` if they stood in brackets, and so are not the question."""
    for statement in _statements(less(tokens, K.STATEMENT, *DISPLAY)):
        _sort(statement, clauses, is_apart)


def _sort(statement: list[Lexeme], clauses: Clauses, is_apart: bool) -> None:
    statement = _with_its_as(statement)
    at = link_in(statement)
    if at is None:
        is_only_dates = of_kind(statement, K.TIME) and not of_kind(statement, *NAMING)
        _add(less(statement, K.USING) if is_only_dates else statement, clauses)
        return
    before, formula = statement[:at], statement[at + 1 :]
    if statement[at].says("which is") and not of_kind(before, *NAMING):
        told = clauses.definitions[-1].formula if clauses.definitions else clauses.asked
        before = closing_name(less(told, *SLIGHT)) if has_arithmetic(told) else before
    if statement[at].says("by dividing"):
        formula = [replace(statement[at], kind=K.OVER, text="divide"), *formula]
    withs = [n for n, token in enumerate(before) if token.sense == "with"]
    cut = withs[-1] if withs and of_kind(before[withs[-1] :], *NAMING) else None
    if cut is None:
        is_first = not is_apart and not of_kind(clauses.asked, *NAMING)
        is_asked = is_first and of_kind(before, K.ASK) and not of_kind(before, K.DEFINE)
        cut = len(before) if is_asked else 0
    clauses.asked += before[:cut]
    name = less(before[cut:], K.DEFINE, K.ASK, *PAUSES)
    if statement[at].kind is K.USING and not has_arithmetic(formula):
        is_said_again = is_apart or of_kind(clauses.asked, *NAMING)
        clauses.inputs += [*(name if is_said_again else ()), *less(formula, K.TIME)]
        clauses.asked += [*(() if is_said_again else name), *of_kind(formula, K.TIME)]
    else:
        clauses.definitions.append(NamedFormula(name if of_kind(name, *NAMING) else [], formula))
        clauses.asked += [] if of_kind(name, *NAMING) else name


def _add(statement: list[Lexeme], clauses: Clauses) -> None:
    """Of a name and a formula side by side, in either order, the formula defines the name."""
    asked = clauses.asked
    is_listed = of_kind(less(statement, *SLIGHT)[:1], K.AND, K.VERSUS)
    if of_kind(asked, *NAMING) and of_kind(statement, *NAMING) and not is_listed:
        is_said_again = set(quantities(asked)) <= set(quantities(statement))
        if has_arithmetic(statement) and (is_said_again or not has_arithmetic(asked)):
            clauses.definitions.append(NamedFormula([], less(statement, K.ASK)))
            return
        if has_arithmetic(asked) and of_kind(statement, K.ASK) and not has_arithmetic(statement):
            clauses.definitions.append(NamedFormula([], less(asked, K.ASK)))
            asked.clear()
    asked += statement


def _with_its_as(statement: list[Lexeme]) -> list[Lexeme]:
    """In "call cover cash over debt", only a name of one word has a clear end."""
    said = less(statement, *SLIGHT, K.RATIO)
    if len(said) < 3 or said[0].sense != "call" or of_kind(said, K.AS, K.MEANS):
        return statement
    at = statement.index(said[1]) + 1
    return [*statement[:at], Lexeme(K.MEANS, "as"), *statement[at:]]
