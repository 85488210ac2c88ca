"""How the quoting writer tells a legal matter: its subject, its stake and its latest state."""

import pytest

from tests.research.writers.quoting.test_writer import summary, texts
from tests.support.documents import heading
from tieout.research.models import Subject
from tieout.research.writers.quoting.legal.captions import without_captions

SUIT = "In May 2023, growers filed a class action alleging that our handles snap."


def matters(*parts):
    return summary(Subject.LEGAL, *parts)


def test_a_legal_matter_is_told_with_its_latest_state_and_a_closed_one_is_left_out():
    suit = "In May 2023, Rake Works filed a lawsuit against us alleging patent infringement."
    verdict = "On June 3, 2024, a jury awarded it damages of $40 million."
    closed = (
        "In March 2022, a grower filed a complaint against us alleging that we fixed prices. "
        "On July 1, 2024, the court dismissed the case."
    )

    claims = matters(closed, f"{suit} Discovery ended in April 2024. {verdict}")

    assert texts(claims) == [f"{suit} … {verdict}"]


def test_a_decision_with_no_date_is_told_and_a_payment_with_none_closes_a_matter():
    suit = "In May 2022, Rake Works filed a lawsuit against us alleging patent infringement."
    verdict = "The jury returned a verdict against the Company."
    appeal = "The court denied our motions, and we filed an appeal on June 3, 2024."
    settled = "In March 2024, we settled a lawsuit with a grower and agreed to pay $40 million."
    paid = "The amount has been paid in full."

    claims = matters(f"{suit} {verdict} {appeal}", f"{settled} {paid}")

    assert texts(claims) == [f"{suit} {verdict} {appeal}"]


def test_a_lawsuit_is_told_by_its_allegation_and_not_by_its_motions():
    suit = "In May 2023, Rake Works filed a lawsuit against us alleging patent infringement."

    claims = matters(suit, "In June 2024, we filed a motion to dismiss all claims.")

    assert texts(claims) == [suit]


def test_a_dispute_of_several_paragraphs_is_one_matter_with_its_last_step_and_its_stake():
    notice = "On May 2, 2019, the IRS issued a notice seeking $30 million of additional tax."
    ruling = "On June 3, 2024, the Tax Court entered a decision against us for $25 million."
    stake = "We estimate that our liability for later years could be $90 million."
    between = "In March 2021, the IRS filed its reply in the Tax Court, seeking interest as well."

    claims = matters(heading("Income Tax Dispute"), notice, between, ruling, stake)

    assert texts(claims) == [f"{notice} … {ruling} … {stake}"]


def test_a_second_suit_under_one_heading_is_not_the_outcome_of_the_first():
    first = "In May 2024, Rake Works filed a lawsuit against us alleging patent infringement."
    second = "In June 2024, a grower filed a class action complaint alleging that handles snap."

    claims = matters(heading("Spade Litigation"), first, second)

    assert sorted(texts(claims)) == sorted([first, second])


def test_a_verdict_in_another_case_is_not_the_outcome_of_the_first():
    suit = "In May 2023, growers filed a class action alleging that our handles snap."
    other = "In June 2024, we defended a separate case in Ohio. The jury found in our favor."

    assert texts(matters(f"{suit} {other}"))[0] == suit


def test_a_later_paragraph_about_the_same_authority_gives_the_latest_state():
    opened = "In May 2023, the Department of Justice (DOJ) opened an investigation of our rebates."
    settled = "In July 2024, we reached a settlement with the DOJ and paid $15 million."

    assert texts(matters(opened, settled)) == [f"{opened} … {settled}"]


def test_a_settlement_of_a_class_action_is_its_latest_state_and_no_new_case():
    suit = "In May 2022, growers filed a class action alleging that our handles snap."
    motions = "In June 2023, both sides filed motions for summary judgment."
    settled = "In July 2024, we reached a class action settlement of $60 million."

    assert texts(matters(f"{suit} {motions} {settled}")) == [f"{suit} … {settled}"]


def test_a_judgment_is_told_with_its_pending_appeal():
    judgment = "On June 3, 2023, the court entered judgment against us for $40 million."
    appeal = "An appeal was filed on July 1, 2023, and remains pending."
    brief = "We filed our opening brief on March 4, 2024."

    (claim,) = matters(f"{SUIT} {judgment} {appeal} {brief}")

    assert claim.text == f"{SUIT} {judgment} {appeal}"


def test_a_reversal_is_told_with_the_ruling_that_it_reverses():
    dismissal = "On June 3, 2023, the district court dismissed the case."
    reversal = "On May 6, 2024, the Ninth Circuit reversed and remanded."

    (claim,) = matters(f"{SUIT} {dismissal} The plaintiffs then retained new counsel. {reversal}")

    assert claim.text == f"{SUIT} {dismissal} … {reversal}"


