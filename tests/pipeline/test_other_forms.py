"""Foreign filers, proxies, letters and late notices, from a loopback EDGAR to each surface."""

import pytest

from tests.support import other_forms as forms
from tests.support.documents import document, fact, heading, page, submission, table
from tests.support.pipeline import work
from tests.support.site import Visitor, said
from tieout.answers.inquiry import Inquiry
from tieout.errors import PermanentError
from tieout.filings import importing
from tieout.filings.models import Company
from tieout.financials.figures.reading import figures_of
from tieout.parsing import parse
from tieout.pipeline import flow, schedule
from tieout.pipeline.company import IngestCompany
from tieout.pipeline.reconcile import Reconcile
from tieout.queries.service import Queries
from tieout.render.markdown import report_markdown
from tieout.research.writers.quoting.writer import QuotingWriter
from tieout.search.models import Filters
from tieout.search.searcher import Searcher

CIK = 1234
YEAR = "2024-01-01/2024-12-31"
PROXY = document(
    "DEF 14A",
    heading("Highlights"),
    "Net income was $77 million in 2024, a record for the company.",
    heading("Pay Versus Performance"),
    table(
        ["Year", "Compensation actually paid to PEO", "Net income (in millions)", "Revenue"],
        [
            "2024",
            "$" + fact("ecd:PeoActuallyPaidCompAmt", "5,100,000", YEAR, scale=0),
            "$" + fact("us-gaap:NetIncomeLoss", "77", YEAR),
            "$" + fact("ecd:CoSelectedMeasureAmt", "555", YEAR),
        ],
    ),
)


@pytest.fixture(autouse=True)
def registered(edgar):
    edgar.register(CIK, "Example Corp", "EXM")


def report(db):
    return report_markdown(Queries(db).research(CIK))


def test_a_20f_filer_has_a_report_before_any_6k_is_fetched_and_its_results_after(db, edgar):
    export_ban = "A new export ban has cut off our largest customer, and we may lose its orders."
    edgar.file(CIK, "20-F", "2024-04-01", "2023-12-31", forms.foreign_annual(2023))
    edgar.file(CIK, "20-F", "2025-04-01", "2024-12-31", forms.foreign_annual(2024, export_ban))
    edgar.file(CIK, "6-K", "2025-04-17", content=forms.foreign_current(*forms.QUARTER))
    edgar.file(CIK, "6-K", "2025-04-20", content=forms.foreign_current("We bought a quarry."))

    work(db, edgar, IngestCompany(CIK), types=flow.REPORT_TYPES)

    assert len(edgar.documents_fetched) == 2
    first = report(db)
    assert "We are a manufacturer of precision lenses" in first
    assert "export ban" in first.partition("What changed")[2].partition("## Risks")[0]
    assert "The company reports in TWD." in first

    work(db, edgar)

    [release] = Queries(db).earnings(CIK).releases
    revenue = release.result("revenue", release.quarter).amount
    assert (revenue.value, revenue.currency) == (2.6e9, "EUR")
    assert "1 Form 6-K" in report(db)
    [hit] = Searcher(db, None).search("quarry", Filters(cik=CIK, form="6k")).hits
    assert hit.filing.label == "6-K filed 2025-04-20"


def test_a_40f_gives_the_figures_of_its_exhibits_and_a_gap_for_the_rest(db, edgar):
    rows = [["Revenue", fact("ifrs-full:Revenue", "640", YEAR)]]
    statements = document("40-F", table(["", "2024"], *rows))
    whole = submission(("40-F", document("40-F", "See the exhibits.")), ("EX-99.2", statements))
    edgar.file(CIK, "40-F", "2025-03-01", "2024-12-31", whole, name="")

    work(db, edgar, IngestCompany(CIK))

    [revenue] = Queries(db).financials(CIK).values
    assert revenue.amount == 640e6
    assert "it is not summarised or compared" in report(db)


