import pytest

from tests.parsing.layouts import MDA, annual_items, paged, prose, statements, title
from tests.support.documents import document, heading, item, markup, page_break, table
from tieout.parsing import parse


def blocks_of(*parts, number="7", name=MDA):
    filing = parse(document("10-K", item(number, name, *parts)))
    return filing.blocks_of(filing.section(number))


def texts_of(*parts):
    return [block.text for block in blocks_of(*parts)]


def kinds_of(*parts, **item_named):
    return [(block.kind, block.text) for block in blocks_of(*parts, **item_named)]


def cells_of(*rows):
    return {
        block.label: [(cell.header, cell.text) for cell in block.cells]
        for block in blocks_of(table(*rows))
        if block.label
    }


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p>FINANCI<span>AL</span>\n  results&nbsp;rose.</p>", "FINANCIAL results rose."),
        ("<p>Sales were $5<sup>1</sup> million.</p>", "Sales were $5 1 million."),
        ("<p>It was<span style='display:none'> not</span> good.</p>", "It was good."),
        ("<p>It was <!-- not -->good.<script>alert(1)</script></p>", "It was good."),
        ("<p>The firm&#146;s sales &#151; up.</p>", "The firm’s sales — up."),
        ("<p>No\u200b esc\x1b[2Japes\u202e here.</p>", "No esc[2Japes here."),
        (
            "<div><span>•</span><span style='padding-left:9pt'>One thing.</span></div>",
            "• One thing.",
        ),
    ],
)
def test_text_reads_as_a_browser_shows_it(html, text):
    assert texts_of(html) == [text]


@pytest.mark.parametrize(
    "footer",
    [
        "{}",
        "- {} -",
        "Page {} of 90",
        "F-{}",
        "Example Corp | 2024 Form 10-K | {}",
        "{} Example Corp 2024 Annual Report",
    ],
)
def test_a_paragraph_is_joined_across_a_page_without_its_furniture(footer):
    header = markup("<p><a href='#toc'>Table of Contents</a></p>", heading("EXAMPLE CORP"))
    pages = [header + prose(topic) for topic in "abcd"]
    pages[1] += markup("Sales of pumps rose in each of the")
    pages[2] = header + markup("three regions.")
    texts = texts_of(paged("It began.", *pages, first=11, footer=footer))
    assert [text for text in texts if "@" not in text] == [
        "It began.",
        "Sales of pumps rose in each of the three regions.",
    ]


def test_page_numbers_are_dropped_where_no_break_is_marked():
    texts = texts_of(*(prose(topic) + markup(str(page)) for page, topic in enumerate("abc", 7)))
    assert len(texts) == 3


def test_a_footer_set_as_a_table_is_dropped():
    pages = (prose("a") + table(["Example Corp", "2024 Form 10-K", str(n)]) for n in range(5, 10))
    assert len(texts_of(page_break().join(pages))) == 5


def test_a_finished_paragraph_is_not_joined_to_the_next_page():
    assert texts_of(paged("Sales rose.", "Costs fell.")) == ["Sales rose.", "Costs fell."]


def test_a_figure_at_the_foot_of_a_page_is_not_a_page_number():
    rows = [
        ["Pumps", "41", "40"],
        ["Valves", "12", "11"],
        ["Parts", "7", "6"],
        ["Total", "60", "57"],
    ]
    assert texts_of(table(*rows) + page_break())[-1] == "Total | 60 | 57"


@pytest.mark.parametrize(
    "html",
    [
        "<ul><li>Pumps</li><li>Valves</li></ul>",
        "<ul><li><p>Pumps</p></li><li><p>Valves</p></li></ul>",
        "<p>• Pumps</p><p>• Valves</p>",
        table(["", "•", "Pumps"]) + table(["", "•", "Valves"]),
    ],
)
def test_list_items_are_known_however_they_are_made(html):
    assert kinds_of(html) == [("list_item", "• Pumps"), ("list_item", "• Valves")]


def test_headings_nest_by_how_they_are_set():
    blocks = blocks_of(
        title("Results"),
        heading("Pumps"),
        heading("Europe", "font-style:italic"),
        prose("a"),
        heading("Valves"),
        prose("b"),
        title("Liquidity"),
        prose("c"),
    )
    assert [block.level for block in blocks] == [2, 3, 4, 0, 3, 0, 2, 0]
    assert [block.path for block in blocks if not block.level] == [
        ("Results", "Pumps", "Europe"),
        ("Results", "Valves"),
        ("Liquidity",),
    ]


def test_a_run_in_heading_is_a_block_of_its_own():
    assert kinds_of("<p><i>Gross margin.</i> It rose by two points.</p>") == [
        ("heading", "Gross margin."),
        ("paragraph", "It rose by two points."),
    ]


