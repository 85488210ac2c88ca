from tests.support.site import ANNUAL_2023, ANNUAL_2025, LARKMOOR, said
from tieout.changes import store as changes


def test_the_redline_opens_on_the_latest_report_with_changes_in_ranked_order(reader):
    page = reader.page("/companies/XMPLA/changes")
    ranked = reader.db.run(changes.comparison, LARKMOOR, ANNUAL_2025).comparison.topics

    assert "What changed in the 10-K for fiscal 2025 Against the 10-K for fiscal 2024" in said(page)
    assert "The latest filing is the 10-Q for Q1 fiscal 2026" in said(page)
    assert [each.get("id") for each in page.find_class("rl-topic")] == [
        f"topic-{topic.key}" for topic in ranked
    ]
    assert "Tariffs imposed during 2025 added $11.4 million" in said(page, "//ins")


def test_any_two_filings_compare_in_either_order(reader):
    forward, backward = (
        reader.page("/companies/XMPLA/changes", new=new, old=old, layout="side")
        for new, old in ((ANNUAL_2025, ANNUAL_2023), (ANNUAL_2023, ANNUAL_2025))
    )

    assert "10-K for fiscal 2025 Against the 10-K for fiscal 2023" in said(forward)
    assert said(forward, "//main") == said(backward, "//main")
    assert dict(forward.find_class("toolbar")[0].form_values()) == {
        "new": ANNUAL_2025,
        "old": ANNUAL_2023,
        "layout": "side",
    }


def test_a_first_filing_says_that_nothing_came_before(reader):
    page = reader.page("/companies/XMPLA/changes", new=ANNUAL_2023)
    assert "No earlier filing is stored to compare the 10-K for fiscal 2023 with" in said(page)


def test_a_topics_history_says_when_it_first_appeared(reader):
    redline = reader.page("/companies/XMPLA/changes")
    [link] = redline.xpath("//section[starts-with(h3, 'Tariffs on imports')]//a[text()='History']")

    page = reader.page(link.get("href"))

    assert "It first appeared in the 10-K for fiscal 2025" in said(page)
    assert "Tariffs imposed during 2025" in said(page, "//ins")


def test_a_filing_set_against_itself_keeps_the_form_and_offers_the_usual_pair(reader):
    page = reader.page("/companies/XMPLA/changes", 400, new=ANNUAL_2025, old=ANNUAL_2025)

    assert dict(page.find_class("toolbar")[0].form_values())["old"] == ANNUAL_2025
    [usual] = page.xpath("//*[@role='alert']/a/@href")
    assert "Against the 10-K for fiscal 2024" in said(reader.page(usual))


def test_a_chosen_pair_leads_to_the_history_of_its_topics(reader):
    page = reader.page("/companies/XMPLA/changes", new=ANNUAL_2025, old=ANNUAL_2023)
    histories = page.xpath("//a[text()='History']/@href")

    assert len(histories) == len(page.find_class("rl-topic")) > 0
    assert {reader.get(link).status_code for link in histories} == {200}
