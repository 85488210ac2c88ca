"""Sorts a question into what is asked, the formulas that it defines, and asides."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from tieout.answers.grammar import asides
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
from tieout.text.words import STOP_WORDS, word_set

NAMING = (K.MEASURE, K.UNKNOWN, K.MARGIN, K.NOUN, K.VERB, K.COVER)
"""What the name of a formula may be made of."""
_SLIGHT = (K.FILLER, K.STATEMENT, K.TOTAL, K.COMPANY, *PAUSES, *DISPLAY)
_OF_A_PLACE = word_set(
    """as shown reported stated presented taken from in on per off according to the its their
    consolidated audited"""
) | {"based on", "using", "use"}
_OPENS_A_TERM = (
    K.MEASURE, K.NUMBER, K.OPEN, K.TIME, K.PART, K.AVERAGE, K.MOVE, K.OPENING, K.CLOSING, K.NOUN,
    K.UNKNOWN,
)  # fmt: skip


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


def sorted_out(tokens: list[Lexeme]) -> Clauses:
    tokens = _with_dashes_read(_with_places_joined(tokens))
    clauses = Clauses(tokens, display=of_kind(tokens, *DISPLAY))
    said = _without_asides(_without_glosses(tokens, clauses), clauses)
    for statement in _statements(less(said, K.STATEMENT, *DISPLAY)):
        _sort(statement, clauses)
    return clauses


def has_arithmetic(tokens: Sequence[Lexeme]) -> bool:
    """Between measures. The "over" of "over three years" and the dash of "2022-2024" are not."""
    said = less(tokens, *_SLIGHT)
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


def _with_places_joined(tokens: list[Lexeme]) -> list[Lexeme]:
    """ "As shown in the balance sheet" says where to look, and none of its words says more."""
    found: list[Lexeme] = []
    for token in tokens:
        while token.kind is K.STATEMENT and found and found[-1].says(*_OF_A_PLACE):
            token = replace(token, start=found.pop().start, sense="")
        found.append(token)
    return found


def _with_dashes_read(tokens: list[Lexeme]) -> list[Lexeme]:
    """A dash is a pause, unless it stands between two terms or two dates."""
    found = []
    for at, token in enumerate(tokens):
        if token.says("-", "–", "—"):
            before = less(_last_statement(tokens[:at]), *_SLIGHT, K.CLOSING)
            after = less(tokens[at + 1 :], K.FILLER, K.TOTAL, K.COMPANY)[:1]
            is_a_run = of_kind(before[-1:], K.TIME) and of_kind(after, K.TIME, K.NUMBER)
            is_a_sign = of_kind(before, K.MEASURE, K.NUMBER, K.UNKNOWN) and not token.says("—")
            is_a_sign = is_a_sign and of_kind(after, *_OPENS_A_TERM) and _may_end_a_term(before)
            token = replace(token, kind=K.MINUS if is_a_run or is_a_sign else K.COLON)
        found.append(token)
    return found


def _may_end_a_term(before: list[Lexeme]) -> bool:
    return bool(of_kind(before, K.MEASURE, K.NUMBER, K.MEANS))


def _without_glosses(tokens: list[Lexeme], clauses: Clauses) -> list[Lexeme]:
    """Brackets may hold an aside, another name, a formula for the name before them, or a sum."""
    kept: list[Lexeme] = []
    pieces = list(bracketed(tokens))
    for at, piece in enumerate(pieces):
        if len(piece) == 1:
            kept += piece
            continue
        inside = _without_asides(_without_glosses(piece[1:-1], clauses), clauses)
        before = less(_last_statement(kept), *_SLIGHT)
        after = less([later[0] for later in pieces[at + 1 :]], K.FILLER)[:1]
        is_an_operand = not before or before[-1].kind in (*ARITHMETIC, K.MEANS, K.AS, K.AVERAGE)
        is_an_operand |= (
            bool(before) and kept[-1].kind is K.FILLER and bool(of_kind(after, *OPERATORS))
        )
        is_an_operand |= bool(before) and kept[-1].says("is", "are", "be")
        if _is_another_name(less(inside, *_SLIGHT, K.MEANS), before, kept) or _is_an_example(
            piece[1:]
        ):
            kept = [
                replace(t, text=inside[-1].text, sense="") if _is_glossed(t, inside) else t
                for t in kept
            ]
            continue
        if not of_kind(inside, K.MEASURE, K.NUMBER):
            kept += inside
        elif is_an_operand or not of_kind(before, *NAMING):
            kept += [piece[0], *inside, piece[-1]]
        elif _link_in(inside) is not None:
            _sort_apart(less(inside, K.STATEMENT, *DISPLAY), clauses)
        elif has_arithmetic(inside) or len(quantities(inside)) == 1:
            is_local = of_kind(after, K.MARGIN, *ARITHMETIC) or _is_one_term(inside, before)
            name = _closing_name(before) if is_local else []
            clauses.definitions.append(NamedFormula(name, less(inside, K.STATEMENT, *DISPLAY)))
        else:
            kept += inside
    return kept


def _sort_apart(gloss: list[Lexeme], clauses: Clauses) -> None:
    for statement in _statements(gloss):
        _sort(statement, clauses, is_apart=True)


def _last_statement(tokens: list[Lexeme]) -> list[Lexeme]:
    breaks = [at for at, token in enumerate(tokens) if token.kind in (K.STOP, K.DEFINE)]
    return tokens[breaks[-1] + 1 :] if breaks else tokens


def _closing_name(before: list[Lexeme]) -> list[Lexeme]:
    said = less(before, K.TIME, K.RATIO)
    others = [at for at, token in enumerate(said) if token.kind not in NAMING]
    return said[others[-1] + 1 :] if others else said


def _is_one_term(formula: list[Lexeme], before: list[Lexeme]) -> bool:
    """In "profit over capital (debt plus equity)", and not in "capex to sales (capex / sales)"."""
    is_said_again = set(quantities(before)) <= set(quantities(formula))
    return bool(of_kind(before, *OPERATORS, K.SHARE_OF)) and not is_said_again


def _is_another_name(said: list[Lexeme], before: list[Lexeme], kept: list[Lexeme]) -> bool:
    """As in "free cash flow (FCF)", a name for the sum before it, or a new name's initials."""
    if len(said) != 1 or not before:
        return False
    if said[0].text.isupper() and any(each.endswith(said[0].text) for each in initials(kept)):
        return True
    if said[0].quantity and of_kind(before, K.PLUS, K.MINUS) and not of_kind(before, K.MEANS):
        return before[-1].kind is K.MEASURE
    named = less(before, K.TIME, K.RATIO)[-1:]
    return [(t.kind, t.quantity) for t in named] == [(said[0].kind, said[0].quantity)] and (
        said[0].kind in (K.MEASURE, K.COMPOUND)
    )