def test_a_risk_factor_lies_under_its_sentence_and_its_group():
    risk = "We depend on one supplier for our castings, and it may fail to deliver them."
    parts = heading("Operating Risks"), heading(risk), prose("a")
    assert blocks_of(*parts, number="1A", name="Risk Factors")[-1].path == ("Operating Risks", risk)


def test_a_row_has_its_label_and_each_value_its_headers_and_signs():
    assert cells_of(
        ["", ("Year Ended December 31,", 7)],
        ["", ("2024", 3), "", ("2023", 3)],
        ["Net income (loss)", "$", "1,200", "", "", "$", "(300", ")"],
        ["Margin", "", "12", "%", "", "", "—", "%"],
    ) == {
        "Net income (loss)": [
            ("Year Ended December 31, 2024", "$1,200"),
            ("Year Ended December 31, 2023", "$(300)"),
        ],
        "Margin": [("Year Ended December 31, 2024", "12%"), ("Year Ended December 31, 2023", "—%")],
    }


def test_a_blank_cell_does_not_shift_the_values_after_it():
    cells = cells_of(["", "2024", "2023"], ["Sales", "5", "4"], ["Impairment", "", "7"])
    assert cells["Impairment"] == [("2023", "7")]


def test_headers_in_the_middle_of_a_table_replace_those_above():
    cells = cells_of(["", "2024"], ["Pumps", "5"], ["", "2023"], ["Valves", "4"])
    assert cells == {"Pumps": [("2024", "5")], "Valves": [("2023", "4")]}


def test_a_row_of_guidance_is_not_a_header():
    rows = ["Revenue", "<b>$4.75 billion to $4.78 billion</b>"], ["Tax rate", "<b>~21%</b>"]
    assert cells_of(*rows)["Tax rate"] == [("", "~21%")]


@pytest.mark.parametrize(
    ("headers", "between", "carried"),
    [
        (["2024", "2023"], page_break(), ["2024", "2023"]),
        (["East", "West"], heading("December 31, 2023"), ["East", "West"]),
        (["East 2024", "West 2024"], heading("December 31, 2023"), ["", ""]),
        (["East", "West"], heading("Our plants"), ["", ""]),
        (["2024", "2023"], "Something else follows.", ["", ""]),
    ],
)
def test_a_table_that_continues_another_has_its_headers(headers, between, carried):
    first, second = table(["", *headers], ["Pumps", "5", "4"]), table(["Valves", "3", "2"])
    assert [cell.header for cell in blocks_of(first, between, second)[-1].cells] == carried


def test_a_footnote_that_ends_several_pages_is_kept():
    note = "(1) Excludes our joint ventures."
    assert texts_of(paged(*(markup(prose(topic), note) for topic in "abc"))).count(note) == 3


@pytest.mark.parametrize(
    "spacing",
    ['<tr><td style="width:1%"/><td style="width:1%"/>', '<tr style="height:3pt"><td></td>'],
)
def test_a_tall_cell_keeps_its_column_and_a_spacing_row_keeps_its_place(spacing):
    html = (
        "<table><tr><td rowspan='3'>Segment</td><td colspan='2'>Sales</td></tr>"
        f"{spacing}</tr>"
        "<tr><td>2024</td><td>2023</td></tr><tr><td>Pumps</td><td>5</td><td>4</td></tr></table>"
    )
    assert [cell.header for cell in blocks_of(html)[-1].cells] == ["Sales 2024", "Sales 2023"]


def test_a_caption_comes_before_its_table():
    html = table(["", "2024"], ["Pumps", "5"]).replace("<table>", "<table><caption>Sales</caption>")
    assert texts_of(html) == ["Sales", "2024", "Pumps | 5"]


def test_rows_of_one_table_share_a_number():
    rows = ["Pumps", "5"], ["Valves", "4"]
    first, second, third, _ = blocks_of(table(*rows), table(*rows))
    assert first.table == second.table != third.table


@pytest.mark.parametrize(
    ("first", "second", "numbers"),
    [
        ("Note 1 – ", "Note 2 – ", ["1", "2"]),
        ("1. ", "2. ", ["1", "2"]),
        ("(1) ", "(2) ", ["1", "2"]),
        ("NOTE A: ", "NOTE B: ", ["A", "B"]),
        ("", "", ["", ""]),
    ],
)
def test_notes_are_found_however_they_are_numbered(first, second, numbers):
    body = statements().replace("Note 1. ", first).replace("Note 2. ", second)
    filing = parse(document("10-K", annual_items(i8=body)))
    assert [note.number for note in filing.notes] == numbers
    assert filing.notes[1].title == "Commitments and Contingencies"
    assert filing.blocks_of(filing.notes[1])[-1].path[-1] == "Legal Matters"
    assert "@lawsuits" in filing.blocks_of(filing.notes[1])[-1].text
