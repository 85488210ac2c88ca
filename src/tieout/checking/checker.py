"""Ties the figures and quotations of a sentence out to filings."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from tieout.checking.assertions.models import Assertion
from tieout.checking.assertions.reader import assertions_in
from tieout.checking.assertions.terms import METRICS, terms_of
from tieout.checking.assertions.timing import is_headed_by, period_of
from tieout.checking.evidence import prose
from tieout.checking.evidence.entries import Entry
from tieout.checking.evidence.ledger import Ledger
from tieout.checking.evidence.quarters import Viewpoint
from tieout.checking.matching import quotations
from tieout.checking.matching.index import Index
from tieout.checking.matching.verdicts import judge
from tieout.checking.models import Check, Mark, Passage, Verdict
from tieout.core.amounts.models import Unit
from tieout.core.amounts.prose import unread_in
from tieout.core.periods.mentions import periods_in, without
from tieout.core.periods.models import When
from tieout.parsing.models import ParsedFiling

_WORST_FIRST = (Verdict.CONFLICTS, Verdict.NOT_FOUND, Verdict.DERIVED, Verdict.TIES)
# A fourth quarter's growth needs the nine months of the year before.
_QUARTERS_LOOKED_BACK = 5
_LONGEST_SENTENCE = 4000
# In a draft, fewer words than this between quotation marks are a turn of phrase.
_SHORTEST_QUOTATION = 3
_CAPITALS = re.compile(r"\b[A-Z]{2,}\b")


class Checker:
    """`sources` are keyed by accession or file name. Each is read once, when first needed."""

    def __init__(self, sources: Mapping[str, ParsedFiling]) -> None:
        self._sources = sources
        self._ledgers: dict[str, Ledger] = {}

    def check(
        self, sentence: str, cited: Sequence[Passage] | None = None, *, context: str = ""
    ) -> Check:
        """With `cited`, only those passages and the XBRL facts are evidence; without, all is.

        `context` is the heading and text before the sentence. It may name the period or segment.
        """
        passages = self._passages if cited is None else cited
        copied = quotations.repeated(sentence, passages)
        if len(sentence) > _LONGEST_SENTENCE:
            return _too_long(sentence, is_copied=copied is not None)
        assertions = assertions_in(self._without_tickers(_plain_spaces(sentence)))
        if copied:
            amounts = (assertion.amount for assertion in assertions)
            marks = tuple(Mark(a.start, a.end, a.text, Verdict.TIES, (copied,)) for a in amounts)
            return Check(sentence, Verdict.TIES if marks or cited else Verdict.NO_FIGURE, marks)
        indexes = self._indexes(sentence, cited, context) if assertions else []
        is_quarterly = "quarterly" in sentence.lower()
        figures = tuple(_judged(each, indexes, context, is_quarterly) for each in assertions)
        figures += tuple(_unread(sentence, assertions, cited))
        quoted = tuple(
            quotations.check_quotation(sentence, start, end, passages)
            for start, end in quotations.quotations_in(sentence)
            if cited is not None or len(sentence[start:end].split()) >= _SHORTEST_QUOTATION
        )
        verdicts = {mark.verdict for mark in figures + quoted}
        verdict = next((v for v in _WORST_FIRST if v in verdicts), Verdict.NO_FIGURE)
        return Check(sentence, verdict, figures, quoted)

    @cached_property
    def _passages(self) -> list[Passage]:
        return [
            Passage(block.text, source, block.id)
            for source, filing in self._sources.items()
            for block in filing.blocks
        ]

    @cached_property
    def _everyday_tickers(self) -> set[str]:
        tickers = {ticker for filing in self._sources.values() for ticker in filing.cover.tickers}
        return {ticker for ticker in tickers if not terms_of(ticker)}

    def _without_tickers(self, text: str) -> str:
        """Blanks those that are everyday words: "COST revenue" is not the cost of revenue."""
        words = self._everyday_tickers
        return _CAPITALS.sub(lambda m: " " * len(m[0]) if m[0] in words else m[0], text)

    def _ledger(self, source: str) -> Ledger:
        if source not in self._ledgers:
            self._ledgers[source] = Ledger(source, self._sources[source])
        return self._ledgers[source]

    def _indexes(self, sentence: str, cited: Sequence[Passage] | None, context: str) -> list[Index]:
        if cited is None:
            return list(_up_to_date(self._named_in(sentence), f"{context}\n{sentence}"))
        sources = dict.fromkeys(p.source for p in cited if p.source and p.source in self._sources)
        ledgers = [self._ledger(source) for source in sources] or self._named_in(sentence)
        return [*(self._cited(p, ledgers) for p in cited), *(each.tagged for each in ledgers)]

    def _named_in(self, sentence: str) -> list[Ledger]:
        """Among the filings of several companies, those of the ones that the sentence names."""
        ledgers = [self._ledger(source) for source in self._sources]
        said, capitals = terms_of(sentence), set(_CAPITALS.findall(sentence))
        named = {
            ledger.filing.cover.cik
            for ledger in ledgers
            if ledger.company & said or capitals.intersection(ledger.filing.cover.tickers)
        }
        return [ledger for ledger in ledgers if not named or ledger.filing.cover.cik in named]

    def _cited(self, passage: Passage, ledgers: list[Ledger]) -> Index:
        ledger = next((each for each in ledgers if each.source == passage.source), None)
        if ledger and passage.block_id in range(len(ledger.filing.blocks)):
            entries = ledger.entries_in(passage.block_id or 0)
            return ledger.index(
                e for e in entries if e.quote in passage.text or passage.text in e.quote
            )
        calendars = (each.calendar for each in ledgers)
        calendar = max(calendars, key=lambda c: c.end, default=Viewpoint.of(None))
        paragraph = prose.Paragraph(passage.text, calendar, passage.source, passage.block_id)
        company = frozenset().union(*(each.company for each in ledgers))
        return Index(_with_percentages(prose.entries_of(paragraph)), calendar, company)


def _up_to_date(ledgers: list[Ledger], text: str) -> Iterator[Index]:
    """A sentence with no year speaks of a company's last filing, or of its last annual report."""
    for ledger in ledgers:
        own = [
            each.calendar for each in ledgers if each.filing.cover.cik == ledger.filing.cover.cik
        ]
        latest = max(own, key=lambda calendar: calendar.now)
        annual = max((c.now for c in own if not c.is_interim), default=None)
        named = (latest.resolve(mention.when).last_quarter for mention in periods_in(text))
        if ledger.calendar.now in (latest.now, annual):
            yield ledger.everything
        elif ledger.calendar.now >= min(named, default=latest.now) - _QUARTERS_LOOKED_BACK:
            yield ledger.everything.seen_from(latest)


