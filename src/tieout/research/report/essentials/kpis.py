"""The company's own measures."""

import re
from collections import Counter

from tieout.core import metrics
from tieout.core.periods.models import Period
from tieout.financials.figures.highlights import is_operating_measure
from tieout.research.facts.models import SheetFact
from tieout.research.facts.reading import FactReader
from tieout.research.facts.wording import capitalised, named
from tieout.research.report.financial_table import cell_of
from tieout.research.report.models import FinancialTable, Part, ReportCell

_MOST_KPIS = 6
_MOST_RATE = 5
"""Over 500%, it is a count that was misread."""
_NO_MEASURE = re.compile(
    r"(?i)^\W*\d|^total$|unrealized|impaired|assum|expected|allowance|(?:trend|discount) rate"
)


_Row = tuple[str, tuple[ReportCell | None, ...]]


def own_measures(reader: FactReader, period: Period) -> list[Part]:
    """A part's is left out if the whole company has it."""
    facts = [fact for fact in reader.kpis(period) if _is_its_own(fact)]
    of_all = {_head(fact) for fact in facts if not fact.part}
    facts = [fact for fact in facts if not (fact.part and _head(fact) in of_all)]
    # Rows of one name were told apart by columns that their names do not give.
    names = Counter(fact.name for fact in facts)
    facts = [fact for fact in facts if names[fact.name] == 1]
    if not (kpis := facts[:_MOST_KPIS]):
        return []
    columns = (period.label, "Year ago")[: 1 + any(fact.year_ago for fact in kpis)]
    table = FinancialTable("", columns, tuple(_kpi(fact, len(columns)) for fact in kpis), "")
    return [Part((), f"The company's own measures, {named(period)}", table=table)]


def _head(fact: SheetFact) -> tuple[str, ...]:
    return tuple(fact.measure.lower().split()[-2:])


def _is_its_own(fact: SheetFact) -> bool:
    """A cut of a statement's line, or an actuary's assumption, is no KPI."""
    named_in_it = (mention.metric for mention in metrics.mentions(fact.measure))
    is_standard = not all(map(is_operating_measure, named_in_it))
    is_plausible = fact.amount.value > 0 and not (
        fact.amount.is_rate and fact.amount.value > _MOST_RATE
    )
    return is_plausible and not is_standard and not _NO_MEASURE.search(fact.measure)


def _kpi(fact: SheetFact, columns: int) -> _Row:
    return capitalised(fact.name), (cell_of(fact), cell_of(fact.year_ago))[:columns]
