import pytest

from tests.support.documents import document, page, submission
from tests.support.edgar import MAINTENANCE, THROTTLED
from tieout.edgar.bodies import EMPTY, NOTICE, PARTIAL, flaw

REPORT = document("10-K", "Our sites were unavailable during maintenance.")
WHOLE = {
    "report.htm": REPORT,
    "letter.htm": page("Dear Ms. Example: we have completed our review of your filing."),
    "outage.htm": b"<DOCUMENT>\n<TYPE>EX-99\n<TEXT><html>An outage. Try again.</TEXT></DOCUMENT>",
    "0000001234-25-000001.txt": submission(("10-K", REPORT), ("EX-13", REPORT)),
    "0000001234-97-000001.txt": b"-----BEGIN PRIVACY-ENHANCED MESSAGE-----\n<SEC-DOCUMENT>Text"
    b"</SEC-DOCUMENT>\n-----END PRIVACY-ENHANCED MESSAGE-----",
    "0000001234-25-000001-index.html": b'<html><table class="tableFile"><tr><td>1</table></div>',
    "form4.xml": b'<?xml version="1.0"?>\n<ownershipDocument><issuer/></ownershipDocument>\n',
    "filename1.pdf": b"%PDF-1.7 a staff letter %%EOF\n",
    "MetaLinks.json": b'{"instance": {"a.htm": {}}, "version": "2.2"}',
}


@pytest.mark.parametrize("name", WHOLE)
def test_each_kind_of_file_is_told_from_what_comes_in_its_place(name):
    whole = WHOLE[name]

    assert flaw(name, whole) is None
    assert flaw(name, b" \n") == EMPTY
    assert flaw(name, whole[: len(whole) * 3 // 4]) == PARTIAL
    for notice in (MAINTENANCE, THROTTLED[1], page("We are down for maintenance.")):
        assert flaw(name, notice) == NOTICE


def test_a_report_is_refused_wherever_it_is_cut():
    for name in ("report.htm", "0000001234-25-000001.txt"):
        whole = WHOLE[name].removesuffix(b"></html>")
        assert [end for end in range(len(whole) - 2) if not flaw(name, whole[:end])] == []


@pytest.mark.parametrize("opening", ["<h1>We'll be right back</h1>", "<nav>Home</nav>"])
@pytest.mark.parametrize("has_cover", [True, False])
def test_a_long_notice_is_one_though_its_menu_names_a_form(opening, has_cover):
    notice = f"<html><body>{opening}{'<a>Search Form 10-K</a>' * 200}</body></html>"
    assert flaw("report.htm", notice.encode(), has_cover=has_cover) == NOTICE


def test_a_page_in_any_words_is_not_a_report_without_its_cover():
    portal = page("Welcome to the airport lounge. Sign in to continue.")

    assert flaw("report.htm", portal, has_cover=True) == NOTICE
    assert flaw("report.htm", page("FORM 10-K"), has_cover=True) is None
