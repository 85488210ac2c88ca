from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tieout.core.periods.fiscal import FiscalCalendar, FiscalYear
from tieout.core.periods.mentions import periods_in
from tieout.core.periods.models import PARTS_OF_A_YEAR, Period, Span

day = date.fromisoformat
# Weeks that end on a Sunday, in a year that is named for the January it ends in.
BY_WEEKS = FiscalCalendar.ending(day("2025-07-27"), 2026, quarter=2)
BY_MONTHS = FiscalCalendar.ending(day("2024-12-31"), 2024)
# Quarters of 12, 12, 12 and 17 weeks.
CLOSES = tuple(map(day, ("2022-08-28", "2022-11-20", "2023-02-12", "2023-05-07", "2023-09-03")))
UNEVEN = FiscalCalendar([FiscalYear(2023, day("2022-08-29"), CLOSES[-1], True, CLOSES)])


def when(words):
    (mention,) = periods_in(words)
    return mention.when


@pytest.mark.parametrize(
    ("words", "label"),
    [
        ("FY25", "FY2025"),
        ("the second quarter", "Q2 FY2026"),
        ("Q3", "Q3 FY2025"),
        ("last quarter", "Q2 FY2026"),
        ("the prior quarter", "Q1 FY2026"),
        ("next quarter", "Q3 FY2026"),
        ("a year ago", "Q2 FY2025"),
        ("last year", "FY2025"),
        ("this year", "FY2026"),
        ("the first quarter of last year", "Q1 FY2025"),
        ("year to date", "H1 FY2026"),
        ("2H", "H2 FY2025"),
        ("LTM", "LTM to 2025-07-27"),
        ("the nine months ended October 27, 2024", "9M FY2025"),
        ("the April quarter", "Q1 FY2026"),
        ("calendar 2024", "2024-01-01 to 2024-12-31"),
        ("January 26, 2025", "2025-01-26"),
    ],
)
def test_words_are_resolved_from_the_latest_quarter(words, label):
    assert BY_WEEKS.resolve(when(words)).label == label


@pytest.mark.parametrize(
    ("calendar", "words", "label"),
    [
        (BY_WEEKS, "the third quarter", "Q3 FY2026"),
        (BY_WEEKS, "the full year", "FY2026"),
        (BY_WEEKS, "the second half", "H2 FY2026"),
        (BY_WEEKS, "the October quarter", "Q3 FY2026"),
        (BY_WEEKS, "next year", "FY2027"),
        (BY_MONTHS, "the first quarter", "Q1 FY2025"),
        (BY_MONTHS, "the full year", "FY2025"),
        (BY_MONTHS, "this year", "FY2025"),
    ],
)
def test_guidance_is_for_the_next_such_period(calendar, words, label):
    assert calendar.resolve(when(words), ahead=True).label == label


def test_next_year_is_not_settled_between_two_years():
    assert BY_MONTHS.resolve(when("next year"), ahead=True) is None


def test_a_future_period_has_estimated_dates_and_is_the_one_that_comes():
    guided = BY_WEEKS.period(2026, "Q3")

    assert (guided.start, guided.end) == (day("2025-07-28"), day("2025-10-26"))
    assert guided.is_estimated
    assert guided.is_same(Period(2026, "Q3", day("2025-07-28"), day("2025-11-02")))
    assert not guided.is_same(guided.closing)


def test_uneven_quarters_keep_their_pattern_in_other_years():
    assert UNEVEN.period(2024, "Q3").span == Span(day("2024-02-19"), day("2024-05-12"))
    assert UNEVEN.period(2024, "Q1").span == Span(day("2023-09-04"), day("2023-11-26"))


def test_a_year_that_the_calendar_knows_keeps_its_extra_week():
    assert UNEVEN.resolve(when("the year ended September 3, 2023")).span.days == 371


@pytest.mark.parametrize(
    ("start", "end", "year", "part"),
    [
        ("2023-04-01", "2023-06-30", 2023, "Q2"),
        ("2023-07-01", "2024-06-30", 2024, "LTM"),
        (None, "2023-12-31", 2023, "Q4"),
        (None, "2025-02-14", 2025, ""),
        ("2024-05-01", "2024-05-31", 2024, ""),
        ("2024-01-20", "2024-12-31", 2024, ""),
    ],
)
def test_dates_are_labelled_only_when_they_run_between_closes(start, end, year, part):
    period = BY_MONTHS.label(Span(start and day(start), day(end)))

    assert (period.fiscal_year, period.fiscal_period) == (year, part)


@pytest.mark.parametrize(
    ("words", "label"),
    [
        ("a year ago", "Q2 FY2025"),
        ("last quarter", "Q1 FY2026"),
        ("Q4", "Q4 FY2025"),
        ("fiscal 2024", "Q2 FY2024"),
    ],
)
def test_a_comparison_is_with_a_like_period(words, label):
    assert BY_WEEKS.compared_with(BY_WEEKS.latest, when(words)).label == label


def test_the_last_quarter_ended_by_a_day():
    ended = [BY_MONTHS.last_ended(day(text)).label for text in ("2025-06-29", "2025-06-30")]

    assert ended == ["Q1 FY2025", "Q2 FY2025"]


def test_an_empty_calendar_gives_dates_and_no_labels():
    empty = FiscalCalendar()

    assert empty.resolve(when("Q2 FY26")) is None
    assert empty.resolve(when("the year ended June 30, 2025")) == Period(
        None, "", day("2024-07-01"), day("2025-06-30")
    )


@given(
    st.dates(date(1995, 1, 1), date(2060, 1, 1)),
    st.integers(1, 4),
    st.integers(-12, 12),
    st.sampled_from(list(PARTS_OF_A_YEAR)),
)
def test_periods_abut_and_are_labelled_as_they_were_asked_for(end, quarter, years, part):
    calendar = FiscalCalendar.ending(end, end.year, quarter)
    period = calendar.period(end.year + years, part)

    assert calendar.label(period.span) == period
    assert calendar.shift(period, period.months // 3).start == period.end + timedelta(days=1)
