import pytest

from tests.support.changes import compared, discussion
from tests.support.documents import document, heading
from tieout.changes.rank.figures import changed_amount

SHARE = "For the {} of fiscal 2024, sales to one customer represented {}% of total revenue."
NEWS = "In June 2024, the Ruritanian Garden Act was enacted and changes how tools are labelled."


def report(period_end, *sentences):
    parts = heading("PART I. FINANCIAL INFORMATION"), discussion(*sentences, number="2")
    return document("10-Q", *parts, period_end=period_end, fiscal_year=2024)


def ranked(old, new):
    changes = compared(report("2024-03-31", *old), report("2024-06-30", *new)).changes
    return {change.new.text: change.reasons for change in changes if change.new}


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("Freight was $4m in the first quarter.", "Freight was $9m in the first half.", None),
        (
            "Freight was $4m for the three months ended March 31.",
            "Freight was $5m and $9m for the three and six months ended June 30, respectively.",
            ("$4m", "$5m"),
        ),
        (
            "Freight was $4m in the first quarter.",
            "Freight was $9m in the first half, and $5m in the second quarter.",
            ("$4m", "$5m"),
        ),
        ("We owe $900 million.", "We owe $1.2bn.", ("$900 million", "$1.2bn")),
        ("We owe $1,200 million.", "We owe $1.2bn.", None),
    ],
)
def test_amounts_are_compared_like_for_like(old, new, expected):
    change = changed_amount(old, new)
    assert (change and (change.was.text, change.now.text)) == expected


def test_a_customers_growing_share_leads_and_its_half_year_repeat_trails():
    quarter, half = SHARE.format("second quarter", 27), SHARE.format("first half", 22)
    found = ranked([SHARE.format("first quarter", 17)], [NEWS, quarter, half])
    assert list(found) == [quarter, NEWS, half]
    assert {"concentration rose", "17% → 27%"} <= set(found[quarter])
    assert "figures for a longer period" in found[half]


def test_a_share_that_barely_moved_does_not_lead():
    found = ranked([SHARE.format("first quarter", 17)], [NEWS, SHARE.format("second quarter", 18)])
    assert next(iter(found)) == NEWS


def test_news_for_the_year_to_date_stays_and_last_years_figure_falls():
    news = "In the first half of fiscal 2024, we wrote off $30 million of rusted spades."
    past = "Freight rebates came to $8 million in the second quarter of fiscal 2023."
    found = ranked([NEWS], [NEWS, past, news])
    assert "figures for a longer period" not in found[news]
    assert "last year’s figures" in found[past]
