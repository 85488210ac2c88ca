"""Puts the formulas that a question defines in the place of their names."""

import re
from dataclasses import replace

from tieout.answers.figures.books import Books
from tieout.answers.grammar import lexicon
from tieout.answers.grammar.clauses import DISPLAY, Clauses, NamedFormula
from tieout.answers.grammar.naming import with_own_names
from tieout.answers.grammar.quantities import QuantityParser
from tieout.answers.grammar.scanning import spelling
from tieout.answers.grammar.tokens import Lexeme, Quantity, UnreadError, less, of_kind
from tieout.answers.grammar.tokens import TokenKind as K
from tieout.core import metrics
from tieout.core.amounts.models import Unit

_NAMING = (K.MEASURE, K.UNKNOWN, K.MARGIN, K.RETURN)
_WITHIN_A_NAME = ("on", "of", "to", "total", "average", "ratio", "and")


def applied(clauses: Clauses, text: str, books: Books) -> list[Lexeme]:
    """What is asked. Later definitions explain the terms of earlier ones, so they go in first."""
    asked, pending = clauses.asked, list(clauses.definitions)
    if len(pending) == 1 and not of_kind(asked, *_NAMING):
        asked = _with_name_for_it(asked, pending[0].name)
    while pending:
        definition = pending.pop()
        formula = _formula(_without_its_base(definition, asked), text, books)
        if name := _spelt(definition.name):
            before = (asked, list(pending))
            later = [_spelt(other.name) for other in pending]
            asked = _replaced(asked, definition.name, formula, later)
            pending = [
                replace(other, formula=_replaced(other.formula, definition.name, formula, later))
                for other in pending
            ]
            if (asked, pending) == before:
                raise UnreadError(reason=f"It defines “{' '.join(name)}”, and does not use it.")
        else:
            asked = _in_place_of_its_name(asked, formula, books)
    return asked


def _with_name_for_it(asked: list[Lexeme], name: list[Lexeme]) -> list[Lexeme]:
    """As in "What was it in 2025?", after a definition."""
    at = next((n for n, token in enumerate(asked) if token.text in ("it", "that", "this")), None)
    return asked if at is None else [*asked[:at], *name, *asked[at + 1 :]]


def _without_its_base(definition: NamedFormula, asked: list[Lexeme]) -> NamedFormula:
    """A change is from the year before anyway, so a closing "vs 2023" adds nothing to 2024's."""
    formula, ending = definition.formula[:-2], definition.formula[-2:]
    whens = [token.when for token in [*ending, *asked] if token.when]
    is_compared = [token.kind for token in ending] == [K.VERSUS, K.TIME]
    if not is_compared or not of_kind(formula, K.MOVE) or len(whens) != 2:
        return definition
    base, now = whens
    if not base.year or now.quarter or replace(base, year=base.year + 1) != now:
        raise UnreadError(ending)
    return replace(definition, formula=formula)


def _formula(definition: NamedFormula, text: str, books: Books) -> Quantity:
    tokens = with_own_names(less(definition.formula, *DISPLAY), text, books)
    if unknown := of_kind(tokens, K.UNKNOWN):
        raise UnreadError(unknown)
    tokens = [token for token in tokens if token.text.lower() != "annual"]
    is_a_sum = bool(of_kind(tokens, K.SUM))
    formula, *others = QuantityParser(less(tokens, K.SUM), books, adds_up=is_a_sum).read()
    if others:
        raise UnreadError(reason="Its definition is a list, and not a formula.")
    return formula


def _spelt(tokens: list[Lexeme]) -> list[str]:
    """The same for "FCF" and "free cash flow"."""
    named = less(tokens, K.FILLER, K.RATIO, K.TOTAL, K.TIME)
    return [t.quantity.text if t.quantity else " ".join(spelling(t.text)) for t in named]


def _replaced(
    tokens: list[Lexeme], name: list[Lexeme], formula: Quantity, later: list[list[str]]
) -> list[Lexeme]:
    """`later` are the names that are still to be defined, which are left as they are."""
    wanted, found, at = _spelt(name), [], 0
    while at < len(tokens):
        ends = range(at + 1, len(tokens) + 1) if _spelt([tokens[at]]) else ()
        if end := next((end for end in ends if _spelt(tokens[at:end]) == wanted), None):
            found += [_measure(tokens[at:end], formula), *of_kind(tokens[at:end], K.TIME)]
        elif _spelt([tokens[at]]) in later:
            found.append(tokens[at])
        else:
            found.append(_redefined(tokens[at], wanted, formula))
        at = end or at + 1
    return found


def _redefined(token: Lexeme, name: list[str], formula: Quantity) -> Lexeme:
    """Where EBITDA is defined, so is the EBITDA margin."""

    def expanded(key: str) -> str:
        if [key] == name:
            return formula.text
        own = metric.formula if (metric := metrics.find(key)) else ""
        inner = re.sub(r"[a-z_]+", lambda word: expanded(word[0]), own)
        return key if inner == own else f"({inner})"

    quantity = token.quantity
    if quantity is None or not quantity.metric or expanded(quantity.metric) == quantity.metric:
        return token
    text = expanded(quantity.metric)
    quantity = replace(quantity, text=text, metric="", is_dated=formula.is_dated)
    return replace(token, quantity=quantity)


def _in_place_of_its_name(asked: list[Lexeme], formula: Quantity, books: Books) -> list[Lexeme]:
    """The name is one unbroken run of words, none of which could narrow what is asked."""
    places = [at for at, token in enumerate(asked) if token.kind in _NAMING]
    if not places:
        raise UnreadError(reason="It gives a formula, and no name that the formula is for.")
    name = asked[places[0] : places[-1] + 1]
    doubtful = [
        token
        for token in name
        if (token.kind not in _NAMING and token.text.lower() not in _WITHIN_A_NAME)
        or (token.kind is K.UNKNOWN and _may_narrow(token, books))
    ]
    if doubtful or len(of_kind(name, K.MEASURE)) > 2:
        raise UnreadError(doubtful or name)
    return [*asked[: places[0]], _measure(name, formula), *asked[places[-1] + 1 :]]


def _may_narrow(token: Lexeme, books: Books) -> bool:
    is_proper = token.text.istitle() and token.start > 0
    is_qualifier = token.text.lower() in lexicon.QUALIFIERS - {"net", "gross"}
    return is_proper or is_qualifier or books.printed.part_named(token.text) is not None


def _measure(name: list[Lexeme], formula: Quantity) -> Lexeme:
    """A bare number takes the unit of the metric whose name it has."""
    known = name[0].quantity if len(name) == 1 else None
    unit = known.unit if known and known.is_pure and formula.unit is Unit.NUMBER else formula.unit
    called = " ".join(token.text for token in less(name, K.TIME))
    is_bracketed = re.fullmatch(r"\([^()]*\)", formula.words)
    words = f"{called} {formula.words if is_bracketed else f'({formula.words})'}"
    quantity = replace(formula, words=words, unit=unit, metric="")
    return Lexeme(K.MEASURE, words, name[0].start, name[-1].end, quantity=quantity)
