import pytest

from tieout.research.models import Claim
from tieout.research.report.models import Chapter, ChapterKey, Part
from tieout.research.report.repeats import without_repeats

STATED = "Buybacks were $9.77 billion, dividends were $8.62 billion and EPS was $0.18, up 17%."


@pytest.mark.parametrize(
    ("text", "is_kept"),
    [
        ("We distributed $8.6 billion and repurchased $9.8 billion of stock.", False),
        ("We distributed $8.6 billion and repaid $2.0 billion of notes.", True),
        ("Our top three customers were 18% and 17% of revenue.", True),
    ],
)
def test_a_quotation_that_only_rounds_the_stated_sums_is_a_repeat(text, is_kept):
    claims = (Claim(STATED, (), is_from_xbrl=True), Claim(text, ()))

    (chapter,) = without_repeats([Chapter(ChapterKey.CAPITAL, "Cash", (Part(claims),))])

    assert (claims[1] in chapter.parts[0].claims) == is_kept


CHARGE = "We recorded a pre-tax charge of $10.3 billion for a settlement with water systems."
DEMAND = "Revenue rose due to demand for our forged spades among Dutch tulip nurseries."


@pytest.mark.parametrize(
    ("earlier", "text", "is_kept"),
    [
        (CHARGE, "The water systems settlement raised our accrual by $10.3 billion.", False),
        (CHARGE, "We hold $10.3 billion of cash in banks abroad.", True),
        (DEMAND, "Sales grew, driven by Dutch tulip nurseries' demand for forged spades.", False),
        (DEMAND, "Sales grew 9%, driven by Dutch tulip nurseries' demand for spades.", True),
        (DEMAND, "Revenue rose due to a drought in Spain, which lifted hose prices.", True),
        ("Revenue from customers rose.", "As of December 31, 2023, we had 497 customers.", True),
    ],
)
def test_the_same_fact_in_other_words_is_a_repeat(earlier, text, is_kept):
    claims = (Claim(earlier, ()), Claim(text, ()))

    (chapter,) = without_repeats([Chapter(ChapterKey.RESULTS, "Results", (Part(claims),))])

    assert (claims[1] in chapter.parts[0].claims) == is_kept
