"""The real command, driven over its standard streams by the official client."""

import asyncio
import json
import os
import subprocess
import sys

import pytest

from tests.support import ownership
from tests.support.pipeline import work
from tieout.filings import companies
from tieout.filings.models import Company
from tieout.pipeline.company import IngestCompany
from tieout.research import store as research

mcp = pytest.importorskip("mcp", reason="the optional extra `mcp` is not installed")

CIK = 9_900_101
BACKLOG = "In 2024 the backlog of firm orders was ${} million."
CALLS = {
    "companies": ("companies", {}),
    "research": ("research", {"company": "xmpla"}),
    "changes": ("changes", {"company": CIK, "accession": "0009900101-26-000003", "top": 2}),
    "financials": ("financials", {"company": "XMPLA", "metrics": ["revenue"], "years": 2}),
    "earnings": ("earnings", {"company": "XMPLA"}),
    "guidance": ("guidance", {"company": "XMPLA"}),
    "series": ("series", {"company": "XMPLA", "words": "revenue"}),
    "segments": ("segments", {"company": "XMPLA"}),
    "statements": ("statements", {"company": "XMPLA", "kind": "balance", "years": 1}),
    "insiders": ("insiders", {"company": "XMPLA"}),
    "tables": ("tables", {"company": "XMPLA", "find": "total assets"}),
    "letters": ("letters", {"company": "XMPLA"}),
    "screen": ("screen", {"condition": "revenue > 0"}),
    "compare": ("compare", {"companies": ["XMPLA"]}),
    "calculate": ("calculate", {"company": "XMPLA", "expressions": ["revenue / revenue"]}),
    "search": ("search", {"query": "order book", "company": "XMPLA", "year": 2024}),
    "right": ("check", {"draft": BACKLOG.format(521), "against": "XMPLA"}),
    "wrong": ("check", {"draft": BACKLOG.format(987), "against": "0009900101-25-000002"}),
    "no company": ("research", {"company": "XMPLX"}),
    "no metric": ("financials", {"company": "XMPLA", "metrics": ["deposits"]}),
    "no words": ("search", {"query": "?"}),
    "too many": ("search", {"query": "pumps", "limit": 500}),
}


async def converse(store_url, home):
    env = os.environ | {"TIEOUT_DATABASE_URL": store_url, "TIEOUT_HOME": str(home)}
    command = mcp.StdioServerParameters(
        command=sys.executable, args=["-m", "tieout", "mcp"], env=env
    )
    async with mcp.Client(command) as client:
        tools = (await client.list_tools()).tools
        return tools, {name: await client.call_tool(*call) for name, call in CALLS.items()}


def test_every_tool_answers_and_every_fault_says_its_cause(db, edgar, tmp_path):
    edgar.file_sample()
    ownership.file(edgar, ownership.purchase("Doe Jane", issuer=CIK), CIK)
    db.run(companies.add, Company(CIK, "Larkmoor"))
    db.run(research.cover, CIK, 3)
    work(db, edgar, IngestCompany(CIK, 3))

    tools, replies = asyncio.run(converse(db.url, tmp_path))

    assert {tool.name for tool in tools} == {tool for tool, _ in CALLS.values()}
    assert all(tool.description and tool.annotations.read_only_hint for tool in tools)
    text = {name: reply.content[0].text for name, reply in replies.items()}
    data = {name: reply.structured_content for name, reply in replies.items()}
    assert data["companies"]["companies"][0]["tickers"] == ["XMPLA"]
    [balance] = data["statements"]["statements"]
    totals = [row["values"] for row in balance["rows"] if row["label"].startswith("Total")]
    assert totals.count(totals[-1]) == 2, "assets equal liabilities and equity"
    assert balance["columns"][0]["accessions"]
    assert text["research"].startswith("# Larkmoor")
    assert "[^1]: " in text["research"]
    assert [change["rank"] for change in data["changes"]["changes"]] == [1, 2]
    assert [row["period"] for row in data["financials"]["rows"]] == ["FY2024", "FY2025"]
    assert json.loads(text["financials"]) == data["financials"]
    assert "Total assets" in [row[0] for row in data["tables"]["tables"][0]["rows"]]
    assert "$521 million" in data["search"]["hits"][0]["excerpt"]
    assert data["insiders"]["trades"][0]["value"] == "50000"
    assert data["calculate"]["value"] == "1"
    assert data["calculate"]["calculation"]["sources"][0]["accession"]
    assert data["right"]["claims"][0]["verdict"] == "ties"
    assert data["wrong"]["claims"][0]["verdict"] in ("conflicts", "not-found")
    failed = {name: text[name] for name, reply in replies.items() if reply.is_error}
    assert list(failed) == ["no company", "no metric", "no words", "too many"]
    assert "Did you mean XMPLA" in failed["no company"]
    assert "It has: revenue" in failed["no metric"]
    assert "no word to look for" in failed["no words"]
    assert "less than or equal to 50" in failed["too many"]


def test_without_the_extra_the_command_says_how_to_get_it():
    program = "import sys; sys.modules['mcp'] = None; from tieout.cli import main; main()"

    run = subprocess.run([sys.executable, "-c", program, "mcp"], capture_output=True, text=True)

    assert run.returncode == 1
    assert "--extra mcp" in run.stderr
