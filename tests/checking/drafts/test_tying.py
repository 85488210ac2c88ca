import pytest

from tests.checking import acme
from tieout.checking import Checker, check_draft

CHECKER = Checker({"10-K": acme.annual()})


def verdicts(text):
    checked = (claim for claim in check_draft(text, CHECKER) if claim.check.figures)
    return [(claim.line, claim.check.verdict) for claim in checked]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_sentences_keep_the_line_they_start_on(line_end):
    text = """# Acme

Sales were **$8.42
billion**. EPS was $4.24.[^1]

- Inventory: [$1.34bn](https://example.com/9.htm)
  * Capex $433m
1. R&amp;D of `$640m`
"""
    assert verdicts(text.replace("\n", line_end)) == [
        (3, "ties"),
        (4, "conflicts"),
        (6, "ties"),
        (7, "ties"),
        (8, "ties"),
    ]


def test_front_matter_code_and_comments_are_skipped():
    text = "---\nversion: 3\n---\n```\nsales = $9bn\n```\n<!-- EPS $9 -->\nEPS was $4.42.\n"
    assert verdicts(text) == [(8, "ties")]


@pytest.mark.parametrize("title", ["## Fiscal 2023\n", "Fiscal 2023\n---", "FISCAL 2023\n"])
def test_a_heading_gives_the_period(title):
    text = f"{title}\nSales were $7.51 billion. Net income was $1,105 million."
    assert verdicts(text) == [(3, "ties"), (3, "conflicts")]


def test_a_sentence_takes_its_subject_from_the_one_before():
    assert verdicts("Capex was $433m. That was up 11%.")[1] == (1, "derived")
    assert verdicts("Capex was $433m. That was up 12%.")[1] == (1, "conflicts")


@pytest.mark.parametrize(
    "table",
    [
        "| $m | FY24 | FY23 | YoY |\n| Sales | 8,420 | 7,150 | 12% |\n|R&D|640|655|(2.3%)|",
        "$m\tFY24\tFY23\tYoY\nRevenue\t8,420\t7,150\t12%\nR&D\t640\t655\t(2.3%)",
        "($m)       FY24    FY23    YoY\nRevenue   8,420   7,150    12%\nR&D   640   655   (2.3%)",
        "\tFY24\tFY23\tYoY\nRevenue\t$8.4bn\t$7.2bn\t+12%\nR&D\t$640m\t$655m\t-2.3%",
    ],
)
def test_each_cell_of_a_table_is_a_claim(table):
    assert verdicts(table) == [
        *[(2, "ties"), (2, "conflicts"), (2, "derived")],
        *[(3, "ties"), (3, "ties"), (3, "derived")],
    ]


def test_two_spaces_after_a_full_stop_make_no_table():
    text = "Sales were $8.42bn.  EPS was $4.42.\nCapex was $433m.  R&D was $640m."
    assert verdicts(text) == [(1, "ties"), (1, "ties"), (2, "ties"), (2, "ties")]


@pytest.mark.parametrize(
    ("title", "verdict"),
    [
        ("FY19", "unconfirmed"),
        ("Q1 FY24", "unconfirmed"),
        ("Fiscal 2019 results", "unconfirmed"),
        ("FY26 outlook", "ties"),
        ("FY19 to FY24", "ties"),
        ("March 2026", "ties"),
    ],
)
def test_the_latest_year_does_not_stand_in_for_the_period_of_a_heading(title, verdict):
    assert verdicts(f"## {title}\n\nRevenue was $8.42 billion.")[-1] == (3, verdict)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Revenue ($m),999999,8420", ["conflicts", "ties"]),
        ("$m;FY24;FY23\nRevenue;8,420;7,150", ["ties", "conflicts"]),
        ("| $m | FY24 |\n| - | - |\n| Sales | 8,420 | 999 |", ["ties", "conflicts"]),
        ("Results:\n\n    Sales were $9.9bn.", ["conflicts"]),
        ("```\nSales were $9.9bn.", ["conflicts"]),
        ("Sales grew.[^a]\n\n[^a]: $9.9bn", ["not-found"]),
        ("<div>\nSales were $9.9bn.\n</div>", ["conflicts"]),
        ("Backlog stood at 1,23,456 then.", ["not-found"]),
        ("| | FY24 | FY23 |\n| - | - | - |\n| Sales | Rs 5 | ½ |", ["not-found", "not-found"]),
    ],
)
def test_no_number_passes_unchecked(text, expected):
    assert [verdict for _, verdict in verdicts(text)] == expected


def test_names_dates_and_references_are_no_figures():
    assert (
        verdicts("## 2.1 Outlook\n\nSee Item 2.02 of the 8-K of March 3, 2025, on the H100.") == []
    )
