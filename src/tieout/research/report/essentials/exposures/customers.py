"""The shares of revenue that a filing gives for its largest customers only in a table."""

from collections.abc import Iterator

from tieout.financials.figures.names import local
from tieout.parsing.models import Fact
from tieout.research.facts.wording import A_YEAR_APART, TiedFigure, claim_of, joined, named
from tieout.research.models import Citation, Claim
from tieout.research.report.essentials.current import FilingProse

_A_TENTH = 0.1
_MOST_CUSTOMERS = 4


def tagged_customers(prose: FilingProse) -> list[Claim]:
    period, parsed = prose.context.facts.period, prose.context.parsed
    if period is None or parsed is None:
        return []
    shares = [fact for fact in parsed.facts if _is_a_customers_share(fact)]
    now = {
        fact.dimensions: fact
        for fact in shares
        if (fact.start, fact.end) == (period.start, period.end) and fact.value >= _A_TENTH
    }
    largest = sorted(now.values(), key=lambda fact: -fact.value)[:_MOST_CUSTOMERS]
    if not largest:
        return []
    clauses = joined(tuple(_clause(fact, shares, prose)) for fact in largest)
    return [claim_of((f"Shares of revenue in {named(period)}: ", *clauses, "."))]


def _is_a_customers_share(fact: Fact) -> bool:
    members = {local(axis): local(member) for axis, member in fact.dimensions}
    benchmark = members.pop("ConcentrationRiskByBenchmarkAxis", "")
    kind = members.pop("ConcentrationRiskByTypeAxis", "")
    return (
        local(fact.concept).startswith("ConcentrationRiskPercentage")
        and fact.cell is not None
        and kind == "CustomerConcentrationRiskMember"
        and benchmark.startswith(("Revenue", "SalesRevenueNet"))
        and "Segment" not in benchmark
        and list(members) == ["MajorCustomersAxis"]
    )


def _clause(share: Fact, shares: list[Fact], prose: FilingProse) -> Iterator[TiedFigure | str]:
    assert share.block_id is not None
    row = prose.blocks[share.block_id]
    yield f"{row.label.removesuffix(row.raised).strip()} "
    yield _tied(share, prose)
    for earlier in shares:
        if _is_a_year_before(earlier, share):
            yield from (" (", _tied(earlier, prose), " a year earlier)")
            return


def _is_a_year_before(earlier: Fact, share: Fact) -> bool:
    """ "Customer A" may be another company in another row."""
    assert share.start is not None
    gaps = (share.end - earlier.end, share.start - (earlier.start or earlier.end))
    return earlier.block_id == share.block_id and all(gap.days in A_YEAR_APART for gap in gaps)


def _tied(share: Fact, prose: FilingProse) -> TiedFigure:
    filing = prose.filing
    assert filing.parse_id is not None
    assert share.block_id is not None
    row = prose.blocks[share.block_id]
    text = f"{(share.value * 100).normalize():f}%"
    citation = Citation(filing.accession, filing.parse_id, row.id, row.text, share.cell)
    return TiedFigure(text, f"{text} in the {filing.form} filed {filing.filed}.", (citation,))
