"""Facts, kinds of claim, the judge, and what each tier is shown."""

import json
import re
from dataclasses import replace

import pytest

from tests.support import model_servers as servers
from tests.support.assignments import FILING, PLANT, REVENUE, SALES, asked, assignment_of, texts
from tests.support.documents import table
from tests.support.model_servers import claims, passages_in
from tieout.inference import prompts
from tieout.research.facts.sheets import sheet_of
from tieout.research.models import Claim, ClaimKind, Stage, Subject, Tick
from tieout.research.writers.model import ModelWriter, judge
from tieout.research.writers.model.selection import most_informative
from tieout.research.writers.protocol import ADDED, REMOVED, Passage

MOVED = "Acme moved casting to a supplier in Mexico."
DEMAND = "Acme's net sales rose on demand for valves."


def reply(*made):
    return json.dumps({"claims": made})


def above(assignment, *lower):
    """The company's piece on results, written from these claims of a lower tier."""
    passages = tuple(
        Passage(c.text, c.citations, FILING.label, FILING, Subject.RESULTS, claim=c) for c in lower
    )
    return replace(assignment, stage=Stage.COMPANY, filing=None, passages=passages)


def test_a_placeholder_is_printed_by_code_and_cites_its_row(write, server):
    plain = assignment_of(SALES, REVENUE)
    assignment = replace(plain, facts=sheet_of(replace(FILING, parse_id=1), plain.parse(1)))
    text = "Revenue was {F1}, {F1.change}, on higher demand for valves."
    server.script(reply({"kind": "reason", "passages": [1], "facts": ["F1"], "text": text}))

    (claim,) = write(assignment).claims

    assert claim.text == "Revenue was $120.0 million, up 20.0%, on higher demand for valves."
    assert (claim.kind, claim.period, len(claim.ticks)) == (ClaimKind.REASON, "fiscal 2024", 2)
    assert [c.quote[:15] for c in claim.citations] == [SALES[:15], "Net sales | 120"]
    assert '"enum": ["F1"]' in json.dumps(server.chats[0]["response_format"])
    assert "As of: 2025-02-01" in asked(server.chats[0])


def test_a_claim_cites_its_own_sentence_and_the_one_that_it_leans_on(write, server):
    thought = "Valve orders rose in the spring. The increase was due to demand from shipyards."
    server.script(claims(("Valve orders rose due to demand from shipyards.", 3)))

    (claim,) = write(assignment_of(f"{PLANT} {thought}")).claims

    assert [citation.quote for citation in claim.citations] == [thought]


def test_one_call_judges_every_reworded_claim_and_a_refused_one_gives_way(write, server):
    server.script(claims((DEMAND, 1), (MOVED, 2), (SALES, 1)))
    server.judge = servers.ruling("not said", on=MOVED.__eq__)

    draft = write(assignment_of(SALES, PLANT))

    (call,) = server.judged
    assert asked(call).count("\nClaim ") == 5, "two claims and the controls"
    assert texts(draft) == [DEMAND, PLANT, SALES]
    assert [(drop.text, "judge" in drop.reason) for drop in draft.drops] == [(MOVED, True)]


@pytest.mark.parametrize("control", ["contradicted", "supported"])
def test_a_free_paraphrase_stands_only_if_the_judge_refuses_the_control(write, server, control):
    free = "Acme handed its foundry work to a vendor in Mexico."
    server.script(claims((free, 2), (DEMAND, 1)))
    server.judge = servers.ruling("supported", control=control)

    draft = write(assignment_of(SALES, PLANT))

    assert texts(draft) == [PLANT if control == "supported" else free, DEMAND]


@pytest.mark.parametrize(("verdicts", "is_fault"), [('{"verdicts": []}', False), ("Fine!", True)])
def test_what_the_judge_does_not_confirm_is_not_published(write, server, verdicts, is_fault):
    server.script(claims((MOVED, 2), (SALES, 1)))
    server.judge = lambda _: verdicts

    draft = write(assignment_of(SALES, PLANT))

    assert (texts(draft), bool(draft.fault)) == ([PLANT, SALES], is_fault)


