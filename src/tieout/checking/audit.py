"""Holds a filing's own MD&A against its XBRL.

MD&A is mostly about segments, adjusted measures and causes, which XBRL does not tag. So a figure
is raised only when its sentence plainly names a tagged line, and no table explains it.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import groupby

from tieout.checking.assertions.models import Assertion, Subject
from tieout.checking.assertions.terms import METRICS, NOT_AS_REPORTED, terms_of
from tieout.checking.evidence import facts, prose
from tieout.checking.evidence.ledger import Ledger
from tieout.checking.matching.index import Index
from tieout.checking.matching.verdicts import is_printed, judge
from tieout.checking.models import Discrepancy, Mark, Verdict
from tieout.core.amounts.models import Unit
from tieout.core.forms import Theme, form_spec
from tieout.parsing.models import Block, ParsedFiling

_NOT_AS_REPORTED = NOT_AS_REPORTED | terms_of("estimate; impact; if; currency")
# "Capital expenditures, including lease payments" is the company's own, wider measure.
_WIDENED = re.compile(r"(?i)\b(?:including|inclusive of|net of)\b")
_HAS_FIGURE = re.compile(r"[$%]|percent|basis point")
# A slip of the pen leaves a figure close to the truth; a far one is about something else.
_NEAR = Decimal("0.05")


def discrepancies(parsed: ParsedFiling) -> list[Discrepancy]:
    """In reading order. A filing with no inline XBRL, or no MD&A, has none."""
    discussion = form_spec(parsed.cover.form).item_about(Theme.DISCUSSION)
    section = parsed.section(discussion.id) if discussion else None
    if section is None or not parsed.facts:
        return []
    ledger = Ledger("", parsed)
    # Reading is most of the work, so only tables that tag a metric are read before they must be.
    rows = dict.fromkeys(
        fact.block_id
        for fact in parsed.facts
        if fact.cell is not None and facts.name_of(fact) & METRICS
    )
    tagged = ledger.index(e for row in rows for e in ledger.entries_in(row or 0) if e.is_tagged)
    return [
        Discrepancy(block.id, sentence, mark)
        for block in parsed.blocks_of(section)
        if not block.cells and _HAS_FIGURE.search(block.text)
        for sentence, statements in groupby(_plain_statements(ledger, block), lambda s: s[0])
        for assertion, mark in _contradictions([assertion for _, assertion in statements], tagged)
        if not _is_explained(assertion, ledger)
    ]


def _plain_statements(ledger: Ledger, block: Block) -> Iterator[tuple[str, Assertion]]:
    for sentence, assertion, _, assumed in prose.statements_in(ledger.paragraph(block)):
        is_plain = assertion.subject.terms & METRICS and not terms_of(sentence) & _NOT_AS_REPORTED
        if is_plain and assertion.amount.unit is not Unit.NUMBER and not _WIDENED.search(sentence):
            # The writer worked from figures that the statements round.
            amount = replace(assertion.amount, step=assertion.amount.step * 2)
            yield sentence, replace(assertion, amount=amount, when=assertion.when or assumed)


def _contradictions(assertions: list[Assertion], tagged: Index) -> Iterator[tuple[Assertion, Mark]]:
    marks = [judge(assertion, [tagged]) for assertion in assertions]
    # A figure that ties shows which line the sentence is about.
    anchors = {
        _line(mark)
        for assertion, mark in zip(assertions, marks, strict=True)
        if mark.verdict is Verdict.TIES and assertion.amount.digits >= 2
    }
    for assertion, mark in zip(assertions, marks, strict=True):
        is_conflict = mark.verdict is Verdict.CONFLICTS
        if is_conflict and (_line(mark) in anchors or _is_a_slip(assertion, mark)):
            yield assertion, mark


def _is_explained(assertion: Assertion, ledger: Ledger) -> bool:
    """Whether a table or a tag has that figure for the metric, in any period or segment."""
    metrics = Subject(assertion.subject.terms & METRICS, whole=assertion.subject.whole)
    return is_printed(replace(assertion, subject=metrics), [ledger.tabled])


def _line(mark: Mark) -> object:
    fact = mark.evidence[0].fact
    return fact and (fact.concept, fact.dimensions)


def _is_a_slip(assertion: Assertion, mark: Mark) -> bool:
    """Whether it is near the tagged amount, or is that amount in the wrong scale."""
    fact, written = mark.evidence[0].fact, abs(assertion.amount.value)
    if fact is None or mark.working or assertion.amount.digits < 3:
        return False
    size = abs(fact.value)
    rescaled = any(assertion.amount.admits(size * scale) for scale in (1000, Decimal("0.001")))
    return rescaled or abs(written - size) <= _NEAR * size
