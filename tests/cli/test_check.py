import json

import pytest

from tests.checking import acme
from tests.support import model_servers as servers
from tests.support.stored import store_filing

MEMO = "# Acme\n\nSales rose 12% to $8.42bn – “cautious about tariffs”.\n\nEPS was $4.24.\n"


@pytest.fixture
def filing(tmp_path):
    (tmp_path / "acme.htm").write_bytes(acme.annual_report())
    return tmp_path / "acme.htm"


@pytest.fixture
def memo(tmp_path):
    def write(content):
        (tmp_path / "memo.md").write_bytes(content)
        return tmp_path / "memo.md"

    return write


def verdicts(run):
    return [(claim["line"], claim["verdict"]) for claim in json.loads(run.stdout)["claims"]]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_draft_is_checked_against_a_file(tieout, memo, filing, encoding):
    run = tieout("check", memo(MEMO.encode(encoding)), "--against", filing, "--json")
    assert verdicts(run) == [(1, "no-figure"), (3, "derived"), (5, "conflicts")]
    assert run.returncode == 1


def test_a_fault_is_printed_with_the_right_figure_and_its_row(tieout, memo, filing):
    run = tieout("check", memo(MEMO.encode()), "--against", filing, "--faults")
    assert "$4.24: conflicts, should be $4.42" in run.stdout
    assert "“Diluted EPS | 4.42 | 3.11” (acme.htm)" in run.stdout
    assert "Sales rose" not in run.stdout


def test_a_draft_is_checked_against_an_accession_or_a_company(tieout, memo, conn, store_url):
    annual = store_filing(conn, acme.annual())
    store_filing(conn, acme.quarterly())
    draft = memo(b"Fourth-quarter sales were $2.31 billion.")

    def check(source):
        return tieout("check", draft, "--against", source, "--json", TIEOUT_DATABASE_URL=store_url)

    whole = check("acme")
    assert (whole.returncode, verdicts(whole)) == (0, [(1, "derived")])
    assert verdicts(check(annual.accession)) == [(1, "not-found")]
    assert "tieout ingest" in check("0009900001-99-000009").stderr


def test_a_filings_own_mdna_is_audited(tieout, filing):
    filing.write_bytes(acme.annual_report("Net sales were $8,240 million in fiscal 2024."))
    run = tieout("check", "--mdna", "--against", filing, "--json")
    (found,) = json.loads(run.stdout)["discrepancies"]
    assert (run.returncode, found["figure"]["correction"]) == (1, "$8,420 million")


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b" \n", "is empty"), (b"%PDF-1.7", "is a PDF"), (b"a" * 1_000_001, "is over")],
    ids=["empty", "pdf", "large"],
)
def test_a_draft_that_cannot_be_read_says_why(tieout, memo, filing, content, cause):
    run = tieout("check", memo(content), "--against", filing)
    assert run.returncode == 1
    assert f"memo.md {cause}" in "".join(run.stderr.splitlines())


def test_a_filing_that_is_cut_short_gets_a_warning(tieout, memo, filing):
    filing.write_bytes(acme.annual_report()[:-200])
    run = tieout("check", memo(MEMO.encode()), "--against", filing)
    assert "acme.htm: The file ends before the filing does" in run.stderr


def test_out_writes_a_marked_up_copy_beside_the_json(tieout, memo, filing, tmp_path):
    out = tmp_path / "checked.md"
    run = tieout("check", memo(MEMO.encode()), "--against", filing, "--json", "--out", out)
    assert (run.returncode, json.loads(run.stdout)["claims"][-1]["where"]) == (1, "line 5")
    assert "EPS was $4.24[^tieout-4]." in out.read_text()


@pytest.mark.parametrize(("name", "cause"), [("link.md", "overwrite"), ("a.docx", ".html")])
def test_out_is_never_the_draft_nor_of_another_format(tieout, memo, filing, tmp_path, name, cause):
    draft = memo(MEMO.encode())
    (tmp_path / "link.md").symlink_to(draft)
    run = tieout("check", draft, "--against", filing, "--out", tmp_path / name)
    assert (run.returncode, cause in run.stderr, draft.read_bytes()) == (2, True, MEMO.encode())


def test_a_named_model_settles_what_is_unconfirmed(tieout, memo, filing, store_url):
    draft = memo(b"Acme has 1,620 mechanics.")
    with servers.llama_cpp() as server:
        server.answer = lambda _: '{"candidate": 1}'
        variables = {"TIEOUT_DATABASE_URL": store_url, "OPENAI_API_HOST": server.url}
        run = tieout("check", draft, "--against", filing, "--model", "small", **variables)

    assert (run.returncode, server.chats[0]["model"]) == (0, "small")
    assert "by a model" in run.stdout
