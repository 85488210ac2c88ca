"""What a note says of the latest earnings release."""

from collections.abc import Collection, Iterable
from datetime import date

from tieout.core.figures import Figure
from tieout.db import Connection
from tieout.filings import parses
from tieout.filings.models import Filing, FilingState
from tieout.financials.earnings import store
from tieout.financials.earnings.summary import Words, as_text, in_brief
from tieout.financials.guidance import store as guidance
from tieout.financials.guidance.history import GuidanceHistory
from tieout.research.models import Citation, Claim, Tick

_MOST_TARGETS = 3


def newest_results(conn: Connection, filings: Collection[Filing]) -> Claim | None:
    """`filings` are oldest first. None once a report covers the quarter of the release."""
    reports = (f for f in filings if f.spec.is_periodic and f.state is FilingState.STORED)
    reported_to = max((filing.period_end or date.min for filing in reports), default=date.min)
    for filing in reversed([f for f in filings if store.is_release(f) and f.filed > reported_to]):
        release = store.release_of(conn, filing)
        if release.quarter and release.quarter.end > reported_to and release.results:
            settled = guidance.guidance(conn, filing.cik).settled_by(filing.accession)
            return _claim(conn, [*in_brief(release), *_against_guidance(settled)])
    return None


def _against_guidance(histories: Iterable[GuidanceHistory]) -> Words:
    settled = [(history.guided, history.outcome) for history in histories if history.outcome]
    words: Words = []
    for guided, outcome in settled[:_MOST_TARGETS]:
        words += [
            "; " if words else " Against guidance: ",
            f"{guided.label} for {guided.period.label} (",
            (str(outcome.bounds), guided.figure),
            f"), {outcome}",
        ]
    return [*words, "."] if words else []


def _claim(conn: Connection, words: Words) -> Claim | None:
    """Each of its figures is ticked, and cites the row or the sentence that gives it."""
    ticks = []
    for at, word in enumerate(words):
        if not isinstance(word, str):
            text, figure = word
            start = len(as_text(words[:at]))
            working = f"As in the {figure.source.form} filed {figure.source.filed}"
            ticks.append(Tick(start, start + len(text), working, source=_cited(conn, figure)))
    citations = dict.fromkeys(tick.source for tick in ticks if tick.source)
    return Claim(as_text(words), tuple(citations), tuple(ticks)) if words else None


def _cited(conn: Connection, figure: Figure) -> Citation | None:
    source = figure.source
    if source.accession is None or source.parse_id is None or source.block_id is None:
        return None
    place = source.parse_id, source.block_id
    text = parses.blocks(conn, {place})[place].text
    return Citation(source.accession, *place, text, source.cell, source.characters)
