"""Earnings and dividends per share, and counts of shares."""

from functools import partial

from tieout.core.metrics.income import DISCONTINUED, PROFIT
from tieout.core.metrics.models import Measure, Metric, Statement
from tieout.core.metrics.recipes import stand_in, tagged

_per_share = partial(Metric, statement=Statement.INCOME, measure=Measure.PER_SHARE)
_count = partial(Metric, statement=Statement.INCOME, measure=Measure.SHARES)

_EPS = f"[net] {PROFIT} per [common|ordinary] share [of common stock]"
_SHARES = "[weighted] [average] [number of] [common] shares [outstanding]"
_SHARES_USED = (
    "[weighted average] shares used (in computing|to compute|in calculating) "
    f"(per share amounts|[net] {PROFIT} per share)"
)


def _eps(kind: str) -> str:
    return (
        f"{kind} {_EPS}, {_EPS} ({kind}|basic and diluted), basic and diluted {_EPS}, eps {kind}, "
        f"[net] {PROFIT} per {kind} [common] share"
    )


def _shares(kind: str) -> str:
    return (
        f"weighted average {kind} shares [outstanding], {kind} {_SHARES}, {_SHARES} {kind}, "
        f"{_SHARES_USED} {kind}, {kind} share count"
    )


# fmt: off
PER_SHARE = (
    _per_share("eps_basic", "Basic EPS", is_signed=True,
               definition="Net income for each average share outstanding.",
               wordings=_eps("basic"),
               recipes=tagged(
                   "EarningsPerShareBasic", "EarningsPerShareBasicAndDiluted",
                   stand_in("IncomeLossFromContinuingOperationsPerBasicShare",
                            unless=DISCONTINUED))),
    _per_share("eps_diluted", "Diluted EPS", is_signed=True,
               definition="Net income for each average share, counting options and convertibles.",
               wordings=f"earnings per share, eps, {_EPS} [assuming dilution], {_eps('diluted')}",
               recipes=tagged(
                   "EarningsPerShareDiluted", "EarningsPerShareBasicAndDiluted",
                   stand_in("IncomeLossFromContinuingOperationsPerDilutedShare",
                            unless=DISCONTINUED))),
    _count("basic_shares", "Basic shares",
           definition="The weighted average of shares outstanding.",
           wordings=_shares("basic"),
           recipes=tagged("WeightedAverageNumberOfSharesOutstandingBasic",
                          "WeightedAverageNumberOfShareOutstandingBasicAndDiluted")),
    _count("diluted_shares", "Diluted shares",
           definition="The weighted average of shares, counting options and convertibles.",
           wordings=_shares("diluted"), loosely="share count",
           recipes=tagged("WeightedAverageNumberOfDilutedSharesOutstanding",
                          "WeightedAverageNumberOfShareOutstandingBasicAndDiluted")),
    _per_share("dividends_per_share", "Dividends per share",
               definition="Dividends declared on each common share, or else those paid.",
               wordings="[cash] dividends [declared|paid] per [common] share, dps",
               loosely="dividend",
               recipes=tagged("CommonStockDividendsPerShareDeclared",
                              stand_in("CommonStockDividendsPerShareCashPaid"))),
)
# fmt: on
