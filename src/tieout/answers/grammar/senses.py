"""Words whose sense turns on the measure beside them: settled here, or else refused."""

from dataclasses import replace

from tieout.answers.grammar import lexicon
from tieout.answers.grammar.quantities import ARITHMETIC
from tieout.answers.grammar.scanning import as_metric, quantity_of
from tieout.answers.grammar.tokens import Lexeme, Quantity, UnreadError, less, of_kind
from tieout.answers.grammar.tokens import TokenKind as K
from tieout.core import metrics
from tieout.core.amounts.models import Unit

_VERBS = (K.SPEND, K.PAY, K.EARN, K.RETURN, K.OWE)
_OPERATIONS = ("operations", "operating activities")


def settled(tokens: list[Lexeme], display: list[Lexeme]) -> list[Lexeme]:
    tokens = _with_a_parts_measure(tokens)
    _refuse_other_senses(tokens, display)
    tokens = _with_verbs_applied(less(tokens, K.COMPOSE, K.BOTH_TERMS, K.AS))
    tokens = _without_what_a_ratio_implies(tokens)
    if _keys(tokens) == ["comparable_sales"] and len(of_kind(tokens, K.TIME)) < 2:
        tokens = less(tokens, K.MOVE)  # it is a change already
    in_dollars = any(token.sense != "points" for token in of_kind(display, K.ABSOLUTE, K.SCALE))
    is_an_amount = in_dollars or of_kind(tokens, K.SHARE_OF)
    if is_an_amount:
        tokens = [as_metric(t, "gross_profit") if _says(t, "gross margin") else t for t in tokens]
    return [replace(t, kind=K.MINUS) if _says(t, "exceed", "exceeded") else t for t in tokens]


def on_its_basis(tokens: list[Lexeme]) -> list[Lexeme]:
    """As in "EPS, non-GAAP". Beside two measures, it could be said of either."""
    if not (bases := of_kind(tokens, K.ADJUSTED)):
        return tokens
    keys = _keys(tokens)
    metric = metrics.find(keys[0]) if len(keys) == 1 else None
    if metric is None or metric.adjusts or of_kind(tokens, K.AND, K.VERSUS, K.MARGIN):
        raise UnreadError(bases)
    adjusted = quantity_of(metrics.adjusted(metric))
    return [replace(t, quantity=adjusted) if t.quantity else t for t in less(tokens, K.ADJUSTED)]


def with_objects(tokens: list[Lexeme]) -> list[Lexeme]:
    """Takes in the words that a measure's verb governs: cash generated, stock bought back."""
    if "buybacks" in _keys(tokens):
        return [token for token in tokens if not _says(token, "stock", "shares")]
    source = next((token for token in tokens if _says(token, *_OPERATIONS)), None)
    cash = next((token for token in tokens if _is_cash(token)), None)
    if not (source and cash and of_kind(tokens, K.EARN)):
        return tokens
    return [as_metric(t, "operating_cash_flow") if t is cash else t for t in tokens if t != source]


def _with_a_parts_measure(tokens: list[Lexeme]) -> list[Lexeme]:
    """What a part brings in is revenue, and what it loses is operating income."""
    verbs = [token for token in of_kind(tokens, K.EARN) if token.sense]
    if len(verbs) == 1 and of_kind(tokens, K.PART) and not _keys(tokens):
        at = tokens.index(verbs[0])
        is_of_the_part = of_kind(tokens[:at], K.PART) and not of_kind(tokens, K.FROM, K.TO, K.MOVE)
        if is_of_the_part or verbs[0].sense == "revenue":
            return [*tokens[:at], as_metric(verbs[0], verbs[0].sense), *tokens[at + 1 :]]
    if losses := [verb for verb in verbs if verb.sense != "revenue"]:
        raise UnreadError(losses)
    return tokens


def _says(token: Lexeme, *words: str) -> bool:
    return token.text.lower() in words


def _keys(tokens: list[Lexeme]) -> list[str]:
    return [token.quantity.metric for token in tokens if token.quantity]


def _is_cash(token: Lexeme) -> bool:
    return token.kind is K.MEASURE and token.text.lower() == "cash"


