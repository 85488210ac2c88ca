import json

import pytest

from tests.support.changes import BUSINESS, SUPPLY, TARIFFS, annual, risks

OLD = "We may transfer customer data to servers abroad."
NEW = "We transfer customer data to servers abroad."
MARKUP = "Visitors could paste <script>alert(1)</script> into our [red]order forms."


@pytest.fixture
def files(tmp_path):
    old, new = tmp_path / "old.htm", tmp_path / "new.htm"
    old.write_bytes(annual(2023, BUSINESS, risks(*SUPPLY, OLD, "We sell hoes and axes abroad.")))
    later = (NEW, "We sell hoes, and axes abroad.", MARKUP.replace("<", "&lt;"), *TARIFFS)
    new.write_bytes(annual(2024, BUSINESS, risks(*SUPPLY, *later), company="Verdant Inc"))
    return old, new


def test_json_ranks_the_changes_and_needs_no_store(tieout, files, tmp_path):
    changes = json.loads(tieout("diff", *files, "--json").stdout)["changes"]

    assert [change["rank"] for change in changes] == [1, 2, 3, 4, 5]
    assert ("1A", "edited", OLD, NEW) in [
        (c["item"], c["kind"], c["old"], c["new"]) for c in changes
    ]
    assert changes[-1]["kind"] == "cosmetic"
    assert not (tmp_path / "home").exists()


def test_a_pipe_gets_brackets_and_a_terminal_colours(tieout, files):
    piped = tieout("diff", *files).stdout
    coloured = tieout("diff", *files, FORCE_COLOR=1, NO_COLOR="", TERM="xterm").stdout

    assert piped.startswith("Verdant Inc, formerly Example Corp\n")
    assert "We [-may -]transfer" in piped
    assert MARKUP in piped
    assert "hoes" not in piped
    assert "We \x1b[9;31mmay \x1b[0mtransfer" in coloured


def test_the_html_file_stands_alone_and_keeps_a_filings_markup_as_text(tieout, files, tmp_path):
    tieout("diff", *files, "--out", tmp_path / "redline.html")

    html = (tmp_path / "redline.html").read_text(encoding="utf-8")
    assert "We <del>may </del>transfer" in html
    assert "&lt;script&gt;" in html
    assert not any(outside in html for outside in ("<script", "<link", "src=", "url("))


@pytest.mark.slow
def test_filings_in_the_wrong_order_get_a_warning(tieout, files):
    result = tieout("diff", *reversed(files))

    assert result.returncode == 0
    assert "OLD is for a later period than NEW" in result.stderr


@pytest.mark.slow
def test_out_never_overwrites_a_filing(tieout, files):
    before = files[0].read_bytes()

    assert tieout("diff", *files, "--out", files[0]).returncode == 2
    assert files[0].read_bytes() == before


@pytest.mark.slow
def test_an_unwritable_file_is_named(tieout, files, tmp_path):
    result = tieout("diff", *files, "--out", tmp_path / "absent" / "redline.html")

    assert result.returncode == 1
    assert "redline.html: No such file or directory" in result.stderr


def test_a_file_that_is_cut_short_gets_a_warning(tieout, files):
    files[0].write_bytes(files[0].read_bytes()[:-30])

    assert "old.htm: The file ends before the filing does" in tieout("diff", *files).stderr


def test_out_is_refused_a_name_that_promises_another_format(tieout, files, tmp_path):
    assert tieout("diff", *files, "--out", tmp_path / "redline.pdf").returncode == 2
    assert not (tmp_path / "redline.pdf").exists()
