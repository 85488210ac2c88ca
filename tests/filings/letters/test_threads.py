from datetime import date

from tests.support import other_forms as forms
from tieout.filings.letters.reading import letter_of
from tieout.filings.letters.threads import threads_of
from tieout.filings.models import Filing
from tieout.parsing import parse

ANNUAL = Filing(1234, "0000001234-24-000001", "10-K", date(2024, 2, 15), date(2023, 12, 31))
OFFERING = "Registration Statement on Form S-3"


def staff(day, body=None, reviewing=None, **about):
    text = body and forms.extract("April 2, 2024", body, **about)
    accession = f"0000000000-24-00{day[5:7]}{day[8:]}"
    parsed = parse(forms.staff_letter(accession, day, text, reviewing))
    return letter_of(Filing(1234, accession, "UPLOAD", date.fromisoformat(day)), parsed)


def company(day, **words):
    filing = Filing(1234, f"reply {day}", "CORRESP", date.fromisoformat(day))
    return letter_of(filing, parse(forms.reply("April 2, 2024", **words)))


def outline(*letters):
    threads = threads_of(letters, [ANNUAL])
    return [(len(t.letters), t.status, t.reviewed and t.reviewed.form) for t in threads]


def test_a_comment_has_its_list_and_not_the_next_ones_caption():
    assert [comment.text for comment in staff("2024-04-02", forms.QUESTIONS).comments] == [
        "Please tell us why rebates are not deducted from revenue. Address the following: "
        "who receives them; and when they are paid.",
        "Please quantify each cause.",
    ]


def test_a_review_is_open_until_the_staff_says_that_it_is_complete():
    asked, answered = staff("2024-04-02", forms.QUESTIONS), company("2024-04-29")
    done = staff("2024-05-16", forms.ALL_DONE)

    assert outline(asked, answered) == [(2, "open", "10-K")]
    assert outline(done, asked, answered) == [(3, "closed", "10-K")]
    assert done.closing == "We have completed our review of your filing."


def test_two_reviews_at_once_are_two_threads():
    request = "We request that the effective date be accelerated to Friday."
    assert outline(
        staff("2024-04-02", forms.QUESTIONS),
        staff("2024-04-10", forms.QUESTIONS, about=OFFERING),
        company("2024-04-20"),
        company("2024-04-25", about=OFFERING, says=request),
    ) == [(2, "closed", None), (2, "open", "10-K")]


def test_a_pdf_only_letter_joins_the_review_under_way_and_leaves_its_end_unknown():
    last = staff("2024-05-16")

    assert last.gap == "EDGAR has it only as a PDF."
    assert outline(staff("2024-03-06"), company("2024-04-29"), last) == [(3, "unknown", "10-K")]


def test_a_pdf_only_letter_is_tied_to_its_filing_by_its_header():
    assert outline(staff("2024-03-06", reviewing=ANNUAL.accession)) == [(1, "unknown", "10-K")]


def test_a_letter_after_the_close_begins_another_review():
    letters = staff("2024-05-16", forms.ALL_DONE), staff("2024-09-03", forms.QUESTIONS)
    assert outline(*letters) == [(1, "open", "10-K"), (1, "closed", "10-K")]
