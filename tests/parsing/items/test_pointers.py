import pytest

from tests.parsing.layouts import (
    ALL_STATEMENTS,
    MDA,
    SIGNATURES,
    annual_items,
    paged,
    prose,
    statements,
    title,
    topics,
)
from tests.support.documents import (
    document,
    fact,
    heading,
    item,
    markup,
    page,
    submission,
    table,
)
from tieout.parsing import parse
from tieout.parsing.models import Exhibit

SEE_STATEMENTS = "See the financial statements that follow the signatures of this report."


def annual(*parts):
    return parse(document("10-K", *parts))


def financial_section(name=MDA):
    """Pages 40 to 45, as a filer prints them after its Items or in its annual report."""
    return paged(
        title("Five-Year Summary") + prose("summary"),
        title(name) + heading("Overview") + prose("overview"),
        heading("Market Risks") + prose("rates"),
        heading("Critical Accounting Estimates") + prose("estimates"),
        statements(),
        title("Shareholder Information") + prose("holders"),
        first=40,
    )


DISCUSSION = "found: overview rates estimates"


@pytest.mark.parametrize(
    "pointer",
    [
        f"Reference is made to the section entitled “{MDA}” in the Financial Section.",
        "See the information under the caption “Management’s Discussion and Analysis.”",
        "The information required by this Item is on pages 41 through 43.",
        f"The index to {MDA} is presented in the Financial Table of Contents.",
        f"{MDA} appears on pages 41–43. Such information should be read in conjunction with the"
        " Consolidated Financial Statements and Notes thereto, which appear on pages 44–45.",
        f"Our {MDA} begins on page 41.",
        f"The response to this Item is submitted as a separate section of this report. {MDA} has"
        " forward-looking statements, which involve risks. Actual results could differ materially"
        " from them, and we undertake no duty to bring any of them up to date at any time.",
        "The information required by this item is incorporated herein by reference to the material"
        f" under {MDA} in the 2024 Annual Report.",
    ],
)
@pytest.mark.parametrize("signatures_come_first", [True, False])
def test_a_discussion_printed_after_the_items_is_followed(pointer, signatures_come_first):
    back = [SIGNATURES, paged(prose("blank"), first=39) + financial_section()]
    if not signatures_come_first:
        back.reverse()
    filing = annual(annual_items(i7=pointer, i8=SEE_STATEMENTS), *back)
    assert topics(filing, "7") == DISCUSSION
    assert topics(filing, "8") == ALL_STATEMENTS
    assert "overview" not in topics(filing, "15")


@pytest.mark.parametrize(
    "pointer",
    [
        "Refer to the Market Risks section of Management’s discussion and analysis on page 42.",
        "See “Market Risks” in Item 7.",
        "Included in Item 7.",
        "Please read “Management’s Discussion and Analysis—Market Risks.”",
        "It is set forth in “Item 7. Management’s Discussion and Analysis—Market Risks.”",
        "The information required is included in Item 7 under the heading Market Risks.",
        "Reference is made to the section entitled “Market Risks” in the Financial Section of this"
        " report. All statements, other than historical information incorporated in this Item 7A,"
        " are forward-looking statements. The actual impact of future market changes could differ"
        " materially due to, among other things, factors discussed in this report.",
    ],
)
def test_market_risk_is_followed_into_the_discussion(pointer):
    discussion = paged(
        heading("Overview") + prose("overview"),
        heading("Market Risks") + prose("rates"),
        heading("Critical Accounting Estimates") + prose("estimates"),
        first=41,
    )
    filing = annual(annual_items(i7=discussion, i7A=pointer))
    assert topics(filing, "7A") == "found: rates"
    assert topics(filing, "7") == DISCUSSION


@pytest.mark.parametrize(
    "pointer",
    [
        SEE_STATEMENTS,
        "See Item 15.",
        "Our financial statements begin on page F-1.",
        "The financial statements required by this Item immediately follow Part IV.",
        table(
            ["Index to Financial Statements", "Page"], ["Balance Sheets", "F-2"], ["Notes", "F-6"]
        ),
        "",
    ],
)
def test_statements_printed_at_the_back_are_item_8(pointer):
    filing = annual(annual_items(i8=pointer), SIGNATURES, statements())
    assert topics(filing, "8") == ALL_STATEMENTS


@pytest.mark.parametrize("holder", ["9", "9B", "15"])
def test_statements_printed_under_a_later_item_are_taken_from_it(holder):
    filing = annual(annual_items(i8=SEE_STATEMENTS, **{f"i{holder}": prose("own") + statements()}))
    assert topics(filing, "8") == ALL_STATEMENTS
    assert topics(filing, holder) == "found: own"


def test_supplementary_data_under_item_8_does_not_stand_for_the_statements():
    own = markup(SEE_STATEMENTS, *map(prose, "abcd"))
    filing = annual(annual_items(i8=own), SIGNATURES, statements())
    assert topics(filing, "8") == "found: a b c d audit policies leases lawsuits"


def test_an_index_of_statements_that_are_nowhere_is_not_called_found():
    index = table(["Index to Financial Statements", "Page"], ["Balance Sheets", "F-2"])
    assert annual(annual_items(i8=index)).section("8").status != "found"


