"""Holds a filing's own MD&A against its XBRL.

MD&A is mostly about segments, adjusted measures and causes, which XBRL does not tag. So a figure
is raised only when it conflicts with a tagged line, as a claim would, and looks like a slip.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from functools import partial

from tieout.checking.assertions.models import StatedFigure
from tieout.checking.assertions.reader import stated_in
from tieout.checking.evidence.ledger import Ledger
from tieout.checking.matching.fields import Sought
from tieout.checking.matching.lookup import with_the_value
from tieout.checking.matching.sources import Holdings
from tieout.checking.matching.verdicts import judge
from tieout.checking.models import Discrepancy, Field, Mark, Verdict
from tieout.core.figures import FigureStatus
from tieout.core.forms import Theme, form_spec
from tieout.financials.figures.reading import figures_of
from tieout.parsing.models import ParsedFiling
from tieout.text import sentences

# "Capital expenditures, including lease payments" is the company's own, wider measure.
_WIDENED = re.compile(r"(?i)\b(?:including|inclusive of|net of|excluding)\b")
_HAS_FIGURE = re.compile(r"[$%]|percent|basis point")
# A slip of the pen leaves a figure close to the truth; a far one is about something else.
_NEAR = Decimal("0.05")


def discrepancies(parsed: ParsedFiling) -> list[Discrepancy]:
    """In reading order. A filing with no inline XBRL, or no MD&A, has none."""
    discussion = form_spec(parsed.cover.form).item_about(Theme.DISCUSSION)
    section = parsed.section(discussion.id) if discussion else None
    if section is None or not parsed.facts:
        return []
    ledger = Ledger("", parsed, partial(figures_of, parsed))
    holdings = Holdings([ledger], ledger.calendar, ledger.reported, with_prose=False)
    return [
        Discrepancy(block.id, sentence, mark)
        for block in parsed.blocks_of(section)
        if not block.cells and _HAS_FIGURE.search(block.text)
        for sentence in sentences.split(block.text)
        if _HAS_FIGURE.search(sentence) and not _WIDENED.search(sentence)
        for mark in _contradictions(sentence, holdings)
    ]


def _contradictions(sentence: str, holdings: Holdings) -> Iterator[Mark]:
    figures = stated_in(sentence)
    plain = [f for f in figures if f.metric and f.status is FigureStatus.ACTUAL and not f.basis]
    plain = [f for f in plain if not (f.is_part or f.is_bracketed)]
    # The writer worked from figures that the statements round.
    plain = [replace(f, amount=replace(f.amount, step=f.amount.step * 2)) for f in plain]
    marks = [judge(stated, holdings, sentence) for stated in plain]
    # A figure that ties shows which line the sentence is about.
    anchors = {
        (stated.words, _line(mark))
        for stated, mark in zip(plain, marks, strict=True)
        if mark.verdict is Verdict.TIES and stated.amount.digits >= 2 and not stated.amount.is_rate
    }
    for stated, mark in zip(plain, marks, strict=True):
        if mark.verdict is not Verdict.CONFLICTS or not _line(mark):
            continue
        is_slip = (stated.words, _line(mark)) in anchors or _is_a_slip(stated, mark)
        if is_slip and not _is_printed(stated, holdings):
            exact = replace(stated, amount=replace(stated.amount, step=stated.amount.step / 2))
            yield judge(exact, holdings, sentence)


def _line(mark: Mark) -> object:
    fact = mark.evidence[0].fact
    return fact and (fact.concept, fact.dimensions)


def _is_printed(stated: StatedFigure, holdings: Holdings) -> bool:
    """Whether a table has the value: for the same period, or under a name that may be the same."""
    sought = Sought(stated, holdings.calendar, holdings.reported)
    return any(
        Field.UNIT not in miss.fields and not (miss.fields and miss.contender.likeness.is_barred)
        for miss in with_the_value(sought, holdings)
    )


def _is_a_slip(stated: StatedFigure, mark: Mark) -> bool:
    """Whether it is near the tagged amount, or is that amount in the wrong scale."""
    fact, written = mark.evidence[0].fact, stated.amount
    if fact is None or mark.working or written.digits < 3:
        return False
    size = abs(fact.value)
    rescaled = any(written.admits(size * scale) for scale in (1000, Decimal("0.001")))
    return rescaled or abs(abs(written.value) - size) <= _NEAR * size
