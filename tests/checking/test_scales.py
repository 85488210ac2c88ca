"""The scale of a table that states none."""

from tests.checking.cases import assert_only_the_true_version_passes
from tests.support.documents import document, heading, item, table
from tieout.checking import Checker
from tieout.parsing import parse

SUMMARY = heading("Summary") + "<p>(In thousands)</p>" + table(["", "2024"], ["Sales", "$27,480"])


def checker_of(*rows):
    tables = (heading(row[0]) + table(["", "2024"], row) for row in rows)
    return Checker({"10-K": parse(document("10-K", item("8", "Statements", SUMMARY, *tables)))})


def test_a_table_takes_the_scale_that_the_filing_states_elsewhere():
    checker = checker_of(["Inventories", "$2,760"], ["Goodwill", "$1,788"])

    assert_only_the_true_version_passes(checker, "Inventories were {$2.76 million|$2,760}.")


def test_a_table_that_would_dwarf_the_company_is_in_whole_dollars():
    checker = checker_of(
        ["Inventories", "$2,760,118"], ["Goodwill", "$1,788"], ["Accounts payable", "$3,410"]
    )

    assert_only_the_true_version_passes(checker, "Inventories were $2.76 {million|billion}.")


def test_a_table_whose_scale_cannot_be_told_ties_at_no_scale():
    checker = checker_of(
        ["Inventories", "$2,760,118"], ["Goodwill", "$1,788,427"], ["Accounts payable", "$3,410"]
    )

    assert not checker.check("Accounts payable were $3,410.").passed
    assert not checker.check("Accounts payable were $3.41 million.").passed
