import tempfile

import pytest

from tests.checking import acme
from tests.support.drafts import saved, word_memo
from tests.support.site import MARKUP, Visitor, read, said
from tests.support.stored import store_filing


@pytest.fixture
def visitor(db):
    db.run(store_filing, acme.annual())
    return Visitor(db)


def send(visitor, text="", file=("", b""), against="acme"):
    return visitor.post("/check", data={"against": against, "text": text}, files={"file": file})


def test_a_pasted_draft_shows_each_figure_with_evidence_that_opens(visitor):
    page = read(send(visitor, f"Sales were $8.42bn. EPS was $4.24.\n\n`{MARKUP}`"))
    assert "Some figures do not tie out" in said(page, "//*[@role='status']")
    [fault] = page.xpath("//details[@open]")
    assert "$4.24: conflicts, should be $4.42" in said(fault)
    assert "Diluted EPS" in said(visitor.page(fault.xpath(".//a/@href")[0]))
    assert MARKUP in said(page, "//div[@class='draft']")


def test_a_large_upload_leaves_no_file_row_or_log(visitor, conn, monkeypatch, capfd, caplog):
    def rows():
        tables = conn.execute("SELECT schemaname, relname FROM pg_stat_user_tables").fetchall()
        return [conn.execute(f"TABLE {schema}.{table}").fetchall() for schema, table in tables]

    before = rows()
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda **_: pytest.fail("It went to disk."))
    padded = f"<p>Takeover talk. EPS was $4.24.</p><!--{' ' * 2**21}-->".encode()
    reply = send(visitor, file=("takeover.html", padded))
    assert "should be $4.42" in said(read(reply))
    assert (rows(), reply.headers["cache-control"]) == (before, "no-store")
    assert "takeover" not in ("".join(capfd.readouterr()) + caplog.text).lower()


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
