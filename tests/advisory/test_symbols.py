import pytest

from tests.support.advisory import ON, feed, note_on, note_worker, signal
from tests.support.site import TOKEN, Visitor, said
from tieout.advisory import service, store
from tieout.errors import PermanentError
from tieout.filings import companies
from tieout.filings.edgar import state
from tieout.filings.models import Company
from tieout.jobs import records


@pytest.fixture(autouse=True)
def _companies(conn):
    companies.save(conn, Company(1234, "Quince Inc.", ("QNCE",)))
    companies.save(conn, Company(7203, "Garden Depot Holdings Co", ("GD",)))
    state.remember(conn, "tickers", [[55, "MDLR", "Medlar Corp"]])


def requested(conn, typed):
    return records.get(conn, service.request_now(conn, ON, typed).id).params["symbol"]


@pytest.mark.parametrize(
    ("typed", "symbol"),
    [
        ("quince", "QNCE"),
        ("QUINCE", "QNCE"),
        ("Garden Depot", "GD"),
        ("medlar", "MDLR"),
        ("qnce", "QNCE"),
        ("7203", "7203"),
        ("btc/usd", "BTC-USD"),
    ],
)
def test_a_name_stands_for_its_ticker_and_any_other_symbol_for_itself(conn, typed, symbol):
    assert requested(conn, typed) == symbol


def test_a_symbol_of_the_feed_is_not_taken_for_a_name(db, conn):
    feed(db, signal("QUINCE"))
    assert requested(conn, "quince") == "QUINCE"


def test_an_unknown_name_publishes_nothing(conn):
    with pytest.raises(PermanentError, match="Did you mean QNCE"):
        requested(conn, "quinse")
    assert records.listing(conn) == []


def test_removing_a_symbol_takes_its_notes_and_request_and_no_others(db, conn):
    with note_worker(db):
        note_on(db, "QNCF")
        note_on(db, "QNCE")
    requested(conn, "QNCF")

    assert service.remove(conn, "qncf")

    assert [note.symbol for note in store.latest_notes(conn)] == ["QNCE"]
    assert not service.has_pending_job(conn, "QNCF")
    assert service.overview(conn, ON).tracked_symbols == 1
    assert not service.remove(conn, "quince")


def test_the_site_the_api_and_the_command_each_remove_one(db, store_url, tieout):
    with note_worker(db):
        for symbol in ("AAA", "BBB", "CCC"):
            note_on(db, symbol)
    admin = Visitor(db).sign_in()
    bearer = {"Authorization": f"Bearer {TOKEN}"}

    assert Visitor(db).delete("/advisory/AAA").status_code == 401
    assert admin.delete("/advisory/AAA", headers=bearer).status_code == 204
    assert tieout("note", "BBB", "--remove", TIEOUT_DATABASE_URL=store_url).returncode == 0
    page = admin.press(admin.page("/advisory"), "Remove this symbol")

    assert "No advisory note has been written" in said(page)
