from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tieout.core.metrics import Measure, Metric, Statement
from tieout.core.periods.models import Period
from tieout.financials.models import Statements, Value
from tieout.render.charts import charts

REVENUE = Metric("revenue", "Revenue", Statement.INCOME, Measure.FLOW)
MARGIN = Metric("net_margin", "Net margin", Statement.RATIOS, Measure.RATIO)


def chart_of(metric, amounts):
    years = range(2010, 2010 + len(amounts))
    periods = [Period(year, "FY", date(year, 1, 1), date(year, 12, 31)) for year in years]
    pairs = zip(periods, amounts, strict=True)
    values = tuple(Value(metric, p, Decimal(a), ()) for p, a in pairs if a is not None)
    [chart] = charts(Statements(values), periods)
    return chart


@given(st.lists(st.integers(-(10**13), 10**13), min_size=1, max_size=12))
def test_each_bar_ends_where_the_axis_says_its_amount_is(amounts):
    chart = chart_of(REVENUE, amounts)
    size = {"billions": 1e9, "millions": 1e6, "thousands": 1e3}.get(chart.unit[4:], 1)
    (low_y, low), *_, (high_y, high) = (
        (y, size * float(label.replace("−", "-").replace(",", ""))) for y, label in chart.levels
    )

    for point, amount in zip(chart.series[0].stretches[0], amounts, strict=True):
        assert chart.frame.top <= point.y <= chart.frame.bottom
        assert point.y == pytest.approx(
            low_y + (high_y - low_y) * (amount - low) / (high - low), abs=0.1
        )
    assert (chart.zero, "0") in chart.levels


def test_a_line_fills_its_chart_where_an_axis_from_zero_would_flatten_it():
    chart = chart_of(MARGIN, ["0.82", "0.855", "0.899"])
    assert (chart.levels[0][1], chart.levels[-1][1]) == ("82", "90")


def test_a_missing_year_breaks_the_line():
    chart = chart_of(MARGIN, ["0.1", "-0.2", None, "0.3"])
    stretches = [[point.text for point in each] for each in chart.series[0].stretches]

    assert stretches == [["10.0%", "-20.0%"], ["30.0%"]]
    assert [label for _, label in chart.levels] == ["−20", "−10", "0", "10", "20", "30"]
