"""Pages that are left open while work finishes."""

import pytest
from playwright.sync_api import expect

from tieout.filings.models import Company
from tieout.jobs import control, queue
from tieout.pipeline import schedule
from tieout.pipeline.company import IngestCompany

pytestmark = pytest.mark.slow


def test_open_pages_show_a_company_as_it_is_researched_and_then_its_next_report(page, system):
    system.edgar.register(4321, "Garden Corp", "GRD")
    system.edgar.file_annual(4321, 2023)
    system.db.run(control.pause, [IngestCompany.type])
    system.db.run(schedule.follow, [Company(4321, "Garden Corp", ("GRD",))])
    page.goto("/")
    row = page.get_by_role("row").filter(has_text="GRD")
    expect(row).to_contain_text("Being researched")

    system.db.run(control.resume)

    expect(row).to_contain_text("No earlier report is stored")
    expect(page.get_by_role("region", name="Since you last looked")).to_contain_text("GRD")

    page.goto("/companies/GRD")
    system.edgar.file_annual(4321, 2024)
    system.db.run(queue.enqueue, IngestCompany(4321, 5))
    expect(page.get_by_role("region", name="About this research")).to_contain_text("Version 2")


def test_notes_still_arrive_after_a_citation_is_closed_with_escape(page):
    page.goto("/advisory")
    citation = page.locator("#notes .cite").first
    address = citation.get_attribute("href")
    citation.press("Enter")
    expect(page.get_by_role("dialog").locator(".cited")).to_be_visible()
    page.keyboard.press("Escape")

    other = page.context.new_page()
    other.goto("/advisory")
    other.get_by_label("Symbol", exact=True).fill("ZZZZ")
    other.get_by_role("button", name="Request an advisory note").click()

    expect(page.locator("#notes")).to_contain_text("ZZZZ")
    expect(page.locator(":focus")).to_have_attribute("href", address)


def test_a_signed_out_tab_offers_to_sign_in_and_returns(browser, system):
    with browser.new_context(base_url=system.link.partition("/signin")[0]) as context:
        page = context.new_page()
        page.goto(system.link)
        page.goto("/companies/XMPLA")
        context.clear_cookies()

        page.get_by_label("Your question").fill("What was revenue?")
        page.keyboard.press("Enter")
        page.locator("#answer").get_by_role("link", name="Sign in").click()
        page.get_by_label("Admin token").fill((system.home / "admin-token").read_text())
        page.keyboard.press("Enter")

        expect(page.get_by_label("Your question")).to_be_visible()
        assert page.url.endswith("/companies/XMPLA")
