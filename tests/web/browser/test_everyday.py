"""The whole of `tieout up`, as an analyst uses it in Chromium."""

import json
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.edgar import UNDECLARED
from tests.support.site import (
    ANNUAL_2025,
    HOSTILE_NAME,
    MARKUP,
)
from tieout.inference import store as inference

pytestmark = pytest.mark.slow

PHONE = {"width": 360, "height": 740}
PAGES = (
    "/",
    "/find?q=lark",
    "/search?q=tariffs",
    "/screen?condition=revenue>0",
    "/check",
    "/advisory",
    "/status",
    "/signin",
    "/api",
    "/companies/XMPLA",
    "/companies/XMPLA/changes",
    "/companies/XMPLA/changes?layout=side",
    "/companies/XMPLA/earnings",
    "/companies/XMPLA/financials",
    "/companies/XMPLA/statements",
    "/companies/XMPLA/segments",
    "/companies/XMPLA/series?words=monitoring",
    "/companies/XMPLA/insiders",
    "/companies/XMPLA/peers",
    "/companies/XMPLA/letters",
    "/companies/XMPLA/search?q=tariffs",
    "/companies/XMPLA/status",
    "/companies/XMPLA/remove",
    "/companies/XMPLA/filings",
    f"/companies/XMPLA/filings/{ANNUAL_2025}?block=40",
    "/companies/XMPLA/questions",
)
HAS_CRAMPED_TEXT = """[...document.querySelectorAll("main :is(td, p)")].some(
    (it) => it.textContent.trim().length > 150 && it.offsetWidth && it.offsetWidth < 200)"""


def add(page, ticker):
    page.goto("/")
    page.get_by_label("Ticker, name or CIK").fill(ticker)
    page.get_by_role("button", name="Add a company").click()


def serious_faults(page):
    violations = Axe().run(page).response["violations"]
    return [
        f"{page.url}: {violation['id']}: {json.dumps(violation['nodes'][0]['html'])}"
        for violation in violations
        if violation["impact"] in ("serious", "critical")
    ]


def test_add_a_company_watch_the_progress_and_read_it(page, system):
    system.edgar.delay = 0.3
    add(page, "xmplb")
    expect(page.get_by_role("status").first).to_contain_text("Researching Tessaly")
    system.edgar.delay = 0

    expect(page.get_by_role("region", name="The bottom line")).to_contain_text("revenue was")
    expect(page.get_by_role("img", name=re.compile("^Revenue"))).to_be_visible()


def test_find_a_company_and_check_a_claim_by_keyboard(page):
    page.keyboard.press("/")
    page.keyboard.type("lark")
    expect(page.locator("#found option")).to_have_attribute("value", "XMPLA")
    page.get_by_label("Find or add a company").fill("xmpla")
    page.keyboard.press("Enter")

    page.get_by_role("button", name="6.0%").first.press("Enter")
    expect(page.locator(":popover-open")).to_contain_text("323,100,000 ÷ 304,900,000")
    page.keyboard.press("Escape")

    citation = page.locator(".claims li", has_text="Larkmoor designs").first.locator(".cite").first
    citation.press("Enter")
    panel = page.get_by_role("dialog")
    expect(panel.locator("mark")).to_contain_text("Larkmoor designs, manufactures and services")
    page.keyboard.press("Escape")
    expect(citation).to_be_focused()

    citation.click()
    panel.get_by_role("link", name="Open in the filing").click()
    expect(page.locator("article mark")).to_be_in_viewport()


def test_read_the_redline_inline_and_side_by_side(page):
    page.goto("/companies/XMPLA/changes")
    edit = page.locator(".rl-topic > .rl-edited").first
    old, new = edit.locator(".rl-old"), edit.locator(".rl-new")
    expect(old).to_be_hidden()

    page.get_by_label("Side by side").check()

    assert old.bounding_box()["y"] == new.bounding_box()["y"]
    assert old.bounding_box()["x"] < new.bounding_box()["x"]
    edit.get_by_role("link", name="earlier text").click()
    expect(page.get_by_role("dialog").locator("mark")).to_have_text(old.inner_text())


