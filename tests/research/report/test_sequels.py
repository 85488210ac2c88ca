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
