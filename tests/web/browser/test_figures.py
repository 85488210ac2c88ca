"""The pages of figures, the screener and the check of a draft."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_the_first_screen_has_the_figures_the_bottom_line_a_chart_and_the_index(page):
    page.goto("/companies/XMPLA")
    index = page.get_by_role("navigation", name="On this page")

    for part in (".totals", ".intro li", ".chart"):
        expect(page.locator(part).first).to_be_in_viewport()
    expect(index).to_be_in_viewport()
    index.get_by_role("link", name="Risks").click()
    expect(page.get_by_role("heading", name="Risks", exact=True)).to_be_in_viewport()


@pytest.mark.parametrize("tab", ["", "/earnings", "/financials", "/statements", "/segments"])
def test_a_phone_reaches_the_last_section_of_a_long_page_from_its_index(phone, tab):
    phone.goto(f"/companies/XMPLA{tab}")
    phone.get_by_role("button", name="Contents").click()
    last = phone.locator("#index a").last
    section = phone.locator(last.get_attribute("href"))

    last.click()

    expect(phone.locator("#index")).to_be_hidden()
    expect(section).to_be_in_viewport()


def test_a_segments_derived_figure_opens_its_working_beside_the_page(page):
    page.goto("/companies/XMPLA/segments")
    page.get_by_role("row", name="Eliminations and other").first.locator("td a").last.click()
    expect(page.get_by_role("dialog")).to_contain_text("less Pumps")


def test_a_draft_takes_a_slash_and_its_evidence_opens_without_losing_it(page):
    page.goto("/check?against=XMPLA")
    page.get_by_label("Paste your draft").press_sequentially("Revenue rose 6.2% y/y in 2025.")
    expect(page.get_by_label("Paste your draft")).to_have_value("Revenue rose 6.2% y/y in 2025.")
    page.get_by_role("button", name="Check", exact=True).click()

    page.get_by_role("link", name="1 in conflict").click()
    page.get_by_role("link", name="Open in the filing").first.click()
    expect(page.get_by_role("dialog").locator(".cited")).to_be_visible()
    page.keyboard.press("Escape")

    expect(page.locator(".draft")).to_contain_text("should be 5.2%")
    with page.expect_download() as saved:
        page.get_by_role("button", name="marked-up copy").click()
    assert "should be 5.2%" in saved.value.path().read_text()