def test_search_and_open_a_hit(page):
    page.goto("/search")
    page.get_by_role("searchbox").fill('"material weakness" Monterrey')
    page.get_by_role("button", name="Search").click()
    page.locator(".hits h2 a").first.click()
    expect(page.get_by_role("dialog").locator(".cited")).to_contain_text(
        re.compile("weakness|Monterrey")
    )


def test_ask_and_see_the_answer_arrive(page):
    page.goto("/companies/XMPLA")
    page.get_by_label("Your question").fill("What was net income in 2025?")
    page.keyboard.press("Enter")

    expect(page.locator("#answer .tick").first).to_have_text("$106.7 million")
    assert page.url.endswith("/companies/XMPLA")
    page.locator("#answer .cite").first.click()
    expect(page.get_by_role("dialog").locator("td.marked")).to_contain_text("106.7")


def test_a_note_arrives_live(page, system):
    page.goto("/advisory")
    # With its timer set beyond the test's patience, only the event stream can bring the note.
    watching = page.context.new_page()
    watching.clock.install()
    watching.goto("/advisory")
    watching.clock.pause_at(watching.evaluate("Date.now() / 1000 + 1"))
    expect(watching.get_by_role("heading", name="SPD")).to_have_count(0)

    page.get_by_label("Symbol").fill("spd")
    page.get_by_role("button", name="Request an advisory note").click()

    expect(watching.get_by_role("heading", name="SPD")).to_be_visible()
    expect(watching.get_by_role("article").first).to_contain_text("This is not financial advice.")


def test_retry_a_failed_job(page, system):
    system.edgar.register(1234, "Example Corp", "EXM")
    system.edgar.file_annual(1234, 2024)
    answer = system.edgar.answer
    system.edgar.answer = lambda path, query: UNDECLARED if "facts" in path else answer(path, query)
    add(page, "1234")
    expect(page.locator("#progress")).to_contain_text("The research could not be written")
    system.edgar.answer = answer

    page.get_by_role("link", name="Status").first.click()
    page.get_by_role("listitem").filter(has_text="EXM").get_by_role("button", name="Retry").click()

    page.goto("/companies/EXM")
    expect(page.get_by_role("region", name="The bottom line")).to_contain_text("garden tools")


def test_markup_in_a_name_a_filing_a_question_or_a_models_reply_stays_text(page, system):
    assert system.db.run(inference.usage).calls
    page.goto("/companies/SPD")
    expect(page.get_by_role("heading", level=1)).to_have_text(HOSTILE_NAME)
    expect(page.get_by_role("region", name="The bottom line")).to_contain_text("<u>")

    page.get_by_label("Your question").fill(f"Who sued over {MARKUP}?")
    page.keyboard.press("Enter")
    expect(page.locator("#answer .credit")).to_be_visible()
    expect(page.locator("#answer h3")).to_contain_text(MARKUP)
    page.locator(".claims li", has_text="a customer sued us").first.locator(".cite").first.click()
    expect(page.get_by_role("dialog").locator(".cited")).to_contain_text(MARKUP)

    assert page.locator("body :is(script, img, u)").count() == 0
    assert page.evaluate("window.ran") is None


def test_the_chosen_theme_lasts(page):
    def ground():
        return page.evaluate("getComputedStyle(document.body).backgroundColor")

    light = ground()
    page.get_by_role("button", name="Switch between light and dark").click()
    page.goto("/status")
    assert ground() != light


@pytest.mark.parametrize("look", ["light", "dark, on a phone"])
def test_axe_finds_nothing_serious_and_no_page_is_wider_than_the_screen(page, look):
    if look != "light":
        page.emulate_media(color_scheme="dark")
        page.set_viewport_size(PHONE)
    faults = []
    for path in PAGES:
        page.goto(path)
        faults += serious_faults(page)
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append(f"{path} is too wide")
        if page.evaluate(HAS_CRAMPED_TEXT):
            faults.append(f"{path} has a column of a few words to a line")
    page.goto("/companies/XMPLA")
    page.get_by_role("link", name="Source 2", exact=True).first.click()
    expect(page.get_by_role("dialog")).to_be_visible()

    assert faults + serious_faults(page) == []
