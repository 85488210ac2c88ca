"""Every version of a company's reported lines, so that what was known on a day is a lookup."""

from dataclasses import dataclass, replace
from datetime import date

from tieout.financials.models import Split, Statements, Value
from tieout.financials.standard import splits
from tieout.financials.standard.readings import in_todays_shares


@dataclass(frozen=True)
class StandardValues:
    latest: Statements
    """Without the lines that formulas give."""
    earlier: tuple[Value, ...] = ()
    """What each earlier filing gave for the same lines and periods, oldest first."""

    def known_on(self, day: date) -> Statements:
        """From what had been filed by the end of that day, and in that day's shares."""
        latest = self.latest
        then = tuple(split for split in latest.splits if split.first_filed <= day)
        known = {
            (value.metric.key, value.period): value
            for value in (*self.earlier, *latest.values)
            if value.filed <= day
        }
        in_order = (known.get((value.metric.key, value.period)) for value in latest.values)
        return replace(
            latest,
            values=tuple(in_shares(value, then) for value in in_order if value),
            splits=then,
        )


def in_shares(value: Value, known: tuple[Split, ...]) -> Value:
    """As it stood when only these splits were known."""
    measure = value.metric.measure
    if not measure.counts_shares:
        return value
    factor = splits.factor(known, value.source.filed)
    return replace(
        value,
        amount=in_todays_shares(value.source.value, measure, factor),
        split_factor=factor,
        original=value.original and in_shares(value.original, known),
    )
