from datetime import date

import pytest

from tieout.core.periods.mentions import dates_in, periods_in, read_heading, years_in
from tieout.core.periods.models import Span, When


def whens(text):
    return [mention.when for mention in periods_in(text)]


@pytest.mark.parametrize(
    ("text", "when"),
    [
        ("FY25", When(2025)),
        ("fy 2025", When(2025)),
        ("2026E", When(2026)),
        ("3Q23", When(2023, quarter=3, months=3)),
        ("Q2 FY26", When(2026, quarter=2, months=3)),
        ("FY26Q2", When(2026, quarter=2, months=3)),
        ("the second quarter of fiscal 2026", When(2026, quarter=2, months=3)),
        ("2H", When(quarter=4, months=6)),
        ("1H25", When(2025, months=6)),
        ("9M24", When(2024, months=9)),
        ("full-year 2025", When(2025, months=12)),
        ("CY24", When(2024, is_calendar=True)),
        ("the six months ended June 30, 2023", When(2023, months=6, month=6, day=30)),
        ("13 weeks ended May 3, 2025", When(2025, months=3, month=5, day=3, weeks=13)),
        ("the sixteen weeks ended", When(months=3, weeks=16)),
        ("LTM", When(months=12, is_running=True)),
        ("a year ago", When(quarters_back=4)),
        (
            "fiscal 2026 second quarter ended July 27, 2025",
            When(2025, quarter=2, months=3, month=7, day=27, fiscal_year=2026),
        ),
    ],
)
def test_a_period_is_read_as_people_name_it(text, when):
    assert whens(text) == [when]


@pytest.mark.parametrize(
    "text",
    [
        "H20, H100 and H200",
        "We may march on",
        "$2025 and 2000 stores",
        "a 52-week high",
        "due 2031",
    ],
)
def test_names_verbs_and_amounts_are_not_periods(text):
    assert whens(text) == []


def test_a_dateline_is_not_the_end_of_the_quarter_before_it():
    assert whens("results for the second quarter of 2025 on July 31, 2025") == [
        When(2025, quarter=2, months=3),
        When(2025, month=7, day=31),
    ]


def test_listed_years_share_what_comes_before_them():
    assert whens("the quarters ended June 30, 2025 and 2024") == [
        When(2025, months=3, month=6, day=30),
        When(2024, months=3, month=6, day=30),
    ]


@pytest.mark.parametrize(
    ("heading", "start", "end"),
    [
        ("Three Months Ended June 30, (unaudited) 2025", "2025-04-01", "2025-06-30"),
        ("THREE MONTHS ENDED JUL. 27, 2025", "2025-04-28", "2025-07-27"),
        ("53 Weeks Ended February 3, 2024", "2023-01-29", "2024-02-03"),
        ("Year ended\n31 December 2024", "2024-01-01", "2024-12-31"),
        ("JULY 30, 2022", None, "2022-07-30"),
        ("As of 6/30/25", None, "2025-06-30"),
    ],
)
def test_a_column_head_gives_its_dates(heading, start, end):
    span = Span(start and date.fromisoformat(start), date.fromisoformat(end))

    assert read_heading(heading).span == span


@pytest.mark.parametrize("heading", ["2025 vs. 2024", "% of total"])
def test_a_head_with_two_periods_or_none_has_no_period(heading):
    assert read_heading(heading) is None


def test_dates_are_whole_and_possible():
    text = "On the 3rd day of March, 1997, in May 2020, on February 30, 2021 and on 2024-06-01"

    assert dates_in(text) == [date(1997, 3, 3), date(2024, 6, 1)]


def test_years_are_fiscal_or_of_a_date():
    assert years_in("FY25 against March 2023, at $2024") == [2025, 2023]
