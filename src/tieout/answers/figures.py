"""The lines of the statements that a question asks for, stated by code."""

import re
from collections.abc import Callable, Collection, Iterator

from tieout.answers.models import Figure
from tieout.core.metrics import Measure, Metric, Statement, get, mentions, phrases
from tieout.core.periods.mentions import Mention, periods_in, without
from tieout.core.periods.models import Period, When
from tieout.financials import display
from tieout.financials.models import Statements, Value
from tieout.parsing.models import ParsedFiling
from tieout.research.models import Citation, Claim, Tick

_CHANGE = re.compile(r"chang|gr[eo]w")
_ANNUAL = re.compile(rf"year|annual|{_CHANGE.pattern}")
# With any other word the question is about a part, a forecast or a cause, which a total would
# seem to answer.
_NEUTRAL = re.compile(
    r"""\b(what|how|much|big|large|high|is|are|was|were|did|does|do|has|have|had|the|its|their|s|it
    |company|total|in|for|of|on|at|and|to|from|by|as|end|fiscal|financial|years?|annual|quarter(ly)?
    |last|latest|this|most|recent|current|make|made|earn|spend|spent|pay|paid|report(ed)?|hold
    |expenses?|spending|changed?|gr[eo]wn?|since|between|versus|vs|compared?|with|they)\b""",
    re.VERBOSE,
)
_PART = "part_of_revenue"
_REVENUE = f"(?:{'|'.join(phrases(get('revenue')))})s?"


def asked_for(question: str, statements: Statements) -> list[Value]:
    """Empty unless the question is for nothing but lines of the statements or parts of revenue."""
    lines = [*statements.values, *_parts_of_revenue(statements)]
    metrics, rest = _named(question.lower(), dict.fromkeys(value.metric for value in lines))
    if re.search(r"\w", _NEUTRAL.sub("", without(_years_and_quarters(rest), rest))):
        return []
    known = {(value.metric, value.period): value for value in lines}
    wanted = ((m, period) for m in metrics for period in reversed(_periods(rest, m, statements)))
    return list(filter(None, map(known.get, wanted)))


def _parts_of_revenue(statements: Statements) -> Iterator[Value]:
    for breakdown in statements.breakdowns:
        for part in breakdown.parts:
            metric = Metric(_PART, f"{part.label} revenue", Statement.INCOME, Measure.FLOW)
            yield Value(metric, breakdown.period, part.amount, (part.source,))


def _named(question: str, known: Collection[Metric]) -> tuple[list[Metric], str]:
    """The metrics that the question names, and the rest of it."""
    rest, named = question.replace("’", "'"), set()
    parts = (metric for metric in known if metric.key == _PART)
    # The longest first, so that one part's name is not found inside another's.
    for part in sorted(parts, key=lambda metric: -len(metric.label)):
        rest, times = _name_of_part(part).subn(" ", rest)
        if times:
            named.add(part)
    for mention in reversed(mentions(rest)):
        if mention.metric in known:
            named.add(mention.metric)
            rest = f"{rest[: mention.start]} {rest[mention.end :]}"
    return [metric for metric in known if metric in named], rest


def _name_of_part(metric: Metric) -> re.Pattern[str]:
    part = re.escape(metric.label.lower().removesuffix(" revenue"))
    return re.compile(
        rf"\b(?:{part}(?: segment)? {_REVENUE}|{_REVENUE} (?:of|from|in|for) {part})\b"
    )


def _years_and_quarters(question: str) -> list[Mention]:
    """The periods named that are columns of the statements, as a half or a date is not."""
    return [
        mention
        for mention in periods_in(question)
        if (when := mention.when) == When(when.year, when.quarter, when.months)
        and when.months in (None, 3, 12)
    ]


def _periods(question: str, metric: Metric, statements: Statements) -> list[Period]:
    """Those named or else the latest, with its like of a year before."""
    named = [mention.when for mention in _years_and_quarters(question)]
    years = sorted({when.year for when in named if when.year})
    quarters = {f"Q{when.quarter}" for when in named if when.quarter and when.months == 3}
    if metric.measure is Measure.BALANCE and not (years or quarters or _ANNUAL.search(question)):
        held = (value.period for value in statements.values if value.metric == metric)
        return [max(held, key=lambda period: (period.end, not period.is_quarter))]
    periods = statements.quarters if quarters or "quarter" in question else statements.years
    periods = [period for period in periods if not quarters or period.fiscal_period in quarters]
    if years and "since" in question:
        return [period for period in periods if (period.fiscal_year or 0) >= years[0]]
    if len(years) == 1 and _CHANGE.search(question):
        years.append(years[0] - 1)
    if years:
        return [period for period in periods if period.fiscal_year in years]
    return [p for latest in periods[-1:] for p in (statements.year_before(latest), latest) if p]


def stated(
    values: list[Value], currency: str, parse: Callable[[int], ParsedFiling]
) -> Iterator[Claim | Figure]:
    """A claim that cites the rows behind a value or, where they are not stored, a bare figure."""
    for value in values:
        amount = display.in_words(value.amount, value.metric.measure, currency)
        amount += display.per_share(value)
        provenance = display.provenance(value, currency)
        rows = [
            Citation(f.accession, f.parse_id, f.block_id, parse(f.parse_id).blocks[f.block_id].text)
            for f in value.sources
            if f.parse_id is not None and f.block_id is not None
        ]
        label = _label(value)
        if len(rows) < len(value.sources) or value.is_split_adjusted:
            yield Figure(label, amount, provenance, value.accession)
            continue
        start = len(label) + 2
        tick = Tick(start, start + len(amount), provenance, value.is_derived, rows[0])
        yield Claim(f"{label}: {amount}.", tuple(dict.fromkeys(rows)), (tick,), is_from_xbrl=True)


def _label(value: Value) -> str:
    period = value.period
    if value.metric.measure is Measure.BALANCE:
        return f"{value.metric.label} at the end of {period.label} ({period.end})"
    return f"{value.metric.label} in {period.label} (ended {period.end})"
