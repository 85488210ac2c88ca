"""Puts the formulas that a question defines in the place of their names."""

from dataclasses import replace
from itertools import groupby, pairwise

from tieout.answers.figures.books import Books
from tieout.answers.grammar.clauses import inputs, talk
from tieout.answers.grammar.clauses.sorting import initials
from tieout.answers.grammar.clauses.statements import NAMING, Clauses, NamedFormula, has_arithmetic
from tieout.answers.grammar.formulas import constructions, senses
from tieout.answers.grammar.formulas.arithmetic import keys_in, made_of, opened, with_terms
from tieout.answers.grammar.tokens import (
    ARITHMETIC,
    PAUSES,
    Lexeme,
    Quantity,
    UnreadError,
    less,
    of_kind,
    of_sense,
    quantities,
)
from tieout.answers.grammar.tokens import TokenKind as K
from tieout.answers.grammar.words import paraphrases
from tieout.answers.grammar.words.scanning import spelling
from tieout.core.amounts.models import Unit
from tieout.text.words import word_set

_OF_NO_NAME = (K.FILLER, K.RATIO, K.TOTAL, K.TIME, K.COMPANY, K.CLOSING, K.ASK, *PAUSES)
_OF_A_NAME = (*NAMING, *ARITHMETIC, K.RATIO, K.ADJUSTED, K.GAP, K.USING, K.AS)
_NARROWING = word_set(
    """exclude excluding excludes ex include including includes except without ignore ignoring
    restated originally constant organic forma subsidiary subsidiaries domestic international
    foreign overseas continuing discontinued instead why"""
)


def applied(clauses: Clauses, books: Books) -> list[Lexeme]:
    """What is asked. A definition goes into those that use it before they are read."""
    asked, pending = clauses.asked, list(clauses.definitions)
    pending = [_as_it_is_used(each, [NamedFormula([], asked), *pending]) for each in pending]
    while pending:
        definition = next((d for d in pending if d.name and not _uses_any(d, pending)), pending[-1])
        pending.remove(definition)
        if not _is_used(definition, [NamedFormula([], asked), *pending]):
            asked, definition = _with_it(asked, definition), replace(definition, name=[])
        if not definition.name:
            asked = _in_place_of_its_name(asked, definition, books)
            continue
        formula = _formula(definition, books)
        later = [_spelt(other.name) for other in pending]
        asked = _replaced(asked, definition.name, formula, later)
        pending = [
            replace(other, formula=_replaced(other.formula, definition.name, formula, later))
            for other in pending
        ]
    return inputs.applied(asked, paraphrases.resolved(clauses.inputs, books))


def _spelt(tokens: list[Lexeme]) -> list[str]:
    """The same for "FCF" and "free cash flow"."""
    named = less(tokens, *_OF_NO_NAME)
    return [t.quantity.text if t.quantity else " ".join(spelling(t.text)) for t in named]


def _has(tokens: list[Lexeme], name: list[str]) -> bool:
    spelt = _spelt(tokens)
    return bool(name) and any(spelt[at : at + len(name)] == name for at in range(len(spelt)))


def _uses_any(definition: NamedFormula, others: list[NamedFormula]) -> bool:
    return any(_is_used(other, [definition]) for other in others if other is not definition)


def _is_used(definition: NamedFormula, others: list[NamedFormula]) -> bool:
    name = _spelt(definition.name)
    formulas = [other.formula for other in others if other is not definition]
    within = made_of([key for each in formulas for q in quantities(each) for key in keys_in(q)])
    short = initials(less(definition.name, K.TIME, K.RATIO))
    is_named = any(_has(each, name) or [t for t in each if t.text in short] for each in formulas)
    return is_named or (len(name) == 1 and name[0] in within)


def _as_it_is_used(definition: NamedFormula, others: list[NamedFormula]) -> NamedFormula:
    """Without the words that lead up to its name: "for our purposes, cover is"."""
    others = [other for other in others if other is not definition]
    for at in range(len(definition.name)):
        shorter = replace(definition, name=definition.name[at:])
        if _is_used(shorter, others):
            return shorter
        if not talk.is_harmless(definition.name[at]):
            return definition
    return replace(definition, name=[])  # "for this purpose it is"


def _with_it(asked: list[Lexeme], definition: NamedFormula) -> list[Lexeme]:
    """What is defined and never named again is what is asked for: "What was it in 2025?"."""
    name = definition.name
    words = {word for token in less(name, *_OF_NO_NAME) for word in spelling(token.text)}
    is_said_in_brief = words <= {word for token in asked for word in spelling(token.text)}
    if not quantities(asked):
        return [*asked, *(name if name else [Lexeme(K.UNKNOWN, "result")])]
    if not (
        is_said_in_brief or all(words.issuperset(spelling(t.text)) for t in asked if t.quantity)
    ):
        called = " ".join(token.text for token in less(name, *_OF_NO_NAME))
        raise UnreadError(reason=f"It defines “{called}”, and does not use it.")
    return asked


