from io import BytesIO

import docx
from lxml import html
from openpyxl import load_workbook
from openpyxl.comments import Comment

from tests.support.drafts import checked, placed, saved, word_memo, workbook
from tieout.render.drafts.files import marked_up

MEMO = """# Acme

On March 12, sales were **$8.42
billion**, up 12%. [EPS of $4.24 a share](https://example.com/4.24) and `$640m` of R&amp;D.

| $m | FY24 | FY23 |
| --- | --- | --- |
| Sales | 8,420 | 8,420 |
"""


def test_markdown_gains_a_footnote_after_each_figure_and_nothing_else():
    marked = marked_up(checked(MEMO, "memo.md"), ".md")
    body, _, notes = marked.partition("\n[^tieout-1]: ")
    assert body.replace("[^tieout-", "[^") == (
        MEMO.replace("billion**", "billion**[^1]")
        .replace("12%", "12%[^2]")
        .replace("/4.24)", "/4.24)[^3]")
        .replace("$640m`", "$640m`[^4]")
        .replace("8,420 | 8,420", "8,420[^5] | 8,420[^6]")
    )
    assert "[^tieout-3]: **✗ \\$4.24: conflicts, should be \\$4.42.**" in notes


def test_marked_up_markdown_can_be_checked_again():
    marked = marked_up(checked(MEMO, "memo.md"), ".md")
    assert placed(marked, "memo.md") == placed(MEMO, "memo.md")
    assert marked_up(checked(marked, "memo.md"), ".md") == marked


def test_word_gains_a_comment_on_exactly_each_figure():
    memo = word_memo()
    marked = docx.Document(BytesIO(marked_up(checked(saved(memo), "memo.docx"), ".docx")))
    assert [p.text for p in marked.paragraphs] == [p.text for p in memo.paragraphs]
    runs = marked.paragraphs[1].runs
    assert [(run.text, run.bold) for run in runs if run.font.highlight_color] == [
        ("$3", None),
        (".13", True),
    ]
    first = "//w:commentRangeStart[@w:id='0']/following-sibling::w:r[1]/w:t/text()"
    assert marked.element.xpath(first) == ["$7.51 billion"]
    comments = [comment.text for comment in marked.comments]
    assert len(comments) == 4
    assert "should be $3.11" in comments[1]
    assert "“Diluted EPS | 4.42 | 3.11” (acme.htm)" in comments[1]


def test_a_workbook_gains_notes_and_keeps_its_own_and_its_formulas():
    book = workbook(["$m", "FY24", "FY23"], ["Sales", 8420, 7150], ["Twice", "=B2*2"])
    book.active["C2"].comment = Comment("From memory", "Author")
    sheet = load_workbook(BytesIO(marked_up(checked(saved(book), "m.xlsx"), ".xlsx"))).active
    assert sheet["C2"].comment.text.startswith("From memory")
    assert "should be $7,510 million" in sheet["C2"].comment.text
    assert (sheet["B2"].fill.fill_type, sheet["C2"].fill.fill_type) == (None, "solid")
    assert (sheet["B2"].value, sheet["B3"].value) == (8420, "=B2*2")


def test_a_csv_becomes_a_workbook_in_which_text_stays_text():
    marked = marked_up(checked("Sales ($m),8420\n=cmd(),x", "model.csv"), ".xlsx")
    sheet = load_workbook(BytesIO(marked)).active
    assert "Ties out" in sheet["B1"].comment.text
    assert (sheet["A2"].value, sheet["A2"].data_type) == ("=cmd()", "s")


def test_html_links_each_figure_to_its_evidence_and_runs_nothing():
    draft = "<p onclick='x()'>EPS was $4.24. See &lt;script&gt;.</p><script>x()</script>"
    page = html.fromstring(marked_up(checked(draft, "memo.html"), ".html"))
    [figure] = page.xpath("//a[@class='figure conflicts']")
    assert figure.text == "$4.24"
    assert "Diluted EPS | 4.42" in page.get_element_by_id(figure.get("href")[1:]).text_content()
    assert not page.xpath("//script | //@onclick")


def test_a_mended_word_copy_loses_its_old_verdicts_and_keeps_other_comments():
    memo = docx.Document()
    memo.add_comment(memo.add_paragraph("EPS was $4.24.").runs, "Sure?", "Editor")
    memo.sections[0].header.paragraphs[0].text = "Sales were $9.9bn"
    copy = docx.Document(BytesIO(marked_up(checked(saved(memo), "memo.docx"), ".docx")))
    next(run for run in copy.paragraphs[0].runs if run.text == "$4.24").text = "$4.42"
    copy.sections[0].header.paragraphs[0].text = ""
    again = docx.Document(BytesIO(marked_up(checked(saved(copy), "memo.docx"), ".docx")))
    assert [comment.text[:7] for comment in again.comments] == ["Sure?", "✓ $4.42"]
    assert [paragraph.text for paragraph in again.paragraphs] == ["EPS was $4.42."]
    assert not again.element.xpath("//w:highlight")
    assert len(again.element.xpath("//w:commentRangeStart | //w:commentReference")) == 4


def test_a_mended_workbook_loses_its_old_verdicts():
    book = workbook(["$m", "FY24", "FY23"], ["Sales", 8240, 7150])
    copy = load_workbook(BytesIO(marked_up(checked(saved(book), "m.xlsx"), ".xlsx")))
    copy.active["B2"], copy.active["C2"] = 8420, None
    sheet = load_workbook(BytesIO(marked_up(checked(saved(copy), "m.xlsx"), ".xlsx"))).active
    assert ("✗" in sheet["B2"].comment.text, sheet["C2"].comment) == (False, None)
    assert (sheet["B2"].fill.fill_type, sheet["C2"].fill.fill_type) == (None, None)
