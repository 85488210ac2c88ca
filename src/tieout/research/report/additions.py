"""Parts that are added when a report is read. They move with the day, and cost no model call."""

from collections.abc import Iterable
from dataclasses import replace

from tieout.db import Connection
from tieout.filings import parses
from tieout.filings import store as filings
from tieout.filings.letters import store as letters
from tieout.filings.letters.models import ReviewStatus, Thread
from tieout.filings.models import FilingState
from tieout.ownership import store as ownership
from tieout.research.facts.wording import quotation
from tieout.research.models import Citation
from tieout.research.plan.progress import LONGEST_CURRENT
from tieout.research.report.insiders import insider_claims
from tieout.research.report.models import Chapter, ChapterKey, Gap, Part, Report
from tieout.research.report.sources import sources
from tieout.text.lists import counted, listed

_MOST_LINES_ON_INSIDERS, _MOST_COMMENTS = 3, 2


def with_additions(conn: Connection, report: Report) -> Report:
    """With the SEC's open reviews and insiders' trades, where the store has them."""
    cik = report.company.cik
    report = replace(report, gaps=(*report.gaps, *_unread_news(conn, cik)))
    said = insider_claims(conn, ownership.activity(conn, cik))
    trades = tuple(claim for claim in said if claim.citations)[:_MOST_LINES_ON_INSIDERS]
    reviews = tuple(_open_reviews(conn, report))
    if not (trades or reviews):
        return report
    report = with_parts(report, ChapterKey.FLAGS, "Flags", reviews)
    report = with_parts(report, ChapterKey.INSIDERS, "Insiders", [Part(trades)] if trades else [])
    known = {filing.accession for filing in report.filings}
    accessions = sorted({citation.accession for citation in report.citations()} - known)
    cited = filter(None, (filings.filing(conn, accession, cik) for accession in accessions))
    report = replace(report, filings=(*report.filings, *cited))
    return replace(report, sources=sources(conn, report))


def with_parts(report: Report, key: ChapterKey, title: str, added: Iterable[Part]) -> Report:
    """At the end of their chapter, which is put in its place if the report lacks it."""
    chapters, parts = list(report.chapters), tuple(added)
    if not parts:
        return report
    order = list(ChapterKey)
    place = sum(order.index(chapter.key) < order.index(key) for chapter in chapters)
    if chapters[place:] and chapters[place].key is key:
        chapters[place] = replace(chapters[place], parts=chapters[place].parts + parts)
    else:
        chapters.insert(place, Chapter(key, title, parts))
    return replace(report, chapters=tuple(chapters))


def _unread_news(conn: Connection, cik: int) -> Iterable[Gap]:
    """No report waits for these, though one may hold a quarter's results or a flag."""
    news = filings.of_forms(conn, cik, lambda form: form.is_background and form.is_current)
    unread = [filing for filing in news if filing.state in (FilingState.LISTED, FilingState.GAP)]
    if unread:
        forms = listed(dict.fromkeys(filing.form for filing in unread))
        said = f"Not read: {counted(len(unread), 'filing')} on Form {forms}"
        yield Gap(None, f"{said}, the latest filed {unread[-1].filed}.")


def _open_reviews(conn: Connection, report: Report) -> Iterable[Part]:
    newest = max((filing.filed for filing in report.filings), default=None)
    for thread in letters.threads(conn, report.company.cik):
        is_recent = newest is None or newest - thread.ended <= LONGEST_CURRENT
        if is_recent and thread.status is ReviewStatus.OPEN:
            yield from _review(conn, thread)


def _review(conn: Connection, thread: Thread) -> Iterable[Part]:
    """The first questions of the staff's latest letter that asks any."""
    for letter in [each for each in thread.letters if each.comments][-1:]:
        filing, count = letter.filing, len(letter.comments)
        assert filing.parse_id is not None
        places = [(filing.parse_id, each.block_id) for each in letter.comments[:_MOST_COMMENTS]]
        blocks = parses.blocks(conn, places)
        claims = tuple(
            quotation(text, [Citation(filing.accession, *place, text)])
            for place in places
            if (text := blocks[place].text)
        )
        remark = (
            f"Of the {thread.subject}. The staff's letter of {filing.filed} has "
            f"{counted(count, 'comment')}, and no letter on record ends the review"
        )
        yield Part(claims, "Open SEC review", remark, accession=filing.accession)
