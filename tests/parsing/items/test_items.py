import pytest

from tests.parsing.layouts import (
    ALL_STATEMENTS,
    MARKET_RISK,
    MDA,
    SIGNATURES,
    TITLES,
    annual_items,
    paged,
    prose,
    statements,
    title,
    topics,
)
from tests.support.documents import document, heading, item, markup, table
from tieout.parsing import parse


def annual(*parts):
    return parse(document("10-K", *parts))


def assert_plainly_read(filing):
    assert [section.item for section in filing.sections] == list(TITLES)
    assert {number: topics(filing, number) for number in TITLES} == {
        number: f"found: i{number}" for number in TITLES
    } | {"8": ALL_STATEMENTS}


def with_risk_heading(risk_heading):
    return annual(annual_items().replace(heading("Item 1A. Risk Factors"), risk_heading))


CONTENTS = {
    "table with pages": table(*([f"Item {n}.", name, "12"] for n, name in TITLES.items())),
    "table without pages": table(*([f"Item {n}.", name] for n, name in TITLES.items())),
    "bold lines": "".join(heading(f"Item {n}. {name}") for n, name in TITLES.items()),
    "dot leaders": markup(*(f"ITEM {n}. {name}..........12" for n, name in TITLES.items())),
    "a line for each piece": "".join(
        markup(f"Item {n}.", name, "12") for n, name in TITLES.items()
    ),
    "titles with full stops": markup(*(f"Item {n}. {name}." for n, name in TITLES.items())),
}


@pytest.mark.parametrize("contents", CONTENTS.values(), ids=CONTENTS)
def test_a_table_of_contents_starts_no_item(contents):
    assert_plainly_read(annual(contents, annual_items(), SIGNATURES))


@pytest.mark.parametrize("contents", CONTENTS.values(), ids=CONTENTS)
def test_an_index_at_the_back_starts_no_item(contents):
    assert_plainly_read(annual(annual_items(), SIGNATURES, contents))


@pytest.mark.parametrize(
    "mention",
    [
        "Item 1A. Risk Factors of this report describes what could go wrong.",
        "Item 1A, “Risk Factors,” has more.",
        "Item 7 of Part II explains the year.",
        "Item 103 of Regulation S-K requires us to disclose some proceedings.",
        "Item 1A. Risk Factors",
        "<p>See <b>Item 1A. Risk Factors</b> below.</p>",
        table(["•", "Item 1A. Risk Factors"]),
    ],
)
def test_a_mention_starts_no_item(mention):
    assert_plainly_read(annual(annual_items(i1=markup(mention, prose("i1")))))


@pytest.mark.parametrize(
    "risk_heading",
    [
        "<p><b>IT</b><b>EM 1A. RI</b><a name='x'></a><b>SK FACTORS</b></p>",
        "<p><b>I<font size=1>TEM</font> 1A. R<font size=1>ISK FACTORS</font></b></p>",
        "<p><b>Item&nbsp;1A.&nbsp;&nbsp;&nbsp;Risk&nbsp;Factors</b></p>",
        "<p><b>ITEM 1A. RISK FACT</b></p><p><b>ORS</b></p>",
        heading("Item 1A.") + heading("Risk Factors"),
        heading("ITEM") + heading("1A. RISK FACTORS"),
        table(["<b>Item 1A.</b>", "<b>Risk Factors</b>"]),
        table(["<b>Item</b>", "<b>1A.</b>", "<b>Risk Factors</b>"]),
        table(["Item 1A", "—", "Risk Factors"]),
        heading("Item 1(A): Risk Factors"),
        heading("Item 1.A. Risk Factors"),
        heading("Item 1a – Risk factors"),
        heading("ITEM 1A | Risk Factors"),
        heading("ITEM IA. RISK FACTORS"),
        heading("Item1A.Risk Factors"),
        heading("Item 1ARisk Factors"),
        heading("PART I, ITEM 1A. RISK FACTORS"),
        heading("1A. Risk Factors"),
        heading("Risk Factors (Item 1A)"),
        heading("Risk Factors"),
        heading("Item 1A. Factors That May Affect Our Results"),
        "<p>Item 1A. Risk Factors</p>",
        "<h2>Item 1A. Risk Factors</h2>",
    ],
)
def test_a_heading_is_one_heading_however_it_is_set(risk_heading):
    filing = with_risk_heading(risk_heading)
    assert_plainly_read(filing)
    assert filing.text_of(filing.section("1A")).startswith("This concerns")