def test_an_inference_is_labelled_needs_two_facts_and_stays_one_in_a_higher_tier(write, server):
    text = "Acme's demand for valves grew while casting moved to a supplier."
    assignment = assignment_of(SALES, PLANT)
    inferred = {"kind": "inference", "passages": [1, 2], "text": text}
    server.script(reply(inferred, inferred | {"passages": [2], "text": MOVED}), claims())
    server.script(claims((text, 1)))

    draft = write(assignment)
    (higher,) = write(above(assignment, draft.claims[0])).claims

    assert [(claim.topic, claim.kind) for claim in (draft.claims[0], higher)] == [
        ("Inference", ClaimKind.INFERENCE)
    ] * 2
    assert "two or more facts" in draft.drops[0].reason


@pytest.mark.parametrize(
    ("text", "is_kept"),
    [
        ("In 2024, Acme's Valves revenue reached $77 million on demand.", True),
        ("Valves revenue was $77 million in 2024 on Acme's higher demand for valves.", True),
        ("Acme's Valves net income was $77 million in 2024 on demand.", False),
        ("Acme's revenue was $77 million in 2024 on demand.", False),
        ("Acme's Valves revenue was $77 million in 2023 on demand.", False),
    ],
)
def test_a_figure_that_tied_below_stays_tied_while_it_means_the_same(write, server, text, is_kept):
    assignment = assignment_of(SALES)
    # Only the lower tier's tick vouches for it: the filing here does not print it.
    tick = Tick(19, 30, "Worked out below")
    lower = Claim(
        "Valves revenue was $77 million in 2024.", assignment.passages[0].citations, (tick,)
    )
    server.script(claims((text, 1)), claims())

    draft = write(above(assignment, lower))

    assert f"Source: {SALES}" in asked(server.chats[0])
    assert [t.working for claim in draft.claims for t in claim.ticks] == [tick.working] * is_kept


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("Acme had a sale of about $65 million to a customer outside Norway.", ["sentence"]),
        ("Acme had about $65 million of pumps sold to a customer of Norway.", ["model"]),
        ("Acme had fines of about $65 million on a sale to a customer outside Norway.", []),
        ("Acme's net income was $65 million on a sale to a customer outside Norway.", []),
    ],
)
def test_an_unconfirmed_figure_is_left_to_the_judge_only_in_its_sentences_own_nouns(
    write, server, text, kinds
):
    said = (
        "We benefited from an $18 million release of reserved inventory related to the sale of "
        "approximately $65 million of pumps to an unrestricted customer outside of Norway."
    )
    server.script(claims((text, 1)), claims())

    draft = write(assignment_of(said))

    assert [tick.kind for claim in draft.claims for tick in claim.ticks] == kinds


def test_not_disclosed_is_an_answer_and_no_failure(write, server):
    server.script(claims(("Not disclosed.", 1)))

    draft = write(assignment_of(SALES))

    assert (draft.claims, draft.dropped, len(server.chats)) == ((), 0, 1)


def test_a_changes_sentences_are_shown_in_the_filings_order(write, server):
    said = ["We lost a contract.", "A fire caused that.", "We lost a licence.", "Tolls are low."]
    assignment = assignment_of(" ".join(said[:3]), said[3])
    first, second = assignment.passages

    def side(passage, text, context):
        citation = replace(passage.citations[0], quote=text)
        return Passage(text, (citation,), context, FILING, Subject.CHANGE)

    sides = (*(side(first, said[at], ADDED) for at in (2, 0, 1)), side(second, said[3], REMOVED))
    server.script(claims())

    write(replace(assignment, stage=Stage.CHANGE, subject=Subject.CHANGE, passages=sides))

    assert list(passages_in(asked(server.chats[0])).values()) == [said[3], *said[:3]]


def test_under_a_cap_a_table_stays_whole_or_goes_and_boilerplate_goes_first():
    mission = "Our mission is to delight everyone, everywhere, with all that we make and do."
    long = table(["(in millions)", "2024"], *([f"Cost of part {n}", "1"] for n in range(30)))
    assignment = assignment_of(mission, long, SALES, REVENUE)

    kept = [passage.text for passage in most_informative(assignment, 170)]

    assert kept == [SALES, *(passage.text for passage in assignment.passages[-2:])]


def test_a_users_own_rules_that_know_nothing_of_kinds_or_facts_still_work(
    inference, server, tmp_path
):
    rules = 'Answer as {"claims": [{"passages": [numbers], "text": "sentence"}]}'
    (tmp_path / "claims.md").write_text(rules)
    server.script(claims((DEMAND, 1)))

    writer = ModelWriter(replace(inference, prompts=prompts.load(tmp_path)))

    assert texts(writer.write(assignment_of(SALES))) == [DEMAND]
    assert server.chats[0]["messages"][0]["content"].startswith(rules)


