import struct
import zipfile
from io import BytesIO

import pytest

from tests.support.drafts import placed, saved, word_memo
from tieout.checking.drafts.reading import read_draft
from tieout.errors import PermanentError


def zipped(name, content):
    file = BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, content)
    return file.getvalue()


def test_a_zip_bomb_is_refused_whatever_size_it_states():
    size = 51 * 2**20
    honest = zipped("word/document.xml", bytes(size))
    for bomb in (honest, honest.replace(struct.pack("<I", size), struct.pack("<I", 9))):
        with pytest.raises(PermanentError, match="unpacks to over 50 MB"):
            read_draft(bomb, "memo.docx")


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (b"PK\x03\x04word", "memo.docx", "cannot be read as a Word document or a workbook"),
        (zipped("ppt/presentation.xml", "<a/>"), "deck.pptx", "is not text, Word or a workbook"),
        (b"\xd0\xcf\x11\xe0", "memo.doc", "old Office file .* or has a password"),
        (b",,\n,,\n", "model.csv", "is empty"),
        (b"> " * 70 + b"Sales were $9bn.", "memo.md", "nested 60 deep"),
        (b"<div>" * 3000 + b"Sales were $9bn.", "memo.html", "cannot be read whole"),
    ],
    ids=["damaged", "slides", "old word", "blank", "deep markdown", "deep html"],
)
def test_what_cannot_be_read_whole_is_refused(content, name, cause):
    with pytest.raises(PermanentError, match=cause):
        read_draft(content, name)


def test_an_office_file_is_known_by_what_it_holds():
    assert placed(saved(word_memo()), "memo")[0] == ("paragraph 2", "ties")


def test_what_may_show_numbers_and_is_not_read_is_counted():
    memo = b"See ![](a.png) and <img src=b.png>.\n\n```\nSales 9,999\n```"
    assert read_draft(memo, "memo.md").unread == ("2 pictures", "1 code block")


def test_a_figure_in_brackets_is_checked_and_one_struck_out_is_not():
    memo = "R&D was $[604] million [2].\n\nEPS was ~~$4.24~~ $4.42."
    assert placed(memo, "memo.md") == [("line 1", "conflicts"), ("line 3", "ties")]
