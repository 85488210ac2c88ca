"""The standard values of `tieout financials`, which are often sums of several tags."""

from collections.abc import Iterator

from tieout.checking.evidence.ledger import Ledger
from tieout.checking.evidence.printed import FigureWords, names_of, true_of_metric
from tieout.checking.matching.candidates import Contender
from tieout.checking.matching.fields import Sought, has_unit, is_of
from tieout.checking.matching.sources import Holdings
from tieout.core.amounts.formatting import in_full
from tieout.core.amounts.models import Amount
from tieout.core.figures import GAAP, Nature
from tieout.financials.models import Value


def as_standardised(sought: Sought, holdings: Holdings) -> Iterator[Contender]:
    """From the newest filing that gives the claim's metric for its period."""
    stated = sought.stated
    is_result = stated.nature is Nature.LEVEL and not sought.is_guidance and not stated.is_supposed
    if not (stated.metric and is_result and GAAP in sought.bases_of_measure):
        return
    for ledger in holdings.ledgers:
        values = [
            (value, period)
            for value in ledger.statements.values
            if value.metric.key == stated.metric
            for period in sought.periods
            if is_of(value.period, period)
        ]
        matcher = holdings.matcher(stated.words, stated.inherited, ledger)
        key = stated.metric
        caption = FigureWords(names=names_of(key, False), near=true_of_metric(key), metric=key)
        likeness = matcher.likeness(caption)
        for value, period in values if not likeness.is_barred else ():
            amount = _amount(value, ledger)
            sources = [ledger.tagged(f.concept, f.value, f.end) for f in value.sources]
            printed = tuple(filter(None, sources))
            if printed and has_unit(amount, stated.amount):
                yield Contender(
                    amount=amount,
                    sign=(1 if value.amount > 0 else -1) if value.metric.is_signed else 0,
                    caption=caption,
                    likeness=likeness,
                    period=period,
                    printed=printed,
                    working=f"{value.formula}: {in_full(amount)}" if value.formula else "",
                    is_conjecture=True,
                    is_standard=True,
                )
        if values:
            return


def _amount(value: Value, ledger: Ledger) -> Amount:
    amount = Amount(value.amount, value.metric.measure.unit)
    currency = ledger.statements.currency if amount.is_money else None
    return Amount(amount.value, amount.unit, currency)
