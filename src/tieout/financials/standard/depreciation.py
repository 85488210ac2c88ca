"""Tell all depreciation and amortization from a part. Filers put the total's concepts on both."""

from collections.abc import Iterator
from decimal import Decimal
from functools import partial

from tieout.core.metrics import cash_flow as catalogue
from tieout.core.metrics.recipes import Recipe, concepts, sum_of
from tieout.financials.models import FiledFact
from tieout.financials.standard.doubts import Vote
from tieout.financials.standard.footing import amounts, first
from tieout.financials.standard.reports import Column, Doubt, PeriodicReport, step

_TOTALS = tuple(recipe.added[0] for recipe in catalogue.DEPRECIATION_AMORTIZATION.recipes)
_DEPRECIATION, _OTHER, _OF_INTANGIBLES, _OF_SOFTWARE = catalogue.DEPRECIATION_AMORTIZATION.parts
_OPERATING_CASH = concepts(*catalogue.OPERATING_CASH)
_IN_COSTS = concepts("CostOfGoodsAndServicesSoldDepreciation", "CostOfServicesDepreciation")
_INTANGIBLES = concepts(
    "IntangibleAssetsNetExcludingGoodwill", "FiniteLivedIntangibleAssetsNet", "Goodwill"
)
EVIDENCE = frozenset(_IN_COSTS + _INTANGIBLES)

_ROUNDING = Decimal("1.05")
_NEARBY_ROWS, _ROWS_OF_A_SECTION = 6, 50
_MORE_IN_COSTS = Doubt("the cost of sales holds more depreciation than the total")
_rounded = partial(Doubt, "it is a rounded figure from a note")
_without_amortization = partial(Doubt, "amortization is the statement's next line")


def votes(column: Column, report: PeriodicReport) -> Iterator[Vote]:
    operating = next((column[concept] for concept in _OPERATING_CASH if concept in column), None)
    if operating is None:
        return
    totals = [column[concept] for concept in _TOTALS if concept in column]
    if totals and (in_costs := first(column, _IN_COSTS)):
        yield _MORE_IN_COSTS, in_costs > max(total.value for total in totals) * _ROUNDING
    for concept in (*_TOTALS, _DEPRECIATION, _OTHER, _OF_INTANGIBLES):
        if concept in column and column[concept].value:
            yield _rounded(concept), step(column[concept].value) >= 100 * step(operating.value)
    amortization = column.get(_OF_INTANGIBLES)
    for total in totals:
        if amortization and _is_within(_ROWS_OF_A_SECTION, total, operating):
            is_their_sum = total.value == sum(amounts(column, [_DEPRECIATION, _OF_INTANGIBLES]))
            is_apart = _is_within(_NEARBY_ROWS, total, amortization) and not is_their_sum
            yield _without_amortization(total.concept), is_apart


def whole(offers: dict[Recipe, Decimal], column: Column, report: PeriodicReport) -> Recipe | None:
    if _MORE_IN_COSTS in report.doubts:
        return None
    parts = amounts(column, [_DEPRECIATION, _OF_INTANGIBLES])
    largest = max(offers.values(), default=0)
    for recipe, amount in offers.items():
        concept = recipe.added[0]
        if amount * 2 < largest or _rounded(concept) in report.doubts:
            continue
        if _without_amortization(concept) in report.doubts:
            return _sum(column, report, concept, _OF_INTANGIBLES)
        is_one_part = len(parts) == 2 and all(parts) and amount in parts
        if amount * _ROUNDING >= sum(parts) and not is_one_part:
            return recipe
    if _OTHER in column:
        is_the_rest = not offers and _DEPRECIATION not in column
        return _sum(column, report, _OTHER, _OF_INTANGIBLES) if is_the_rest else None
    if max([largest, *amounts(column, _IN_COSTS)]) > sum(parts):
        return None
    amortizes = _OF_INTANGIBLES in column or not report.concepts.isdisjoint(_INTANGIBLES)
    terms = [_DEPRECIATION, _OF_INTANGIBLES] if amortizes else [_DEPRECIATION]
    return _sum(column, report, *terms, *({_OF_SOFTWARE} & column.keys()))


def _sum(column: Column, report: PeriodicReport, *terms: str) -> Recipe | None:
    is_exact = all(term in column and _rounded(term) not in report.doubts for term in terms)
    return sum_of(*terms, is_stand_in=len(terms) == 1) if is_exact else None


def _is_within(rows: int, one: FiledFact, other: FiledFact) -> bool:
    if one.block_id is None or other.block_id is None:
        return False
    return 0 < abs(one.block_id - other.block_id) <= rows
