"""`tieout research` with a model host."""

import json

import pytest

from tests.support import model_servers as servers
from tests.support.documents import document, item


@pytest.fixture
def research(tieout, edgar, store_url):
    edgar.register(1234, "Example Corp", "EXM")
    edgar.file_annual(1234, 2024)

    def run(server, *options):
        variables = {"TIEOUT_DATABASE_URL": store_url, "OPENAI_API_HOST": server.url}
        finished = tieout("research", "EXM", *options, **edgar.env, **variables)
        assert finished.returncode == 0, finished.stderr
        return finished.stdout

    return run


@pytest.mark.slow
def test_a_second_run_makes_no_call_and_a_new_filing_rereads_no_old_one(research, edgar):
    quarter = item("2", "Management's Discussion and Analysis", "Rake sales rose on dry weather.")
    with servers.lm_studio() as server:
        server.answer = servers.copying
        first = research(server, "--json")
        assert {piece["writer"] for piece in json.loads(first)["pieces"]} == {"model"}

        server.chats.clear()
        assert (research(server, "--json"), server.chats) == (first, [])

        content = document("10-Q", quarter, period_end="2025-03-31")
        edgar.file(1234, "10-Q", "2025-05-01", "2025-03-31", content)
        assert "Rake sales rose" in research(server, "--json")

    asked = [chat["messages"][-1]["content"] for chat in server.chats]
    assert asked
    assert not any("Filing: 10-K" in text for text in asked)


def test_nothing_that_a_model_invents_reaches_the_reader(research):
    invented = [("Net sales increased 45% in 2024 on demand for spades.", 1), ("Sales soared.", 40)]
    with servers.ollama() as server:
        server.answer = lambda _: servers.claims(*invented)
        printed = " ".join(research(server).split())

    assert "45%" not in printed
    assert "soared" not in printed
    assert "Net sales increased 12% in 2024" in printed
    assert "Quoted from the filings in place of google/gemma-4-e4b" in printed


@pytest.mark.slow
def test_a_run_on_junk_is_made_good_by_the_next_and_a_rewrite_asks_afresh(research):
    with servers.llama_cpp() as server:
        server.answer, server.fault = servers.copying, servers.JUNK
        assert "gave a malformed answer" in " ".join(research(server).split())

        server.fault = None
        healed = json.loads(research(server, "--json"))["pieces"]
        server.serving = "another-model"
        rewritten = json.loads(research(server, "--json", "--rewrite"))["pieces"]

    assert {piece["writer"] for piece in healed} == {"model"}
    assert {piece["model"] for piece in rewritten} == {"another-model"}
