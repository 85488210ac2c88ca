"""Builds a claim from words and figures. Each figure is ticked because its source came with it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from tieout.core.amounts.formatting import in_full, in_words
from tieout.core.amounts.models import Amount, Unit
from tieout.core.amounts.prose import measured_in
from tieout.core.periods.models import Period
from tieout.core.ticks import TickKind
from tieout.research.models import AS_STATED, Citation, Claim, Tick

_PARTS_OF_A_YEAR = {
    "FY": "",
    "H1": "the first half of ",
    "H2": "the second half of ",
    "9M": "the first nine months of ",
}
A_YEAR_APART = range(357, 379)


@dataclass(frozen=True)
class TiedFigure:
    text: str
    working: str
    """Its source and the kind of that, or the arithmetic, worded for the reader."""
    citations: tuple[Citation, ...]
    is_derived: bool = False
    kind: TickKind = TickKind.TAGGED
    """Of its source, unless it is derived."""


Words = tuple[str | TiedFigure, ...]


def text_of(words: Words) -> str:
    return "".join(word if isinstance(word, str) else word.text for word in words)


def claim_of(words: Words, topic: str = "") -> Claim:
    text, ticks = "", []
    citations: list[Citation] = []
    for word in words:
        if isinstance(word, TiedFigure):
            end = len(text) + len(word.text)
            source = next(iter(word.citations), None)
            kind = TickKind.DERIVED if word.is_derived else word.kind
            ticks.append(Tick(len(text), end, word.working, word.is_derived, source, kind))
            citations += word.citations
        text += word if isinstance(word, str) else word.text
    return Claim(text, tuple(dict.fromkeys(citations)), tuple(ticks), topic, is_from_xbrl=True)


def quotation(text: str, citations: Sequence[Citation], topic: str = "") -> Claim:
    """A claim whose text is its quotes in turn, each of which vouches for its own figures."""
    ticks, done = [], 0
    for citation in citations:
        for amount in measured_in(citation.quote):
            if (start := text.find(amount.text, done)) >= 0:
                done = start + len(amount.text)
                ticks.append(Tick(start, done, AS_STATED, source=citation, kind=TickKind.QUOTED))
    return Claim(text, tuple(citations), tuple(ticks), topic)


def joined(clauses: Iterable[Words], between: str = ", ", before_last: str = " and ") -> Words:
    *most, last = list(clauses) or [()]
    words: Words = ()
    for position, clause in enumerate(most, 1):
        words += (*clause, before_last if position == len(most) else between)
    return (*words, *last)


def worded(amount: Amount) -> str:
    """With no more digits than the company gave: its "$1.2 billion" is not "$1.20 billion"."""
    if abs(amount.value) < 10**6 or amount.unit is Unit.PERCENT:
        return in_full(amount)
    is_rough = amount.step is not None and abs(amount.value) < 100 * amount.step
    text = in_words(amount)
    return re.sub(r"(?<=\.\d)0 ", " ", text) if is_rough else text


def is_a_year_before(earlier: Period, period: Period) -> bool:
    return earlier.months == period.months and (period.end - earlier.end).days in A_YEAR_APART


def named(period: Period) -> str:
    """As it follows "in" or "at": "Q2 fiscal 2026", "fiscal 2025", "July 27, 2025"."""
    if period.is_instant:
        return day_named(period.end)
    if period.fiscal_year and (period.is_quarter or period.fiscal_period in _PARTS_OF_A_YEAR):
        part = _PARTS_OF_A_YEAR.get(period.fiscal_period, f"{period.fiscal_period} ")
        return f"{part}fiscal {period.fiscal_year}"
    length = "month" if period.months == 1 else f"{period.months} months"
    return f"the {length} ended {day_named(period.end)}"


def during(period: Period) -> str:
    return f"{'at' if period.is_instant else 'in'} {named(period)}"


def day_named(day: date) -> str:
    return f"{day:%B} {day.day}, {day.year}"


def without_notes(label: str) -> str:
    """A row's label without what it says in brackets of notes and of other amounts."""
    return re.sub(r"(?i)\s*\((?:(?:see )?notes? [^)]*|[^)]*[$€£]\d[^)]*)\)", "", label).strip(" :")


def uncapitalised(label: str) -> str:
    """For the middle of a sentence. A name in title case, or an acronym, is left as it is."""
    first, _, rest = label.partition(" ")
    is_a_name = not re.match(r"[A-Z][a-z]", first) or re.search(r"\b[A-Z][a-z]", rest)
    return label if is_a_name else label[0].lower() + label[1:]


def capitalised(text: str) -> str:
    """A name such as "iPhone" is left as it is."""
    return text if text[1:2].isupper() else text[:1].upper() + text[1:]
