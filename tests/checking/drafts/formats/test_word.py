from io import BytesIO

import docx
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from tests.support.drafts import checked, placed, saved, word_memo
from tieout.render.drafts.files import marked_up

W = nsdecls("w")


def test_paragraphs_and_cells_are_checked_under_their_headings():
    assert placed(saved(word_memo()), "memo.docx") == [
        ("paragraph 2", "ties"),
        ("paragraph 2", "conflicts"),
        ("table 1, row 2, column 2", "ties"),
        ("table 1, row 2, column 3", "conflicts"),
    ]


def test_tracked_changes_are_read_as_if_accepted():
    document = docx.Document()
    paragraph = document.add_paragraph("EPS was ")._p
    paragraph.append(parse_xml(f"<w:del {W}><w:r><w:delText>$4.42</w:delText></w:r></w:del>"))
    paragraph.append(parse_xml(f"<w:ins {W}><w:r><w:t>$4.24</w:t></w:r></w:ins>"))
    [claim] = checked(saved(document), "memo.docx").claims
    assert (claim.check.sentence, claim.check.verdict) == ("EPS was $4.24", "conflicts")


def test_text_boxes_and_footnotes_are_checked_and_commented_on():
    document = docx.Document()
    said = "<w:p><w:r><w:t>EPS was $4.24.</w:t></w:r></w:p>"
    box = parse_xml(f"<w:pict {W}><w:txbxContent>{said}</w:txbxContent></w:pict>")
    document.add_paragraph().add_run("See the box.")._r.append(box)
    notes = f"<w:footnotes {W}><w:footnote>{said}</w:footnote></w:footnotes>".encode()
    part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, notes)
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    content = saved(document)
    assert placed(content, "memo.docx") == [
        ("paragraph 2", "conflicts"),
        ("footnote 1", "conflicts"),
    ]
    marked = marked_up(checked(content, "memo.docx"), ".docx")
    assert len(docx.Document(BytesIO(marked)).comments) == 2


def test_a_merged_head_stands_over_each_of_its_columns():
    document = docx.Document()
    table = document.add_table(3, 3)
    table.cell(0, 1).merge(table.cell(0, 2)).text = "FY23"
    for column, texts in enumerate([("", "Acme"), ("Sales", "$7.51bn"), ("EPS", "$3.11")]):
        table.cell(1, column).text, table.cell(2, column).text = texts
    claims = checked(saved(document), "memo.docx").claims
    assert [claim.check.sentence for claim in claims] == [
        "Acme, FY23 Sales: $7.51bn",
        "Acme, FY23 EPS: $3.11",
    ]


def test_what_is_struck_through_is_not_read():
    document = docx.Document()
    paragraph = document.add_paragraph("EPS was ")
    paragraph.add_run("$4.24").font.strike = True
    paragraph.add_run("$4.42").font.strike = False
    assert placed(saved(document), "memo.docx") == [("paragraph 1", "ties")]


def test_an_amount_in_a_page_header_is_checked_and_a_telephone_number_is_not():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "EPS was $4.24"
    document.sections[0].footer.paragraphs[0].text = "Call 555 0100"
    assert placed(saved(document), "memo.docx") == [("page header", "conflicts")]


def test_paragraphs_lined_up_with_tabs_are_a_table():
    document = docx.Document()
    for line in ("Results ($m)", "\t\tFY24\tFY23", "Sales\t8,420\t\t7,150"):
        document.add_paragraph(line)
    assert placed(saved(document), "a.docx") == [
        ("paragraph 3", "ties"),
        ("paragraph 3", "conflicts"),
    ]
    marked = docx.Document(BytesIO(marked_up(checked(saved(document), "a.docx"), ".docx")))
    assert [run.text for run in marked.paragraphs[2].runs if run.font.highlight_color] == ["7,150"]
