"""Where one clause of a question ends and the next begins, with or without punctuation."""

from collections.abc import Iterator

from tieout.answers.grammar.clauses import talk
from tieout.answers.grammar.tokens import (
    PAUSES,
    Lexeme,
    bracketed,
    less,
    of_kind,
    quantities,
)
from tieout.answers.grammar.tokens import TokenKind as K

_ENDS_A_QUESTION = (K.MEASURE, K.TIME, K.NUMBER, K.CLOSE, K.PART, K.MOVE, K.AVERAGE, K.MARGIN)
_OPENS_A_POSTSCRIPT = (K.ASK, K.USING, K.ROUND, K.STATEMENT)


def clauses_of(tokens: list[Lexeme]) -> list[list[Lexeme]]:
    """Each with the pause before it."""
    return [
        each
        for clause in _at_their_openings(tokens)
        for part in _after_its_preamble(clause)
        for each in _before_its_postscript(part)
    ]


def _at_their_openings(tokens: list[Lexeme]) -> Iterator[list[Lexeme]]:
    """A new one starts with a pause, and with a word that asks, defines or gives a purpose."""
    clause: list[Lexeme] = []
    for group in bracketed(tokens):
        first = group[0]
        asks_anew = first.kind is K.ASK and not of_kind(clause, K.ASK)
        asks_anew &= first.sense != "order" or first.says("calculate", "compute")
        if (asks_anew or first.kind in (*PAUSES, K.DEFINE, K.PURPOSE)) and less(clause, *PAUSES):
            yield clause
            clause = []
        clause += group
    yield clause


def _after_its_preamble(clause: list[Lexeme]) -> list[list[Lexeme]]:
    """In "my editor wants the tax rate", what precedes the measure's phrase cannot qualify it."""
    said = less(clause, *PAUSES)
    if not (quantities(said) and said[0].text.split()[0].lower() in ("i", "my", "we", "our")):
        return [clause]
    for at, token in enumerate(clause):
        if token.quantity or talk.limits(token):
            break
        if token.says("the", "to", "its", "for") and of_kind(clause[:at], K.UNKNOWN):
            return [clause[:at], clause[at:]]
    return [clause]


def _before_its_postscript(clause: list[Lexeme]) -> list[list[Lexeme]]:
    """Speech has no full stops: "capex over sales use the cash flow statement and round it"."""
    if not quantities(clause):
        return [clause]
    end = clause.index(of_kind(clause, *_ENDS_A_QUESTION)[-1])
    for at in range(end + 1, len(clause)):
        rest = clause[at:]
        if _opens_a_postscript(rest) and of_kind(rest, K.UNKNOWN) and not talk.doubtful(rest):
            return [clause[:at], rest]
    return [clause]


def _opens_a_postscript(rest: list[Lexeme]) -> bool:
    if rest[0].says("for", "with"):  # "for the model" is a purpose, and "for credit" may be a part
        return any(token.says("the", "no", "nothing") for token in rest[1:2])
    is_an_opening = rest[0].says("just", "keep", "nothing", "everything", "i", "you")
    return is_an_opening or rest[0].kind in _OPENS_A_POSTSCRIPT
