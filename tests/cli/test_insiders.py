import json

import pytest

from tests.support.documents import document, item
from tests.support.ownership import ISSUER, file, form, purchase, row


def saved(folder, *contents):
    paths = [folder / f"form{number}.xml" for number in range(len(contents))]
    for path, content in zip(paths, contents, strict=True):
        path.write_bytes(content)
    return paths


def test_files_give_each_transaction_once(tieout, tmp_path):
    joint = form(row("S", 1500, None, held=None), owners=["Doe Jane", "Doe Fund LP"], plan=None)
    printed = json.loads(tieout("insiders", *saved(tmp_path, joint, joint), "--json").stdout)

    [sale] = printed["transactions"]
    assert sale.items() >= {
        "owner": "Doe Jane; Doe Fund LP", "role": "Director", "date": "2025-05-14", "code": "S",
        "shares": "1500", "price": None, "acquired": False, "derivative": False, "planned": None,
        "accession": None,
    }.items()  # fmt: skip
    assert printed["periods"][0]["net"] == {"shares": "-1500", "value": None, "insiders": 1}


def test_files_of_another_form_or_of_two_issuers_are_refused(tieout, tmp_path):
    ours, theirs, report = saved(
        tmp_path, form(), form(issuer=5678), document("10-K", item("1", "Business", "Spades."))
    )
    assert "Give one company's" in tieout("insiders", ours, theirs).stderr
    assert "is a 10-K. Give a Form 3, 4 or 5" in tieout("insiders", report).stderr


def test_a_folder_is_imported_under_the_issuer(tieout, tmp_path, store_url):
    buys = map(purchase, ("Doe Jane", "Roe Sam", "Poe [bold]Lee"))
    saved(tmp_path, *buys, b'<?xml version="1.0"?><FilingSummary/>')
    imported = tieout("import", tmp_path, TIEOUT_DATABASE_URL=store_url)
    shown = tieout("insiders", "EXM", TIEOUT_DATABASE_URL=store_url).stdout

    assert (imported.stdout.count("stored"), "Skipped" in imported.stderr) == (3, False)
    assert "Cluster of buys: 3 insiders bought $150,000 on the open market on 2025-05-14." in shown
    assert "Poe [bold]Lee" in shown


@pytest.mark.slow
def test_it_fetches_what_ingest_only_listed(tieout, edgar, store_url):
    def run(*arguments):
        return tieout(*arguments, "--json", TIEOUT_DATABASE_URL=store_url, **edgar.env)

    edgar.register(ISSUER, "Example Corp", "EXM")
    edgar.file_annual(ISSUER, 2024)
    accession = file(edgar, purchase("Doe Jane"))
    run("ingest", "EXM")

    assert json.loads(run("insiders", "EXM", "--no-fetch").stdout)["unread"] == 1
    fetched = json.loads(run("insiders", "EXM").stdout)
    assert (fetched["unread"], fetched["transactions"][0]["accession"]) == (0, accession)


def test_parse_shows_the_form_as_it_was_filed(tieout, tmp_path):
    [path] = saved(tmp_path, purchase("Doe Jane"))
    printed = json.loads(tieout("parse", path, "--json").stdout)

    assert printed["ownership"]["rows"][0]["change"]["shares"] == "5000"
    assert "Reporting owner: Doe Jane, Director" in tieout("parse", path).stdout
