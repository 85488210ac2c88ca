"""Questions about the sample company, asked through the queue."""

import pytest

from tests.support.documents import item
from tests.support.model_servers import (
    NO_CREDIT,
    Anthropic,
    address_of_a_stopped_server,
    claims,
    copying,
    passages_in,
)
from tests.support.questions import stepping, without_model
from tests.support.search import indexed
from tieout.answers import overviews, store
from tieout.answers.models import Absence
from tieout.answers.shapes import AnswerJson
from tieout.answers.tasks import ANSWERED
from tieout.errors import TieoutError
from tieout.filings import companies
from tieout.filings.models import Company
from tieout.filings.tasks import IngestFiling
from tieout.jobs import control, outbox, queue, records
from tieout.research import store as research
from tieout.research.models import Claim, Piece, Stage, Subject
from tieout.research.report.models import Report

CIK = 9_900_101
BOLT = Company(9_900_002, "Bolt Corp", ("BOLT",))
BACKLOG = "How big is the backlog of firm orders?"


@pytest.fixture
def db(samples):
    return samples


def saying(text):
    """A model that makes this claim, citing the first passage on the backlog."""

    def write(prompt):
        cited = (n for n, passage in passages_in(prompt).items() if "backlog of" in passage)
        return claims((text, next(cited)))

    return stepping(then=write)


def test_a_stated_figure_ties_out_to_the_row_that_it_cites(db, client):
    (claim,) = without_model(db, "revenue in 2025").claims
    (tick,) = claim.ticks

    assert claim.citations[0].quote.startswith("Revenue | ")
    sentence = f"Revenue was {claim.text[tick.start : tick.end]} in 2025."
    assert [each.check.verdict for each in client.check(sentence, CIK)] == ["ties"]


@pytest.mark.parametrize(
    "question",
    [
        "What was revenue in Peru?",
        "What will revenue be next year?",
        "Why did revenue rise?",
    ],
)
def test_a_total_is_not_given_for_a_part_a_forecast_or_a_cause(db, question):
    assert not any(claim.is_from_xbrl for claim in without_model(db, question).claims)


def test_without_a_model_the_answer_is_the_filings_own_words(db, client):
    answer = without_model(db, "Where do they assemble pumps?")

    claim = answer.claims[0]
    assert claim.text.startswith("We assemble pumps in Ohio and in Monterrey")
    assert claim.topic.endswith("for fiscal 2025, Manufacturing and Materials")
    (citation,) = claim.citations
    blocks = client.parsed(citation.accession)[citation.accession].blocks
    assert citation.quote in blocks[citation.block_id].text
    assert "no model judged" in answer.byline


@pytest.mark.parametrize(
    "question",
    [
        "How many bitcoins does Larkmoor hold?",
        "Do they assemble pumps and sensors in Peru?",
        "How many iron and bronze castings?",
        "Why do they assemble pumps in Ohio?",
    ],
)
def test_what_a_search_misses_is_not_blamed_on_the_filings(db, question):
    answer = without_model(db, question)

    assert (answer.claims, answer.absence) == ((), Absence.NOT_FOUND)
    assert "The filings may still say" in answer.verdict


def test_the_reason_for_a_change_is_the_newest_unless_a_period_is_named(db):
    (named,) = without_model(db, "Why did revenue rise in 2024?").claims
    latest = without_model(db, "Why did revenue change?")

    assert named.topic.startswith("10-K for fiscal 2024")
    assert named.text.startswith("Revenue increased")
    assert not any("2024" in claim.topic or "2023" in claim.topic for claim in latest.claims)


def test_why_it_rose_does_not_answer_why_it_fell(db):
    answer = without_model(db, "Why did revenue fall in 2024?")

    assert not answer.is_answered
    assert answer.closest[0].topic.startswith("10-K for fiscal 2024")


@pytest.mark.parametrize(
    ("question", "absence"),
    [
        ("What is the P/E ratio?", Absence.NOT_IN_FILINGS),
        ("Did revenue beat consensus?", Absence.NOT_IN_FILINGS),
        ("What was said about pumps on the earnings call?", Absence.NOT_READ),
    ],
)
def test_what_no_stored_filing_could_answer_is_told_apart(db, question, absence):
    assert without_model(db, question).absence is absence


def test_a_miss_while_filings_are_loading_says_so(db):
    job = db.run(queue.enqueue, IngestFiling(CIK, "0009900101-26-000099"))
    answer = without_model(db, "Do they sell in Peru?")
    db.run(control.cancel, job.id)

    assert answer.absence is Absence.NOT_LOADED
    assert answer.verdict.startswith("The filings are still loading")


@pytest.mark.parametrize(
    ("question", "subject"),
    [
        ("What does the company do?", Subject.BUSINESS),
        ("What are the company's biggest risks", Subject.RISKS),
        ("How are they doing?", Subject.RESULTS),
        ("What does the company do about floods?", None),
        ("What are the risks from tariffs?", None),
    ],
)
def test_only_the_broadest_questions_are_left_to_the_report(question, subject):
    assert overviews.subject_of(question) == subject


