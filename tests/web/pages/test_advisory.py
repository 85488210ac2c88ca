from tests.support.site import said
from tieout.advisory import policy
from tieout.advisory.policy import Overrides
from tieout.demo import market
from tieout.jobs import records
from tieout.runtime.processes.foreground_note import wait_for_note
from tieout.runtime.settings.general import Settings


def requested_symbols(db):
    return sorted(job.params["symbol"] for job in db.run(records.listing, types=["advisory_note"]))


def test_only_the_switches_that_were_changed_override_the_environment(admin):
    page = admin.press(admin.page("/advisory"), "Set the switches", enabled="on")

    assert admin.db.run(policy.overrides) == Overrides(enabled=True)
    assert "Armed" in said(page)
    assert "Disabled" in said(admin.press(page, "Set the switches", enabled=None))


def test_a_request_says_that_it_waits_for_the_workers_to_be_switched_on(admin):
    admin.db.run(policy.override, Overrides(enabled=True))

    page = admin.press(admin.page("/advisory"), "Request an advisory note", symbol="brk.b")
    assert "An advisory note on BRK-B is on its way. The advisory workers are off." in said(page)
    admin.press(page, "Brief the watchlist")

    assert requested_symbols(admin.db) == ["BRK-B", "SPD", "XMPLA"]


def test_a_form_from_before_the_service_was_switched_off_is_refused_with_the_reason(admin):
    admin.db.run(policy.override, Overrides(enabled=True))
    page = admin.page("/companies/XMPLA")
    admin.db.run(policy.override, Overrides(enabled=False))

    assert "The advisory service is off" in said(admin.press(page, "Request an advisory note", 503))
    assert requested_symbols(admin.db) == []


def test_the_latest_note_is_on_the_company_page_with_citations(admin, tmp_path):
    first, _ = admin.db.run(market.switch_on_and_feed)
    waiting = admin.page("/companies/XMPLA").get_element_by_id("note")
    wait_for_note(Settings(home=tmp_path), admin.db, first)

    for url in (waiting.get("data-live"), "/companies/XMPLA"):
        note = admin.page(url).get_element_by_id("note")
        assert note.get("data-live") is None
        assert "sell 400" in said(note)
        assert "This is not financial advice." in said(note)
    assert admin.page(note.find_class("cite")[0].get("href")).find_class("cited")


def test_saving_from_an_older_tab_changes_only_what_was_changed_in_it(admin):
    admin.db.run(policy.override, Overrides(enabled=True))
    older = admin.page("/advisory")
    admin.db.run(policy.override, Overrides(enabled=False))

    page = admin.press(older, "Set the switches", trigger_mode="event-driven")

    assert admin.db.run(policy.overrides) == Overrides(enabled=False, trigger_mode="event-driven")
    assert "use the switches" in said(page)
    assert "/admin/state" not in said(page)
