"""One-off items: the charges that a company's tables show, and what its prose says of them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from tieout.core import metrics
from tieout.core.amounts.prose import measured_in
from tieout.core.figures import GAAP
from tieout.core.periods.mentions import years_in
from tieout.core.periods.models import Period
from tieout.financials.series.models import Series
from tieout.research.facts import cash_flow
from tieout.research.facts.models import SheetFact
from tieout.research.facts.reading import FactReader
from tieout.research.facts.rows import FilingRows
from tieout.research.facts.wording import (
    Words,
    capitalised,
    claim_of,
    during,
    joined,
    without_notes,
)
from tieout.research.models import Claim
from tieout.research.report.essentials.cash.conversion import operating_rows
from tieout.research.report.essentials.current import CurrentFilings
from tieout.research.report.essentials.matters import ONE_OFF_WORDS, ONE_OFFS
from tieout.research.writers.quoting.context import is_of_the_year_so_far

_MOST_TOLD, _MOST_TABLED = 4, 2
_KINDS = (
    re.compile("restructuring"),
    re.compile("impairment|(?:inventor|asset).*write-?down"),
    re.compile("litigation|legal settlement"),
    re.compile("termination fee|(?:merger|separation)[- ](?:related )?(?:costs|charges|expenses)"),
)
# "We recorded other charges of $9 million" needs the sentence that says for what.
_WHAT_FOR = re.compile(
    r"relat\w+ to|due to|connection|associated|consist|compris|\b(?:gain|loss)(?:es)? (?:on|from)"
    r"|impair|restructur|litigat|settle|\btax|\bweek|sale of|inventor|discontinued|response"
    r"|illion for (?!the \w+ (?:months|quarter|ended)|fiscal|20\d\d)"
)
_LONGEST_HEADING = 5
_NO_EVENT = re.compile(
    r"(?i)\d|overview|result|summary|highlight|development|operati|income|expense|other|segment"
    r"|financial|accounting|significant|general"
)
_NO_CHARGE = re.compile(
    r"reserve|accumulated|accrued|payment|paid|\bcash\b|liabilit|tax|reconcil|per share"
    r"|before|recover|adjust|^(?:less|add|plus)\b"
)
_AN_ITEM = re.compile(
    r"(?i)\b(?:gain|loss)(?:e?s)?\)? (?:on|from)\b|impairment|write-?(?:down|off)|litigation"
    r"|change in (?:the )?fair value"
)
_ROUTINE = re.compile(
    r"(?i)depreciation|discontinued|continuing|equity[- ]method|credit loss|paid|payment"
)
_GAIN_OR_LOSS_ON = re.compile(
    r"(?i)(?:net |and |(?:un)?realized )*(?:[(/]*(?:gain|loss)(?:e?s)?[)/]* ?)+(?:on|from) "
)
# Shares of the larger of the period's net income and that of a year earlier.
_NOTABLE, _TELLING = Decimal("0.04"), Decimal("0.08")
_ABOUT = Decimal("1.05")


def one_offs(current: CurrentFilings) -> list[Claim]:
    """The newest filing's first. An item that several filings tell of is told once."""
    told: dict[Decimal, Claim] = {}
    for claims in current.each(
        ONE_OFFS, lambda _, excerpt: bool(_WHAT_FOR.search(excerpt.lowered))
    ):
        for claim in claims:
            amounts = _sums(claim.text)
            if amounts and not any(amount in told for amount in amounts):
                told[max(amounts)] = _under_its_heading(claim, current)
    return list(told.values())[:_MOST_TOLD]


def _under_its_heading(claim: Claim, current: CurrentFilings) -> Claim:
    """A sentence may give the cost of an event that only its heading names."""
    cited = claim.citations[0]
    (parsed,) = (c.parsed for c in current.contexts if c.filing.parse_id == cited.parse_id)
    heading = "".join(parsed.blocks[cited.block_id].path[-1:] if parsed else ()).strip(" .:")
    words = _words(heading)
    is_of_results = _NO_EVENT.search(heading) or metrics.mentions(heading)
    is_a_name = 1 < len(words) <= _LONGEST_HEADING and not is_of_results
    is_unsaid = not claim.topic and set(words).isdisjoint(_words(claim.text))
    return replace(claim, topic=heading) if is_a_name and is_unsaid else claim


