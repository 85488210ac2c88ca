from datetime import date

import pytest

from tests.checking import acme
from tests.support.documents import document, item, page, submission, table
from tieout.checking import Checker, Verdict
from tieout.core.periods.learning import ReportedSpans, learn_calendar
from tieout.core.periods.models import Span
from tieout.financials.calendars import calendar_of_filing
from tieout.parsing import parse


def current_report(number, words, *exhibits):
    report = document("8-K", item(number, "Report", words), period_end="2025-08-27")
    return parse(submission(("8-K", report), *exhibits, filed="20250827", period="20250827"))


@pytest.fixture(scope="module")
def release():
    exhibit = page(
        "Example Announces Results for Second Quarter Fiscal 2026",
        table(
            ["($ in millions, except per share)", "Q2 FY26", "Q1 FY26", "Q2 FY25"],
            ["Revenue", "$4,610", "$4,380", "$3,020"],
            ["Diluted earnings per share", "$1.18", "$0.71", "$0.62"],
        ),
        "These results are for the second quarter ended July 27, 2025.",
    )
    words = "The Company issued the press release attached as Exhibit 99.1."
    return current_report("2.02", words, ("EX-99.1", exhibit))


def test_a_tagged_report_gives_its_own_closes():
    calendar = calendar_of_filing(parse(acme.annual_report()))

    assert calendar.latest.end == date(2025, 2, 2)
    assert calendar.period(calendar.latest.fiscal_year).start == date(2024, 1, 29)


def test_a_report_without_facts_is_placed_by_its_cover():
    focus = {"DocumentFiscalYearFocus": 2026, "DocumentFiscalPeriodFocus": "Q1"}
    report = document(
        "10-Q", item("2", "Discussion", "Sales rose."), period_end="2025-09-30", **focus
    )

    assert calendar_of_filing(parse(report)).latest.label == "Q1 FY2026"


def test_a_release_is_placed_by_its_words_and_not_by_the_day_it_was_filed(release):
    latest = calendar_of_filing(release).latest

    assert (latest.label, latest.end) == ("Q2 FY2026", date(2025, 7, 27))


def test_a_merger_in_mid_quarter_neither_starts_a_year_nor_closes_a_quarter():
    successor = Span(date(2023, 7, 22), date(2023, 9, 30))
    predecessor = Span(date(2023, 1, 1), date(2023, 7, 21))
    year_ago = Span(date(2022, 1, 1), date(2022, 9, 30))
    sizes = {successor: 30, predecessor: 30, year_ago: 30}

    calendar = learn_calendar([ReportedSpans(sizes, is_annual=False, fiscal_year=2023)])

    assert calendar.years[-1].quarter_ends[:3] == (date(2022, 12, 31), None, None)
    assert calendar.label(successor).fiscal_period == ""


def test_a_report_of_an_event_has_no_calendar():
    assert calendar_of_filing(current_report("5.02", "A director resigned.")).latest is None


@pytest.mark.parametrize(
    ("sentence", "verdict"),
    [
        ("Revenue was $3.0bn in the second quarter.", Verdict.CONFLICTS),
        ("Revenue was $4.6bn in the second quarter.", Verdict.TIES),
        ("Revenue was C$4.6bn in the second quarter.", Verdict.UNCONFIRMED),
        ("Q2 GAAP EPS was $1.18.", Verdict.TIES),
    ],
)
def test_the_checker_reads_a_release_by_that_calendar(release, sentence, verdict):
    assert Checker({"8-K": release}).check(sentence).verdict is verdict
