import pytest

from tests.parsing.layouts import (
    ALL_STATEMENTS,
    MARKET_RISK,
    MDA,
    SIGNATURES,
    STATEMENTS,
    paged,
    prose,
    statements,
    title,
    topics,
)
from tests.support.documents import document, heading, item, markup, page_break, table
from tieout.parsing import parse

BODY = paged(
    title("About Us") + prose("about"),
    heading("Our People") + prose("people"),
    title("Management’s Discussion and Analysis") + heading("Results") + prose("results"),
    heading("Liquidity") + prose("liquidity"),
    heading("Market Risk") + prose("rates"),
    title("Risk Factors") + prose("risks"),
    prose("more") + title("Properties") + prose("plants"),
    statements(),
    title("Controls and Procedures") + prose("controls"),
    first=2,
    footer="Example Corp 2024 Form 10-K | {}",
)
ENTRIES = [
    ("1", "Business", "2-3"),
    ("1A", "Risk Factors", "7-8"),
    ("1B", "Unresolved Staff Comments", "Not applicable"),
    ("2", "Properties", "8"),
    ("7", MDA, "4-6"),
    ("7A", MARKET_RISK, "6"),
    ("8", STATEMENTS, "9"),
    ("9A", "Controls and Procedures", "10"),
    ("11", "Executive Compensation", "(a)"),
]
INDEXES = {
    "ranges": table(*([f"Item {n}.", name, pages] for n, name, pages in ENTRIES)),
    "bare numbers": table(*([f"{n}.", name, pages] for n, name, pages in ENTRIES)),
    "starred pages": table(
        *([f"{n}.", name, pages.replace("8", "8*")] for n, name, pages in ENTRIES)
    ),
    "first pages": table(*([f"ITEM {n}", name, pages.split("-")[0]] for n, name, pages in ENTRIES)),
    "pages first": table(*([pages, f"Item {n}.", name] for n, name, pages in ENTRIES)),
    "numbers after titles": table(
        ["", "Part", "Item", "Page"],
        *([name, "II" if n == "7" else "", n, pages.split("-")[0]] for n, name, pages in ENTRIES),
    ),
    "over two pages": page_break().join(
        table(*([f"Item {n}.", name, pages] for n, name, pages in half))
        for half in (ENTRIES[:4], ENTRIES[4:])
    ),
    "subentries": table(
        *([f"Item {n}.", name, f"Pages {pages}"] for n, name, pages in ENTRIES[:4]),
        ["Item 7.", f"{MDA}:", ""],
        ["", "Liquidity and capital resources", "Pages 5-6"],
        ["", "Results of operations", "Page 4"],
        *([f"Item {n}.", name, f"Pages {pages}"] for n, name, pages in ENTRIES[5:]),
    ),
}


@pytest.mark.parametrize("index", INDEXES.values(), ids=INDEXES)
@pytest.mark.parametrize("at_the_back", [True, False])
def test_items_are_found_through_a_cross_reference_index(index, at_the_back):
    parts = [page_break(), BODY, index] if at_the_back else [index, page_break(), BODY]
    filing = parse(document("10-K", *parts, SIGNATURES))
    assert {
        number: topics(filing, number) for number in ("1", "1A", "2", "7", "7A", "8", "9A")
    } == {
        "1": "found: about people",
        "1A": "found: risks more",
        "2": "found: plants",
        "7": "found: results liquidity rates",
        "7A": "found: rates",
        "8": ALL_STATEMENTS,
        "9A": "found: controls",
    }


def test_an_entry_with_no_page_is_its_own_answer_or_a_pointer():
    filing = parse(document("10-K", page_break(), BODY, INDEXES["ranges"]))
    assert topics(filing, "1B") == "found:"
    assert topics(filing, "11") == "pointer:"


def test_a_page_that_is_not_there_makes_its_item_uncertain():
    filing = parse(
        document("10-K", page_break(), BODY, INDEXES["ranges"].replace("4-6", "4-6, 90"))
    )
    assert topics(filing, "7") == "uncertain: results liquidity rates"


def test_a_bank_that_heads_only_its_later_items_has_the_others_found_through_its_contents():
    contents = table(
        ["Item 1.", "Financial Statements", ""],
        ["", "Consolidated balance sheets", "6"],
        ["", "Notes to Consolidated Financial Statements", "6"],
        ["Item 2.", MDA, ""],
        ["", "Financial Highlights", "3"],
        ["", "Executive Overview", "4"],
        ["", "Capital Risk Management", "5"],
        ["Item 3.", MARKET_RISK, "7"],
        ["Item 4.", "Controls and Procedures", "7"],
        ["Item 1.", "Legal Proceedings", "7"],
        ["Item 1A.", "Risk Factors", "7"],
        ["Item 6.", "Exhibits", "7"],
    )
    body = paged(
        contents,
        title("Financial Highlights") + prose("highlights"),
        title("Executive Overview") + prose("overview"),
        title("Capital Risk Management") + prose("capital"),
        statements(),
        markup(
            item("3", MARKET_RISK, prose("rates")),
            item("4", "Controls and Procedures", prose("controls")),
            heading("Part II – Other Information"),
            item("1", "Legal Proceedings", prose("legal")),
            item("1A", "Risk Factors", prose("risks")),
            item("6", "Exhibits", prose("exhibits")),
        ),
        first=2,
    )
    filing = parse(document("10-Q", body))
    assert topics(filing, "I-2") == "found: highlights overview capital"
    assert topics(filing, "I-1") == "found: policies leases lawsuits"
    assert topics(filing, "I-4") == "found: controls"
