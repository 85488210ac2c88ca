from datetime import date

import pytest

from tieout.core.periods.releases import calendar_of_release, calendar_of_report

ISSUED = date(2025, 8, 27)


@pytest.mark.parametrize(
    ("prose", "headings", "label"),
    [
        (
            ["Acme Reports Second Quarter Fiscal 2026", "Outlook for the third quarter of FY26"],
            ["Three Months Ended July 27, 2025", "Three Months Ended July 28, 2024"],
            "Q2 FY2026",
        ),
        (
            ["Acme Stores Reports Second Quarter 2025 Results"],
            ["13 Weeks Ended August 2, 2025", "26 Weeks Ended August 2, 2025"],
            "Q2 FY2025",
        ),
        (
            ["Acme announces results"],
            ["Nine Months Ended June 30, 2025", "Twelve Months Ended June 30, 2025"],
            "Q3 FY2025",
        ),
        (["Acme announces results"], ["Year Ended June 30, 2025"], "Q4 FY2025"),
        (
            ["Results for the quarter ended June 30, 2025", "First quarter highlights"],
            ["Three Months Ending September 30, 2025"],
            "Q1 FY2026",
        ),
        (["Acme Reports Second-Quarter 2025 Results"], ["2Q25", "Jun 30, 2025"], "Q2 FY2025"),
        (["Q4 FY25 results for the period ended July 26, 2025"], [], "Q4 FY2025"),
        (["Q2 2025", "See the quarter ended May 3, 2025."], ["Aug 2, 2025"], "Q2 FY2025"),
    ],
)
def test_a_release_names_the_quarter_that_it_reports(prose, headings, label):
    assert calendar_of_release(prose, headings, ISSUED).latest.label == label


def test_with_no_day_named_a_quarter_is_the_calendars_that_has_just_ended():
    prose = ["Acme Reports Second-Quarter 2025 Results", "AKRON (July 16, 2025) - Acme said"]

    assert calendar_of_release(prose, ["Q2 2025"]).latest.end == date(2025, 6, 30)
    assert calendar_of_release([*prose, "in the fiscal year"], ["Q2 2025"]).latest is None


def test_a_dateline_keeps_the_quarter_to_come_from_being_the_one_reported():
    prose = [
        "AKRON - June 5, 2025 - Results for the second quarter ended May 4, 2025.",
        "The outlook is for the third quarter ending August 3, 2025.",
    ]

    assert calendar_of_release(prose, []).latest.end == date(2025, 5, 4)


def test_with_no_date_of_issue_an_outlook_is_not_taken_for_the_results():
    headings = ["Six Months Ended June 30, 2025"] * 9 + ["Year Ending December 31, 2025"]

    assert calendar_of_release([], headings).latest.label == "Q2 FY2025"


@pytest.mark.parametrize(
    ("prose", "headings"),
    [
        (["On August 25, 2025 the board named a new director."], []),
        (["See our report for the year ended December 31, 2024."], []),
        (["Acme announces results"], ["Three Months Ended June 30, 2025"]),
        (["Acme announces results"], ["26 Weeks Ended August 2, 2025"]),
        (["Acme Reports Fourth Quarter Fiscal 2025 Results"], ["4Q25"]),
    ],
)
def test_what_a_document_does_not_settle_is_not_guessed(prose, headings):
    assert calendar_of_release(prose, headings, ISSUED).latest is None


@pytest.mark.parametrize(
    ("heading", "is_annual", "label"),
    [
        ("Three Months Ended March 31, 1999", False, "Q1 FY1999"),
        ("Nine Months Ended March 31, 1999", False, "Q3 FY1999"),
        ("1999", True, "Q4 FY1999"),
    ],
)
def test_an_untagged_report_is_placed_by_its_year_to_date(heading, is_annual, label):
    calendar = calendar_of_report([], [heading], date(1999, 3, 31), is_annual=is_annual)

    assert calendar.latest.label == label


@pytest.mark.parametrize(
    ("end", "prose", "year"),
    [
        (date(2020, 9, 26), "In 2019 we moved. Sales in 2019 were flat.", 2020),
        (date(2025, 2, 2), "Fiscal 2024 was good. Unlike fiscal 2024, fiscal 2025 is not.", 2024),
    ],
)
def test_only_a_year_that_ends_early_can_be_named_for_the_year_before(end, prose, year):
    assert calendar_of_report([prose], [], end, is_annual=True).latest.fiscal_year == year
