"""A company's threads. Letters are few and short, so they are read from their parses each time."""

from tieout.db import Connection
from tieout.filings import parses
from tieout.filings.letters.models import Thread
from tieout.filings.letters.reading import letter_of
from tieout.filings.letters.threads import threads_of
from tieout.filings.models import FilingState
from tieout.filings.store import of_forms


def threads(conn: Connection, cik: int) -> list[Thread]:
    """Newest first."""
    listed = of_forms(conn, cik, lambda form: not form.is_ownership)
    filings = [filing for filing in listed if filing.state is not FilingState.DUPLICATE]
    letters = [
        letter_of(filing, parses.load(conn, filing.parse_id) if filing.parse_id else None)
        for filing in filings
        if filing.spec.is_letter
    ]
    return threads_of(letters, filings)