def notable(
    told: Iterable[Claim], reader: FactReader, period: Period, said: Sequence[str] = ()
) -> list[Claim]:
    """Against the profit. An earlier year's item must be large enough to spoil the comparison.

    `said` are the names of items that have been given already.
    """

    def least(claim: Claim) -> Decimal:
        is_earlier = max(years_in(claim.text), default=period.end.year) < period.end.year
        return (_TELLING if is_earlier else _NOTABLE) * _profit(reader, period)

    def is_said(claim: Claim) -> bool:
        words = set(_words(claim.text))
        return any(len(name) > 1 and words.issuperset(name) for name in map(_words, said))

    return [c for c in told if max(_sums(c.text)) >= least(c) and not is_said(c)]


def behind_the_profit(
    told: Iterable[Claim], reader: FactReader, period: Period, rows: FilingRows | None = None
) -> list[Claim]:
    """The largest item, in prose or in a table, if the period's profit misleads without it."""
    largest = _by_swing(reader, period)[:1]
    sized = [(_size(claim), claim) for claim in told if not is_of_the_year_so_far(claim.text)]
    # Prose that tells of the same sum does not say what it was a year earlier.
    sized += [(max(_swing(f), f.amount.value) * _ABOUT, _stated(f)) for f in largest]
    # A statement of cash flows may give only a part of a charge, so prose on the same sum wins.
    noncash = _noncash(reader, period, rows)[:1] if rows else []
    sized += [(abs(f.amount.value) / _ABOUT, _included([f])) for f in noncash]
    size, claim = max(sized, key=lambda pair: pair[0], default=(0, None))
    return [claim] if claim and size >= _TELLING * _profit(reader, period) else []


def tabled(
    reader: FactReader, period: Period, rows: FilingRows | None, told: Sequence[Claim] = ()
) -> list[Claim]:
    """The large charges and gains, of this year or the last, unless they have been `told`."""
    said = " ".join(claim.text for claim in told)
    charges = [f for f in _by_swing(reader, period) if not _is_told(f, said)][:_MOST_TABLED]
    claims = [_stated(fact) for fact in charges]
    cash = cash_flow.operating(reader, period)
    if rows and cash:
        said += " ".join(claim.text for claim in claims)
        items = [fact for fact in _noncash(reader, cash.period, rows) if not _is_told(fact, said)]
        claims += [_included(items[:_MOST_TABLED])] if items else []
    return claims


def _included(items: Sequence[SheetFact]) -> Claim:
    opening = f"{capitalised(during(items[0].period))}, earnings before tax included "
    return claim_of((opening, *joined(map(_gain_or_loss, items)), "."))


def _noncash(reader: FactReader, period: Period, rows: FilingRows) -> list[SheetFact]:
    """Those that the statement of cash flows takes back out of earnings, the largest first."""
    if cash_flow.is_of_lending(reader, period):
        return []
    named = (
        r for r in operating_rows(rows) if _AN_ITEM.search(r.label) and not _ROUTINE.search(r.label)
    )
    facts = filter(None, (rows.fact(row, period) for row in named))
    least = _TELLING * _profit(reader, period)
    large = (fact for fact in facts if min(_swing(fact), abs(fact.amount.value)) >= least > 0)
    return sorted(large, key=lambda fact: -abs(fact.amount.value))


