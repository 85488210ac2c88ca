import json

import pytest


@pytest.mark.slow
def test_a_watched_company_is_researched_and_its_next_filing_too(
    tieout, edgar, store_url, tmp_path
):
    env = edgar.env | {"TIEOUT_DATABASE_URL": store_url, "TIEOUT_EMBEDDINGS": "off"}
    edgar.register(1234, "Example Corp", "EXM")
    edgar.file_annual(1234, 2023)
    holdings = tmp_path / "holdings.csv"
    holdings.write_text("\ufeffSymbol,Shares\nNOPE,5\nexm,10\n1234,1\n", encoding="utf-8")

    def ask(*arguments):
        return json.loads(tieout(*arguments, "--json", **env).stdout)

    added = ask("watch", "add", "--file", holdings)
    assert ([c["ticker"] for c in added["companies"]], added["unknown"]) == (["EXM"], ["NOPE"])
    assert [each["text"] for each in added["unclear"]] == ["1234"]
    assert ask("status", "EXM")["blocker"]["type"] == "company_ingestion"
    tieout("worker", "--until-idle", **env)

    edgar.file_annual(1234, 2024)
    assert tieout("scheduler", "--once", **env).stdout == "New filings: 1.\n"
    tieout("worker", "--until-idle", **env)

    page = ask("status", "EXM")
    assert (page["is_stale"], page["publication"]["version"]) == (False, 2)
    tieout("watch", "remove", "exm", **env)
    assert ask("watch", "list") == {"companies": []}
