from tests.support.pipeline import work
from tests.support.site import HOSTILE, said
from tieout.jobs import control, records


def test_a_hit_marks_the_words_and_opens_its_passage(reader):
    page = reader.page("/search", q="tariffs Mexico", company="xmpla", form="10k", item="", year="")
    best = page.find_class("hits")[0][0]
    filing = reader.page(best.xpath("h2/a/@href")[0])

    assert "tariffs" in said(best, ".//mark").lower()
    assert filing.findtext(".//mark") in said(best)


def test_filters_narrow_the_search(reader):
    page = reader.page("/search", q="revenue", company="XMPLA", year="2023", item="Item 7")
    places = {said(hit, "p[1]") for hit in page.find_class("hits")[0]}
    assert places == {"XMPLA · 10-K for fiscal 2023 · Item 7"}


def test_a_companys_search_keeps_its_tabs_and_offers_more_hits(reader):
    page = reader.page("/companies/SPD/search", q="sales", company="XMPLA", limit=1)
    more = reader.page("/companies/SPD/search" + page.xpath("//a[.='Show more']/@href")[0])

    assert said(page, "//nav[@class='tabs']/a[@aria-current]") == "Search"
    assert len(more.find_class("hits")[0]) > 1
    assert all(f"/{HOSTILE}/" in link for link in more.xpath("//ol//h2/a/@href"))


def test_a_question_waits_for_a_worker_and_is_then_answered_with_citations(admin, edgar):
    question = "What was revenue in 2025?"
    page = admin.press(admin.page("/companies/XMPLA"), "Ask", question=question)
    assert "no worker serves answer" in said(page, "//*[@id='answer']")

    work(admin.db, edgar)
    answer = admin.page(page.get_element_by_id("answer").get("data-live")).get_element_by_id(
        "answer"
    )

    assert answer.get("data-live") is None
    assert "$1.25 billion" in [said(tick) for tick in answer.find_class("tick")]
    assert answer.find_class("cite")
    assert question in said(admin.page("/companies/XMPLA/questions"), "//h2")


def test_a_cancelled_question_says_so_and_can_be_asked_again(admin):
    page = admin.press(admin.page("/companies/XMPLA"), "Ask", question="Who are the rivals?")
    [job] = admin.db.run(records.listing, types=["answer"])
    admin.db.run(control.cancel, job.id)
    page = admin.page(page.get_element_by_id("answer").get("data-live"))

    assert "It was not answered. The job was cancelled." in said(page)
    assert admin.press(page, "Retry").get_element_by_id("answer").get("data-live")


def test_a_blank_question_is_refused(admin):
    admin.press(admin.page("/companies/XMPLA"), "Ask", 400, question="  ")
    assert admin.db.run(records.listing, types=["answer"]) == []


def test_a_waiting_or_failed_question_is_still_there_after_a_reload(admin):
    admin.press(admin.page("/companies/XMPLA"), "Ask", question="Who makes the seals?")
    waiting = admin.page("/companies/XMPLA/questions").get_element_by_id("earlier")
    assert "Who makes the seals?" in said(waiting)
    assert waiting.get("data-live")

    admin.db.run(control.cancel, admin.db.run(records.listing, types=["answer"])[0].id)
    page = admin.page("/companies/XMPLA/questions")

    assert "It was not answered." in said(page)
    assert admin.press(page, "Retry").get_element_by_id("answer").get("data-live")


def test_a_run_of_periods_is_a_chart_and_a_table_with_its_sources(admin, edgar):
    admin.press(admin.page("/companies/XMPLA"), "Ask", question="Revenue from 2023 to 2025")
    work(admin.db, edgar)

    earlier = admin.page("/companies/XMPLA/questions").get_element_by_id("earlier")

    assert [said(head) for head in earlier.xpath(".//thead//th")] == ["FY2023", "FY2024", "FY2025"]
    assert earlier.xpath(".//svg")
    assert len(earlier.xpath(".//details//a")) == 3