def _plain_spaces(text: str) -> str:
    return "".join(" " if character.isspace() else character for character in text)


def _judged(assertion: Assertion, indexes: list[Index], context: str, is_quarterly: bool) -> Mark:
    subject = assertion.subject
    if not subject.terms and (earlier := assertions_in(context.rpartition("\n")[2])):
        subject = earlier[-1].subject  # "That was up 6%."
    subject = replace(subject, nearby=subject.nearby | terms_of(context) - METRICS)
    assertion = replace(assertion, subject=subject)
    when = When(months=3) if is_quarterly else period_of(context)
    if assertion.when is None and when:
        mark = judge(replace(assertion, when=when), indexes)
        if mark.verdict is not Verdict.NOT_FOUND or is_headed_by(when, context):
            return mark
    return judge(assertion, indexes)


def _unread(
    sentence: str, assertions: list[Assertion], cited: Sequence[Passage] | None
) -> Iterator[Mark]:
    """A figure that cannot be read must not pass as no figure, unless it is the filing's own."""
    plain = _plain_spaces(sentence)
    quoted = list(quotations.quotations_in(sentence))
    reason = "This figure could not be read. Write it as in $1,234.5 million or 9.4%."
    amounts = (assertion.amount for assertion in assertions)
    for start, end in unread_in(without(periods_in(plain), plain), amounts):
        is_quoted = any(opens <= start and end <= closes for opens, closes in quoted)
        if not is_quoted and not any(plain[start:end] in p.text for p in cited or ()):
            yield Mark(start, end, sentence[start:end], Verdict.NOT_FOUND, reason=reason)


def _with_percentages(entries: Iterable[Entry]) -> Iterable[Entry]:
    """A confidence of 0.8 in a market signal may be written as 80%."""
    for entry in entries:
        yield entry
        if entry.unit is Unit.NUMBER and abs(entry.value) <= 1:
            yield replace(entry, unit=Unit.PERCENT)


def _too_long(sentence: str, is_copied: bool) -> Check:
    if is_copied:
        return Check(sentence, Verdict.TIES)
    reason = f"A sentence of over {_LONGEST_SENTENCE:,} characters is not checked. Split it."
    mark = Mark(0, len(sentence), sentence, Verdict.NOT_FOUND, reason=reason)
    return Check(sentence, Verdict.NOT_FOUND, (mark,))
