"""Verbs and loose nouns, whose sense turns on what is beside them: settled, or else refused."""

from dataclasses import replace
from itertools import pairwise

from tieout.answers.figures.books import Books
from tieout.answers.grammar.formulas.arithmetic import combined
from tieout.answers.grammar.tokens import (
    ARITHMETIC,
    Lexeme,
    Quantity,
    UnreadError,
    less,
    of_kind,
    of_sense,
    quantities,
)
from tieout.answers.grammar.tokens import TokenKind as K
from tieout.answers.grammar.words import measures
from tieout.answers.grammar.words.naming import named as measure_named
from tieout.core import metrics
from tieout.core.amounts.models import Unit

_BETWEEN_NOUNS = (
    K.FILLER,
    K.VERB,
    K.TIME,
    K.FROM,
    K.TO,
    K.BY,
    K.AS,
    K.TOTAL,
    K.ASK,
    K.CLOSING,
    K.COMMA,
)
_PAYING = ("spend", "pay", "expense", "buy", "return", "buy back")
_PAID_IN_CASH = ("capex", "buybacks", "acquisitions")
_LEFT = ("net_income", "gross_profit", "operating_income", "free_cash_flow", "cash")
_SHARES = {False: "diluted_shares", True: "common stock shares outstanding"}
"""What a flow is per share of, and what a balance is."""


def settled(tokens: list[Lexeme], display: list[Lexeme], books: Books) -> list[Lexeme]:
    """With a measure for each paraphrase of one, and with no verb or noun left."""
    verbs = {token.sense for token in of_kind(tokens, K.VERB)}
    tokens = _with_capital_returned(tokens, verbs)
    tokens = _with_nouns_applied(_with_a_verbs_measure(tokens, display, books), books)
    _refuse_other_senses(tokens, display)
    tokens = _with_verbs_checked(tokens)
    if _keys(tokens) == ["comparable_sales"] and len(of_kind(tokens, K.TIME)) < 2:
        tokens = less(tokens, K.MOVE)  # it is a change already
    if _is_an_amount(tokens, display):
        gross_profit = Quantity.of("gross_profit")
        tokens = [t.meaning(gross_profit) if t.says("gross margin") else t for t in tokens]
    return less(tokens, K.FILLER, K.AS, K.CLOSING)


def on_its_basis(tokens: list[Lexeme]) -> list[Lexeme]:
    """As in "EPS, non-GAAP". Beside two measures, it could be said of either."""
    if not (bases := of_kind(tokens, K.ADJUSTED)):
        return tokens
    keys = _keys(tokens)
    metric = metrics.find(keys[0]) if len(keys) == 1 else None
    is_beside_gaap = any(token.text.lower().startswith("gaap") for token in tokens)
    if metric is None or is_beside_gaap or of_kind(tokens, K.MARGIN):
        raise UnreadError(bases)
    adjusted = Quantity.of(metrics.adjusted(metric).key)
    return [t.meaning(adjusted) if t.quantity else t for t in less(tokens, K.ADJUSTED)]


def _keys(tokens: list[Lexeme]) -> list[str]:
    return [quantity.metric for quantity in quantities(tokens)]


def _with_capital_returned(tokens: list[Lexeme], verbs: set[str]) -> list[Lexeme]:
    """Buybacks and dividends, or whichever of them the question says that it was through."""
    nouns = of_sense(tokens, "holders", "capital")
    ways = [token for token in tokens if token.metric in ("buybacks", "dividends")]
    is_to_holders = of_sense(tokens, "holders") and ("pay" in verbs or of_sense(tokens, "portion"))
    if not (is_to_holders or ("return" in verbs and (nouns or ways or _cash(tokens)))):
        return tokens
    said = [*nouns, *ways, *of_sense(tokens, "return")]
    each = list(dict.fromkeys(quantities(ways))) or [*map(Quantity.of, ("buybacks", "dividends"))]
    returned = combined(each[0], "+", each[1]) if each[1:] else each[0]
    first, last = min(map(tokens.index, said)), max(map(tokens.index, said))
    joining = of_kind(
        tokens[first:last], K.AND, K.PLUS, K.TO, K.COMMA, K.SUM, K.OPEN, K.CLOSE, K.BY
    )
    measure = tokens[first].meaning(replace(returned, is_outlay=True))
    rest = [token for token in tokens[first:] if token not in said and token not in joining]
    return [
        *tokens[:first],
        measure,
        replace(measure, kind=K.VERB, sense="pay", quantity=None),
        *rest,
    ]


