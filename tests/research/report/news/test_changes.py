import pytest

from tests.research.conftest import CIK
from tests.support.documents import heading
from tieout.changes.models import Change, ChangedText, ChangeKind, Topic, TopicStatus
from tieout.render.markdown import report_markdown
from tieout.research.models import Claim
from tieout.research.report.models import ChapterKey
from tieout.research.report.news.changes import is_more_than_wording, news_in


@pytest.mark.parametrize(
    ("text", "is_news"),
    [
        ("In May 2024, we closed the mill in Ely.", True),
        ("In August 2024, the Spades segment sold its stake in Rakes for $90 million.", True),
        ("In June 2024, we acquired Roofco, a distribution company.", True),
        ("In May 2024, we agreed to buy Roofco. In June 2024, the merger was completed.", True),
        ("In August 2024, we sold our stake in Rakes for $2 million.", False),
        ("In May 2021, we closed the mill in Ely.", False),
        ("In July 2024, a new tax law was enacted in France.", False),
        ("In May 2024, we adopted Rule Ten, which did not have a material impact.", False),
        ("In May 2024, we renewed our $900 million credit facility.", False),
        ("In May 2024, we said that Mr. Oak of Ely retired.", False),
        ("Breaches of the new directive may lead to fines of up to 2% of revenue.", False),
    ],
)
def test_an_added_sentence_is_news_if_it_is_an_event_of_the_period(annual, text, is_news):
    context = annual(text)
    (block,) = (block for block in context.parsed.blocks if block.text == text)
    added = Change(ChangeKind.ADDED, "7", None, ChangedText(text, block.id, "k2024", 2024), 1, ())
    topic = Topic("key", "key", "Overview", "7", "MD&A", TopicStatus.EXPANDED, 1, (added,))

    assert [claim.text for claim in news_in(topic, context)][:1] == [text] * is_news


@pytest.mark.parametrize(
    ("words", "is_news"),
    [("have incurred", True), ("might incur", False), ("may, in 2025,", False)],
)
def test_an_edited_hedge_is_news_only_when_the_thing_has_happened(words, is_news):
    sides = [
        Claim(f"We {verb} losses on steel.", (), topic=side, changed=((3, 3 + len(verb)),))
        for side, verb in (("Now", words), ("Before", "may incur"))
    ]

    assert is_more_than_wording(sides) == is_news


def test_a_new_risk_factor_is_named_and_its_suppositions_are_left_out(research, edgar):
    risk = "Our carriers could misbehave and harm our name."
    edgar.file_annual(CIK, 2023)
    edgar.file_annual(CIK, 2024, heading(risk), "If a driver were rude, people might complain.")

    (claim,) = research().claims(ChapterKey.CHANGES)

    assert (claim.topic, claim.text) == ("New risk factor", risk)


def test_a_report_with_none_before_it_has_a_gap_and_no_chapter_of_changes(research, edgar):
    edgar.file_annual(CIK, 2024)

    report = research()

    assert [gap.message for gap in report.gaps if "changed" in gap.message] == [
        "What changed in the 10-K for fiscal 2024 is not told: "
        "the report before it is not on record."
    ]
    assert "## What changed" not in report_markdown(report)