@pytest.mark.parametrize("end", ["Acme will appeal", "Acme will contest the ruling"])
def test_the_judge_and_the_reader_get_each_cited_passage_on_the_subject(write, server, end):
    ruling, appeal = "A court ruling found our valve design unsafe.", "We will appeal the ruling."
    text = f"A court found the valve design unsafe, and {end}."
    server.script(reply({"kind": "fact", "passages": [1, 2, 3], "text": text}))

    (claim,) = write(assignment_of(ruling, appeal, PLANT)).claims

    assert appeal in asked(server.judged[0])
    assert [citation.quote for citation in claim.citations] == [ruling, appeal]


def test_a_copied_sentence_is_cited_whatever_number_the_model_gave(write, server):
    server.script(claims((PLANT, 1)))

    (claim,) = write(assignment_of(SALES, PLANT)).claims

    assert [citation.quote for citation in claim.citations] == [PLANT]


def test_a_copied_sentence_that_needs_the_one_before_is_not_published_alone(write, server):
    result = "As a result, deliveries of valves were late for several months."
    server.script(claims((result, 2), (SALES, 3)), claims())

    draft = write(assignment_of(f"{PLANT} {result}", SALES))

    assert result not in texts(draft)
    assert "does not make sense alone" in draft.drops[0].reason


def test_a_fact_that_a_claim_lists_and_does_not_use_is_not_cited(write, server):
    plain = assignment_of(PLANT, REVENUE)
    assignment = replace(plain, facts=sheet_of(replace(FILING, parse_id=1), plain.parse(1)))
    server.script(reply({"passages": [1], "facts": ["F1"], "text": MOVED}))

    (claim,) = write(assignment).claims

    assert [citation.quote for citation in claim.citations] == [PLANT]


def test_a_judge_that_refuses_a_true_control_is_not_trusted_either(write, server):
    free = "Acme handed its foundry work to a vendor in Mexico."
    server.script(claims((free, 2), (SALES, 1)))

    def contrary(prompt):
        made = re.findall(r"^Claim (\d+): (.*)$", prompt, re.MULTILINE)
        verdicts = [(int(n), "supported" if text == free else "not said") for n, text in made]
        return json.dumps({"verdicts": [{"claim": n, "verdict": said} for n, said in verdicts]})

    server.judge = contrary

    assert texts(write(assignment_of(SALES, PLANT))) == [PLANT, SALES]


def test_the_controls_and_their_places_vary_with_the_claims_and_with_nothing_else():
    source = assignment_of(PLANT).passages

    def controls_beside(text):
        asked = judge.prompt("", "Acme", [(Claim(text, ()), source)]).user
        return tuple(line for line in re.findall("Claim .*", asked) if text not in line)

    assert controls_beside(MOVED) == controls_beside(MOVED)
    assert len({controls_beside(f"{MOVED} {number}") for number in range(10)}) > 5


TAX = (
    "On October 15, 2024, Norway enacted legislation including a 15% minimum top up tax for "
    "periods beginning on or after January 1, 2025."
)


@pytest.mark.parametrize(
    ("text", "control", "is_kept"),
    [
        (f"Norway has enacted {TAX[TAX.index('a 15%') :]}", "contradicted", True),
        (f"Norway has enacted {TAX[TAX.index('a 15%') :]}", "supported", False),
        ("Norway enacted a 15% minimum top up tax on January 1, 2025.", "contradicted", False),
    ],
)
def test_a_figure_copied_with_its_words_is_left_only_to_a_trusted_judge(
    write, server, text, control, is_kept
):
    server.script(claims((text, 1)), claims())
    server.judge = servers.ruling("supported", control=control)

    assert (text in texts(write(assignment_of(TAX)))) == is_kept


def test_a_repair_says_what_to_do_in_words_that_the_model_was_shown(write, server):
    server.script(claims(("Valve warranty claims were $120 million in 2024.", 1)), claims())

    write(assignment_of(SALES, REVENUE))

    assert asked(server.chats[1]).endswith(
        "Fault: $120 million could not be confirmed as it is described. Say what it measures in "
        "the passage's own words, in a sentence of its own, or leave it out.\n"
        "Write at most 1 claim."
    )