def test_a_settlement_with_one_authority_does_not_hide_that_others_go_on():
    opened = "In May 2022, the FTC and the SEC opened an investigation into our rebates."
    settled = "In July 2024, we reached a settlement with the FTC and paid $15 million."
    goes_on = "The SEC investigation is ongoing."

    assert texts(matters(opened, f"{settled} {goes_on}")) == [f"{opened} … {settled} {goes_on}"]


def test_a_step_goes_to_the_dispute_that_it_names():
    first = "In May 2023, the FTC filed a complaint against us alleging that we fixed prices."
    second = "In addition, in June 2023, growers filed a class action alleging that handles snap."
    ruling = "On June 3, 2024, the court denied our motion to dismiss the FTC complaint."

    assert texts(matters(f"{first} {second} {ruling}"))[0] == f"{first} … {ruling}"


def test_thousands_of_suits_are_told_by_their_number_and_not_by_one_old_verdict():
    count = (
        "As of December 31, 2024, we faced 4,100 lawsuits alleging that our gloves cause rashes."
    )
    verdict = "In April 2018, a jury in Ohio awarded two plaintiffs damages of $60 million."
    accrual = "As of December 31, 2024, our accrual for the suits was $30 million."

    (claim,) = matters(heading("Glove Litigation"), count, verdict, accrual)

    assert (claim.topic, claim.text) == ("Glove Litigation", f"{count} … {accrual}")


def test_an_old_complaint_is_not_told_as_current_when_newer_news_may_be_of_it():
    old = "In May 2015, the FTC filed a complaint alleging that we fixed prices."
    newer = "In June 2024, growers filed a class action alleging that our handles snap."

    assert texts(matters(heading("Spade Litigation"), old, newer)) == [newer]


def test_the_range_for_all_matters_is_not_the_stake_of_the_last_one():
    total = "For all legal proceedings, our reasonably possible loss is zero to $310 million."

    assert texts(matters(SUIT, total)) == [SUIT, total]


def test_a_suit_on_the_companys_own_behalf_is_left_out():
    assert matters("In May 2024, a holder filed a derivative action alleging waste.") == ()


@pytest.mark.parametrize(
    ("sentence", "shown"),
    [
        (
            "Acme filed a suit in the U.S. District Court for the District of Utah alleging fraud.",
            "Acme filed a suit … alleging fraud.",
        ),
        (
            "In addition, a class action, captioned Doe v. Acme, et al., No. 1:23-cv-9, was filed.",
            "A class action … was filed.",
        ),
        (
            "It alleges violations of Sections 10(b) and 20(a) of the Exchange Act.",
            "It alleges violations of … the Exchange Act.",
        ),
        ("The U.S. District Court for the District of Maine dismissed it.",) * 2,
    ],
)
def test_courts_captions_and_sections_are_left_out(sentence, shown):
    assert without_captions(sentence) == shown


def test_a_fine_is_a_matter_of_its_own_with_its_appeal():
    fine = (
        "In March 2024, the French Competition Authority found that our terms violate the law, "
        "and issued a fine of €110 million."
    )
    appeal = "We strongly disagree with the decision, and have appealed."

    assert texts(matters(f"{fine} {appeal}")) == [f"{fine} {appeal}"]


def test_a_tax_authoritys_challenge_is_told_with_its_sum():
    challenge = "The Brazilian tax authority has challenged our deductions of interest."
    sums = "The tax assessments with interest and penalties are approximately $130 million."
    lost = "In March 2024, a federal court ruled against us, and we appealed."

    (claim,) = matters(heading("Brazilian Matters"), f"{challenge} {sums}", lost)

    assert claim.text == f"{challenge} {sums} … {lost}"


def test_a_paragraph_that_turns_to_other_suits_does_not_give_their_settlement_to_this_one():
    dismissed = "In June 2024, the court denied our motion to dismiss."
    others = "With respect to the suits over our rakes, the cases were joined in Ohio."
    settled = "In July 2024, the parties entered into a settlement for $70 million."

    assert texts(matters(f"{SUIT} {dismissed} {others} {settled}")) == [f"{SUIT} {dismissed}"]


def test_a_caption_in_plain_type_ends_the_case_before_it():
    later = "On June 3, 2024, the court entered judgment for the plaintiff for $9 million."

    (claim,) = matters(heading("Doe v. Example Corp"), SUIT, "Roe v. Example Corp", later)

    assert claim.text == SUIT


def test_a_supplemental_complaint_is_no_new_suit_and_a_trial_date_is_told():
    added = "In July 2023, the growers filed a supplemental complaint alleging that blades rust."
    trial = "Trial is scheduled for October 2025."
    motion = "In November 2024, we filed a motion for summary judgment."

    (claim,) = matters(heading("Spade Litigation"), SUIT, added, f"{trial} {motion}")

    assert claim.text == f"{SUIT} … {trial} {motion}"


