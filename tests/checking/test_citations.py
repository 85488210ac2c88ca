"""Checking against cited passages, as a writer's claims are."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.checking import acme
from tieout.checking import Checker, CitedText, Verdict

CHECKER = Checker({"10-K": acme.annual()})


def citing(words):
    block = next(block for block in acme.annual().blocks if words in block.text)
    return [CitedText(block.text, "10-K", block.id)]


def test_prose_counts_only_when_it_is_cited():
    sentence = "Acme had 4,150 employees."
    assert CHECKER.check(sentence, citing("4,150")).verdict is Verdict.TIES
    assert CHECKER.check(sentence, citing("tariffs")).verdict is Verdict.NOT_FOUND


def test_a_tagged_fact_counts_whatever_is_cited():
    (mark,) = CHECKER.check("Inventories were $1.34 billion.", citing("tariffs")).figures
    assert (mark.verdict, mark.evidence[0].fact.concept) == (Verdict.TIES, "us-gaap:InventoryNet")


def test_text_from_no_filing_is_evidence_too():
    signal = [CitedText("Signal score 0.62, confidence 0.8.")]
    assert Checker({}).check("The signal's confidence is 80%.", signal).passed
    assert not Checker({}).check("The signal's confidence is 62%.", signal).passed


@pytest.mark.parametrize(
    ("sentence", "passes"),
    [
        ("Management is “cautious about tariffs”.", True),
        ('It says "We remain … about TARIFFS."', True),
        ("Management is “worried about tariffs”.", False),
        ("Management is “cautious about tariff”.", False),
        ("It says “about tariffs … remain cautious”.", False),
    ],
)
def test_a_quotation_is_verbatim(sentence, passes):
    assert CHECKER.check(sentence, citing("tariffs")).passed == passes


def test_a_sentence_that_is_copied_whole_ties_but_a_part_of_one_need_not():
    cited = citing("useful lives")
    assert CHECKER.check(cited[0].text, cited).verdict is Verdict.TIES
    assert not CHECKER.check("An increase in net income of $37 million.", cited).passed


def test_a_sentence_past_the_limit_is_refused():
    (fault,) = CHECKER.check("Sales were $1 and " * 300).faults
    assert "over 4,000 characters" in fault.reason


PIECES = (
    "revenue|Garden|margin|rose|loss|of|from|to|and|respectively|CAGR|not|half of|doubled|in|,|(|)"
    '|"|$0|0%|$8.42bn|-3x|(2.3)%|120 bps|1e9|99999999999999999|FY24|Q4|YTD|May 39|13/13/13|\0|2079'
)


@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=14))
def test_any_run_of_words_gets_marks_that_lie_in_it(words):
    sentence = " ".join(words)
    for mark in CHECKER.check(sentence).figures:
        assert sentence[mark.start : mark.end] == mark.text
        assert mark.reason or not mark.verdict.is_fault


def test_a_figure_that_cannot_be_read_passes_only_as_the_filing_writes_it():
    cited = [CitedText("The plant in Taipei cost NT$9bn to build.")]

    assert CHECKER.check("The Taipei plant cost NT$9bn.", cited).passed
    assert not CHECKER.check("The Taipei plant cost NT$8bn.", cited).passed
