"""What a comma sets off: a formula that spells out a measure, or a sum to be worked out first."""

from collections.abc import Sequence
from dataclasses import replace

from tieout.answers.grammar.quantities import ARITHMETIC
from tieout.answers.grammar.tokens import Lexeme, less, of_kind
from tieout.answers.grammar.tokens import TokenKind as K
from tieout.core import metrics
from tieout.core.expressions import formula_of, terms_in


def made_of(keys: Sequence[str]) -> list[str]:
    """These metrics, with the terms of their formulas and of those terms' own."""
    used = list(keys)
    for key in used:  # which grows as formulas are opened
        if (metric := metrics.find(key)) and (formula := formula_of(metric)):
            used += [term.name for term in terms_in(formula) if term.name not in used]
    return used


def spells_out(before: Sequence[Lexeme], after: Sequence[Lexeme]) -> bool:
    """As in "net debt, debt less cash". With any other term, it may be a second thing asked for."""
    named, terms = ([t.quantity.metric for t in side if t.quantity] for side in (before, after))
    is_a_formula = of_kind(after, *ARITHMETIC) and not of_kind(before, *ARITHMETIC)
    if len(named) != 1 or len(terms) < 2 or not is_a_formula:
        return False
    if of_kind(after, K.TIME, K.MEANS, K.AS, K.USING, K.COLON):
        return False
    return set(terms) <= set(made_of(named)[1:])


def grouped(tokens: list[Lexeme]) -> list[Lexeme]:
    """In "a less b, divided by c", the comma says that a less b comes first."""
    for at, comma in enumerate(tokens[:-1]):
        head, tail = tokens[:at], tokens[at + 1 :]
        is_a_pause = comma.kind is K.COMMA and tail[0].kind in (K.OVER, K.TIMES)
        is_a_sum = of_kind(head, K.PLUS, K.MINUS) and not of_kind(head, K.OPEN, K.VERSUS)
        if is_a_pause and is_a_sum and of_kind(tail, K.MEASURE, K.NUMBER):
            start = len(head) - len(_from_its_first_term(head))
            opening, closing = replace(comma, kind=K.OPEN), replace(comma, kind=K.CLOSE)
            return [*head[:start], opening, *head[start:], closing, *tail]
    return tokens


def without_echo(tokens: list[Lexeme]) -> list[Lexeme]:
    """The end of "Pumps revenue in 2025, total segment revenue" only says the start again."""
    at = max((n for n, token in enumerate(tokens) if token.kind is K.COMMA), default=0)
    head, echo = tokens[:at], less(tokens[at + 1 :], K.TOTAL, K.FILLER)
    if [token.sense for token in echo] != ["segment", ""] or len(of_kind(head, K.PART)) != 1:
        return tokens
    return head if [t.quantity for t in of_kind(head, K.MEASURE)] == [echo[1].quantity] else tokens


def _from_its_first_term(tokens: list[Lexeme]) -> list[Lexeme]:
    while tokens and tokens[0].kind in (K.ASK, K.FILLER, K.COMPANY, K.COLON):
        tokens = tokens[1:]
    return tokens