def _formula(definition: NamedFormula, books: Books) -> Quantity:
    tokens = less(definition.formula, K.COMPANY, K.ASK, K.MEANS, K.USING, K.DEFINE)
    tokens = less(tokens, K.EACH)
    if not quantities(tokens):  # "average debt is the mean of the 2023 and 2024 balances"
        tokens += of_kind(definition.name, K.MEASURE)
    tokens = paraphrases.resolved(tokens, books)
    if unknown := of_kind(tokens, K.UNKNOWN):
        raise UnreadError(unknown)
    tokens = senses.settled(tokens, [], books)
    formula, *others = constructions.read(tokens, books, adds_up=True)
    if others:
        raise UnreadError(reason="Its definition is a list, and not a formula.")
    return formula


def _replaced(
    tokens: list[Lexeme], name: list[Lexeme], formula: Quantity, later: list[list[str]]
) -> list[Lexeme]:
    """`later` are the names that are still to be defined, which are left as they are."""
    wanted, found, at = _spelt(name), [], 0
    while at < len(tokens):
        ends = range(at + 1, len(tokens) + 1) if _spelt([tokens[at]]) else ()
        if end := next((end for end in ends if _spelt(tokens[at:end]) == wanted), None):
            found += [_measure(tokens[at:end], formula), *of_kind(tokens[at:end], K.TIME)]
        elif tokens[at].text in initials(less(name, K.TIME, K.RATIO)):
            found.append(_measure([tokens[at]], formula))
        elif _spelt([tokens[at]]) in later:
            found.append(tokens[at])
        else:
            found.append(_redefined(tokens[at], wanted, formula))
        at = end or at + 1
    return found


def _redefined(token: Lexeme, name: list[str], formula: Quantity) -> Lexeme:
    """Where EBITDA is defined, so is the EBITDA margin."""

    def term(key: str) -> str:
        if [key] == name:
            return formula.text
        return opened(key, term) if name[0] in made_of([key])[1:] else key

    quantity = token.quantity
    if quantity is None or quantity.is_defined or with_terms(quantity.text, term) == quantity.text:
        return token
    text = with_terms(quantity.text, term)
    return token.meaning(replace(quantity, text=text, metric="", is_dated=formula.is_dated))


def _in_place_of_its_name(
    asked: list[Lexeme], definition: NamedFormula, books: Books
) -> list[Lexeme]:
    """The rest of the question gives the period, and what is done across periods."""
    said, dates = _without_its_dates(definition.formula, asked)
    formula = _formula(replace(definition, formula=said), books)
    is_over_periods = len(of_kind([*asked, *dates], K.TIME)) > 1 or of_kind(asked, K.COUNT)
    own = [] if is_over_periods and not formula.is_dated else [K.AVERAGE]
    own += [K.MOVE, K.COMPOUND] * bool(of_kind(said, K.MOVE) or len(_dates(said)) > 1)
    places = [at for at, token in enumerate(asked) if token.kind in _OF_A_NAME]
    _check_that_it_is_one_name(asked)
    within = of_kind(asked[places[0] : places[-1]], K.TO, K.FROM, K.BY, K.AND, K.VERSUS, K.RANK)
    name = [
        token
        for at, token in enumerate(asked)
        if token.kind in (*_OF_A_NAME, *own)
        or token in within
        or token.sense in ("how", "portion", "current")
        if token.kind in NAMING or not _joins_dates(asked, at)
    ]
    name += of_sense(asked, "times", "count")
    if scopes := _scopes(asked):
        raise UnreadError(scopes)
    _check_that_it_can_define(name, formula)
    is_of_its_own_dates = formula.is_dated and len(_dates(said)) > 1
    kept = [
        token
        for at, token in enumerate(asked)
        if token not in name
        if not (is_of_its_own_dates and _is_among(asked, at, said))
    ]
    return [*kept, _measure(name, formula), *dates]


def _check_that_it_is_one_name(asked: list[Lexeme]) -> None:
    """A name has no pause in it. In "the cushion, halved", what follows one alters the formula."""
    written = [token for token in of_kind(asked, *_OF_A_NAME, *PAUSES) if token.end]
    runs = (less(run, *PAUSES) for _, run in groupby(written, lambda token: token.kind in PAUSES))
    phrases = [run for run in runs if less(run, K.AS, K.RATIO)]
    if phrases[1:]:
        raise UnreadError(token for phrase in phrases[1:] for token in phrase)