def _cash(tokens: list[Lexeme]) -> list[Lexeme]:
    return [token for token in tokens if token.kind is K.MEASURE and token.says("cash")]


def _with_a_verbs_measure(
    tokens: list[Lexeme], display: list[Lexeme], books: Books
) -> list[Lexeme]:
    """What a company earns is net income, and what a part brings in is revenue."""
    parts, verbs = of_kind(tokens, K.PART), of_kind(tokens, K.VERB)
    if quantities(tokens) or len(verbs) != 1:
        return tokens
    (verb,) = verbs
    key = (measures.OF_A_PARTS_VERB if parts else measures.OF_A_VERB).get(verb.sense)
    if key is None or (verb.sense == "sell" and not (display or of_sense(tokens, "how much"))):
        return tokens
    if verb.sense == "lose" and not _is_a_loss(verb, tokens, books):
        raise UnreadError(verbs)
    return [token.meaning(Quantity.of(key)) if token is verb else token for token in tokens]


def _is_a_loss(verb: Lexeme, tokens: list[Lexeme], books: Books) -> bool:
    """What a profitable part loses may be sales, or anything else."""
    parts = of_kind(tokens, K.PART)
    if not parts:
        return verb.says("lose", "lost")
    rows = (row for part in parts for row in books.printed.of_part(part.sense, "operating_income"))
    is_its_own = not of_kind(tokens, K.FROM, K.TO)
    return is_its_own and any(row.values[-1].amount.value < 0 for row in rows)


def _with_nouns_applied(tokens: list[Lexeme], books: Books) -> list[Lexeme]:
    for noun in of_kind(tokens, K.NOUN):
        said = less(tokens, *_BETWEEN_NOUNS)
        at = said.index(noun)
        before, beside = said[max(at - 1, 0) : at], said[max(at - 1, 0) : at + 2]
        says_no_more = {
            "net": any(q.metric in measures.NET_ALREADY or q.row for q in quantities(beside)),
            "stock": any(q.unit is Unit.SHARES for q in quantities(tokens)),
            "business": bool(of_kind(before, K.PART)),
            "members": any(q.row and q.unit in (None, Unit.NUMBER) for q in quantities(before)),
        }
        amount = next((q for q in quantities(before) if q.unit is Unit.MONEY), None)
        is_a_term = of_kind(beside, *ARITHMETIC) or of_kind(tokens, K.SHARE_OF)
        if noun.sense in measures.IN_A_FORMULA and is_a_term:
            meant = noun.meaning(Quantity.of(measures.IN_A_FORMULA[noun.sense]))
            tokens = [meant if token is noun else token for token in tokens]
        elif noun.sense == "per share" and amount:
            each = combined(amount, "/", measure_named(_SHARES[amount.is_balance], books))
            tokens = [t.meaning(each) if t is before[0] else t for t in tokens if t is not noun]
        elif says_no_more.get(noun.sense):
            tokens = [token for token in tokens if token is not noun]
        else:
            raise UnreadError([noun])
    return tokens


