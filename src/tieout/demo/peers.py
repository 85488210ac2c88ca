"""Invented peers: one company's books at another size, growth and cost, in one annual report."""

from dataclasses import replace
from datetime import date
from decimal import Decimal

from tieout.demo.books import SampleCompany, SampleFiling

_REPORT = SampleFiling("10-K", date(2026, 2, 27), ("FY2025", "FY2024", "FY2023"))
# Size, yearly growth and cost of revenue, each as a multiple of the model's. A whole size keeps
# the opening balances to one decimal, so that they foot as printed.
_PEERS = (
    (9900103, "Ostrevane Flow Control (Invented) Inc.", "XMPLC", "3", "0.97", "0.97"),
    (9900104, "Quillmere Pump Works (Invented) Corp.", "XMPLD", "1", "1.05", "1.06"),
    (9900105, "Hallowick Hydraulics (Invented) Inc.", "XMPLE", "2", "1.02", "1.01"),
)


def peers_of(model: SampleCompany) -> list[SampleCompany]:
    return [
        replace(_scaled(model, *map(Decimal, multiples)), cik=cik, name=name, ticker=ticker)
        for cik, name, ticker, *multiples in _PEERS
    ]


def _scaled(model: SampleCompany, size: Decimal, growth: Decimal, cost: Decimal) -> SampleCompany:
    def scaled(line: str, column: int, amount: Decimal) -> Decimal:
        if line.endswith("_shares"):
            return amount
        multiple = {"cost_of_revenue": cost, "buybacks": Decimal()}.get(line, 1)
        return round(amount * size * growth**column * multiple, 1)

    return replace(
        model,
        story="peer.j2",
        filings=(_REPORT,),
        further_releases=(),
        quarters=None,
        opening={line: amount * size for line, amount in model.opening.items()},
        inputs={
            line: [scaled(line, *each) for each in enumerate(amounts)]
            for line, amounts in model.inputs.items()
        },
    )