def _scopes(asked: list[Lexeme]) -> list[Lexeme]:
    """Unknown words after the name that could be a part: "the yield for rentals"."""
    said = [token for token in asked if not token.says("the", "its", "their")]
    named = next((at for at, token in enumerate(said) if token.kind in NAMING), len(said))
    governed = [b for a, b in pairwise(said[named:]) if a.says("in", "for", "from", "within")]
    return talk.doubtful(governed)


def _dates(tokens: list[Lexeme]) -> set[object]:
    return {token.when.year for token in tokens if token.when}


def _joins_dates(tokens: list[Lexeme], at: int) -> bool:
    return tokens[at].kind not in (K.AVERAGE, K.MOVE) and bool(
        of_kind(less(tokens[at + 1 :], K.FILLER)[:1], K.TIME, K.COUNT)
    )


def _is_among(asked: list[Lexeme], at: int, formula: list[Lexeme]) -> bool:
    """Whether it only says again a period that the formula has, or joins two of them."""
    is_a_date = asked[at].when is not None or _joins_dates(asked, at)
    return is_a_date and _dates(asked) <= _dates(formula)


def _without_its_dates(
    formula: list[Lexeme], asked: list[Lexeme]
) -> tuple[list[Lexeme], list[Lexeme]]:
    """Periods that only follow a formula are the question's: "as capex over sales, for 2024"."""
    terms = of_kind(formula, K.MEASURE, K.NUMBER, K.CLOSE, K.NOUN)
    end = formula.index(terms[-1]) + 1 if terms else len(formula)
    dates = formula[end:]
    if of_kind(dates, K.AVERAGE) and of_kind(asked, K.AVERAGE):  # "and then the mean"
        formula, dates = formula[:end], []
    is_across = of_kind(formula, K.AVERAGE, K.MOVE) and of_kind(dates, K.BETWEEN, K.AND, K.TO)
    if is_across or of_kind(formula[:end], K.TIME) or not of_kind(dates, K.TIME, K.COUNT):
        return formula, []
    if of_kind(dates, K.VERSUS) and of_kind(formula, K.MOVE):
        # A change is from the year before anyway.
        years = [token.when.year or 0 for token in (*dates, *asked) if token.when]
        if len(years) != 2 or years[0] + 1 != years[1]:
            raise UnreadError(less(dates, K.FILLER))
        return formula[:end], []
    return formula[:end], dates


def _check_that_it_can_define(name: list[Lexeme], formula: Quantity) -> None:
    """No word of the name may narrow it, and a name that is known must be of the formula's kind."""
    unknown = of_kind(name, K.UNKNOWN)
    if narrowing := [t for t in unknown if t.says(*_NARROWING) or _is_proper(t, name)]:
        raise UnreadError(narrowing)
    known = quantities(name)
    used = made_of(keys_in(formula))
    is_worked_out = has_arithmetic(name) or of_kind(name, K.PLUS, K.MINUS)
    if is_worked_out and (lost := [t for t in name if t.quantity and t.metric not in used]):
        raise UnreadError(lost)
    if unknown or len(known) != 1 or less(name, K.MEASURE, K.VERB, K.RATIO, K.NOUN, K.ASK):
        return
    is_related = set(made_of(keys_in(known[0]))) & set(made_of(keys_in(formula)))
    is_loose = bool(of_sense(name, "loose")) or bool(of_kind(name, K.RATIO))
    is_an_amount = not formula.is_pure and formula.unit is not None
    if not is_loose and (known[0].is_pure is is_an_amount or not (is_related or formula.operator)):
        raise UnreadError(reason=f"It is unclear how {formula.words} bears on {known[0].words}.")


def _is_proper(token: Lexeme, name: list[Lexeme]) -> bool:
    is_in_title_case = all(each.text[0].isupper() for each in of_kind(name, *NAMING) if each.text)
    return token.text.istitle() and token.start > 0 and not (is_in_title_case and name[1:])


def _measure(name: list[Lexeme], formula: Quantity) -> Lexeme:
    """A bare number takes the unit of the metric whose name it has."""
    known = name[0].quantity if len(name) == 1 else None
    unit = known.unit if known and known.is_pure and formula.unit is Unit.NUMBER else formula.unit
    is_a_noun = not of_kind(name, K.ASK, K.VERB, *ARITHMETIC) and name[0].end
    called = " ".join(token.text for token in less(name, K.TIME, K.COMPANY, *PAUSES))
    words = f"{called} ({formula.words})" if is_a_noun else formula.words
    is_outlay = bool(formula.is_outlay or not formula.is_balance)
    quantity = replace(formula, words=words, unit=unit, metric="", is_defined=True)
    operator = "" if is_a_noun else formula.operator
    quantity = replace(quantity, operator=operator, is_outlay=is_outlay)
    return Lexeme(K.MEASURE, words, name[0].start, name[-1].end, quantity=quantity)
