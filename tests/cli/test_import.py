import gzip
import json

import pytest

from tests.support.documents import item, page, submission
from tests.support.edgar import annual_report
from tests.support.pipeline import work
from tieout.filings import companies, store
from tieout.pipeline import flow
from tieout.pipeline.company import IngestCompany

CIK = 1234
WITHOUT_CIK = page(
    "UNITED STATES SECURITIES AND EXCHANGE COMMISSION",
    "FORM 10-K",
    "For the fiscal year ended December 31, 2008",
    "Example Corp",
    "(Exact name of registrant as specified in its charter)",
    item("1", "Business", "We make garden tools."),
    item("1A", "Risk Factors", "Steel may run short."),
)


@pytest.fixture
def run_import(tieout, store_url):
    return lambda *arguments: tieout("import", *arguments, "--json", TIEOUT_DATABASE_URL=store_url)


def write(file, content):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content)
    return file


def test_a_downloaders_folders_are_imported_once_each(run_import, tmp_path, conn):
    form_folder = tmp_path / "sec-edgar-filings" / "EXM" / "10-K"
    old, new = annual_report("Former Corp", CIK, 2023), annual_report("Example Corp", CIK, 2024)
    write(form_folder / "0000001234-24-000001" / "primary-document.html", old)
    write(form_folder / "0000001234-25-000001" / "primary-document.html", new)
    write(form_folder / "0000001234-25-000001" / "full-submission.txt", submission(("10-K", new)))
    write(tmp_path / "notes.txt", b"Remember to read these.")

    run = run_import(tmp_path)

    filings = [(f["accession"], f["state"]) for f in json.loads(run.stdout)["filings"]]
    assert filings == [("0000001234-24-000001", "stored"), ("0000001234-25-000001", "stored")]
    assert (run.returncode, run.stderr.count("Skipped")) == (0, 1)
    assert companies.find(conn, "EXM") == companies.find(conn, "Former Corp")
    assert companies.find(conn, "EXM").name.upper() == "EXAMPLE CORP"


def test_a_file_that_gives_no_cik_needs_its_company_named(run_import, tmp_path):
    file = write(tmp_path / "annual.htm", WITHOUT_CIK)

    refused, named = run_import(file), run_import(file, "--company", CIK)

    assert refused.returncode == 1
    assert "--company" in refused.stderr
    assert [(f["cik"], f["state"]) for f in json.loads(named.stdout)["filings"]] == [
        (CIK, "stored")
    ]


def test_edgars_copy_takes_over_from_a_file_with_no_accession(run_import, tmp_path, db, edgar):
    saved = gzip.compress(annual_report("Example Corp", CIK, 2024))
    run_import(write(tmp_path / "annual.htm.gz", saved))
    edgar.register(CIK, "Example Corp")
    accession = edgar.file_annual(CIK, 2024)

    work(db, edgar, IngestCompany(CIK), types=flow.INGESTING.types)

    states = {f.accession == accession: f.state for f in db.run(store.filings_of, CIK)}
    assert states == {True: "stored", False: "duplicate"}


@pytest.mark.parametrize("name", ["annual.htm", "0000001234-25-000001.htm"])
@pytest.mark.slow
def test_a_broken_download_is_a_gap_until_the_whole_is_imported(run_import, tmp_path, conn, name):
    whole = annual_report("Example Corp", CIK, 2024)

    (cut,) = json.loads(run_import(write(tmp_path / name, whole[:-40])).stdout)["filings"]
    run_import(write(tmp_path / name, whole))

    assert cut["gap"].startswith("The file ends before the filing does")
    assert [f.gap for f in store.filings_of(conn, CIK) if f.state == "stored"] == [""]
