"""One term of a formula: a measure with its part, its own period, and its average or its change."""

from dataclasses import replace

from tieout.answers.figures.books import Books
from tieout.answers.figures.printed import WITHIN
from tieout.answers.grammar.formulas import times
from tieout.answers.grammar.formulas.arithmetic import scoped, share
from tieout.answers.grammar.tokens import Lexeme, Quantity, UnreadError, less, of_kind, quantities
from tieout.answers.grammar.tokens import TokenKind as K
from tieout.core.amounts.models import Unit

_OF_A_TERM = (K.PART, K.AXIS, K.TIME, K.AVERAGE, K.MOVE, K.OPENING, K.MARGIN, K.TOTAL)
_UNDATED = (K.PART, K.AXIS, K.MARGIN, K.TOTAL, K.FROM)
_OF_NO_TIME = (K.PART, K.AXIS, K.MARGIN, K.TOTAL, K.AVERAGE, K.MOVE, K.OPENING)


def of(tokens: list[Lexeme], books: Books) -> list[Lexeme]:
    """With one measure in the place of each term's words."""
    groups = _grouped([_as_a_measure(token) for token in tokens])
    found: list[Lexeme] = []
    for at, group in enumerate(groups):
        if not of_kind(group, K.MEASURE, K.PART):
            found += less(group, K.TOTAL)
            continue
        # A part with no measure has its neighbour's, as in "phones and tablets revenue".
        near = [token for other in (*groups[at:], *groups[at::-1]) for token in other]
        if not (named := quantities(near)):
            raise UnreadError(group)
        term = _term(named[0], group, books)
        if [each.text for each in quantities(found[-1:])] != [term.text]:  # unless it is said again
            found.append(group[0].meaning(term))
    return found


def _as_a_measure(token: Lexeme) -> Lexeme:
    if token.kind not in (K.NUMBER, K.DAYS):
        return token
    digits = token.text if token.kind is K.NUMBER else str(token.number)
    return token.meaning(Quantity(text=digits, words=digits))


def _grouped(tokens: list[Lexeme]) -> list[list[Lexeme]]:
    """The words of each term together, and every other token alone."""
    groups: list[list[Lexeme]] = []
    is_open = False
    for at, token in enumerate(tokens):
        is_of_a_term = token.kind in (K.MEASURE, *_OF_A_TERM) or _joins(tokens, at, groups)
        if is_of_a_term and is_open and not _starts_another(token, groups):
            groups[-1].append(token)
        elif is_of_a_term and is_open and token.kind is K.MEASURE:
            # What stands between two measures is said of the second: "share of a [was] average b".
            last = groups[-1].index(of_kind(groups[-1], K.MEASURE)[0]) + 1
            groups[-1:] = [groups[-1][:last], [*groups[-1][last:], token]]
        else:
            groups.append([token])
        is_open = is_of_a_term
    return groups


def _joins(tokens: list[Lexeme], at: int, groups: list[list[Lexeme]]) -> bool:
    """Whether a joining word is within a term: "average debt between 2023 and 2024"."""
    token, after = tokens[at], tokens[at + 1 : at + 2]
    group = groups[-1] if groups else []
    if token.kind is K.FROM and of_kind(after, K.PART):
        return not _starts_another(after[0], groups)
    is_across = bool(of_kind(group, K.AVERAGE, K.MOVE))
    if token.kind in (K.BETWEEN, K.FROM, K.TO, K.AND, K.VERSUS) and of_kind(after, K.TIME):
        return is_across and len(of_kind(group, K.TIME)) < 2 and _is_one_measure(group, tokens[at:])
    is_said_twice = token.kind is K.AND and quantities(group) == quantities(tokens[at:])[:1]
    return is_across and is_said_twice


def _is_one_measure(group: list[Lexeme], rest: list[Lexeme]) -> bool:
    following = quantities(rest[2:3])
    return not following or quantities(group) in ([], following)


def _starts_another(token: Lexeme, groups: list[list[Lexeme]]) -> bool:
    group = groups[-1] if groups else []
    if token.kind is K.MEASURE:
        is_across = bool(of_kind(group, K.AVERAGE, K.MOVE))
        return bool(quantities(group)) and not (is_across and token.quantity in quantities(group))
    # In "what share of revenue came from phones", the revenue is the whole's.
    before = [each for earlier in groups[:-1] for each in less(earlier, K.COMMA)]
    is_a_whole = [each.kind for each in before] == [K.SHARE_OF] and bool(quantities(group))
    return token.kind is K.PART and is_a_whole


def _term(quantity: Quantity, group: list[Lexeme], books: Books) -> Quantity:
    parts = of_kind(group, K.PART)
    if stray := of_kind(group, K.AXIS) * (not parts):
        raise UnreadError(stray)
    revenue = Quantity.of("revenue")
    if parts:
        name = WITHIN.join(dict.fromkeys(part.sense for part in parts))
        quantity, revenue = (scoped(each, name, books) for each in (quantity, revenue))
    if margins := of_kind(group, K.MARGIN):
        if quantity.is_pure:
            return quantity
        if quantity.unit not in (Unit.MONEY, None) or quantity.is_balance:
            raise UnreadError(margins)
        quantity = share(quantity, revenue)
    quantity = replace(quantity, is_total=bool(of_kind(group, K.TOTAL)))
    return _in_time(quantity, group, books) if less(group, K.MEASURE, *_UNDATED) else quantity


def _in_time(quantity: Quantity, group: list[Lexeme], books: Books) -> Quantity:
    across, openings = of_kind(group, K.AVERAGE, K.MOVE), of_kind(group, K.OPENING)
    when, _ = times.taken_from(less(group, K.MEASURE, *_OF_NO_TIME), books.calendar)
    is_an_average = bool(of_kind(across, K.AVERAGE))
    if len(across) > 1 or (not quantity.is_balance and openings):
        raise UnreadError([*across, *openings])
    text, words = quantity.text, quantity.words
    # The balance before is the period's opening one, be it a year or a quarter.
    before = f"previous({text})" if quantity.is_balance and when.back < 4 else when.before(text)
    if len(when.periods) > 1:
        if not across:
            raise UnreadError(of_kind(group, K.TIME))
        each = [times.dated(text, period, books.calendar) for period in when.periods]
    elif is_an_average and not quantity.is_balance:
        raise UnreadError(across)
    else:
        each = [before, text] if across else [before if openings or when.back else text]
    if is_an_average:
        text, words = f"average({', '.join(each)})", f"average {words}"
    elif across:
        function = "growth" if across[0].sense == "growth" else "change"
        text, words = f"{function}({each[-1]}, {each[0]})", f"the {function} in {words}"
        unit = Unit.PERCENT if function == "growth" else quantity.unit
        quantity = replace(quantity, unit=unit, is_balance=False)
    elif openings or when.back:
        text, words = before, f"opening {words}" if openings else f"earlier {words}"
    if len(when.periods) == 1:
        text = times.dated(text, when.periods[0], books.calendar)
    if when.periods:
        words += f" in {' and '.join(period.label for period in when.periods)}"
    is_dated = quantity.is_dated or bool(when.periods)
    return replace(
        quantity, text=text, words=words, is_dated=is_dated, metric="", row="", operator=""
    )
