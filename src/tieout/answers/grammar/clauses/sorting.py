"""Sorts a question into what is asked, the formulas that it defines, and asides."""

from collections.abc import Sequence
from dataclasses import replace

from tieout.answers.grammar.clauses import asides
from tieout.answers.grammar.clauses.statements import (
    NAMING,
    SLIGHT,
    Clauses,
    NamedFormula,
    closing_name,
    has_arithmetic,
    link_in,
    sort,
)
from tieout.answers.grammar.tokens import (
    ARITHMETIC,
    DISPLAY,
    OPERATORS,
    Lexeme,
    bracketed,
    less,
    of_kind,
    quantities,
)
from tieout.answers.grammar.tokens import TokenKind as K
from tieout.text.words import STOP_WORDS, word_set

_OF_A_PLACE = word_set(
    """as shown reported stated presented taken from in on per off according to the its their
    consolidated audited"""
) | {"based on", "using", "use", "per the", "per its", "according to the", "according to its"}
_OPENS_A_TERM = (
    K.MEASURE, K.NUMBER, K.OPEN, K.TIME, K.PART, K.AVERAGE, K.MOVE, K.OPENING, K.CLOSING, K.NOUN,
    K.UNKNOWN,
)  # fmt: skip


def sorted_out(tokens: list[Lexeme]) -> Clauses:
    tokens = _with_dashes_read(_with_places_joined(tokens))
    clauses = Clauses(tokens, display=of_kind(tokens, *DISPLAY))
    said = _without_asides(_without_glosses(tokens, clauses), clauses)
    sort(said, clauses)
    return clauses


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
            before = less(_last_statement(tokens[:at]), *SLIGHT, K.CLOSING)
            after = less(tokens[at + 1 :], K.FILLER, K.TOTAL, K.COMPANY)[:1]
            is_a_run = of_kind(before[-1:], K.TIME) and of_kind(after, K.TIME, K.NUMBER)
            is_a_sign = of_kind(before, K.MEASURE, K.NUMBER, K.MEANS) and not token.says("—")
            is_a_sign = is_a_sign and of_kind(after, *_OPENS_A_TERM)
            token = replace(token, kind=K.MINUS if is_a_run or is_a_sign else K.COLON)
        found.append(token)
    return found


def _without_glosses(tokens: list[Lexeme], clauses: Clauses) -> list[Lexeme]:
    """Brackets may hold an aside, another name, a formula for the name before them, or a sum."""
    kept: list[Lexeme] = []
    pieces = list(bracketed(tokens))
    for at, piece in enumerate(pieces):
        if len(piece) == 1:
            kept += piece
            continue
        inside = _without_asides(_without_glosses(piece[1:-1], clauses), clauses)
        before = less(_last_statement(kept), *SLIGHT)
        after = less([later[0] for later in pieces[at + 1 :]], K.FILLER)[:1]
        said = less(inside, *SLIGHT, K.MEANS)
        if _is_another_name(said, before, kept) or _is_an_example(piece[1:]):
            kept = [_as_glossed(token, inside) for token in kept]
            continue
        if not of_kind(inside, K.MEASURE, K.NUMBER):
            kept += inside
        elif not of_kind(before, *NAMING) or _is_an_operand(before, kept[-1], after):
            kept += [piece[0], *inside, piece[-1]]
        elif link_in(inside) is not None:
            sort(inside, clauses, is_apart=True)
        elif has_arithmetic(inside) or len(quantities(inside)) == 1:
            is_local = of_kind(after, K.MARGIN, *ARITHMETIC) or _is_one_term(inside, before)
            name = closing_name(before) if is_local else []
            clauses.definitions.append(NamedFormula(name, less(inside, K.STATEMENT, *DISPLAY)))
        else:
            kept += inside
    return kept


def _is_an_operand(before: list[Lexeme], last: Lexeme, after: list[Lexeme]) -> bool:
    """Of a bracket, by the words either side of it."""
    follows_a_link = before[-1].kind in (*ARITHMETIC, K.MEANS, K.AS, K.AVERAGE)
    opens_a_formula = last.kind is K.FILLER and of_kind(after, *OPERATORS)
    return follows_a_link or last.says("is", "are", "be") or bool(opens_a_formula)


def _last_statement(tokens: list[Lexeme]) -> list[Lexeme]:
    breaks = [at for at, token in enumerate(tokens) if token.kind in (K.STOP, K.DEFINE)]
    return tokens[breaks[-1] + 1 :] if breaks else tokens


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


def _as_glossed(token: Lexeme, inside: list[Lexeme]) -> Lexeme:
    """A loose name, as in "turnover (sales)", is loose no more."""
    is_glossed = token.sense == "loose" and quantities(inside[-1:]) == [token.quantity]
    return replace(token, text=inside[-1].text, sense="") if is_glossed else token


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
