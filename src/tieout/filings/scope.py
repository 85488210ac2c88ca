"""Which of a company's filings a report covers."""

from collections.abc import Iterable
from datetime import date

from tieout.core.forms import BaseForm
from tieout.filings.models import Filing, FilingState

DEFAULT_YEARS = 5


def covered(filings: Iterable[Filing], years: int) -> list[Filing]:
    """The last 10-Ks, the 10-Qs and 8-Ks since the latest, and their amendments; oldest first.

    8-Ks count from the end of the year that the 10-K reports, since its earnings release comes
    before the 10-K does. A company with no 10-K yet has all of its 10-Qs and 8-Ks covered.
    """
    readable = [f for f in filings if f.base_form and f.state is not FilingState.DUPLICATE]
    readable.sort(key=lambda filing: (filing.filed, filing.accession))
    annual = [f for f in readable if f.base_form is BaseForm.ANNUAL and not f.is_amendment][-years:]
    if not annual:
        return readable

    def is_covered(filing: Filing) -> bool:
        if filing.base_form is BaseForm.CURRENT:
            return filing.filed >= _period(annual[-1])
        if filing.base_form is BaseForm.QUARTERLY:
            return _period(filing) > _period(annual[-1])
        return _period(filing) >= _period(annual[0]) if filing.is_amendment else filing in annual

    return [filing for filing in readable if is_covered(filing)]


def wanted(filings: Iterable[Filing], years: int) -> list[Filing]:
    """What to fetch: the covered filings, and the 10-Q that the first of them is compared with."""
    listed = sorted(filings, key=lambda filing: (filing.filed, filing.accession))
    chosen = covered(listed, years)
    quarters = [f for f in listed if f.base_form is BaseForm.QUARTERLY and not f.is_amendment]
    first = next((position for position, f in enumerate(quarters) if f in chosen), 0)
    if first and (quarters[first].filed - quarters[first - 1].filed).days < 366:
        return [quarters[first - 1], *chosen]
    return chosen


def _period(filing: Filing) -> date:
    return filing.period_end or filing.filed
