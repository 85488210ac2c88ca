"""Opening a source: by keyboard, on a phone, and on a slow line."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.site import ANNUAL_2025

pytestmark = pytest.mark.slow

READER = f"/companies/XMPLA/filings/{ANNUAL_2025}"
UNCOVERED = """element => {
    const box = element.getBoundingClientRect();
    const onTop = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return element.contains(onTop);
}"""


def can_be_seen(locator):
    """On the screen, and under nothing that sticks."""
    expect(locator).to_be_in_viewport()
    return locator.evaluate(UNCOVERED)


def source(page, number):
    return page.get_by_role("link", name=f"Source {number}", exact=True).first


def test_a_tick_opens_its_cell_and_escape_returns_the_keyboard_to_it(page):
    page.goto("/companies/XMPLA")
    tick = page.get_by_role("button", name="$323.1 million").first
    tick.press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")

    expect(page.get_by_role("dialog").locator("td.marked")).to_contain_text("323.1")
    page.keyboard.press("Escape")
    expect(tick).to_be_focused()


@pytest.mark.parametrize("where", ["/passage", ""], ids=["in the panel", "in the filing"])
def test_on_a_phone_the_last_cell_is_seen_with_its_label_and_its_head(phone, where):
    phone.set_viewport_size({"width": 300, "height": 480})
    [table] = phone.request.get(
        f"/api/companies/XMPLA/tables?accession={ANNUAL_2025}&find=cash+flows+operating+investing"
    ).json()["tables"][:1]
    row = [row for row in table["rows"] if row["cells"]][-1]
    address = f"{READER}?block={row['block']}&cell={len(row['cells']) - 1}"
    if where:
        phone.goto("/companies/XMPLA")
        source(phone, 1).evaluate("(link, address) => link.href = address", address)
        source(phone, 1).click()
    else:
        phone.goto(address)

    assert can_be_seen(phone.locator("td.marked"))
    assert phone.locator(".scroll:has(.cited)").evaluate("box => box.scrollLeft && box.scrollTop")
    assert can_be_seen(phone.locator(".cited .label"))
    assert can_be_seen(phone.locator("table:has(.cited) thead th").last)


def test_back_closes_the_panel_and_closing_it_leaves_no_step_behind(phone):
    phone.goto("/companies/XMPLA")
    panel = phone.get_by_role("dialog")

    source(phone, 1).click()
    expect(panel.locator(".cited")).to_be_visible()
    phone.go_back()
    expect(panel).to_be_hidden()
    assert phone.url.endswith("/companies/XMPLA")

    source(phone, 1).click()
    panel.get_by_role("button", name="Close").click()
    phone.wait_for_function("() => !history.state")
    phone.go_back()
    expect(phone.get_by_role("heading", name="Watchlist")).to_be_visible()


def test_a_slow_source_says_so_and_never_replaces_a_later_one(page):
    page.goto("/companies/XMPLA")
    panel, held = page.get_by_role("dialog"), []
    page.route("**/passage?*", lambda route: held.append(route), times=1)

    with page.expect_event("requestfailed", lambda request: "/passage" in request.url):
        source(page, 1).click()
        expect(panel).to_contain_text("Opening the source")
        page.keyboard.press("Escape")
        source(page, 2).click()

    opened = panel.get_by_role("link", name="Open in the filing").get_attribute("href")
    assert opened.endswith(source(page, 2).get_attribute("href").partition("#")[2])


def test_a_key_or_a_tap_gives_a_link_to_a_paragraph(phone):
    phone.context.grant_permissions(["clipboard-read", "clipboard-write"])
    phone.goto(READER)
    phone.get_by_role("button", name="Contents").click()
    phone.get_by_role("link", name="Risk Factors").click()
    expect(phone.locator("#index")).to_be_hidden()

    phone.keyboard.press("l")
    expect(phone.locator(".linked")).to_contain_text(re.compile("risk factors", re.IGNORECASE))

    phone.locator(".document p", has_text="Tariffs imposed during 2025").first.click()
    phone.get_by_role("button", name="Copy link to here").click()
    expect(phone.locator(".linked")).to_contain_text("Tariffs imposed")
    other = phone.context.new_page()
    other.goto(phone.evaluate("navigator.clipboard.readText()"))
    expect(other.locator(".cited")).to_contain_text("Tariffs imposed during 2025")
    expect(other.locator(".cited")).to_be_in_viewport()
