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