def test_a_reinstated_judgment_is_told_with_the_ruling_that_set_it_aside():
    judgment = "In June 2023, the district court entered judgment for the plaintiffs."
    vacated = "In March 2024, the Fourth Circuit vacated it and remanded."
    reinstated = "In July 2024, the district court reinstated its judgment."
    story = f"{SUIT} {judgment} {vacated} {reinstated}"

    assert texts(matters(story)) == [story]


def test_a_ruling_in_another_companys_case_is_no_step():
    other = "On June 3, 2024, the court issued its opinion in Rake Co.’s case."

    assert texts(matters(f"{SUIT} {other}")) == [SUIT]


def test_a_charge_for_steps_that_are_not_told_is_no_stake():
    steps = "We are closing a mill and cleaning its site."
    charge = "In connection with these actions, we recorded a charge of $50 million."

    assert texts(matters(f"{SUIT} {steps} {charge}")) == [SUIT]


def test_a_step_that_speaks_of_the_injunction_comes_with_the_sentence_that_tells_of_it():
    ruling = "The judge also issued an injunction that bars our rebates."
    step = "On March 13, 2024, the growers filed a motion seeking to enforce the injunction."

    (claim,) = matters(f"{SUIT} Our handles are of ash. {ruling} Ash is strong. {step}")

    assert claim.text == f"{SUIT} … {ruling} … {step}"


def test_a_sum_for_several_suits_is_told_with_those_that_joined_the_first():
    joined = (
        "Subsequently, multiple related complaints were filed for gardeners, alleging injuries."
    )
    summed = "The plaintiffs, in aggregate, seek $90 million in damages."

    (claim,) = matters(heading("Handle Complaints"), f"United States. {SUIT}", joined, summed)

    assert claim.text == f"{SUIT} … {joined} … {summed}"
    assert claim.topic == "Handle Complaints, United States"


def test_a_settlement_that_became_final_is_told_though_the_rest_of_the_case_goes_on():
    final = "A settlement with most growers was approved, and became final in August 2024."
    rest = "In December 2024, the court denied certain motions to dismiss, in a decision on costs."

    assert texts(matters(f"{SUIT} {final} {rest}")) == [f"{SUIT} {final} {rest}"]


def test_a_heading_with_no_case_sum_or_state_is_no_matter():
    vague = (
        "Our subsidiaries were subject to actions by governmental authorities related to alleged"
        " antitrust violations. The status as of December 31, 2024 is set forth below."
    )

    assert matters(heading("Competition Matter"), vague) == ()


def test_one_suit_in_hundreds_is_not_their_state():
    suits = "We have been named as a defendant in civil actions alleging that our handles snap."
    one = "In June 2022, we lost an appeal in one case that had resulted in a jury verdict."
    count = "As of December 31, 2024, there were 251 individual cases pending against us."

    assert texts(matters(heading("Handle Matters"), f"{suits} {one} {count}")) == [
        f"{suits} … {count}"
    ]


def test_an_accrual_and_its_range_are_one_bullet():
    both = (
        "The range of probable loss for injury matters at December 31, 2024 was $20 million to"
        " $40 million. Our accrual for injury matters totaled $22 million at December 31, 2024."
    )

    assert texts(matters(both)) == [both]


def test_a_tax_assessment_is_told_with_its_sum():
    story = (
        "Our returns have been audited, and we plan to appeal some matters."
        " One such matter relates to the IRS assessment of taxes on our foreign income."
    )
    stranger = "In May 2024, a court ruled in favor of the IRS against an unrelated third party."
    owed = "The amount of tax plus interest is estimated to be $145 million."

    assert texts(matters(f"{story} {stranger} {owed}")) == [f"{story} … {owed}"]


def test_a_regulators_new_demand_comes_before_an_unsized_class_action():
    demand = (
        "In June 2024, we received a subpoena from the DOJ Antitrust Division regarding prices."
    )
    demand += " The subpoena focuses on our rakes."

    assert texts(matters(SUIT, demand)) == [demand, SUIT]


def test_only_the_pointer_goes_from_a_name_that_is_described_above():
    assert (
        without_captions("It joined the Rake Cases described above.") == "It joined the Rake Cases."
    )


def test_a_small_clean_up_is_no_matter():
    sites = "We are involved in investigation and remediation related to environmental matters."
    owed = "At December 31, 2024, our total environmental liability was $7 million."

    assert matters(f"{sites} {owed}") == ()


def test_an_injunction_is_introduced_by_its_issue_and_not_by_its_terms():
    issued = "An injunction against the handles was issued."
    motion = "On June 3, 2024, the growers filed a motion to enforce the injunction."

    claims = matters(f"{SUIT} {issued} The injunction applies in Ely. {motion}")

    assert texts(claims) == [f"{SUIT} {issued} … {motion}"]
