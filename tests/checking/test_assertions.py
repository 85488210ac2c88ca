from datetime import date
from decimal import Decimal

import pytest

from tieout.checking.assertions.dating import as_figure
from tieout.checking.assertions.reader import stated_in
from tieout.core.figures import FigureSource, Origin
from tieout.core.periods.fiscal import FiscalCalendar

CALENDAR = FiscalCalendar.ending(date(2024, 9, 30), 2024, 3)


def read(sentence):
    """Each figure as its metric, nature, period and signed value."""
    source = FigureSource(origin=Origin.SENTENCE)
    figures = (as_figure(stated, CALENDAR, source) for stated in stated_in(sentence))
    return [
        f"{f.measure.metric} {f.nature} {f.period.label} {f.amount.value.normalize():f}"
        for f in figures
    ]


@pytest.mark.parametrize(
    ("sentence", "figures"),
    [
        (
            "3Q24 revs fell 5% to $90, from $95 a year ago.",
            [
                "revenue change Q3 FY2024 -0.05",
                "revenue level Q3 FY2024 90",
                "revenue level Q3 FY2023 95",
            ],
        ),
        (
            "GAAP and adj. EPS were $1.08 and $1.15, respectively, in Q2.",
            ["eps_diluted level Q2 FY2024 1.08", "eps_diluted_adjusted level Q2 FY2024 1.15"],
        ),
        (
            "Capex was $7 and $9 in 2023 and 2022, respectively.",
            ["capex level FY2023 7", "capex level FY2022 9"],
        ),
        (
            "The 2023 net loss was $4, against net income of $6 in 2022.",
            ["net_income level FY2023 -4", "net_income level FY2022 6"],
        ),
        ("Drone revenue was $5 in 2023.", ["None level FY2023 5"]),
    ],
)
def test_each_figure_gets_its_own_fields(sentence, figures):
    assert read(sentence) == figures


def test_points_are_a_change_and_a_percentage_of_something_is_a_share():
    points, share = stated_in("R&D rose 60 bps to 7.6% of sales.")

    assert (points.nature, points.amount.unit, points.direction) == ("change", "points", 1)
    assert (share.nature, [word.text for word in share.share_of]) == ("share", ["sales"])


def test_a_range_is_one_figure_and_keeps_its_place_past_shorthand():
    sentence = "Mgmt guides FY25 op. income to $2.5-2.7bn."
    (stated,) = stated_in(sentence)

    assert sentence[stated.start : stated.end] == "$2.5-2.7bn"
    assert [end.value for end in stated.ends] == [Decimal("2.5e9"), Decimal("2.7e9")]
    assert (stated.metric, stated.status) == ("operating_income", "guidance")


def test_a_list_that_cannot_be_paired_is_unclear():
    assert [stated.is_unclear for stated in stated_in("Fees were $4, $5 and $6.")] == [True] * 3


@pytest.mark.parametrize(
    ("sentence", "nature", "direction"),
    [
        ("The segment lost 26% of its revenue.", "change", -1),
        ("The margin gave up 160 basis points.", "change", -1),
        ("Rates flattered sales by $5 million.", "change", 0),
        ("Acme raised $5 million.", "level", 0),
        ("The board cleared up to $5 million of buybacks.", "level", 0),
        ("The margin edged up to 5%.", "level", 1),
    ],
)
def test_a_verb_is_read_with_its_amount(sentence, nature, direction):
    (figure,) = stated_in(sentence)
    assert (figure.nature, figure.direction) == (nature, direction)


def test_per_diluted_share_is_no_count_of_shares():
    (figure,) = stated_in("Acme earned $1.68 per diluted share.")
    assert figure.metric != "diluted_shares"
