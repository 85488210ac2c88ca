import io
import tempfile

import docx
import pytest

from tests.checking import acme
from tests.support.drafts import saved, word_memo
from tests.support.site import MARKUP, TOKEN, Visitor, read, said
from tests.support.stored import store_filing
from tieout.queries.checking import stored_figures


@pytest.fixture
def visitor(db):
    filing = db.run(store_filing, acme.annual())
    db.run(stored_figures, filing.accession)  # as the filing's own job would
    return Visitor(db).sign_in()


def send(visitor, text="", file=("", b""), against="acme", **button):
    [form] = visitor.page("/check").xpath("//form[@action='/check']")
    typed = dict(form.form_values()) | {"against": against, "text": text} | button
    return visitor.post("/check", data=typed, files={"file": file})


def test_a_draft_needs_a_sign_in_and_its_own_form(visitor, db):
    sent = {"url": "/check", "data": {"against": "acme"}, "files": {"file": ("a.md", b"Yes.")}}
    stranger = Visitor(db)
    assert "Sign in to check a draft" in said(stranger.page("/check"))
    assert (stranger.post(**sent).status_code, visitor.post(**sent).status_code) == (401, 403)
    assert stranger.post(**sent, headers={"Authorization": f"Bearer {TOKEN}"}).status_code == 200


def test_a_pasted_draft_shows_each_figure_with_evidence_that_opens(visitor):
    page = read(send(visitor, f"Sales were $8.42bn. EPS was $4.24.\n\n`{MARKUP}`"))
    assert said(page, "//*[@role='status']").startswith(
        "Some figures do not tie out. 1 in conflict"
    )
    [fault] = page.xpath("//details[@open]")
    assert "$4.24: conflicts, should be $4.42" in said(fault)
    assert "Diluted EPS" in said(visitor.page(fault.xpath(".//a/@href")[0]))
    assert MARKUP in said(page, "//div[@class='draft']")


def test_a_large_upload_leaves_no_file_row_or_log(visitor, conn, monkeypatch, capfd, caplog):
    def rows():
        tables = conn.execute("SELECT schemaname, relname FROM pg_stat_user_tables").fetchall()
        return {name: conn.execute(f"TABLE {'.'.join(name)}").fetchall() for name in tables}

    before = rows()
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda **_: pytest.fail("It went to disk."))
    padded = f"<p>Takeover talk. EPS was $4.24.</p><!--{' ' * 2**21}-->".encode()
    reply = send(visitor, file=("takeover.html", padded))
    assert "should be $4.42" in said(read(reply))
    assert [table for table, held in rows().items() if held != before[table]] == []
    assert reply.headers["cache-control"] == "no-store"
    assert "takeover" not in ("".join(capfd.readouterr()) + caplog.text).lower()


def test_what_was_not_read_is_said_beside_the_verdict(visitor):
    page = read(send(visitor, "Sales were $8.42bn.\n\n![Sales by year](sales.png)"))
    verdict = said(page, "//*[@role='status']")
    assert verdict.startswith("Every figure that was read ties out.")
    assert verdict.endswith("unchecked: 1 picture.")


def test_a_draft_can_be_had_back_marked_up_in_its_own_format(visitor):
    word = send(visitor, file=("memo.docx", saved(word_memo())), download="1")
    pasted = send(visitor, "EPS was $4.24.", download="1")

    assert len(docx.Document(io.BytesIO(word.content)).comments) == 4
    assert pasted.headers["content-disposition"] == 'attachment; filename="checked.html"'
    assert "should be $4.42" in pasted.text
    assert pasted.headers["cache-control"] == "no-store"


def test_a_word_file_is_checked_and_a_refusal_keeps_what_was_typed(visitor):
    page = read(send(visitor, file=("memo.docx", saved(word_memo()))))
    assert len(page.xpath("//details")) == 4
    for text, against, status, cause in [
        ("EPS was $4.24.", "nobody", 404, "No company in the store"),
        (" ", "acme", 400, "is empty"),
        ("Yes.\n\n" * 3001, "acme", 400, "over 3,000 sentences"),
    ]:
        page = read(send(visitor, text, against=against), status)
        assert cause in said(page, "//*[@role='alert']")
        assert page.xpath("//textarea")[0].text.strip() == text.strip()
    assert send(visitor, file=("memo.md", bytes(12 * 2**20))).status_code == 413