def test_a_heading_that_runs_into_its_text_is_split_from_it():
    filing = with_risk_heading("<p><b>Item 1A. Risk Factors.</b> Read these with care.</p>")
    assert filing.blocks_of(filing.section("1A"))[0].text == "Read these with care."


def test_the_transitional_controls_item_is_item_9a():
    assert_plainly_read(annual(annual_items().replace("Item 9A.", "Item 9A(T).")))


@pytest.mark.parametrize(
    ("combined", "first", "second"),
    [
        ("Items 1 and 2. Business and Properties", "1", "2"),
        ("ITEMS 1. &amp; 2. BUSINESS AND PROPERTIES", "1", "2"),
        ("Item 1. Business and Item 2. Properties", "1", "2"),
        (f"Items 7. and 7A. {MDA} and {MARKET_RISK}", "7", "7A"),
    ],
)
def test_combined_items_are_listed_under_each_number(combined, first, second):
    body = annual_items(**{f"i{second}": None})
    filing = annual(body.replace(f"Item {first}. {TITLES[first]}", combined))
    assert topics(filing, first) == topics(filing, second) == f"found: i{first}"


def test_an_old_title_is_kept():
    filing = annual(
        annual_items(i3=prose("i3") + item("4", "Submission of Matters to a Vote", "None."))
    )
    assert filing.section("4").title == "Submission of Matters to a Vote"


def test_a_small_business_form_has_its_items_under_the_usual_numbers():
    filing = parse(
        document(
            "10-KSB",
            item("1", "Description of Business", prose("business")),
            item("6", "Management's Discussion and Analysis or Plan of Operation", prose("mda")),
            item("7", "Financial Statements", statements()),
        )
    )
    assert [topics(filing, n) for n in "178"] == ["found: business", "found: mda", ALL_STATEMENTS]


def test_lettered_notes_and_numbered_lists_are_not_items():
    lists = markup(
        heading("1. Business combinations"), heading("2. Property"), heading("1A. Coins")
    )
    assert_plainly_read(annual(annual_items(i7=lists + prose("i7"))))


@pytest.mark.parametrize(
    "running",
    [
        markup("Item 7"),
        heading(f"Item 7. {MDA} (Continued)"),
        heading(f"ITEM 7. {MDA.upper()}"),
        heading("ITEM 7. MANAGEMENT’S DISCUSSION AND ANALYSIS"),
    ],
)
def test_a_running_title_does_not_restart_its_item(running):
    pages = paged(prose("a"), *(running + prose(topic) for topic in "bcdefghijklm"), first=20)
    filing = annual(annual_items(i7=pages))
    assert topics(filing, "7") == "found: a b c d e f g h i j k l m"
    assert len(filing.section("7").block_ids) == 13


def test_a_running_title_may_name_the_item_that_starts_further_down_its_page():
    business, risks = heading("ITEM 1. BUSINESS"), heading("ITEM 1A. RISK FACTORS")
    pages = paged(
        *(business + prose(topic) for topic in "abc"),
        risks + prose("d") + item("1A", "Risk Factors", prose("e")),
        risks + prose("f") + item("7", MDA, prose("g")),
    )
    assert topics(annual(paged("Cover"), pages), "1") == "found: a b c d"


def test_a_page_that_opens_a_part_with_a_list_of_its_items_starts_none():
    listed = heading("PART II") + "".join(
        heading(f"Item {n}. {TITLES[n]}") for n in list(TITLES)[4:11]
    )
    filing = annual(heading("PART I"), annual_items(i3=prose("i3") + listed))
    assert_plainly_read(filing)
    assert len(filing.section("3").block_ids) == 1


QUARTERLY = {
    "I-1": item("1", "Financial Statements", statements()),
    "I-2": item("2", MDA, prose("mda")),
    "I-3": item("3", MARKET_RISK, prose("rates")),
    "I-4": item("4", "Controls and Procedures", prose("controls")),
    "II": heading("PART II. OTHER INFORMATION"),
    "II-1": item("1", "Legal Proceedings", prose("legal")),
    "II-1A": item("1A", "Risk Factors", prose("risks")),
    "II-6": item("6", "Exhibits", prose("exhibits")),
}


