import pytest

from tests.checking import acme
from tieout.cli.sources import files_in, read_filings
from tieout.errors import TieoutError


def test_a_file_that_is_cut_short_is_read_with_a_warning(tmp_path, capsys):
    cut = tmp_path / "cut.htm"
    cut.write_bytes(acme.annual_report().replace(b"</body>", b"").replace(b"</html>", b""))
    assert read_filings([cut])[cut].tables
    assert "cut.htm: The file ends before the filing does" in capsys.readouterr().err


def test_a_folder_is_no_company_unless_it_is_named_as_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ACME").mkdir()
    assert files_in(["ACME"]) == []
    with pytest.raises(TieoutError, match="ACME is a folder"):
        read_filings(files_in(["ACME/"]))