def test_a_broad_question_is_answered_from_the_report_once_there_is_one(db):
    db.run(indexed, item("1A", "Risk Factors", "Floods may close the plant."), company=BOLT)
    other, question = BOLT.cik, "What are the main risks?"
    assert without_model(db, question, other).verdict.endswith("Run `tieout research BOLT`.")
    claims = (Claim("Floods may close the plant.", ()),)
    pieces = (
        Piece(Stage.COMPANY, Subject.BUSINESS, "Business", "quoting", None, (), ()),
        Piece(Stage.COMPANY, Subject.RISKS, "Risks", "model", "a-model", (), claims),
    )
    db.run(
        research.publish, Report(db.run(companies.company, other), "", (), (), None, (), pieces), ""
    )

    answer = without_model(db, question, other)

    assert (answer.claims, answer.byline) == (
        claims,
        "From the published report. Written by a-model",
    )


def test_a_name_that_no_passage_has_is_named(db):
    assert without_model(db, "Do they sell in Peru?").verdict.endswith(
        "No stored passage has “Peru”."
    )


def test_a_company_without_xbrl_is_answered_from_its_text(db):
    sales = item("7", "Management's Discussion", "Revenue was $12 million, up from $9 million.")
    filing = db.run(indexed, sales)

    (claim,) = without_model(db, "How much was revenue?", filing.cik).claims

    assert [claim.text[t.start : t.end] for t in claim.ticks] == ["$12 million", "$9 million"]


def test_a_models_claim_is_checked_kept_and_announced(db, client, model):
    model.answer = saying("Larkmoor's backlog of firm orders was $571 million.")

    answer = client.ask("xmpla", BACKLOG)

    (claim,) = answer.claims
    assert [claim.text[t.start : t.end] for t in claim.ticks] == ["$571 million"]
    assert answer.byline == "Written by google/gemma-4-e4b"
    assert f"Subject: {BACKLOG}" in model.chats[1]["messages"][-1]["content"]
    assert db.run(store.recent, CIK, 1) == [answer]
    (job,) = db.run(records.listing, types=["answer"], limit=1)
    assert db.run(outbox.read, 0, topics=[ANSWERED])[-1].payload == {
        "cik": CIK,
        "answer_id": job.result["answer_id"],
    }


def test_a_models_wrong_figure_gives_way_to_the_filings_words(client, model):
    model.answer = saying("Larkmoor's backlog of firm orders was $975 million.")

    answer = client.ask("XMPLA", BACKLOG)

    assert answer.dropped == 1
    assert "$571 million" in answer.claims[0].text
    assert "975" not in AnswerJson.of(answer).model_dump_json()
    assert answer.byline.endswith("wrote passed the check; quoted from the filings instead")


def test_a_failed_claim_with_nothing_to_quote_is_not_blamed_on_the_filings(client, model):
    model.answer = saying("Larkmoor's backlog of firm orders was $975 million.")

    answer = client.ask("XMPLA", "Is the backlog of firm orders largest in Peru?")

    assert answer.verdict == "No answer could be tied out to the filings."


def test_a_model_that_finds_no_answer_says_so(client, model):
    model.answer = stepping(then=lambda _: claims())

    answer = client.ask("XMPLA", BACKLOG)

    assert (answer.is_answered, answer.writer) == (False, "model")


def test_a_model_that_answers_gibberish_is_not_taken_to_have_found_nothing(client, model):
    model.answer = lambda _: "Certainly! Here is"

    answer = client.ask("XMPLA", BACKLOG)

    assert "$571 million" in answer.claims[0].text
    assert answer.writer == "quoting"
    assert "gave no usable reply" in answer.byline


@pytest.mark.parametrize("overflow", ["", "anthropic"])
def test_a_question_leaves_only_with_consent_and_stays_if_that_fails(
    client, model, monkeypatch, overflow
):
    model.answer = stepping(then=copying)
    with Anthropic() as outside:
        outside.fault = NO_CREDIT
        monkeypatch.setenv("ANTHROPIC_API_KEY", "a-key-for-tests")
        monkeypatch.setenv("ANTHROPIC_BASE_URL", outside.url)
        monkeypatch.setenv("OPENAI_OVERFLOW_THRESHOLD_TOKENS", "2500")
        monkeypatch.setenv("TIEOUT_OVERFLOW", overflow)

        answer = client.ask("XMPLA", BACKLOG)

    assert (answer.writer, bool(outside.requests)) == ("model", bool(overflow))
    assert ("credit balance is too low" in answer.byline) == bool(overflow)


def test_a_figure_needs_no_model_host(client, monkeypatch):
    monkeypatch.setenv("OPENAI_API_HOST", address_of_a_stopped_server())

    assert client.ask("XMPLA", "revenue in 2025").byline.startswith("Worked out by code")


def test_a_company_with_no_filing_says_what_to_do(db, client):
    db.run(companies.add, Company(77, "Empty Corp", ("NIL",)))

    assert client.ask("NIL", "Who are the rivals?").verdict.endswith("Run `tieout ingest NIL`.")


def test_a_host_that_refuses_is_an_error_and_no_answer(client, model):
    model.api_key = "a-trial-key"

    with pytest.raises(TieoutError, match="Check its API key"):
        client.ask("XMPLA", BACKLOG)
