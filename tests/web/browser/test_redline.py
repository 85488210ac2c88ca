import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def heads_stand_over_their_columns(page):
    edit = page.locator(".reading > .rl-change, .rl-topic > .rl-change").first
    heads = page.locator(".rl-columns").first.locator("span")
    expect(heads.last).to_have_text("10-K for fiscal 2025")
    lefts = [edit.locator(side).bounding_box()["x"] for side in (".rl-old", ".rl-new")]
    return [head.bounding_box()["x"] for head in heads.all()] == pytest.approx(lefts, abs=1)


def test_side_by_side_lasts_and_each_head_stands_over_its_column(page):
    page.goto("/companies/XMPLA/changes")
    page.get_by_label("Side by side").check()

    page.reload()
    assert heads_stand_over_their_columns(page)
    page.locator(".rl-topic").last.scroll_into_view_if_needed()
    expect(page.locator(".rl-columns")).to_be_in_viewport()

    page.get_by_role("link", name="History").first.click()
    expect(page.get_by_label("Side by side")).to_be_checked()
    assert heads_stand_over_their_columns(page)


def test_a_phone_has_the_index_of_topics_wherever_it_has_scrolled(phone):
    phone.goto("/companies/XMPLA/changes")
    phone.locator(".rl-topic").nth(1).scroll_into_view_if_needed()
    index = phone.get_by_role("button", name="topics")
    expect(index).to_be_in_viewport()

    index.click()
    phone.locator("#index a").last.click()

    expect(phone.locator("#index")).to_be_hidden()
    expect(phone.locator(".rl-topic h3").last).to_be_in_viewport()
