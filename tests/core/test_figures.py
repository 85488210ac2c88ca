from dataclasses import replace
from decimal import Decimal

import pytest

from tieout.core.amounts.models import Amount
from tieout.core.figures import (
    GAAP,
    WHOLE_COMPANY,
    Figure,
    FigureSource,
    LineItem,
    Origin,
    ScopeKind,
    ScopePart,
)

SALES = Figure(
    amount=Amount(Decimal(5)),
    source=FigureSource(origin=Origin.TABLE),
    measure=LineItem(metric="revenue", label="Net sales"),
    scope=WHOLE_COMPANY,
    basis=GAAP,
)


def test_a_series_follows_a_metric_through_a_change_of_label():
    assert replace(SALES, measure=LineItem(metric="revenue", label="Sales")).series == SALES.series


def test_a_segment_is_one_series_whether_tagged_or_not():
    tagged = replace(SALES, scope=(ScopePart("Tools", ScopeKind.SEGMENT, "x:ToolsMember"),))

    assert tagged.series == replace(SALES, scope=(ScopePart("Tools"),)).series != SALES.series


def test_a_label_under_another_heading_is_another_series():
    basic, diluted = (LineItem(label="Class A", parents=(above,)) for above in ("Basic", "Diluted"))

    assert replace(SALES, measure=basic).series != replace(SALES, measure=diluted).series


@pytest.mark.parametrize("field", ["measure", "scope", "basis"])
def test_a_figure_with_an_unknown_field_is_in_no_series(field):
    assert replace(SALES, **{field: None}).series is None
