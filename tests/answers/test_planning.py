"""The steps that a model takes before it answers."""

import pytest

from tests.support.model_servers import copying
from tests.support.questions import step, stepping
from tieout.answers.models import Absence
from tieout.answers.planning import MOST_STEPS
from tieout.db import fetch_value

QUESTION = "How did the takings fare in 2025?"
GROWTH = "growth(revenue)[FY2025]"


def prompts(model):
    return [chat["messages"][-1]["content"] for chat in model.chats]


def test_the_model_writes_the_expression_and_code_works_it_out(samples, client, model):
    model.answer = stepping(step("series", "monitoring"), step("answer", "", GROWTH))

    answer = client.ask("XMPLA", QUESTION)

    assert answer.value == client.calculate("XMPLA", GROWTH).value > 0
    assert answer.steps == ("series monitoring", f"calculate {GROWTH}")
    assert 'segment("Monitoring", revenue)' in prompts(model)[1]
    assert samples.run(fetch_value, "SELECT count(*) FROM model_calls WHERE stage = 'answer'") == 2


@pytest.mark.parametrize(
    ("expression", "told"),
    [
        ("revenue[FY2025] * 0 + 975", "a number that the question does not"),
        ("growth(revenue)[FY2024]", "The question is about 2025"),
        ("takings[FY2025]", "There is no metric takings"),
        ("2 + 2", "names no figure"),
    ],
)
def test_an_expression_that_cannot_be_trusted_goes_back_to_it(client, model, expression, told):
    model.answer = stepping(step("answer", "", expression), step("answer", "", GROWTH))

    answer = client.ask("XMPLA", QUESTION)

    assert told in prompts(model)[1]
    assert answer.calculation.expressions == (GROWTH,)


def test_its_steps_are_bounded_and_it_writes_from_what_they_found(client, model):
    looks = [("guidance", ""), ("changes", ""), ("search", "pumps"), ("tables", "total assets")]
    endless = [*(step(*look) for look in looks), step("search", "more")]
    model.answer = stepping(*endless, then=copying)

    answer = client.ask("XMPLA", QUESTION)

    assert len(answer.steps) == MOST_STEPS
    assert any("Total assets" in each for each in prompts(model) if "\nMetrics: " not in each)


def test_it_may_find_that_no_filing_could_answer(client, model):
    model.answer = stepping(step("not_in_filings"))

    assert client.ask("XMPLA", "Is it cheap?").absence is Absence.NOT_IN_FILINGS
