from dataclasses import replace

import pytest

from tests.support.assignments import FILING, PLANT, SALES, assignment_of
from tieout.research.models import Claim, Stage, Subject
from tieout.research.writers.filling import with_quotations
from tieout.research.writers.protocol import Draft

REASON = "Gross margin decreased primarily due to higher freight costs and new tariffs on steel."
PLAIN = assignment_of(REASON, PLANT, SALES, most_claims=3)
ASSIGNMENT = replace(PLAIN, filing=replace(FILING, parse_id=1))
OWN = Claim("Acme moved casting to Mexico.", ASSIGNMENT.passages[1].citations, is_by_model=True)
DRAFT = Draft((OWN,), model="small")


def filled(**fields):
    claims, is_filled_in = with_quotations(replace(DRAFT, **fields), ASSIGNMENT)
    return [claim.text for claim in claims], is_filled_in


def test_a_model_that_read_everything_and_mostly_passed_is_left_alone():
    assert filled(dropped=1) == ([OWN.text], False)


@pytest.mark.parametrize("weakness", [{"unread": 2}, {"dropped": 2}])
def test_an_unproven_model_that_saw_little_or_mostly_failed_gives_way(weakness):
    texts, is_filled_in = filled(**weakness)

    assert (REASON in texts, OWN.text in texts, is_filled_in) == (True, False, True)


@pytest.mark.parametrize("is_own_below", [True, False])
def test_an_unproven_model_does_not_choose_among_the_claims_that_replaced_its_own(is_own_below):
    below = tuple(
        replace(p, block=None, claim=Claim(p.text, p.citations, is_by_model=is_own_below))
        for p in ASSIGNMENT.passages
    )
    above = replace(ASSIGNMENT, stage=Stage.COMPANY, subject=Subject.RISKS, passages=below)

    assert with_quotations(DRAFT, above)[1] != is_own_below


def test_a_proven_model_that_saw_little_comes_first_and_is_topped_up():
    texts, is_filled_in = filled(unread=2, is_proven=True)

    assert REASON in texts[1:]
    assert (texts[0], is_filled_in) == (OWN.text, False)


def test_a_sentence_is_not_given_both_reworded_and_quoted():
    reworded = replace(OWN, text="Freight cut margin.", citations=ASSIGNMENT.passages[0].citations)

    assert REASON not in filled(claims=(reworded,), unread=2, is_proven=True)[0]


def test_where_nothing_is_worth_quoting_an_unproven_model_says_nothing_either():
    dull = replace(ASSIGNMENT, subject=Subject.RISKS, passages=ASSIGNMENT.passages[2:])

    assert with_quotations(replace(DRAFT, unread=2), dull) == ((), True)