def _refuse_other_senses(tokens: list[Lexeme], display: list[Lexeme]) -> None:
    measures = [token.quantity for token in tokens if token.quantity]
    keys, has_arithmetic = set(_keys(tokens)), bool(of_kind(tokens, *ARITHMETIC))
    is_money = any(each.unit is Unit.MONEY for each in measures) and not has_arithmetic
    is_undivided = all(each.is_pure or each.metric in lexicon.NEVER_CURRENT for each in measures)
    doubts = {
        # A count of acquisitions is not what they cost.
        "count": is_money and not display,
        # Current taxes are a part of taxes.
        "current": not is_undivided,
        # In "What was Compute revenue?", it is no order.
        "order": len(of_kind(tokens, K.ASK)) > 1 and of_kind(tokens, K.ASK)[0].sense != "order",
        "both terms": not keys <= lexicon.OF_BOTH_TERMS,
        # "What makes up revenue?" is not a question of how much.
        "portion": not of_kind(tokens, K.SHARE_OF, K.RANK, K.PART),
    }
    is_loose = not has_arithmetic and not of_kind(tokens, K.SPEND, K.PAY, K.RETURN)
    if refused := [
        token
        for token in tokens
        if (token.kind is not K.PART and doubts.get(token.sense))
        or (is_loose and token.text.lower() in lexicon.TOO_LOOSE)
    ]:
        raise UnreadError(refused)


def _with_verbs_applied(tokens: list[Lexeme]) -> list[Lexeme]:
    """A verb may change the measure or rule it out: taxes paid are not the tax expense."""
    verbs = of_kind(tokens, *_VERBS)
    kinds = {verb.kind for verb in verbs}
    tokens = less(tokens, *_VERBS)
    is_paid = any(token.quantity and "paid" in token.quantity.words for token in tokens)
    is_beside_cash = is_paid and not of_kind(tokens, K.AND, K.VERSUS, *ARITHMETIC)
    if is_beside_cash or kinds & {K.SPEND, K.PAY, K.RETURN}:
        # In "how much cash did it pay", cash is only what it paid with.
        is_a_whole = of_kind(tokens, *ARITHMETIC)
        tokens = [token for token in tokens if is_a_whole or not _is_cash(token)]
    if K.RETURN in kinds:
        return _with_capital_returned(tokens, of_kind(verbs, K.RETURN)[0])
    if kinds & {K.SPEND, K.PAY}:
        tokens = [_as_outlay(token, is_paid=K.PAY in kinds) for token in tokens]
        if all(key and key not in lexicon.OUTLAYS for key in _keys(tokens)):
            raise UnreadError(verbs)
        return tokens
    first = next((token.quantity for token in tokens if token.quantity), None)
    if verbs and first and first.is_balance != (K.OWE in kinds):
        raise UnreadError(verbs)
    return tokens


def _as_outlay(token: Lexeme, is_paid: bool) -> Lexeme:
    key = token.quantity.metric if token.quantity else ""
    if is_paid and (name := lexicon.WHEN_PAID.get(key)):
        return replace(token, quantity=Quantity(text=f'line("{name}")', words=name))
    return as_metric(token, "capex") if key == "property_plant_equipment" else token


def _with_capital_returned(tokens: list[Lexeme], verb: Lexeme) -> list[Lexeme]:
    """Buybacks and dividends, or whichever of them the question says that it was through."""
    ways = [t for t in tokens if t.quantity and t.quantity.metric in ("buybacks", "dividends")]
    ways = ways or [as_metric(verb, "buybacks"), as_metric(verb, "dividends")]
    each = [way.quantity for way in ways if way.quantity]
    returned = replace(
        each[0],
        text=f"({' + '.join(way.text for way in each)})",
        words=" plus ".join(way.words for way in each),
        metric="",
    )
    start, end = min(verb.start, ways[0].start), max(verb.end, ways[-1].end)
    within = [token for token in tokens if start <= token.start <= end]
    joining = of_kind(within, K.AND, K.PLUS, K.TO, K.USING, K.COMMA, K.SUM, K.OPEN, K.CLOSE)
    kept = (token for token in tokens if token not in ways and token not in joining)
    measure = replace(verb, kind=K.MEASURE, quantity=returned)
    return sorted([measure, *kept], key=lambda token: token.start)


def _without_what_a_ratio_implies(tokens: list[Lexeme]) -> list[Lexeme]:
    """As in "ROE, using average equity", which is how it is worked out anyway."""
    keys = _keys(tokens)
    ratio = metrics.find(keys[0]) if len(keys) == 2 else None
    if ratio is None or f"average(positive({keys[1]})" not in ratio.formula:
        return tokens
    at = tokens.index(of_kind(tokens, K.MEASURE)[1])
    before = less(tokens[:at], K.TOTAL)
    if not of_kind(before[-1:], K.AVERAGE) or of_kind(before, K.AND, K.VERSUS, *ARITHMETIC):
        return tokens
    return [*less(before[:-1], K.USING, K.COMMA), *tokens[at + 1 :]]
