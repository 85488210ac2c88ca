"""The fact sheet of one filing. It rests on that filing alone, so no later one changes it."""

from collections.abc import Iterable

from tieout.core.figures import Figure, ScopeKind
from tieout.filings.models import Filing
from tieout.financials.inline import of_filing
from tieout.financials.series.building import series_of
from tieout.parsing.models import ParsedFiling
from tieout.research.facts.models import FactSheet
from tieout.research.facts.reading import FactReader

HEADLINE = ("revenue", "net_income", "eps_diluted")
_RESULTS = (
    *HEADLINE, "eps_diluted_adjusted", "gross_margin", "operating_income", "operating_margin",
    "income_tax",
)  # fmt: skip
_CASH_FLOWS = ("operating_cash_flow", "capex", "buybacks", "dividends")
_BALANCES = ("cash", "total_debt")
_MOST_PARTS, _MOST_KPIS = 20, 5


def sheet_of(filing: Filing, parsed: ParsedFiling, figures: Iterable[Figure] = ()) -> FactSheet:
    """`figures` are the filing's own. Without them it has only what the whole company tags."""
    reader = FactReader(
        of_filing(filing, parsed), series_of(list(figures)), lambda _, id_: parsed.blocks[id_].text
    )
    period = reader.latest
    if period is None:
        tagged = reader.statements.years + reader.statements.quarters
        period = next((p for p in tagged if p.end == parsed.cover.period_end), None)
    if period is None:
        return FactSheet()
    facts = (
        *(reader.standard(metric, period) for metric in _RESULTS),
        *(reader.to_date(metric, period) for metric in _CASH_FLOWS),
        *(reader.standard(metric, period) for metric in _BALANCES),
        *list(reader.parts(period))[:_MOST_PARTS],
        *list(reader.kpis(period))[:_MOST_KPIS],
    )
    parts = (part for series in reader.series for part in series.scope)
    segments = dict.fromkeys(part.name for part in parts if part.kind is ScopeKind.SEGMENT)
    return FactSheet(tuple(filter(None, facts)), tuple(segments))
