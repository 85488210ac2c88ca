"""Groups a company's figures into lines, and follows a line through a change of name.

Figures of one name are one line. Two lines are joined when they overlap, as a new filing's year-ago
column does the figures already held, or when they have a label that no other row ever had.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import combinations

from tieout.core.amounts.models import Unit
from tieout.core.figures import Figure, FigureStatus, LineItem, Nature, Origin, Scope, ScopeKind
from tieout.core.periods.fiscal import FiscalCalendar
from tieout.core.periods.models import Period
from tieout.financials.figures.agreement import agree
from tieout.financials.figures.currencies import without_translations
from tieout.financials.figures.names import folded

_SURE_DIGITS = 6
"""Rows with other names are one if they share this many significant digits."""
_LIKELY_DIGITS = 3
"""And rows with the same label, if they share this many."""
_MOST_ALIKE = 8
"""An amount that more lines than this share in one period says nothing of any."""
_REPORTED = (FigureStatus.ACTUAL, FigureStatus.PRELIMINARY)

Filed = dict[str | None, Figure]
"""By accession."""


@dataclass(eq=False)
class SeriesLine:
    metric: str | None
    scope: Scope
    scope_key: tuple[str, ...]
    basis: str
    unit: Unit | None
    currency: str | None
    labels: set[str] = field(default_factory=set)
    filings: set[str | None] = field(default_factory=set)
    periods: dict[Period, Filed] = field(default_factory=dict)
    figures: list[Figure] = field(default_factory=list)
    unclear: set[tuple[Period, str | None]] = field(default_factory=set)
    """Where one filing printed two amounts under this name, and no tag says which it is."""

    def add(self, figure: Figure, period: Period) -> None:
        accession = figure.source.accession
        self.figures.append(figure)
        self.filings.add(accession)
        filed = self.periods.setdefault(period, {})
        held = filed.setdefault(accession, figure)
        if held is figure:
            return
        if not agree(held.amount, figure.amount) and held.source.origin is figure.source.origin:
            self.unclear.add((period, accession))
        elif sureness(figure) > sureness(held):
            filed[accession] = figure

    def absorb(self, other: "SeriesLine") -> None:
        self.metric, self.unit = self.metric or other.metric, self.unit or other.unit
        self.currency = self.currency or other.currency
        self.labels |= other.labels
        self.filings |= other.filings
        self.unclear |= other.unclear
        self.figures += other.figures
        for period, filed in other.periods.items():
            held = self.periods.setdefault(period, {})
            for accession, figure in filed.items():
                held[accession] = max(held.get(accession, figure), figure, key=sureness)


def sureness(figure: Figure) -> tuple[int, object]:
    return -figure.source.origin.rank, -(figure.amount.step or 0)


def lines_of(figures: Iterable[Figure], calendar: FiscalCalendar | None) -> list[SeriesLine]:
    """Of the levels that were reported, and whose measure, scope, basis and period are known."""
    levels = [
        f for f in figures if f.nature is Nature.LEVEL and f.status in _REPORTED and not f.high
    ]
    lines = _by_name(list(without_translations(levels)), calendar)
    joined: dict[SeriesLine, SeriesLine] = {}

    def whole(line: SeriesLine) -> SeriesLine:
        while line in joined:
            line = joined[line]
        return line

    for first, second in (*_overlapping(lines), *_namesakes(lines)):
        one, other = whole(first), whole(second)
        if one is not other and _can_join(one, other):
            one.absorb(other)
            joined[other] = one
    return [line for line in lines if line not in joined]


def _by_name(levels: list[Figure], calendar: FiscalCalendar | None) -> list[SeriesLine]:
    scopes = _plain_scopes(levels)
    lines: dict[Hashable, SeriesLine] = {}
    for figure in levels:
        measure, amount, period = figure.measure, figure.amount, figure.period
        if not (measure and period and figure.basis) or figure.scope is None:
            continue
        scope = scopes.get((figure.source.accession, figure.scope), figure.scope)
        scope_key = tuple(sorted(folded(part.name) for part in scope))
        basis = "adjusted" if figure.basis.startswith("non-") else figure.basis
        key = _identity(measure), scope_key, basis, amount.unit, amount.currency
        if key not in lines:
            lines[key] = SeriesLine(
                measure.metric, scope, scope_key, basis, amount.unit, amount.currency
            )
        lines[key].labels.add(folded(measure.label))
        labelled = calendar.label(period.span) if calendar and calendar.years else period
        lines[key].add(figure, labelled)
    for line in lines.values():
        for period, accession in line.unclear:
            del line.periods[period][accession]
    return list(lines.values())


def _identity(measure: LineItem) -> tuple[str, ...]:
    if standard := measure.metric or measure.concept:
        return (standard,)
    return tuple(map(folded, (*measure.parents, measure.label)))


def _plain_scopes(levels: list[Figure]) -> dict[tuple[str | None, Scope], Scope]:
    """A product that a filing shows within one segment, and nowhere else, is just that product."""
    scopes = {
        (figure.source.accession, figure.scope)
        for figure in levels
        if figure.scope and figure.measure and figure.measure.metric == "revenue"
    }
    uses = Counter((accession, part) for accession, scope in scopes for part in scope)
    return {
        (accession, scope): (part,)
        for accession, scope in scopes
        if len(scope) == 2 and any(part.kind is ScopeKind.SEGMENT for part in scope)
        for part in scope
        if part.kind is ScopeKind.PRODUCT and uses[accession, part] == 1
    }


def _overlapping(lines: list[SeriesLine]) -> list[tuple[SeriesLine, SeriesLine]]:
    """The pairs that share enough digits, those that share most first."""
    holders: defaultdict[Hashable, dict[SeriesLine, int]] = defaultdict(dict)
    for line in lines:
        for period, filed in line.periods.items():
            for figure in filed.values():
                if figure.amount.value:
                    holders[period, abs(figure.amount.value)][line] = figure.amount.digits
    shared: Counter[tuple[SeriesLine, SeriesLine]] = Counter()
    for alike in holders.values():
        if len(alike) <= _MOST_ALIKE:
            for pair in combinations(alike, 2):
                shared[pair] += alike[pair[0]]
    return [
        (one, other)
        for (one, other), digits in shared.most_common()
        if digits >= (_LIKELY_DIGITS if _is_named_alike(one, other) else _SURE_DIGITS)
    ]


def _namesakes(lines: list[SeriesLine]) -> Iterator[tuple[SeriesLine, SeriesLine]]:
    """Lines with a label that no filing gives to two amounts, in tables whose titles changed."""
    named: defaultdict[Hashable, list[SeriesLine]] = defaultdict(list)
    for line in lines:
        measure = line.figures[0].measure
        is_stated = line.figures[0].source.origin is Origin.SENTENCE
        if measure and (is_stated or " " in measure.label):
            named[folded(measure.label), line.scope_key, line.basis, line.unit].append(line)
    for alike in named.values():
        pairs = list(combinations(alike, 2)) if len(alike) <= _MOST_ALIKE else []
        if not any(_compared(one, other)[False] for one, other in pairs):
            yield from pairs


def _is_named_alike(one: SeriesLine, other: SeriesLine) -> bool:
    return one.scope_key == other.scope_key and not one.labels.isdisjoint(other.labels)


def _is_its_tag(one: SeriesLine, other: SeriesLine) -> bool:
    """Whether one is a part as its tag names it, and the other that part as a table does."""
    kinds = [[part.kind for part in line.scope] for line in (one, other)]
    tagged = [
        {f.source.accession for f in line.figures if f.source.origin is Origin.TAG}
        for line in (one, other)
    ]
    is_one_part = len(kinds[0]) == 1 and kinds[0] == kinds[1]
    is_tagged_once = any(tagged) and tagged[0].isdisjoint(tagged[1])
    return is_one_part and is_tagged_once and one.metric == other.metric == "revenue"


def _can_join(one: SeriesLine, other: SeriesLine) -> bool:
    for field_of in ("metric", "basis", "unit", "currency"):
        if len({getattr(one, field_of), getattr(other, field_of)} - {None}) > 1:
            return False
    is_same_measure = (one.metric and one.metric == other.metric) or one.labels & other.labels
    is_renamed_part = is_same_measure and one.scope_key and other.scope_key
    if one.scope_key != other.scope_key and not is_renamed_part:
        return False
    # Rows that stand in one filing under two names are two things, even if they are equal.
    if one.filings & other.filings and not (_is_named_alike(one, other) or _is_its_tag(one, other)):
        return False
    compared = _compared(one, other)
    return not compared[None] and compared[False] <= compared[True] // 2


def _compared(one: SeriesLine, other: SeriesLine) -> Counter[bool | None]:
    """For each period of both: whether they ever agree, and None too if one filing has two."""
    found: Counter[bool | None] = Counter()
    for period in one.periods.keys() & other.periods.keys():
        ours, theirs = one.periods[period], other.periods[period]
        agreeing = {
            (first, second): agree(a.amount, b.amount) and a.amount.value * b.amount.value >= 0
            for first, a in ours.items()
            for second, b in theirs.items()
        }
        if agreeing:
            found[any(agreeing.values())] += 1
        found[None] += sum(
            not same for (first, second), same in agreeing.items() if first == second
        )
    return found
