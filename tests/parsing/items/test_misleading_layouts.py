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
from tests.support.documents import document, heading, item, markup
from tieout.parsing import parse

ITALIC = "font-style:italic"
PARTS = {
    "I": {"1": "Business", "1A": "Risk Factors", "2": "Properties", "3": "Legal Proceedings"},
    "II": {"7": MDA, "7A": "Market Risk"},
}


def annual(*parts):
    return parse(document("10-K", *parts))


@pytest.mark.parametrize("entry", [markup, heading])
@pytest.mark.parametrize("has_running_titles", [True, False])
@pytest.mark.parametrize("look", ["font-size:18pt", "font-weight:700"])
def test_a_page_that_lists_a_parts_items_starts_none(entry, has_running_titles, look):
    pages, expected = [], {}
    for part, titles in PARTS.items():
        names = {number: f"Item {number}. {name}" for number, name in titles.items()}
        pages.append(title(f"PART {part}") + "".join(map(entry, names.values())))
        for number, name in names.items():
            words = [f"i{number}p{page}" for page in range(2 if number == "2" else 3)]
            top = markup(f"PART {part}", name.upper()) if has_running_titles else ""
            pages.append(top + heading(name, look) + prose(words[0]))
            pages += [top + prose(word) for word in words[1:]]
            expected[number] = " ".join(["found:", *words])
    filing = annual(paged(*pages), item("8", "Financial Statements", statements()))
    assert {number: topics(filing, number) for number in expected} == expected
    assert not any("ITEM" in filing.text_of(filing.section(number)) for number in expected)


def test_a_brief_item_before_a_divider_is_not_one_of_its_entries():
    first, _, rest = annual_items(i3="None").partition(heading("Item 5. Market for Reg")[:-4])
    entries = ["Item 5. Market for Equity", f"Item 7. {MDA}", "Item 7A. Market Risk"]
    divider = markup("PART II", *entries, "Item 8. Financial Statements")
    filing = annual(paged(first, divider), heading("Item 5. Market for Reg")[:-4] + rest)
    assert filing.text_of(filing.section("3")) == "None"
    assert topics(filing, "5") == "found: i5"


PART_TWO = markup(
    heading("PART II. OTHER INFORMATION"),
    item("1", "Legal Proceedings", prose("legal")),
    item("6", "Exhibits", prose("exhibits")),
)


@pytest.mark.parametrize("opening", [heading("PART I. FINANCIAL INFORMATION"), ""])
@pytest.mark.parametrize(
    "running_title",
    [
        heading("Management’s Discussion and Analysis of Financial")
        + heading("Condition and Results of Operations"),
        markup("MANAGEMENT’S DISCUSSION AND ANALYSIS"),
        heading("Management’s Discussion of Results of Operations and Financial Condition"),
    ],
)
def test_a_part_with_no_item_numbers_is_divided_by_its_titles(opening, running_title):
    discussion = [running_title + prose(word) for word in "abcd"]
    controls = markup(heading("Controls and Procedures"), prose("controls"))
    filing = parse(document("10-Q", paged(opening + statements(), *discussion, controls), PART_TWO))
    assert topics(filing, "I-1") == ALL_STATEMENTS
    assert topics(filing, "I-2") == "found: a b c d"
    assert filing.text_of(filing.section("I-2")).startswith("This concerns")
    assert topics(filing, "I-4") == "found: controls"


def with_notes(*notes, pointer="Our cases are described in Note 3 to the financial statements."):
    body = markup(title("Notes to Consolidated Financial Statements"), *notes)
    return annual(annual_items(i3=pointer, i8=body))


def untitled(label, topic):
    return prose(topic).replace("<p>", f"<p>{label} ")


@pytest.mark.parametrize(
    ("first", "label"),
    [("NOTE 1 —", "NOTE {} —"), ("1.", "{}."), ("(1)", "({})"), ("", "Note {}.")],
)
def test_the_first_note_needs_no_title(first, label):
    filing = with_notes(
        untitled(first, "basis"),
        markup(heading(f"{label.format(2)} Inventories"), prose("stock")),
        markup(heading(f"{label.format(3)} Contingencies"), prose("cases")),
        markup(heading("General Litigation"), prose("more")),
    )
    assert [note.number for note in filing.notes] == ["1", "2", "3"]
    assert "@basis" in filing.text_of(filing.notes[0])
    assert topics(filing, "3") == "found: cases more"


def test_no_note_needs_a_title():
    filing = with_notes(*(untitled(f"Note {number}:", f"n{number}") for number in (1, 2, 3, 4)))
    assert topics(filing, "3") == "found: n3"


