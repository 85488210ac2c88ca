import pytest

from tieout.parsing.models import Block, BlockKind
from tieout.research.models import Citation, Claim
from tieout.research.report.models import Chapter, ChapterKey, Part
from tieout.research.report.sequels import with_sequels

LOAN = "In January 2023, we entered into a $3.5 billion loan to buy Rake Works."


@pytest.mark.parametrize(
    ("rest", "added"),
    [
        (
            "In December 2023, the loan was terminated.",
            " In December 2023, the loan was terminated.",
        ),
        ("It bears interest. The loan was repaid.", " … The loan was repaid."),
        ("The loan may be terminated by either party.", ""),
        ("In May 2022, an earlier loan was repaid.", ""),
        ("Our lease in Ghent expired.", ""),
    ],
)
def test_an_event_is_followed_by_what_its_paragraph_says_undid_it(rest, added):
    claim = Claim(LOAN, (Citation("k", 1, 0, LOAN),))
    blocks = [Block(0, BlockKind.PARAGRAPH, f"{LOAN} {rest}")]

    (chapter,) = with_sequels(
        [Chapter(ChapterKey.CAPITAL, "", (Part((claim,)),))], lambda _: blocks
    )

    assert chapter.parts[0].claims[0].text == LOAN + added


def test_a_buyback_authorization_is_followed_by_what_was_spent_and_what_is_left():
    approved = "In November 2023, the Board approved a $4 billion share repurchase program."
    spent = "Early in 2024, we repurchased $3 billion of our stock."
    left = "At February 22, 2024, $1 billion was available under this authorization."
    claim = Claim(approved, (Citation("k", 1, 0, approved),))
    blocks = [Block(0, BlockKind.PARAGRAPH, f"{approved} It does not expire. {spent} {left}")]

    (chapter,) = with_sequels(
        [Chapter(ChapterKey.CAPITAL, "", (Part((claim,)),))], lambda _: blocks
    )

    assert chapter.parts[0].claims[0].text == f"{approved} … {spent} {left}"
