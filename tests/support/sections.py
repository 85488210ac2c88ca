"""What the quoting writer makes of one Item of a small invented 10-K."""

from datetime import date
from decimal import Decimal

from tests.support.documents import document, item
from tieout.core.amounts.formatting import in_words
from tieout.core.amounts.models import Amount, Unit
from tieout.core.figures import ScopeKind, ScopePart
from tieout.core.periods.models import Period
from tieout.filings.models import Company, Filing
from tieout.parsing import parse
from tieout.research.facts.models import FactSheet, SheetFact
from tieout.research.facts.wording import TiedFigure
from tieout.research.models import Citation, Stage, Subject
from tieout.research.writers.protocol import Assignment, Passage
from tieout.research.writers.quoting.writer import QuotingWriter

COMPANY = Company(cik=1234, name="Example Corp")
FILING = Filing(
    1234, "k", "10-K", date(2025, 2, 1), date(2024, 12, 31), parse_id=1, fiscal_year=2024
)
ITEMS = {
    Subject.BUSINESS: ("1", "Business"),
    Subject.RESULTS: ("7", "Management's Discussion and Analysis"),
}


def moved(metric, now, then, part=None, kind=ScopeKind.SEGMENT):
    """A fact of 2024 with that of 2023, in millions of dollars."""

    def of(millions, year, year_ago=None):
        amount = Amount(Decimal(millions) * 10**6, Unit.MONEY, "USD")
        return SheetFact(
            measure=metric,
            metric=metric,
            part=part and ScopePart(part, kind),
            period=Period(year, "FY", date(year, 1, 1), date(year, 12, 31)),
            amount=amount,
            figure=TiedFigure(in_words(amount), "", (Citation("k", 1, 0, ""),)),
            year_ago=year_ago,
        )

    return of(now, 2024, of(then, 2023))


def quoted(subject, *parts, facts=(), segments=()):
    """Without the sentence that code writes from the facts."""
    number, title = ITEMS[subject]
    parsed = parse(document("10-K", item(number, title, *parts)))
    passages = tuple(
        Passage(b.text, (Citation("k", 1, b.id, b.text),), "", FILING, subject, b)
        for b in parsed.blocks_of(parsed.section(number))
    )
    sheet = FactSheet(tuple(facts), tuple(segments))
    about = (Stage.SECTION, subject, title, COMPANY, FILING)
    draft = QuotingWriter().write(Assignment(*about, passages, 10, lambda _: parsed, sheet))
    for citation in (citation for claim in draft.claims for citation in claim.citations):
        assert citation.quote in parsed.blocks[citation.block_id].text
    return [claim for claim in draft.claims if not claim.is_from_xbrl]
