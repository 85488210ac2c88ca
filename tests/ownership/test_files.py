from datetime import date

import pytest

import tieout
from tests.support.ownership import purchase


def test_a_file_takes_its_accession_from_its_folder_and_counts_once(tmp_path):
    (folder := tmp_path / "000000123425000007").mkdir()
    (path := folder / "form4.xml").write_bytes(purchase("Doe Jane"))
    activity = tieout.insiders(purchase("Doe Jane"), path, purchase("Roe Sam", "2025-05-20"))

    assert activity.as_of == date(2025, 5, 20)
    assert [each.filing.accession for each in activity.transactions] == [
        "0000001234-25-000007",
        None,
    ]


def test_a_day_before_every_filing_is_refused():
    with pytest.raises(tieout.TieoutError, match="None of these was filed by 2020-01-01"):
        tieout.insiders(purchase("Doe Jane"), as_of=date(2020, 1, 1))
