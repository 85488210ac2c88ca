import pytest

from tests.support.changes import RIVALS, SUPPLY, risks, year_on_year
from tieout.changes.rank.litigation import is_procedure, is_ruling

STEP = "On May 6, 2024, the court accepted a stipulation that Rake Trust leave as plaintiff."
RULING = "On May 7, 2024, the court found that our supplier violated competition law."


@pytest.mark.parametrize(
    ("sentence", "kind"),
    [
        (STEP, "procedure"),
        ("The defendants' motion to compel is fully briefed.", "procedure"),
        ("The judge stayed discovery pending the appeal.", "procedure"),
        (RULING, "ruling"),
        ("The court granted our motion to dismiss.", "ruling"),
        ("After a hearing, the judge certified the class.", "ruling"),
        ("A court could find, and may have ruled, that we are liable.", None),
        ("A rival filed a lawsuit against us, and moved for an injunction in state court.", None),
        ("The plaintiffs' motion seeks $40 million.", None),
        ("Drug discovery is scheduled to move to our new laboratory.", None),
    ],
)
def test_a_ruling_is_told_from_procedure(sentence, kind):
    assert (is_procedure(sentence), is_ruling(sentence)) == (kind == "procedure", kind == "ruling")


def test_a_ruling_outranks_other_news_and_procedure_comes_last():
    other = "On May 8, 2024, we opened a second warehouse beside the northern canal."
    new = risks(*SUPPLY, STEP, other, RULING, *RIVALS)
    changes = year_on_year(risks(*SUPPLY, *RIVALS), new).changes
    assert [change.new.text for change in changes] == [RULING, other, STEP]
    assert "only court procedure" in changes[-1].reasons
