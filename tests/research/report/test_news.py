from datetime import date

import pytest

from tieout.filings.models import Filing
from tieout.research.models import Claim
from tieout.research.report.models import Part
from tieout.research.report.news import news_in
from tieout.research.writers.quoting.context import FilingContext

CONTEXT = FilingContext(Filing(1, "k", "10-K", date(2025, 2, 1), date(2024, 12, 31)))
GUESS = "Breaches of the new directive may lead to fines of up to 2% of revenue."


def is_told(*claims, heading="Overview", remark="Expanded"):
    return bool(news_in(Part(claims, heading, remark), CONTEXT).claims)


@pytest.mark.parametrize(
    ("text", "is_news"),
    [
        ("In May 2024, we closed the mill in Ely.", True),
        ("A flood has damaged our mill, and we may not reopen it.", True),
        ("Our margin fell to 12% as a result of dearer steel.", True),
        ("In July 2024, a new tax law was enacted.", False),
        ("In May 2024, we adopted a rule, which did not have a material impact.", False),
        (GUESS, False),
        ("A number of countries have enacted a 15% minimum tax.", False),
    ],
)
def test_an_added_sentence_is_news_if_it_says_when_or_how_much(text, is_news):
    assert is_told(Claim(text, (), topic="Added")) == is_news


def test_a_new_risk_factor_is_news_however_it_is_put():
    added = Claim(GUESS, (), topic="Added")

    assert is_told(added, heading="A new directive applies to us.", remark="New · Risk Factors")


@pytest.mark.parametrize(("verb", "is_news"), [("have incurred", True), ("might incur", False)])
def test_an_edited_hedge_is_news_only_when_the_thing_has_happened(verb, is_news):
    now, before = (
        Claim(f"We {words} losses on steel.", (), topic=side, changed=((3, 3 + len(words)),))
        for side, words in (("Now", verb), ("Before", "may incur"))
    )

    assert is_told(now, before) == is_news
