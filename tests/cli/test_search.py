import json

import pytest

from tests.support.documents import document, item
from tests.support.search import sample_store


@pytest.fixture
def env(new_store):
    return {"TIEOUT_DATABASE_URL": sample_store(new_store)}


def test_search_prints_hits_as_json(tieout, env):
    run = tieout("search", "order book", "--company", "xmpla", "--year", 2024, "--json", **env)

    best = json.loads(run.stdout)["hits"][0]
    assert (best["accession"], best["item"], best["url"]) == ("0009900101-25-000002", "1", None)
    assert "Our backlog of firm orders was $521 million" in best["text"]


def test_ask_prints_the_figure_and_the_row_that_it_comes_from(tieout, env):
    run = tieout("ask", "XMPLA", "revenue", "in", "2025", **env)

    assert "• Revenue in FY2025 (ended 2025-12-31): $" in run.stdout
    assert "[1] 10-K for fiscal 2025\n" in run.stdout
    assert "“Revenue | " in run.stdout


@pytest.mark.slow
def test_an_imported_filing_is_found_with_no_worker_and_stays_text(tieout, store_url, tmp_path):
    risk = "A hurricane [bold]could[/bold] close \x1b[31mour plant in Tampa."
    (tmp_path / "annual.htm").write_bytes(document("10-K", item("1A", "Risk Factors", risk)))
    env = {"TIEOUT_DATABASE_URL": store_url}
    assert tieout("import", tmp_path / "annual.htm", **env).returncode == 0

    run = tieout("search", "hurricane", "Tampa", **env)

    assert "Example Corp, 10-K for fiscal 2024" in run.stdout
    assert "A hurricane [bold]could[/bold] close" in run.stdout
    assert "\x1b" not in run.stdout
    assert "keyword alone" in run.stderr
