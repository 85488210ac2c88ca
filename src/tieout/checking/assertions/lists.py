"""Pairs the amounts of a list with their periods, bases or names: "respectively"."""

import re
from dataclasses import replace
from itertools import product

from tieout.checking.assertions.clauses import Clause, Tokens, has_content
from tieout.checking.assertions.tokens import SentenceToken, SentenceTokenKind
from tieout.checking.assertions.words import is_verb
from tieout.core.periods.models import When

_LENGTHS = {"three": 3, "six": 6, "nine": 9, "twelve": 12}
_TWO_LENGTHS = re.compile(r"(?i)(three|six|nine)-? and (six|nine|twelve)")


def unlisted(clause: Clause, sentence: Tokens) -> list[Clause] | None:
    """A clause for each amount of the list, or None if they cannot be told apart."""
    count = len(clause.amounts)
    own = _periods(clause.tail) or _periods(clause.head)
    bases = [token for token in clause.head + clause.tail if token.basis]
    if len(own) == count:
        return _each_with(clause, own, SentenceTokenKind.PERIOD)
    if len(bases) == count:
        return _each_with(clause, bases, SentenceTokenKind.BASIS)
    around = _periods([token for token in sentence if token not in clause.tokens])
    is_lengths = len(around) >= count and len({_length(t) for t in around[:count]}) == count
    if is_lengths and len(own) <= 1 and _is_comparison(clause):
        # "compared with $3 and $4 in the same periods of 2022"
        earlier = [replace(t, when=When(months=_length(t), quarters_back=4)) for t in around]
        return _each_with(clause, earlier[:count], SentenceTokenKind.PERIOD)
    if not own and len(around) == count:
        return _each_with(clause, around, SentenceTokenKind.PERIOD)
    return _by_name(clause) if len(own) <= 1 else None


def has_listed_periods(clause: Clause) -> bool:
    is_paired = any(token.word == "respectively" for token in clause.tail + clause.asides)
    return is_paired and len(_periods(clause.tail)) > 1


def with_shared_periods(clauses: list[Clause]) -> list[Clause]:
    """For "a profit of $1 million and a loss of $2 million in 2024 and 2023, respectively"."""
    clauses = list(clauses)
    for at, last in enumerate(clauses):
        if len(last.amounts) > 1 or not has_listed_periods(last):
            continue
        periods = _periods(last.tail)
        first = at + 1 - len(periods)
        listed = clauses[max(first, 0) : at + 1]
        if first >= 0 and all(len(c.amounts) == 1 and not _periods(c.tail) for c in listed[:-1]):
            clauses[first : at + 1] = [
                _each_with(clause, [period], SentenceTokenKind.PERIOD)[0]
                for clause, period in zip(listed, periods, strict=True)
            ]
    return clauses


def _is_comparison(clause: Clause) -> bool:
    return any(token.word in ("compared", "versus", "from") for token in clause.head)


def _length(token: SentenceToken) -> int | None:
    return token.when.months if token.when else None


def _periods(tokens: Tokens) -> Tokens:
    """Each whole: "the three and nine months ended June 30, 2024 and 2023" is four."""
    found = [token for token in tokens if token.when]
    lengths = _TWO_LENGTHS.match(found[0].text) if found else None
    if not lengths:
        return _sharing_lengths(found)
    months = [_LENGTHS[word.lower()] for word in lengths.groups()]
    if len(found) > 1:
        return []  # Filings order these four both ways.
    return [
        replace(token, when=replace(token.when, months=length))
        for token, length in product(found, months)
        if token.when
    ]


def _sharing_lengths(periods: Tokens) -> Tokens:
    """In "the quarters ended May 4, 2025 and May 5, 2024", the second is a quarter too."""
    length = _length(periods[0]) if periods else None
    return [
        replace(token, when=replace(token.when, months=length))
        if token.when and token.when.month and not token.when.months
        else token
        for token in periods
    ]


def _each_with(clause: Clause, choices: Tokens, piece: SentenceTokenKind) -> list[Clause]:
    head, tail = ([t for t in side if t.piece is not piece] for side in (clause.head, clause.tail))
    return [
        replace(clause, amounts=[amount], head=head, tail=[choice, *tail])
        for amount, choice in zip(clause.amounts, choices, strict=True)
    ]


def _by_name(clause: Clause) -> list[Clause] | None:
    for side in ("tail", "head"):
        names, shared = _names(getattr(clause, side))
        if len(names) == len(clause.amounts):
            # In "federal and state tax credits", the last name has the noun of both.
            noun = names[-1][1:] if side == "head" else []
            return [
                replace(clause, amounts=[amount], **{side: _named(name, noun, shared)})  # type: ignore[arg-type]
                for amount, name in zip(clause.amounts, names, strict=True)
            ]
    return None


def _named(name: Tokens, noun: Tokens, shared: Tokens) -> Tokens:
    has_noun = name[-1] in noun or name[-1].metric
    return [*name, *([] if has_noun else noun), *shared]


def _names(tokens: Tokens) -> tuple[list[Tokens], Tokens]:
    """The items between commas and "and", and the periods and closing verb that they share."""
    verbs = (at for at in range(len(tokens)) if is_verb(tokens, at) and has_content(tokens[:at]))
    joints = [at for at, token in enumerate(tokens) if token.word == "and"]
    end = next((at for at in verbs if joints and at > joints[-1]), len(tokens))
    names: list[Tokens] = [[]]
    for token in tokens[:end]:
        if token.word in (",", "and"):
            names.append([])
        elif not token.when:
            names[-1].append(token)
    shared = [token for token in tokens[:end] if token.when] + tokens[end:]
    return [name for name in names if has_content(name)], shared
