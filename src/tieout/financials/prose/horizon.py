"""Which period guidance is for."""

import re
from dataclasses import dataclass

from tieout.core.periods.fiscal import FiscalCalendar
from tieout.core.periods.mentions import Mention, periods_in
from tieout.core.periods.models import DAY, PARTS_OF_A_YEAR, SLIP_DAYS, Period, When
from tieout.financials.prose import grammar

_COMPARED = re.compile(
    r"(?i)\b(?:compared (?:with|to)|relative to|versus|vs\.?|over|from|than|against|since"
    r"|(?:established|issued|provided|given|announced|outlined|set) (?:in|on|at|with))"
    r" (?:the |its |our )?$"
)
_PART_OF = re.compile(
    r"(?i)\b(?:(?:remainder|rest|balance|each|remaining \w+|end) of|through|beyond|after|exit\w*"
    r"|per|each|by) (?:the )?$"
)
_THE_YEAR = re.compile(r"(?i)\bfor the (?:fiscal )?year\b|\bannual (?=guidance|outlook|targets?)")


@dataclass(frozen=True)
class Horizon:
    """The calendar, as it looks from one filing."""

    calendar: FiscalCalendar
    reported: Period | None

    def is_ahead(self, period: Period | None) -> bool:
        if period is None or self.reported is None or period.fiscal_period not in PARTS_OF_A_YEAR:
            return False
        return not period.is_instant and period.end > self.reported.end + SLIP_DAYS * DAY

    def named_in(self, text: str) -> list[Period | None]:
        """The periods that the text is about, and not those that it compares with or is dated by.

        None stands for one that is past or cannot be told, which no guidance is then given for.
        """
        found = [
            None if _PART_OF.search(text, 0, mention.start) else self.ahead(mention.when)
            for mention in periods_in(text)
            if _is_a_subject(mention, text)
        ]
        return found or ([self.ahead(When(months=12))] if _THE_YEAR.search(text) else [])

    def only_one_in(self, text: str) -> Period | None:
        ahead = set(filter(None, self.named_in(text)))
        return ahead.pop() if len(ahead) == 1 else None

    def ahead(self, when: When) -> Period | None:
        if when.fiscal_year:
            when = When(when.fiscal_year, quarter=when.quarter, months=when.months)
        period = self.calendar.resolve(when, self.reported, ahead=True)
        if not (period and self.reported and self.is_ahead(period)) or when.is_running:
            return None
        # In July "the first quarter" is the one gone by, and not next year's.
        is_far = period.end - self.reported.end > 200 * DAY
        is_undated_part = not when.year and period.fiscal_period != "FY"
        is_next_years = period.fiscal_year != self.reported.fiscal_year
        return None if is_undated_part and is_far and is_next_years else period


def is_for_some_day(text: str) -> bool:
    """Whether an aim with no date is the last time that the text speaks of."""
    aims = list(grammar.SOME_DAY.finditer(text))
    return bool(aims) and not periods_in(text[aims[-1].start() :])


def _is_a_subject(mention: Mention, text: str) -> bool:
    when = mention.when
    is_a_date = when.month and not when.months and not when.fiscal_year
    looks_back = (when.quarters_back or 0) > 0 or when == When()
    return not (is_a_date or looks_back or _COMPARED.search(text, 0, mention.start))