def _refuse_other_senses(tokens: list[Lexeme], display: list[Lexeme]) -> None:
    named, has_arithmetic = quantities(tokens), bool(of_kind(tokens, *ARITHMETIC))
    is_money = any(each.unit is Unit.MONEY for each in named) and not has_arithmetic
    is_undivided = all(each.is_pure or each.metric in measures.NEVER_CURRENT for each in named)
    is_a_share = of_kind(tokens, K.SHARE_OF, K.RANK, K.PART) or of_sense(tokens, "how much")
    doubts = {
        # A count of acquisitions is not what they cost.
        "count": is_money and not display,
        # Current taxes are a part of taxes.
        "current": not is_undivided,
        "both ends": not of_kind(tokens, K.AVERAGE),
        "left": not of_kind(tokens, K.MINUS) and not any(q.metric in _LEFT for q in named),
        # The cash that is left after spending is no balance.
        "after": any(each.is_balance for each in named) and not all(q.is_balance for q in named),
        "both terms": not set(_keys(tokens)) <= measures.OF_BOTH_TERMS,
        # "What makes up revenue?" is not a question of how much.
        "portion": not is_a_share
        or (
            is_money
            and not _is_outlay(named)
            and len(named) == 1
            and not of_kind(tokens, K.PART, K.AXIS)
        ),
    }
    is_a_label = not (of_kind(tokens, K.ASK) or of_sense(tokens, "loose"))
    is_loose = not (has_arithmetic or is_a_label or of_sense(tokens, *_PAYING))
    if refused := [
        token
        for token in less(tokens, K.PART)
        if doubts.get(token.sense) or (is_loose and token.says(*measures.TOO_LOOSE))
    ]:
        raise UnreadError(refused)


def _is_outlay(named: list[Quantity]) -> bool:
    return any(each.is_outlay or each.row or each.metric in measures.OUTLAYS for each in named)


def _are_outlays(named: list[Quantity]) -> bool:
    return all(each.metric in measures.OUTLAYS for each in named)


def _with_verbs_checked(tokens: list[Lexeme]) -> list[Lexeme]:
    """A verb may rule a measure out: inventory is not spent, and cash is not what was generated."""
    is_paid = of_sense(tokens, *_PAYING) or any(
        "paid" in each.words or each.metric in _PAID_IN_CASH for each in quantities(tokens)
    )
    if is_paid and len(quantities(tokens)) > 1:
        # In "how much cash did it pay", cash is only what it paid with.
        said = less(tokens, *_BETWEEN_NOUNS)
        paid_with = [
            cash
            for cash in _cash(said)
            if quantities(said[max(said.index(cash) - 1, 0) : said.index(cash) + 2])[1:]
        ]
        tokens = [token for token in tokens if token not in paid_with]
    named = quantities(tokens)
    flows = [each for each in named if not each.is_balance]
    is_got = any(verb.says("get", "got") for verb in tokens)
    fits = {
        **dict.fromkeys(_PAYING, _is_outlay(flows)),
        "make": bool(flows) and not (is_got and _are_outlays(flows)),
        **dict.fromkeys(("earn", "bring in"), not _are_outlays(flows)),
        "return": False,
        "buy back": "buybacks" in _keys(tokens),
        "sell": "revenue" in _keys(tokens),
        "owe": bool(named) and not flows,
    }
    if unfit := [verb for verb in of_kind(tokens, K.VERB) if not fits.get(verb.sense)]:
        raise UnreadError(unfit)
    said = less(tokens, K.FILLER)
    governed = [to for verb, to in pairwise(said) if (verb.kind, to.kind) == (K.VERB, K.TO)]
    return [token for token in less(tokens, K.VERB) if token not in governed]


def _is_an_amount(tokens: list[Lexeme], display: list[Lexeme]) -> bool:
    """Then "gross margin" is gross profit."""
    in_dollars = any(token.sense != "points" for token in of_kind(display, K.ABSOLUTE, K.SCALE))
    beside = [q for q in quantities(tokens) if q.unit is Unit.MONEY]
    return in_dollars or bool(beside and of_kind(tokens, *ARITHMETIC))
