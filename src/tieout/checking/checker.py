"""Ties the figures and quotations of a sentence out to filings."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

from tieout.checking import comparisons, quotations
from tieout.checking.assertions.models import StatedFigure
from tieout.checking.assertions.reader import stated_in
from tieout.checking.context import in_context
from tieout.checking.evidence.ledger import Ledger
from tieout.checking.evidence.naming import is_company
from tieout.checking.matching.sources import cited_holdings, holdings_for
from tieout.checking.matching.verdicts import judge
from tieout.checking.models import Check, CitedText, Field, Mark, Verdict
from tieout.core.amounts.prose import amounts_in, unread_in
from tieout.core.figures import Figure, Origin
from tieout.core.periods.mentions import periods_in, without
from tieout.core.ticks import TickKind
from tieout.financials.figures.reading import figures_of
from tieout.parsing.models import ParsedFiling

_WORST_FIRST = (
    Verdict.CONFLICTS,
    Verdict.NOT_FOUND,
    Verdict.UNCONFIRMED,
    Verdict.DERIVED,
    Verdict.TIES,
)
_BEST_FIRST = (
    Verdict.TIES,
    Verdict.DERIVED,
    Verdict.UNCONFIRMED,
    Verdict.CONFLICTS,
    Verdict.NOT_FOUND,
)
_LONGEST_SENTENCE = 4000
# In a draft, fewer words than this between quotation marks are a turn of phrase.
_SHORTEST_QUOTATION = 3
_PLAIN_RUN = re.compile(r"[a-z0-9]+(?: [a-z0-9]+)*")
_ORDINAL = re.compile(r"\b(\d{2,})(?:st|nd|rd|th)\b(?= (?:annual|consecutive|straight|year|succ))")
_CAPITALISED = re.compile(r"\b[A-Z0-9][\w&’']+")


class Checker:
    """`sources` are keyed by accession or file name. Each is read once, when first needed.

    `stored` gives a source's figures, where they have been read already.
    """

    def __init__(
        self,
        sources: Mapping[str, ParsedFiling],
        stored: Callable[[str], Sequence[Figure] | None] = lambda _: None,
    ) -> None:
        self._sources = sources
        self._stored = stored
        self._ledgers = {
            source: Ledger(source, filing, partial(self._figures_of, source))
            for source, filing in sources.items()
        }

    def check(
        self, sentence: str, cited: Sequence[CitedText] | None = None, *, context: str = ""
    ) -> Check:
        """With `cited`, only those passages and the XBRL facts are evidence; without, all is.

        `context` is the heading and text before the sentence. It may name the period or segment.
        """
        copied = quotations.repeated(sentence, self._passages(sentence) if cited is None else cited)
        if len(sentence) > _LONGEST_SENTENCE:
            return _too_long(sentence, is_copied=copied is not None)
        plain = "".join(" " if character.isspace() else character for character in sentence)
        if copied:
            marks = tuple(
                Mark(s.start, s.end, s.text, Verdict.TIES, (copied,), kind=TickKind.QUOTED)
                for s in stated_in(plain)
            )
            return Check(sentence, Verdict.TIES if marks or cited else Verdict.NO_FIGURE, marks)
        figures = (*self._figures(plain, cited, context), *_unread(sentence, plain, cited))
        figures += tuple(self._unknown_ordinals(plain, cited))
        figures = tuple(replace(m, text=sentence[m.start : m.end]) for m in figures)
        quoted = tuple(
            quotations.check_quotation(
                sentence, start, end, self._passages("") if cited is None else cited
            )
            for start, end in quotations.quotations_in(sentence)
            if cited is not None or len(sentence[start:end].split()) >= _SHORTEST_QUOTATION
        )
        return Check(sentence, worst_of(figures + quoted), figures, quoted)

    def _figures_of(self, source: str) -> Sequence[Figure]:
        """Those of its tags and tables."""
        figures = self._stored(source) or figures_of(self._sources[source])
        return [figure for figure in figures if figure.source.origin is not Origin.SENTENCE]

    def _passages(self, text: str) -> Iterator[CitedText]:
        """Of each filing that could hold the text."""
        probe = max(_PLAIN_RUN.findall(text.casefold()), key=len, default="")
        for source, ledger in self._ledgers.items():
            if probe in ledger.lowered:
                yield from (CitedText(b.text, source, b.id) for b in ledger.filing.blocks)

    def _figures(
        self, text: str, cited: Sequence[CitedText] | None, context: str
    ) -> Iterator[Mark]:
        if not amounts_in(text):
            return
        companies = self._named_in(text, cited)
        names = frozenset().union(*(own[0].proper_names for own in companies if own))
        figures = stated_in(self._without_tickers(text), names)
        misordered = dict(comparisons.misordered(text, figures))
        chosen = []
        for stated in figures:
            marks = [self._judged(stated, text, own, cited, context) for own in companies]
            best = min(marks, key=lambda mark: _BEST_FIRST.index(mark.verdict))
            if best.verdict is Verdict.CONFLICTS and len(companies) > 1:
                reason = "The sentence does not say which company it is about. " + best.reason
                best = replace(best, verdict=Verdict.NOT_FOUND, correction="", reason=reason)
            if stated.start in misordered and not best.verdict.is_fault:
                best = best.in_doubt(Field.DIRECTION, misordered[stated.start])
            chosen.append(best)
        yield from comparisons.in_one_period(figures, chosen)

    def _unknown_ordinals(self, text: str, cited: Sequence[CitedText] | None) -> Iterator[Mark]:
        """A rank, as in "its 56th rise in a row", is no figure, but the filings must have it."""
        for match in _ORDINAL.finditer(text):
            texts = chain(
                (c.text for c in cited or ()), (s.lowered for s in self._ledgers.values())
            )
            pattern = re.compile(rf"(?<![\d.,]){match[1]}(?: ?(?:st|nd|rd|th)| consecutive)\b")
            if not any(map(pattern.search, texts)):
                reason = f"The sources do not say {match[0]}."
                yield Mark(*match.span(), match[0], Verdict.NOT_FOUND, reason=reason)

    def _judged(
        self,
        stated: StatedFigure,
        sentence: str,
        ledgers: list[Ledger],
        cited: Sequence[CitedText] | None,
        context: str,
    ) -> Mark:
        """By the likeliest reading in its context, unless another ties."""
        marks = []
        for reading in in_context(stated, context):
            holdings = (
                holdings_for(reading, ledgers) if cited is None else cited_holdings(cited, ledgers)
            )
            marks.append(judge(reading, holdings, sentence))
            if not marks[-1].verdict.is_fault:
                return marks[-1]
        return next((m for m in marks if m.verdict is not Verdict.NOT_FOUND), marks[0])

    def _without_tickers(self, text: str) -> str:
        """In "COST revenue", a ticker is not the cost of revenue."""
        tickers = {ticker for filing in self._sources.values() for ticker in filing.cover.tickers}
        return _CAPITALISED.sub(lambda m: " " * len(m[0]) if m[0] in tickers else m[0], text)

    def _named_in(self, sentence: str, cited: Sequence[CitedText] | None) -> list[list[Ledger]]:
        """The filings of each company that the sentence cites or names, or else of every one."""
        companies: dict[object, list[Ledger]] = {}
        sources = {passage.source for passage in cited or ()}.intersection(self._ledgers)
        for source, ledger in self._ledgers.items():
            if not sources or source in sources:
                companies.setdefault(ledger.filing.cover.cik, []).append(ledger)
        words = _CAPITALISED.findall(sentence)
        named = [
            own
            for own in companies.values()
            if any(is_company(word, own[0].filing.cover) for word in words)
        ]
        return named or list(companies.values()) or [[]]


def worst_of(marks: Sequence[Mark]) -> Verdict:
    verdicts = {mark.verdict for mark in marks}
    return next((verdict for verdict in _WORST_FIRST if verdict in verdicts), Verdict.NO_FIGURE)


def _unread(sentence: str, plain: str, cited: Sequence[CitedText] | None) -> Iterator[Mark]:
    """A figure that cannot be read must not pass as no figure, unless it is the filing's own."""
    quoted = list(quotations.quotations_in(sentence))
    reason = "This figure could not be read. Write it as in $1,234.5 million or 9.4%."
    for start, end in unread_in(without(periods_in(plain), plain), amounts_in(plain)):
        is_quoted = any(opens <= start and end <= closes for opens, closes in quoted)
        if not is_quoted and not any(plain[start:end] in p.text for p in cited or ()):
            yield Mark(start, end, sentence[start:end], Verdict.NOT_FOUND, reason=reason)


def _too_long(sentence: str, is_copied: bool) -> Check:
    if is_copied:
        return Check(sentence, Verdict.TIES)
    reason = f"A sentence of over {_LONGEST_SENTENCE:,} characters is not checked. Split it."
    mark = Mark(0, len(sentence), sentence, Verdict.NOT_FOUND, reason=reason)
    return Check(sentence, Verdict.NOT_FOUND, (mark,))
