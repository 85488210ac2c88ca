import json
import re
from contextlib import closing
from dataclasses import replace

import pytest

from tests.checking import acme
from tests.support import model_servers as servers
from tieout.checking import Checker, Verdict
from tieout.checking.settling import SettlingChecker
from tieout.inference import hosts, prompts, stages
from tieout.inference.client import Inference
from tieout.inference.providers.claude import Claude
from tieout.parsing import parse

SOURCES = {"10-K": acme.annual()}
REWORDED = "Acme has 1,620 mechanics."


def choosing(number):
    return lambda _: json.dumps({"difference": "", "candidate": number})


def choosing_by(words):
    """As a model that knows what the sentence means."""

    def answer(chat):
        listed = re.search(rf"\[(\d+)\] {words}", json.dumps(chat, default=str))
        return json.dumps({"difference": "", "candidate": int(listed[1]) if listed else 0})

    return answer


@pytest.fixture
def server():
    with servers.llama_cpp() as running:
        running.answer = choosing(1)
        yield running


@pytest.fixture
def inference(db, server):
    with closing(hosts.connect(server.url)) as host:
        yield Inference(db, stages.load(), prompts.load(), host, full_host_pause=0)


@pytest.fixture
def check(inference):
    return SettlingChecker(SOURCES, lambda _: None, inference).check


def test_a_figure_that_the_model_picks_ties_and_is_marked(check):
    assert Checker(SOURCES).check(REWORDED).verdict is Verdict.UNCONFIRMED

    settled = check(REWORDED)

    (mark,) = settled.figures
    assert (settled.verdict, mark.kind) == (Verdict.TIES, "model")
    assert "1,620 technicians" in mark.evidence[0].quote


@pytest.mark.parametrize("answer", [choosing(0), choosing(9), lambda _: "It is 1,620."])
def test_any_other_answer_leaves_it_unconfirmed(check, server, answer):
    server.answer = answer

    assert check(REWORDED).verdict is Verdict.UNCONFIRMED


@pytest.mark.parametrize(
    "wrong",
    [
        "Revenue was $7.51 billion in fiscal 2024.",
        "Net income was $8.42 billion in fiscal 2024.",
        "Adjusted EPS was $4.42 in fiscal 2024.",
        "Revenue in Brazil was $8.42 billion in fiscal 2024.",
        "Acme expects revenue of $8.42 billion.",
        "Acme has 1,777 mechanics.",
    ],
)
def test_a_model_that_agrees_to_anything_cannot_overrule_code(check, wrong):
    assert not check(wrong).passed


def test_the_model_chooses_by_the_words_alone_among_figures_of_any_value(inference, server):
    text = "We have 1,620 field technicians and 940 field salesmen."
    sources = {"10-K": parse(acme.annual_report(text))}
    check = SettlingChecker(sources, lambda _: None, inference).check
    server.answer = choosing_by("[^:]*technicians")

    assert check("Acme has 1,620 field mechanics.").passed
    assert not check("Acme has 940 field mechanics.").passed
    assert "Acme has [FIGURE] field mechanics." in str(server.chats[-1])


def test_a_draft_never_overflows_to_an_outside_host(inference, server):
    server.window = 256
    with servers.anthropic() as outside:
        outside.answer = choosing(1)
        with_key = replace(
            inference, anthropic=Claude("a-key-for-tests", outside.url), overflows=True
        )
        verdict = SettlingChecker(SOURCES, lambda _: None, with_key).check(REWORDED).verdict

    assert (verdict, outside.chats) == (Verdict.UNCONFIRMED, [])