def _gain_or_loss(item: SheetFact) -> Words:
    """What is added back to earnings was a loss."""

    def sized(fact: SheetFact) -> Words:
        if not fact.amount.value:
            return (replace(fact.figure, text="none"),)
        return ("a loss of " if fact.amount.value > 0 else "a gain of ", fact.unsigned)

    def bare(fact: SheetFact) -> Words:
        return sized(fact)[fact.amount.value > 0 :]

    if item.amount.value > 0 and not re.search(r"(?i)gain|loss|fair value", item.measure):
        before = (" (against ", *bare(item.year_ago), " a year earlier)") if item.year_ago else ()
        return (f"{item.measure} of ", item.figure, *before)
    subject = _GAIN_OR_LOSS_ON.match(item.measure)
    name = f"on {item.measure[subject.end() :]}" if subject else f"from {item.measure}"
    before = (" (against ", *sized(item.year_ago), " a year earlier)") if item.year_ago else ()
    return (*sized(item), f" {name.removesuffix(', net')}", *before)


def _is_told(item: SheetFact, said: str) -> bool:
    """Prose that gives a charge of its kind tells of it, but not of last year's larger one."""
    now, then = (abs(each.amount.value) for each in (item, item.year_ago or item))
    exact = [a for a in measured_in(said) if a.currency and abs(a.value) >= 10 * (a.step or 0)]
    if any(each.admits(then if then > 2 * now else now) for each in exact):
        return True
    kinds = (kind for kind in _KINDS if kind.search(item.measure.lower()))
    return now >= then and any(kind.search(said.lower()) for kind in kinds)


def _by_swing(reader: FactReader, period: Period) -> list[SheetFact]:
    least = _NOTABLE * _profit(reader, period)
    kinds = _largest_of_each_kind(reader, period)
    facts = (fact for fact in kinds if max(_swing(fact), fact.amount.value) > least > 0)
    return sorted(facts, key=_swing, reverse=True)


def _size(one_off: Claim) -> Decimal:
    clauses = re.split(r", (?:including|and|partially) ", one_off.text)
    sums = (each for clause in clauses if ONE_OFF_WORDS.search(clause) for each in _sums(clause))
    return max(sums, default=Decimal(0))


def _largest_of_each_kind(reader: FactReader, period: Period) -> Iterator[SheetFact]:
    """Rows of one kind overlap, as a total and its parts do."""
    rows = (reader.of_series(each, period) for each in reader.series if _is_a_charge(each))
    compared = [
        fact
        for fact in rows
        if fact and fact.year_ago and not fact.period.is_instant
        if min(fact.amount.value, fact.year_ago.amount.value) >= 0
    ]
    for kind in _KINDS:
        own = [fact for fact in compared if kind.search(fact.measure.lower())]
        compared = [fact for fact in compared if fact not in own]
        if own:
            yield max(own, key=_swing)


def _is_a_charge(series: Series) -> bool:
    label = series.label.lower()
    if series.scope or series.basis != GAAP or not any(kind.search(label) for kind in _KINDS):
        return False
    # A tag in a sentence has no label of the company's, and may be of one asset only.
    is_a_row = series.figures[-1].source.cell is not None
    place = f"{label} {series.measure.concept or ' '.join(series.measure.parents[-1:])}".lower()
    return is_a_row and bool(series.currency) and not _NO_CHARGE.search(place)


def _stated(fact: SheetFact) -> Claim:
    assert fact.year_ago
    now, then = (
        each.figure if each.amount.value else replace(each.figure, text="none")
        for each in (fact, fact.year_ago)
    )
    name = without_notes(fact.measure).removeprefix("total ")
    name = name.lower() if name.istitle() else name[0].lower() + name[1:]
    included = (f"{name} of ", now) if fact.amount.value else (replace(now, text="no"), f" {name}")
    opening = f"{capitalised(during(fact.period))}, results included "
    return claim_of((opening, *included, ", against ", then, " a year earlier."))


def _swing(fact: SheetFact) -> Decimal:
    return abs(fact.amount.value - (fact.year_ago or fact).amount.value)


def _profit(reader: FactReader, period: Period) -> Decimal:
    income = reader.standard("net_income", period)
    both = (income, income.year_ago) if income else ()
    return max((abs(fact.amount.value) for fact in both if fact), default=Decimal(0))


def _words(text: str) -> list[str]:
    return re.findall(r"[a-z]+", text.lower())


def _sums(text: str) -> list[Decimal]:
    return [abs(amount.value) for amount in measured_in(text) if amount.currency]
