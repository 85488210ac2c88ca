from datetime import date

import pytest

from tieout.search import glossary, query, ranking
from tieout.search.models import SearchPassage
from tieout.search.retrieval import Entry


def entry(position, text="Words.", heading="Products", accession="a"):
    passage = SearchPassage("7", heading, (position,), text)
    return Entry(position, 1, accession, position, 1, "10-K", date(2025, 2, 1), 2024, passage)


def order(typed, scored):
    scores = {each.id: score for each, score in scored.items()}
    return [each.id for each in ranking.in_order(list(scored), scores, query.read(typed))]


def test_one_heading_does_not_take_every_place():
    scored = {
        entry(1): 4.0,
        entry(2): 3.9,
        entry(9): 3.8,
        entry(20, heading="Materials"): 3.5,
        entry(30, accession="b"): 3.4,
        entry(40, heading="Properties"): 1.0,
    }

    assert order("spades", scored) == [1, 2, 20, 30, 9, 40]


def test_next_year_is_the_one_after_the_filings_own():
    scored = {
        entry(1, "We opened 40 stores in 2024."): 3.0,
        entry(2, "We will open 60 stores in 2025."): 2.6,
    }

    assert order("store openings", scored) == [1, 2]
    assert order("store openings next year", scored) == [2, 1]


@pytest.mark.parametrize(
    ("typed", "is_a_part"), [("the lending unit", True), ("unit sales", False)]
)
def test_a_unit_is_a_part_of_the_group_unless_it_counts_goods(typed, is_a_part):
    assert ("subsidiaries" in glossary.glosses(typed)) == is_a_part
