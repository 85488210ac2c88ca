"""Drafts about Acme in each format, and what the checker makes of them."""

from io import BytesIO

import docx
from openpyxl import Workbook

from tests.checking import acme
from tieout.checking import Checker
from tieout.checking.drafts.reading import read_draft
from tieout.checking.drafts.tying import check_document

CHECKER = Checker({"acme.htm": acme.annual()})


def checked(content, name):
    content = content.encode() if isinstance(content, str) else content
    return check_document(read_draft(content, name), CHECKER)


def placed(content, name):
    """Where each sentence or cell with a figure is, and its verdict."""
    claims = checked(content, name).claims
    return [(claim.where, claim.check.verdict) for claim in claims if claim.check.figures]


def saved(document):
    file = BytesIO()
    document.save(file)
    return file.getvalue()


def word_memo():
    document = docx.Document()
    document.add_heading("Fiscal 2023", 1)
    paragraph = document.add_paragraph("Sales were $7.51 billion. EPS was $3")
    paragraph.add_run(".13").bold = True
    paragraph.add_run("1").font.superscript = True
    paragraph.add_run(", a record.")
    document.add_heading("Summary", 1)
    table = document.add_table(2, 3)
    rows = [("$m", "FY24", "FY23"), ("Sales", "8,420", "7,150")]
    for row, texts in zip(table.rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    return document


def workbook(*rows, formats=None):
    book = Workbook()
    book.active.title = "Model"
    for row in rows:
        book.active.append(row)
    for cell, number_format in (formats or {}).items():
        book.active[cell].number_format = number_format
    return book
