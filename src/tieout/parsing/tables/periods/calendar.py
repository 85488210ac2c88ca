"""A filing's fiscal calendar, from its cover and from the periods that its tables are headed by."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date

from tieout.core.forms import form_spec
from tieout.core.periods.fiscal import FiscalCalendar, FiscalYear, ending_year
from tieout.core.periods.mentions import read_heading
from tieout.core.periods.models import DAY, PARTS_OF_A_YEAR, Span, When, months_on
from tieout.core.periods.releases import calendar_of_release, calendar_of_report
from tieout.parsing.models import ParsedFiling
from tieout.parsing.tables.structure.frames import TableFrame

_OPENING_BLOCKS = 80


def calendar_of(filing: ParsedFiling, frames: Sequence[TableFrame]) -> FiscalCalendar:
    """It knows no year if the filing does not show where its period falls in one."""
    headed = [_whens(frame) for frame in frames]
    cover = filing.cover
    spec, end = form_spec(cover.form), cover.period_end
    headings = [" ".join([*f.stub[-1:], *stack]) for f in frames for stack in f.stacks]
    own = [block for block in filing.blocks if block.exhibit or block.item] or filing.blocks
    prose = [block.text for block in own if not block.cells]
    if not (spec.is_periodic and end and 1950 < end.year < 2150):
        issued = cover.filed or cover.signed or end
        calendar = calendar_of_release(prose[:_OPENING_BLOCKS], headings, issued)
    else:
        year, name = cover.fiscal_year, cover.fiscal_period
        if not year or name not in PARTS_OF_A_YEAR:
            read = calendar_of_report(prose, headings, end, is_annual=spec.is_annual).latest
            year, name = (read.fiscal_year, read.fiscal_period) if read else (None, "Q1")
        quarter = 4 if spec.is_annual else min(PARTS_OF_A_YEAR[name][0], 3)
        year = _fiscal_year(months_on(end, 12 - 3 * quarter), quarter, headed, year)
        calendar = FiscalCalendar.ending(end, year, quarter)
    printed = Counter(day for whens in headed for when in whens if (day := when.date))
    return _with_closes(calendar, printed, calendar.latest.end) if calendar.latest else calendar


def _whens(frame: TableFrame) -> set[When]:
    stub = " ".join(frame.stub[-2:])
    found = set()
    for header in {" ".join(stack) for stack in frame.stacks}:
        own = read_heading(header)
        if own and not own.month and stub:
            own = read_heading(f"{stub} {header}") or own
        if own:
            found.add(own)
    return found


def _fiscal_year(
    year_end: date, quarter: int, headed: Sequence[set[When]], said: int | None
) -> int:
    """Retailers name a year for the one that it starts in, and their columns show it."""
    usual = ending_year(year_end)
    if (year_end - 7 * DAY).month == 12:
        return usual
    compared = Counter(
        max(years)
        for whens in headed
        if len(years := {when.year for when in whens if when.year and not when.month}) > 1
    )
    in_headers = [year for year, _ in compared.most_common()]
    named = [*in_headers, said] if quarter == 4 else [said, *in_headers]
    return next((year for year in named if year and year in (usual, usual - 1)), usual)


def _with_closes(calendar: FiscalCalendar, printed: Counter[date], end: date) -> FiscalCalendar:
    """Years of 52 or 53 weeks close on the days that the headers give, and not on estimates."""
    closes: defaultdict[int, list[date | None]] = defaultdict(lambda: [None] * 5)
    for day in [*sorted(printed, key=printed.__getitem__), end]:
        period = calendar.label(Span(None, day))
        if day <= end and period.fiscal_year and period.fiscal_period:
            quarter = int(period.fiscal_period[1])
            closes[period.fiscal_year][quarter] = day
            if quarter == 4 and day != end:
                closes[period.fiscal_year + 1][0] = day
    years = []
    for label, days in sorted(closes.items()):
        if whole := calendar.period(label):
            start = days[0] + DAY if days[0] else whole.start or whole.end
            years.append(FiscalYear(label, start, days[4] or whole.end, bool(days[4]), tuple(days)))
    return FiscalCalendar(years)