def test_a_tables_footnote_is_not_a_note():
    footnotes = markup(prose("i7"), untitled("Note 1:", "foot"), untitled("Note 2:", "foot"))
    filing = annual(annual_items(i7=footnotes))
    assert [note.title[:10] for note in filing.notes] == ["Accounting", "Commitment"]


def test_a_like_heading_is_no_proof_of_a_note_that_was_not_found():
    filing = annual(annual_items(i3="Our cases are described in Note 9 to the statements."))
    assert filing.section("3").status != "found"


def market_risk(pointer):
    discussion = markup(
        markup(heading("Liquidity"), prose("cash")),
        markup(heading("Currency exposure", ITALIC), prose("currency")),
        markup(heading("Outlook"), prose("outlook")),
    )
    policies = markup(
        markup(heading("Derivatives", ITALIC), prose("derivatives")),
        markup(heading("Advertising", ITALIC), prose("advertising")),
    )
    notes = statements().replace(prose("policies"), prose("policies") + policies)
    return topics(annual(annual_items(i7=discussion, i7A=pointer, i8=notes)), "7A")


@pytest.mark.parametrize(
    "pointer",
    [
        "This is set forth in Item 7 under Liquidity - Currency exposure, and in Note 1 under"
        " Derivatives.",
        "See Note 1, “Derivatives”, and “Currency exposure” in MD&A.",
    ],
)
def test_a_pointer_to_two_places_is_followed_to_both(pointer):
    assert market_risk(pointer) == "found: currency derivatives"


@pytest.mark.parametrize(
    "pointer",
    ["See Item 7 under Hedging, and Note 1 under Derivatives.", "See Note 1 under Swaps."],
)
def test_a_pointer_that_is_followed_in_part_is_doubted(pointer):
    assert market_risk(pointer).startswith("uncertain")


@pytest.mark.parametrize("schedule", ["Schedule I. Condensed Information of Registrant", ""])
def test_an_annual_reports_pages_are_not_looked_up_in_the_form(schedule):
    pointer = "This is on pages 2 to 9 of the Annual Report to Shareholders, included by reference."
    items = annual_items(i7=pointer, i8=pointer)
    pages = [page + "</p>" for page in items.replace("</p><p style", "</p>\f<p style").split("\f")]
    notes = statements().partition(prose("audit"))[2]
    filing = annual(paged(*pages), SIGNATURES, schedule and title(schedule), notes)
    assert filing.section("7").status == "pointer"
    assert filing.section("8").status == ("pointer" if schedule else "found")
    assert all(topics(filing, number) == f"found: i{number}" for number in ("1A", "2", "3", "9A"))


@pytest.mark.parametrize(
    "opening",
    [
        "Item    5.   Market  for  the  Registrant's  Common\nEquity",
        "ITEM  5.    MARKET    FOR    COMMON    EQUITY",
        "I T E M   5.  MARKET FOR COMMON EQUITY",
    ],
)
def test_spaces_in_a_typewritten_heading_do_not_make_it_a_table(opening):
    parts = ["FORM 10-K", "Item 3. Legal Proceedings", "None.", opening, "We have @holders."]
    assert topics(parse("\n\n".join(parts).encode()), "5") == "found: holders"


def test_only_a_reserved_item_may_be_empty():
    reserved = heading("Item 6. [Reserved]") + heading(f"Item 7. {MDA}")
    filing = annual(annual_items(i2="").replace(heading(f"Item 7. {MDA}"), reserved))
    assert (topics(filing, "2"), topics(filing, "6")) == ("uncertain:", "found:")


def test_items_that_share_text_without_saying_so_are_both_doubted():
    filing = annual(annual_items(i1=""))
    assert topics(filing, "1") == topics(filing, "1A") == "uncertain: i1A"


@pytest.mark.parametrize(
    ("number", "body", "status"),
    [
        ("9A", prose("long") * 25, "uncertain"),
        ("2", prose("long") * 60, "uncertain"),
        ("3", prose("long") * 25, "found"),
        ("1", "We were founded in Ohio.", "uncertain"),
        ("1A", "Not required of a smaller reporting company.", "found"),
    ],
    ids=["controls", "properties", "lawsuits", "business", "risks"],
)
def test_an_item_out_of_all_proportion_is_doubted(number, body, status):
    filing = annual(annual_items(i7=prose("i7") * 30, **{f"i{number}": body}))
    assert filing.section(number).status == status
