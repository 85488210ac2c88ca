import pytest

from tieout.research.report.headings import is_telling, title
from tieout.research.writers.quoting.standalone import leans_back, points_away


@pytest.mark.parametrize(
    "sentence",
    [
        "A reversal of the order on appeal could result in new remedies.",
        "On May 3, 2024, the parties agreed to settle for $40 million.",
        "The regulator told us to suspend the relevant transfers.",
        "As a result, we closed the mill.",
        "The increase was due to higher prices.",
        "In March 2024, plaintiffs asked for damages.",
        "The regulator of our largest market issued findings on July 1 that reflect its view "
        "that our model does not comply with such requirements.",
    ],
)
def test_a_sentence_that_needs_the_one_before_is_known(sentence):
    assert leans_back(sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "A court issued an order in May, and we appealed the order.",
        "We completed the acquisition of Rake Works in May.",
        "The increase in net sales was due to higher prices.",
        "We sell tools such as spades.",
        "We sell sensors that find leaks, with software that ranks those leaks.",
    ],
)
def test_a_sentence_that_names_its_subject_stands_alone(sentence):
    assert not leans_back(sentence)


def test_a_sentence_that_sends_the_reader_elsewhere_is_known():
    assert points_away("The following table shows our sales.")
    assert not points_away("Sales fell below our costs in May.")


def test_a_long_heading_is_cut_at_the_end_of_a_clause_or_not_at_all():
    clause = "We buy all of the steel for our spades, rakes and hoes from one mill in one country"
    condition = f"If {clause.lower()}, which it may leave, our sales could fall a very long way."

    assert title(f"{clause}, which exposes us to fires, floods, strikes and other harm.") == (
        f"{clause}."
    )
    assert title(f"{condition} We have no other.") == condition
    assert title("LIQUIDITY AND CAPITAL: EBITDA and MCR") == "Liquidity and Capital: EBITDA and MCR"


def test_a_heading_is_shown_only_when_it_adds_to_the_sentence():
    sentence = "We incurred $2 billion of direct costs."
    assert is_telling("Payroll Cyberattack", sentence)
    assert not is_telling("Payroll Cyberattack", "The payroll cyberattack cost $2 billion.")
    assert not is_telling("Results of Operations", sentence)
