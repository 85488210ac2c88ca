from datetime import date

import pytest

from tieout.filings.models import Filing
from tieout.research.models import Subject
from tieout.research.writers.model.support import fault_in
from tieout.research.writers.protocol import BEFORE, Passage

FILING = Filing(1, "0000000001-25-000001", "10-K", date(2025, 2, 1))
SALES = "Valve net sales increased due primarily to higher demand from shipyards in Norway."
RISK = "New tariffs on imported steel could raise the cost of our pumps and delay deliveries."
DENIAL = "The Company has not identified any material weakness in its internal controls."


def fault(claim, text, context="Results"):
    return fault_in(claim, [Passage(text, (), context, FILING, Subject.RESULTS)], "Acme Widgets")


@pytest.mark.parametrize(
    ("claim", "text"),
    [
        (SALES, SALES),
        ("Acme's valve revenue grew as shipyards in Norway bought more.", SALES),
        ("Acme warns that steel tariffs may make its pumps cost more.", RISK),
        ("AW sold more valves as Norwegian shipyards raised their demand.", SALES),
        ("Acme found no material weakness in its internal controls.", DENIAL),
    ],
)
def test_a_fair_paraphrase_is_supported(claim, text):
    assert fault(claim, text) is None


@pytest.mark.parametrize(
    ("claim", "text", "cause"),
    [
        ("Acme is launching a subscription service for hospitals.", SALES, "do not say this"),
        ("Valve sales increased on demand from shipyards in Brazil.", SALES, "mention Brazil"),
        ("Valve sales fell on demand from shipyards.", SALES, 'says "fell"'),
        (DENIAL.replace("not ", ""), DENIAL, "the opposite"),
        (RISK.replace("could ", ""), RISK, "as a fact"),
        ("Investors should buy Acme as valve sales increased.", SALES, "investment advice"),
        ("Valve sales rose because rivals left.", "Valve sales rose in 2024.", "that reason"),
        ("Valve sales", SALES, "not a sentence"),
        ("Valve sales increased by $2.2%.", SALES, "not a figure"),
    ],
)
def test_what_the_passage_plainly_does_not_say_is_a_fault(claim, text, cause):
    assert cause in fault(claim, text)


def test_words_of_the_earlier_filing_must_be_given_as_past():
    assert "as if they still stood" in fault(RISK, RISK, BEFORE)
    assert fault("Acme no longer says that steel tariffs could raise costs.", RISK, BEFORE) is None
