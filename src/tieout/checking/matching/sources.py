"""The printed figures that one claim may be held against."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from heapq import nlargest

from tieout.checking.assertions.dating import periods_meant
from tieout.checking.assertions.models import StatedFigure
from tieout.checking.assertions.words import Word
from tieout.checking.evidence.ledger import CaptionIndex, Ledger
from tieout.checking.evidence.printed import FigureWords
from tieout.checking.evidence.prose import Paragraph
from tieout.checking.matching.likeness import Likeness, WordMatcher
from tieout.checking.matching.wording import Wording
from tieout.checking.models import CitedText
from tieout.core.amounts.models import Amount, Unit
from tieout.core.figures import FigureStatus, Nature, Origin
from tieout.core.periods.fiscal import FiscalCalendar
from tieout.core.periods.models import SLIP_DAYS, Period
from tieout.parsing.models import Cover, ParsedFiling

# A fourth quarter's growth needs the nine months of the year before.
_LOOKED_BACK = timedelta(days=470)
# An annual report gives three years.
_LOOKED_AHEAD = timedelta(days=760)
_MOST_SCORED = 60
_SLIP = timedelta(days=SLIP_DAYS)

Words = tuple[Word, ...]
Named = list[tuple[FigureWords, Likeness]]


@dataclass
class Holdings:
    """One company's filings, newest first."""

    ledgers: Sequence[Ledger]
    calendar: FiscalCalendar
    reported: Sequence[Period]
    """What a claim with no period may be of."""
    cited: CaptionIndex | None = None
    """When set, it stands in for all the prose."""
    admits: Callable[[FigureWords], bool] | None = None
    """Which captions of the tables count, if not all."""
    with_prose: bool = True
    with_guidance: bool = False
    only_with: Amount | None = None
    """When set, paragraphs that could not have this amount are not read."""
    subject: Words = ()
    asides: Words = ()
    """What the claim says around its figure."""
    _matchers: dict[object, WordMatcher] = field(default_factory=dict, init=False)
    _named: dict[tuple[Words, Words], Named] = field(default_factory=dict, init=False)

    def matcher(self, words: Words, inherited: Words, ledger: Ledger) -> WordMatcher:
        key, names = (words, inherited, ledger), ledger.names
        if key not in self._matchers:
            wording = Wording(
                words=names.in_full(words),
                inherited=names.in_full(inherited),
                subject=names.in_full(self.subject),
                asides=names.in_full(self.asides),
                rarity=ledger.rarity,
                parts=names.parts,
            )
            self._matchers[key] = WordMatcher(wording)
        return self._matchers[key]

    def indexes(self, ledger: Ledger) -> Iterator[CaptionIndex]:
        yield ledger.tables
        if self.with_guidance:
            yield ledger.guidance
        if self.cited is not None:
            yield from [self.cited] if ledger is self.ledgers[0] else []
        elif self.with_prose:
            yield ledger.prose_with(self.only_with) if self.only_with else ledger.prose

    def counts(self, caption: FigureWords) -> bool:
        return self.admits is None or caption.is_prose or self.admits(caption)

    def named(self, words: Words, inherited: Words = ()) -> Named:
        """The captions of each filing that are most like these words, and how alike they are."""
        key = words, inherited
        if key not in self._named:
            found = self._named[key] = []
            for ledger in self.ledgers:
                matcher = self.matcher(words, inherited, ledger)
                for index in self.indexes(ledger):
                    captions = filter(self.counts, index.named_by(matcher.claim.said))
                    likeliest = nlargest(_MOST_SCORED, captions, key=matcher.promise)
                    found += ((caption, matcher.likeness(caption)) for caption in likeliest)
        return self._named[key]


def holdings_for(stated: StatedFigure, ledgers: Sequence[Ledger]) -> Holdings:
    """The filings that could speak of the claim's period.

    With no period, it is of the last that was reported, or of the last year.
    """
    ordered = _newest_first(ledgers)
    reporting = [ledger for ledger in ordered if ledger.reported]
    if not reporting:
        return Holdings(ordered, ordered[0].calendar, ())
    newest = reporting[0]
    annual = next((each for each in reporting if each.reported[-1].fiscal_period == "FY"), newest)
    latest = [each for each in reporting if each.reported[0].end == newest.reported[0].end]
    reported = [period for each in latest for period in each.reported]
    reported += annual.reported[-1:]
    reported = list({(p.fiscal_year, p.fiscal_period): p for p in reported}.values())
    calendar = newest.calendar
    periods = periods_meant(stated, calendar, reported) or reported
    # A whole year's result needs no report from before its end.
    is_of_a_year = stated.status is FigureStatus.ACTUAL and stated.nature is Nature.LEVEL
    is_of_a_year &= all(period.fiscal_period == "FY" for period in periods)
    earliest = min(period.end for period in periods) - (_SLIP if is_of_a_year else _LOOKED_BACK)
    last = max(period.end for period in periods) + _LOOKED_AHEAD
    kept = [
        ledger
        for ledger in ordered
        if not ledger.reported or earliest <= ledger.reported[0].end <= last
    ]
    return Holdings(kept or [newest], calendar, reported)


def cited_holdings(cited: Sequence[CitedText], ledgers: Sequence[Ledger]) -> Holdings:
    """The passages, and the tagged facts of their filings."""
    ordered = _newest_first(ledgers)
    by_source = {ledger.source: ledger for ledger in ordered}
    newest = next((ledger for ledger in ordered if ledger.reported), ordered[0])
    captions: list[FigureWords] = []
    rows = set()
    for passage in cited:
        ledger = by_source.get(passage.source or "")
        if ledger and passage.block_id in range(len(ledger.filing.blocks)):
            rows.add((passage.source, passage.block_id))
            within = ledger.sentences_of(ledger.filing.blocks[passage.block_id or 0])
            captions += (c for c in within if _overlap(c.figures[0].quote, passage.text))
        else:
            paragraph = Paragraph(text=passage.text, source=passage.source, block_id=None)
            captions += map(_with_percentages, newest.reader.captions(paragraph))

    def admits(caption: FigureWords) -> bool:
        first = caption.figures[0]
        at = first.figure.source
        if at.origin is Origin.SENTENCE:  # Only part of its block may be cited.
            return False
        return at.origin is Origin.TAG or (first.source, at.block_id) in rows

    reported = dict.fromkeys(period for ledger in ordered for period in ledger.reported)
    return Holdings(ordered, newest.calendar, list(reported), CaptionIndex(captions), admits)


def _overlap(quote: str, text: str) -> bool:
    return quote in text or text in quote


def _with_percentages(caption: FigureWords) -> FigureWords:
    """A confidence of 0.8 in a market signal may be written as 80%."""
    printed = caption.figures[0]
    amount = printed.figure.amount
    if amount.unit is Unit.NUMBER and abs(amount.value) <= 1:
        as_rate = replace(printed.figure, amount=replace(amount, unit=Unit.PERCENT))
        caption.figures.append(replace(printed, figure=as_rate))
    return caption


def _newest_first(ledgers: Sequence[Ledger]) -> list[Ledger]:
    """With no filing, a ledger that has nothing."""
    if len(ledgers) < 2:
        return [*ledgers] or [Ledger("", ParsedFiling(Cover(form=""), (), ()), tuple)]

    def age(ledger: Ledger) -> tuple[date, date]:
        issued = ledger.issued or date.min
        return ledger.reported[0].end if ledger.reported else issued, issued

    return sorted(ledgers, key=age, reverse=True)