@pytest.mark.parametrize(
    ("pointer", "expected"),
    [
        ("See Note 2 to the financial statements.", "found: leases lawsuits"),
        ("See Note 2, “Commitments and Contingencies.”", "found: leases lawsuits"),
        ("See “Legal Matters” in Note 2 to the financial statements.", "found: lawsuits"),
        ("See Note 2, “Commitments and Contingencies – Legal Matters.”", "found: lawsuits"),
        ("See Note 1 to the financial statements.", "uncertain: policies"),
        ("See Note 9 under “Claims.”", "uncertain: lawsuits"),
    ],
)
def test_legal_proceedings_are_followed_into_a_note(pointer, expected):
    assert topics(annual(annual_items(i3=pointer)), "3") == expected


def test_a_caption_is_followed_without_quotation_marks():
    discussion = heading("Financial Instruments") + prose("rates") + heading("Taxes") + prose("tax")
    pointer = "The information is included under the heading Financial Instruments in Item 7."
    assert topics(annual(annual_items(i7=discussion, i7A=pointer)), "7A") == "found: rates"


def test_a_financial_section_may_repeat_the_heading_of_the_item():
    back = item("7", MDA, prose("overview")) + item("8", "Financial Statements", statements())
    pointer = "See the Financial Section."
    filing = annual(annual_items(i7=pointer, i8=pointer), SIGNATURES, back)
    assert topics(filing, "7") == "found: overview"
    assert topics(filing, "8") == ALL_STATEMENTS


def test_an_item_with_text_of_its_own_is_not_a_pointer():
    own = prose("own") + markup("See Note 2 to the financial statements.")
    assert topics(annual(annual_items(i3=own)), "3") == "found: own"


@pytest.mark.parametrize(
    "pointer",
    [
        "The information is incorporated by reference to our 2025 Proxy Statement.",
        "The information will be supplied by a Schedule 14A filing or an amendment to this Report.",
    ],
)
def test_a_reference_to_the_proxy_statement_is_a_pointer(pointer):
    section = annual(annual_items(i9B="None." + item("11", "Executive Compensation", pointer)))
    assert section.section("11").status == "pointer"
    assert "proxy statement" in section.section("11").reason


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("There have been no material changes to the risks described in our Form 10-K.", "found"),
        ("Our risks are described in Item 1A of our Form 10-K.", "pointer"),
    ],
)
def test_quarterly_risk_factors_that_refer_to_the_annual_report(text, status):
    filing = parse(document("10-Q", item("2", MDA, prose("a")), item("1A", "Risk Factors", text)))
    assert filing.section("II-1A").status == status


IN_REPORT = "in the 2024 Annual Report to Shareholders is incorporated herein by reference."


def incorporating(pointer):
    return document("10-K", annual_items(i7=pointer, i8=f"The financial statements {IN_REPORT}"))


@pytest.mark.parametrize(
    ("pointer", "name"),
    [
        (f"The information under the caption “{MDA}” {IN_REPORT}", MDA),
        (f"The information on pages 41 through 43 {IN_REPORT}", "Management Discussion"),
        (f"The information under “Financial Review” {IN_REPORT}", "Financial Review"),
        ("This information is in Exhibit 13, and is incorporated by reference.", MDA),
    ],
)
def test_items_are_followed_into_exhibit_13(pointer, name):
    main, exhibit = incorporating(pointer), page(financial_section(name))
    for filing in (
        parse(main, [Exhibit("EX-13", exhibit)]),
        parse(submission(("10-K", main), ("EX-10.1", page(prose("lease"))), ("EX-13.1", exhibit))),
    ):
        assert topics(filing, "7") == DISCUSSION
        assert topics(filing, "8") == ALL_STATEMENTS
        assert filing.missing_exhibits == ()


def test_without_the_exhibit_the_item_is_a_pointer_and_the_exhibit_is_asked_for():
    filing = parse(incorporating(f"The information under the caption “{MDA}” {IN_REPORT}"))
    assert topics(filing, "7") == topics(filing, "8") == "pointer:"
    assert filing.missing_exhibits == ("EX-13",)


def test_pages_that_no_heading_confirms_are_uncertain():
    main = incorporating(f"The information on pages 41 through 43 {IN_REPORT}")
    filing = parse(main, [Exhibit("EX-13", page(financial_section("Our Year")))])
    assert topics(filing, "7") == "uncertain: overview rates estimates"


def test_an_exhibit_has_its_facts_read_with_the_contexts_of_the_main_document():
    shares = fact("dei:EntityCommonStockSharesOutstanding", "5", "2024-12-31", unit="shares")
    main = document("10-K", shares, annual_items(i7=f"The discussion {IN_REPORT}"))
    exhibit = page(f"Assets were {fact('us-gaap:Assets', '90', '2024-12-31')} million.")
    filing = parse(main, [Exhibit("EX-13", exhibit)])
    assert filing.facts[-1].value == 90_000_000
    assert filing.blocks[filing.facts[-1].block_id].exhibit == "EX-13"


RESULTS = item("2.02", "Results of Operations", "We issued a press release, in Exhibit 99.1.")


def test_each_release_goes_to_the_item_that_names_it():
    other = item("8.01", "Other Events", "A press release on the dividend is Exhibit 99.2.")
    filing = parse(
        submission(
            ("8-K", document("8-K", RESULTS, other, SIGNATURES)),
            ("EX-99.1", page(prose("earnings"))),
            ("EX-99.2", page(prose("dividend"))),
        )
    )
    assert topics(filing, "2.02") == "found: earnings"
    assert topics(filing, "8.01") == "found: dividend"


def test_results_without_their_release_are_a_pointer():
    filing = parse(document("8-K", RESULTS))
    assert topics(filing, "2.02") == "pointer:"
    assert filing.missing_exhibits == ("EX-99",)