def _is_glossed(token: Lexeme, inside: list[Lexeme]) -> bool:
    """Then a loose name, as in "turnover (sales)", is loose no more."""
    return token.sense == "loose" and quantities(inside[-1:]) == [token.quantity]


def initials(name: Sequence[Lexeme]) -> set[str]:
    """With and without its little words."""
    words = [word for token in name for word in token.text.upper().replace("-", " ").split()]
    chief = [word for word in words if word.lower() not in STOP_WORDS]
    return {"".join(word[0] for word in each) for each in (words, chief) if len(each) > 1}


def _is_an_example(inside: Sequence[Lexeme]) -> bool:
    """Of how to write the result: "(e.g., 5.25x)"."""
    words = "".join(token.text.lower() for token in inside[:2])
    return words.startswith(("eg", "forexample", "suchas", "like")) and not quantities(inside)


def _without_asides(tokens: list[Lexeme], clauses: Clauses) -> list[Lexeme]:
    found = asides.sifted(tokens, clauses.whole)
    clauses.asides += found.asides
    return found.kept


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
    before, after = less(statement, *_SLIGHT), less(piece, *_SLIGHT)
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
    return bool(is_listed and is_a_list and _link_in(piece) is None)


def _one_link_each(statement: list[Lexeme]) -> Iterator[list[Lexeme]]:
    """Cuts "a is b over c and d is e over f" at its "and"."""
    first = _link_in(statement)
    ands = [] if first is None else of_kind(statement[first + 1 :], K.AND)
    for at in reversed([statement.index(token) for token in ands]):
        rest = statement[at + 1 :]
        if (link := _link_in(rest)) and rest[link].kind is not K.USING:
            yield from _one_link_each(statement[:at])
            yield rest
            return
    yield statement


def _link_in(statement: Sequence[Lexeme]) -> int | None:
    """The place of the word that a formula follows."""
    for at, token in enumerate(statement):
        before, after = statement[:at], statement[at + 1 :]
        is_named = bool(of_kind(before, *NAMING))
        is_a_copula = token.kind is K.AS or token.says("is", "are", "be", "to be")
        if token.kind in (K.MEANS, K.USING) and of_kind(after, K.MEASURE, K.DAYS, K.AVERAGE):
            return at
        if is_a_copula and is_named and of_kind(before, K.DEFINE):
            return at
        is_told = (
            token.kind is K.AS
            or of_sense(before[-2:], "with")
            or not of_kind(before, K.ASK, K.SHARE_OF)
        )
        if is_a_copula and is_told and has_arithmetic(after) and not has_arithmetic(before):
            return at if is_named or token.kind is K.AS else None
    return None


def _sort(statement: list[Lexeme], clauses: Clauses, is_apart: bool = False) -> None:
    statement = _with_its_as(statement)
    at = _link_in(statement)
    if at is None:
        _add(statement, clauses)
        return
    before, formula = statement[:at], statement[at + 1 :]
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
    is_listed = of_kind(less(statement, *_SLIGHT)[:1], K.AND, K.VERSUS)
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
    said = less(statement, *_SLIGHT, K.RATIO)
    if len(said) < 3 or said[0].sense != "call" or of_kind(said, K.AS, K.MEANS):
        return statement
    at = statement.index(said[1]) + 1
    return [*statement[:at], Lexeme(K.MEANS, "as"), *statement[at:]]