def test_a_proxy_gives_a_series_of_pay_and_none_of_the_companys_results(db, edgar):
    edgar.file_annual(CIK, 2024)
    edgar.file(CIK, "DEF 14A", "2025-04-08", content=PROXY)
    work(db, edgar, IngestCompany(CIK))
    read, searcher = Queries(db), Searcher(db, None)

    [pay] = read.series(CIK, "CEO compensation actually paid")
    assert [(v.period.end.year, v.amount.value) for v in pay.values] == [(2024, 5_100_000)]
    copies = {77_000_000, 555_000_000}
    assert copies.isdisjoint(figure.amount.value for figure in read.figures(CIK))
    assert copies.isdisjoint(value.amount for value in read.financials(CIK).values)
    assert {f.measure.metric for f in figures_of(parse(PROXY)) if f.measure} == {None}
    assert read.tables(CIK, "compensation actually paid").filing.form == "DEF 14A"
    assert searcher.search("record net income", Filters(cik=CIK, form="def14a")).hits
    asked = Inquiry("What was the record net income?", read.company(CIK), db, searcher)
    answer = asked.answer(QuotingWriter(), None, is_loading=False)
    assert not any("77" in claim.text for claim in (*answer.claims, *answer.closest))


def test_a_late_notice_is_a_flag_in_the_report(db, edgar):
    edgar.file_annual(CIK, 2024)
    edgar.file(CIK, "NT 10-Q", "2025-05-12", "2025-03-31", forms.late_notice())

    work(db, edgar, IngestCompany(CIK))

    flags = report(db).partition("## Flags")[2].partition("\n## ")[0]
    assert "Late filing" in flags
    assert "The audit committee needs more time" in flags


def file_staff_letter(edgar, day, body=None):
    accession = f"0000000000-24-00{day[5:7]}{day[8:]}"
    edgar.file(CIK, "UPLOAD", day, name="filename1.pdf", accession=accession)
    text = body and forms.extract("April 2, 2024", body)
    edgar.attach(CIK, accession, f"{accession}.txt", forms.staff_letter(accession, day, text))


def test_letters_that_are_published_late_are_one_thread_on_the_site_and_in_the_api(db, edgar):
    annual = edgar.file_annual(CIK, 2023)
    db.run(schedule.follow, [Company(CIK, "Example Corp")])
    work(db, edgar)
    file_staff_letter(edgar, "2024-03-06")
    file_staff_letter(edgar, "2024-04-02", forms.QUESTIONS)
    edgar.file(CIK, "CORRESP", "2024-04-29", content=forms.reply("April 29, 2024"))
    file_staff_letter(edgar, "2024-05-16", forms.ALL_DONE)

    work(db, edgar, IngestCompany(CIK))

    visitor = Visitor(db)
    [thread] = visitor.get("/api/companies/EXM/letters").json()["threads"]
    assert (thread["status"], thread["accession"]) == ("closed", annual)
    assert [each["sender"] for each in thread["letters"]] == ["SEC", "SEC", "company", "SEC"]
    only_pdf = thread["letters"][0]
    assert (only_pdf["gap"], only_pdf["url"][-13:]) == (
        "EDGAR has it only as a PDF.",
        "filename1.pdf",
    )
    assert "Please quantify each cause." in said(visitor.page("/companies/EXM/letters"))


def imported(db, path, content):
    path.write_bytes(content)
    found = importing.read(importing.ImportedFile(path), db, Company(CIK, "Example Corp"))
    db.run(found.save)
    return found.filing


def test_a_lone_release_is_imported_under_its_dateline_and_read_as_earnings(db, edgar, tmp_path):
    filing = imported(db, tmp_path / "ex991.htm", page("Exhibit 99.1", *forms.QUARTER))
    work(db, edgar, Reconcile(CIK))

    assert filing.label == "EX-99 filed 2025-04-17"
    [release] = Queries(db).earnings(CIK).releases
    assert release.result("net_income", release.quarter).amount.value == 9e8


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        (["May 2, 2025. We bought a quarry."], "no table of results"),
        (["Results for the quarter ended March 31, 2025."], "does not give its date"),
    ],
)
def test_a_lone_release_that_cannot_be_placed_is_refused_with_the_cause(db, tmp_path, parts, cause):
    with pytest.raises(PermanentError, match=cause):
        imported(db, tmp_path / "ex991.htm", page("Exhibit 99.1", *parts))