@pytest.mark.parametrize(
    "order",
    [
        "I-1 I-2 I-3 I-4 II II-1 II-1A II-6",
        "I-1 I-2 I-3 I-4 II-1 II-1A II-6",
        "I-2 I-3 I-4 I-1 II II-1 II-1A II-6",
    ],
    ids=["usual", "no Part headings", "a bank's order"],
)
def test_the_two_parts_of_a_quarterly_report_stay_apart(order):
    filing = parse(document("10-Q", *(QUARTERLY[key] for key in order.split()), SIGNATURES))
    assert {section.item: topics(filing, section.item) for section in filing.sections} == {
        "I-1": ALL_STATEMENTS,
        "I-2": "found: mda",
        "I-3": "found: rates",
        "I-4": "found: controls",
        "II-1": "found: legal",
        "II-1A": "found: risks",
        "II-6": "found: exhibits",
    }


def test_the_titles_above_the_next_heading_are_not_the_end_of_an_item():
    banner = heading("EXAMPLE CORP") + heading("FORM 10-K") + heading("For the Year Ended 2024")
    filing = annual(annual_items(i3=paged(prose("i3")) + banner))
    assert len(filing.section("3").block_ids) == 1


def test_an_amendment_has_only_the_items_that_it_restates():
    filing = parse(
        document(
            "10-K/A",
            heading("Explanatory Note"),
            "Item 11 of Part III is amended to give what the proxy statement would have.",
            item("11", "Executive Compensation", prose("pay")),
            SIGNATURES,
        )
    )
    assert [(s.item, topics(filing, s.item)) for s in filing.sections] == [("11", "found: pay")]
    assert filing.warnings == ()


def test_stacked_headings_share_the_text_under_the_last():
    filing = parse(
        document(
            "8-K",
            item("1.01", "Entry into a Material Definitive Agreement"),
            item("2.03", "Creation of a Direct Financial Obligation", prose("loan")),
        )
    )
    assert topics(filing, "1.01") == "uncertain: loan"
    assert topics(filing, "2.03") == "found: loan"


def test_a_listed_item_with_no_heading_puts_the_one_before_in_doubt():
    body = annual_items().replace(heading(f"Item 7. {MDA}"), "<img src='heading.png'>")
    filing = annual(CONTENTS["table without pages"], body)
    assert topics(filing, "5") == "uncertain: i5 i7"
    assert topics(filing, "7") == "uncertain:"


def test_a_required_item_with_no_heading_puts_the_one_before_in_doubt():
    filing = annual(annual_items().replace(heading(f"Item 7. {MDA}"), "<img src='heading.png'>"))
    assert topics(filing, "5") == "uncertain: i5 i7"


def test_a_listed_market_risk_item_with_no_heading_puts_the_discussion_in_doubt():
    body = annual_items().replace(heading(f"Item 7A. {MARKET_RISK}"), "<img src='heading.png'>")
    assert topics(annual(CONTENTS["table without pages"], body), "7") == "uncertain: i7 i7A"


def test_a_report_that_numbers_nothing_is_read_by_its_titles_and_says_so():
    filing = annual(*(title(TITLES[n]) + prose(f"i{n}") for n in ("1", "1A", "7")))
    assert topics(filing, "1A") == "uncertain: i1A"


def test_bare_numbers_before_the_titles_do_not_run_items_together():
    filing = annual(annual_items().replace("Item ", ""))
    assert topics(filing, "8") == "uncertain: audit policies leases lawsuits"


def test_statements_with_no_heading_are_found_by_their_notes():
    filing = parse(document("10-Q", heading("PART I"), statements(), QUARTERLY["I-2"]))
    assert topics(filing, "I-1") == ALL_STATEMENTS


def test_a_running_title_that_names_a_subject_is_not_a_second_heading():
    pages = paged(prose("a"), heading("ITEM 7 | Business Segment Operations") + prose("b"))
    assert topics(annual(annual_items(i7=pages)), "7") == "found: a b"


def test_a_market_risk_heading_within_the_discussion_puts_its_end_in_doubt():
    discussion = prose("a") + item("7A", MARKET_RISK, prose("b"))
    assert topics(annual(annual_items(i7=discussion, i7A="See Item 7.")), "7") == "uncertain: a"


def test_a_discussion_of_a_few_words_is_not_called_found():
    filing = annual(annual_items(i7="The year went well."))
    assert filing.section("7").status == "uncertain"


def test_a_report_laid_out_in_one_table_cell_is_read_like_any_other():
    assert_plainly_read(annual(table(["", annual_items(), ""])))


def test_a_report_with_a_table_row_for_each_paragraph_is_read_like_any_other():
    rows = [
        row for n, name in TITLES.items() for row in ([f"Item {n}.", name], ["", prose(f"i{n}")])
    ]
    assert topics(annual(table(*rows)), "1A") == "found: i1A"
