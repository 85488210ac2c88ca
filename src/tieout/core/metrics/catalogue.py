"""Every metric, in the order in which statements show them."""

from dataclasses import replace
from difflib import get_close_matches
from functools import cache

from tieout.core.metrics import balance, cash_flow, debt, ifrs, income, industries, ratios, shares
from tieout.core.metrics.models import Metric
from tieout.core.metrics.recipes import tagged

_STANDARD = (
    income.REVENUE,
    *industries.INCOME,
    *income.COSTS,
    *income.PROFITS,
    *shares.PER_SHARE,
    *balance.CURRENT_ASSETS,
    *industries.ASSETS,
    *balance.OTHER_ASSETS,
    *balance.CURRENT_LIABILITIES,
    *industries.LIABILITIES,
    *debt.DEBT,
    *balance.CAPITAL,
    *cash_flow.CASH_FLOW,
    *ratios.MARGINS,
    *industries.RATIOS,
    *ratios.GROWTH,
    *ratios.RETURNS,
    *ratios.SOLVENCY,
)
_WITH_OWN_VERSIONS = {"ebitda": "EBITDA", "net_debt": "NetDebt", "free_cash_flow": "FreeCashFlow"}


def _with_own_version(metric: Metric) -> tuple[Metric, ...]:
    """Companies define these as they like, so what they print is shown beside ours."""
    if metric.key not in _WITH_OWN_VERSIONS:
        return (metric,)
    own = Metric(
        key=f"{metric.key}_own",
        label=f"{metric.label}, company’s own",
        statement=metric.statement,
        measure=metric.measure,
        definition="As a table of its annual or quarterly report prints it, by its own definition.",
        recipes=tagged(f"untagged:{_WITH_OWN_VERSIONS[metric.key]}"),
        is_signed=True,
    )
    return metric, own


def _with_ifrs(metric: Metric) -> Metric:
    return replace(metric, recipes=metric.recipes + ifrs.RECIPES.get(metric.key, ()))


METRICS = tuple(each for metric in _STANDARD for each in _with_own_version(_with_ifrs(metric)))
_ADJUSTED = "_adjusted"
_BY_KEY = {metric.key: metric for metric in METRICS}
_BY_CONCEPT = {
    recipe.added[0]: metric
    for metric in METRICS
    for recipe in metric.recipes
    if len(recipe.terms) == len(recipe.added) == 1 and not recipe.is_stand_in
}


def find(key: str) -> Metric | None:
    """The metric with this key, which may end in `_adjusted`."""
    metric = _BY_KEY.get(key.removesuffix(_ADJUSTED))
    return adjusted(metric) if metric and key.endswith(_ADJUSTED) else metric


def get(key: str) -> Metric:
    """For a key that the code names. Use `find` for one that a user typed."""
    if metric := find(key):
        return metric
    raise KeyError(key)


@cache
def adjusted(metric: Metric) -> Metric:
    """A company's own version of the metric. No tag gives it, and no formula of ours."""
    if metric.adjusts:
        return metric
    return replace(
        metric,
        key=metric.key + _ADJUSTED,
        label=f"Adjusted {in_a_sentence(metric)}",
        definition=f"{metric.label}, as the company adjusts it.",
        wordings="",
        loosely="",
        recipes=(),
        formula="",
        is_signed=True,
        adjusts=metric,
    )


def of_concept(concept: str) -> Metric | None:
    """The metric that a concept such as `us-gaap:GrossProfit` names.

    A filing may put it on only a part of the metric: the standard values have the whole.
    """
    return _BY_CONCEPT.get(concept)


def near(key: str) -> list[Metric]:
    """Those whose keys are spelt most like this one."""
    return [_BY_KEY[match] for match in get_close_matches(key.lower(), _BY_KEY)]


def in_a_sentence(metric: Metric) -> str:
    """Its label after a sentence's first word: `diluted EPS`, `EBITDA margin`."""
    label = metric.label
    return label if label[:2].isupper() else label[0].lower() + label[1:]
