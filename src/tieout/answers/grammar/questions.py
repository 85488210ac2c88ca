"""A whole question, read for one company."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from tieout.answers.figures.books import Books
from tieout.answers.figures.calculating import MOST_FIGURES, Presentation, Wanted
from tieout.answers.figures.outlook import GuidanceQuestion
from tieout.answers.figures.trading import TradingQuestion
from tieout.answers.grammar import guidance, insiders
from tieout.answers.grammar.clauses import definitions
from tieout.answers.grammar.clauses.sorting import sorted_out
from tieout.answers.grammar.clauses.statements import Clauses
from tieout.answers.grammar.formulas import figures, senses, times
from tieout.answers.grammar.tokens import (
    ARITHMETIC,
    PAUSES,
    Lexeme,
    UnreadError,
    asking_by_how_much,
    less,
    of_kind,
    of_sense,
    quantities,
)
from tieout.answers.grammar.tokens import TokenKind as K
from tieout.answers.grammar.words import naming, paraphrases


@dataclass(frozen=True)
class FigureQuestion:
    wanted: list[Wanted]
    shown: Presentation


def companies_in(tokens: Sequence[Lexeme], asked: str) -> list[str]:
    """Their symbols. Another company is compared with, since "sales to Acme" are not Acme's."""
    said = less(tokens, K.FILLER)
    places = [at for at, token in enumerate(said) if token.kind is K.COMPANY]
    named = list(dict.fromkeys(said[at].sense for at in places))
    if named in ([], [asked]):
        return [asked]
    is_listed = all(
        of_kind(said[max(at - 1, 0) : at + 2], K.AND, K.COMMA, K.VERSUS)
        and not of_kind(said[at - 1 : at], K.FROM, K.TO)
        for at in places
        if said[at].sense != asked
    )
    is_compared = asked in named or of_kind(said, K.VERSUS)
    are_combined = of_kind(said[places[0] : places[-1]], *ARITHMETIC) or of_kind(said, K.SUM)
    if not is_listed or not is_compared or are_combined:
        raise UnreadError(said[at] for at in places if said[at].sense != asked)
    return list(dict.fromkeys([asked, *named]))


def read(
    text: str, tokens: list[Lexeme], books: Books
) -> FigureQuestion | GuidanceQuestion | TradingQuestion:
    """Raises UnreadError unless every token has its place."""
    is_of_companies = len({token.sense for token in of_kind(tokens, K.COMPANY)}) > 1
    clauses = sorted_out(times.in_context(naming.with_own_names(tokens, text, books)))
    display = clauses.display
    asked = _without_companies(definitions.applied(clauses, books))
    if insiders.is_asked_for(asked):
        return insiders.read(asked, books)
    asked = paraphrases.resolved(asked, books)
    if unknown := of_kind(asked, K.UNKNOWN):
        raise UnreadError(unknown)
    asked = senses.on_its_basis(asked)
    if guidance.is_asked_for(asked):
        guided = guidance.read(asked, display, books)
        if isinstance(guided, GuidanceQuestion):
            return guided
        return FigureQuestion(guided, _presentation(text, clauses, rank=0))
    _check_that_it_asks_how_much(asked, display)
    _check_its_statement(asked, of_kind(tokens, K.STATEMENT))
    asked = senses.settled(_without_loose_ends(asked), display, books)
    wanted, rank = figures.wanted(asked, display, books, is_of_companies)
    if len(wanted) > MOST_FIGURES:
        raise UnreadError(reason=f"It asks for more than {MOST_FIGURES} figures.")
    return FigureQuestion(wanted, _presentation(text, clauses, rank))


def _check_that_it_asks_how_much(tokens: list[Lexeme], display: list[Lexeme]) -> None:
    """As "How is revenue recognized?" and "What is the debt for?" do not."""
    is_a_level = of_sense(tokens, "level") or (
        of_kind(tokens, K.CLOSING) and of_kind(tokens, K.TIME)
    )
    if (where := of_sense(tokens, "where")) and not is_a_level:
        raise UnreadError(where)
    across = (K.MOVE, K.VERSUS, K.EACH, K.OUTCOME, K.COMPOUND, K.RANK)
    if (how := of_sense(tokens, "how")) and not of_kind(tokens, *across):
        raise UnreadError(how)
    apart = (K.MOVE, K.OUTCOME, K.RANK, K.GAP, K.MINUS, K.COMPOUND)
    if (by := asking_by_how_much(tokens)) and not of_kind(tokens, *apart):
        raise UnreadError(by)
    ending = [] if display or of_kind(tokens, K.TIME) else less(tokens, *PAUSES)[-1:]
    if left := [token for token in ending if token.says("on", "for", "in", "of")]:
        raise UnreadError(left)


def _check_its_statement(tokens: list[Lexeme], statements: list[Lexeme]) -> None:
    """A cash flow statement's change in inventory is not the change in its balance."""
    is_of_balances = all(quantity.is_balance for quantity in quantities(tokens))
    others = [token for token in statements if "cash flow" not in token.text.lower()]
    if statements and not others and is_of_balances and of_kind(tokens, K.MOVE):
        raise UnreadError(statements)


def _without_companies(tokens: list[Lexeme]) -> list[Lexeme]:
    """And without the words that join them."""
    said = less(tokens, K.FILLER)
    joints = [
        before
        for before, token in pairwise(said)
        if token.kind is K.COMPANY and before.kind in (K.AND, K.COMMA, K.VERSUS, K.BY)
    ]
    return [token for token in less(tokens, K.COMPANY) if token not in joints]


def _without_loose_ends(tokens: list[Lexeme]) -> list[Lexeme]:
    """The "and" of "did it rise, and by how much?", or of "in millions and rounded"."""
    said = less(tokens, K.FILLER, K.BY, K.AS, K.TO)
    loose = [
        token
        for token, after in zip(said, [*said[1:], None], strict=False)
        if token.kind is K.AND
        and (token is said[0] or after is None or after.kind in (K.ASK, *PAUSES))
    ]
    return [token for token in tokens if token not in loose]


def _presentation(text: str, clauses: Clauses, rank: int) -> Presentation:
    display = clauses.display
    asides = (f"“{text[aside[0].start : aside[-1].end]}”" for aside in clauses.asides)
    places = [int(token.number) for token in of_kind(display, K.ROUND) if token.number]
    remark = f"Taken to have no bearing on the figure: {'; '.join(asides)}"
    return Presentation(
        places=next(iter(places), None),
        power=next((int(token.sense) for token in of_kind(display, K.SCALE)), None),
        rank=rank,
        remarks=(remark,) if clauses.asides else (),
    )
