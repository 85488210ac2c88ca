"""Which sentences of Item 1 say what a company sells."""

import pytest

from tests.support.documents import heading
from tests.support.sections import quoted
from tieout.research.models import Subject

TRADE = "Example Corp designs, manufactures and sells garden tools to nurseries."


def told(*parts, segments=()):
    return [claim.text for claim in quoted(Subject.BUSINESS, *parts, segments=segments)]


@pytest.mark.parametrize(
    "slogan",
    [
        "We build technology that helps people grow things and find their communities.",
        "Example Corp is a diversified global provider of a wide variety of products.",
        "We believe that our world-class culture is the best in the world.",
        "This report contains forward-looking statements about how we design and sell tools.",
    ],
)
def test_the_first_plain_sentence_is_taken_and_no_slogan(slogan):
    assert told(slogan, TRADE) == [TRADE]


def test_the_names_that_a_company_gives_itself_are_left_out():
    said = "Example Corp, together with its subsidiaries (“we” or “us”), is a garden tool maker."

    assert told(said) == ["Example Corp is a garden tool maker."]


def test_an_annual_report_may_say_what_the_company_is_under_about():
    assert told(heading("About Example Corp"), TRADE) == [TRADE]


def test_segments_are_described_and_not_merely_named():
    described = "The Spades segment makes forged spades for nurseries and sells spare handles."

    assert told("We report two segments, Spades and Rakes.", described) == [described]


def test_this_segment_takes_its_name_from_its_heading():
    said = "This segment makes forged spades for nurseries and sells spare handles."

    (claim,) = quoted(Subject.BUSINESS, heading("Spades Segment"), said, segments=("Spades",))

    assert (claim.topic, claim.text) == ("Spades", said)


@pytest.mark.parametrize(
    "said",
    [
        "The Spades segment offers a seamless range of tools that make gardening a joy.",
        "Spades Rental serves landscapers, golf courses and cemeteries by the week.",
        "Europe includes European countries, as well as India and the Middle East.",
    ],
)
def test_a_pitch_a_unit_or_a_map_does_not_describe_a_segment(said):
    assert told(said, segments=("Spades", "Europe")) == []
