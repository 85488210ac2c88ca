"""What "higher", "exceed" and "how many times" mean, which turns on how many things are named."""

from dataclasses import replace
from itertools import pairwise

from tieout.answers.grammar.tokens import (
    ARITHMETIC,
    PAUSES,
    Lexeme,
    UnreadError,
    less,
    of_kind,
    of_sense,
    quantities,
)
from tieout.answers.grammar.tokens import TokenKind as K

_COMPARING = ("more", "fewer", "over", "under")


def read(tokens: list[Lexeme], display: list[Lexeme], is_of_companies: bool) -> list[Lexeme]:
    tokens = [_by_what_follows(token, tokens[at + 1 :]) for at, token in enumerate(tokens)]
    if of_kind(tokens, K.MEASURE)[1:] or of_kind(tokens, K.PART)[1:]:
        return _of_terms(tokens, display)
    is_a_ranking = is_of_companies or of_kind(tokens, K.AXIS, K.WHICH)
    return tokens if is_a_ranking else _of_periods(tokens)


def _by_what_follows(token: Lexeme, rest: list[Lexeme]) -> Lexeme:
    if token.says("less") and any(later.says("than") for later in rest):
        return replace(token, kind=K.RANK, sense="fewer")
    if token.sense == "relative" and not of_kind(rest[:1], K.TIME):
        return replace(token, kind=K.SHARE_OF)
    return token


def _compares(token: Lexeme) -> bool:
    return token.sense in _COMPARING or token.kind is K.GAP


def _of_periods(tokens: list[Lexeme]) -> list[Lexeme]:
    """One thing is higher than it was, so the comparison is its change."""
    said = less(tokens, *PAUSES)
    if said and said[-1].says("than"):  # than something that is no period
        raise UnreadError(said[-2:])
    found = []
    for token, after in pairwise([*tokens, Lexeme(K.STOP, "")]):
        if not _compares(token):
            found.append(token)
            continue
        found.insert(0, replace(token, kind=K.MOVE, sense="" if token.kind is K.GAP else "than"))
        if after.when:
            found.append(replace(token, kind=K.VERSUS, text=""))
    if of_sense(tokens, "times") and of_kind(tokens, K.TIME)[1:]:
        return [Lexeme(K.MOVE, "", sense="than"), *less(found, K.TIMES)]
    return found


def _of_terms(tokens: list[Lexeme], display: list[Lexeme]) -> list[Lexeme]:
    """It is their multiple or their difference, or else asks which is the greater."""
    if multiples := of_sense(tokens, "times"):
        dividing = of_kind(tokens, K.VERSUS)
        is_between = quantities(tokens[: tokens.index(multiples[0])])
        if is_between and not of_kind(tokens, *ARITHMETIC, K.VERSUS, K.TO):
            dividing = multiples  # "capex was how many times depreciation"
        kept = (token for token in tokens if not _compares(token))
        return [replace(token, kind=K.OVER) if token in dividing else token for token in kept]
    if any(token.says("as a ratio") for token in display):
        return [replace(t, kind=K.OVER) if t.kind is K.VERSUS else t for t in tokens]
    if of_kind(display, K.PERCENT):
        if outcomes := of_kind(tokens, K.OUTCOME):
            raise UnreadError(outcomes)
        return tokens
    is_a_difference = bool(of_sense(tokens, "how much", "count"))
    ranks = [token for token in of_kind(tokens, K.RANK) if is_a_difference and _compares(token)]
    return [replace(token, is_inner=True) if token in ranks else token for token in tokens]
