"""Which signs a company shows, and where it stands among its peers on each."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from tieout.market import terms
from tieout.market.figures import CompanyFigures
from tieout.market.models import WarningSign, WorkedValue
from tieout.market.terms import AskedExpression


@dataclass(frozen=True)
class _Sign:
    key: str
    label: str
    threshold: Decimal
    meaning: str
    is_low: bool = False
    """It is raised below the threshold, and not above it."""
    is_annual: bool = False
    """Its author defined it on fiscal years."""

    def value_of(self, figures: CompanyFigures, asked: AskedExpression) -> WorkedValue:
        """Some lines are only in annual reports, so the last year stands in for twelve months."""
        latest = figures.value(asked, figures.latest([asked], annual=self.is_annual))
        if latest.amount:
            return latest
        of_year = figures.value(asked, figures.latest([asked], annual=True))
        return of_year if of_year.amount else latest

    def strength(self, value: WorkedValue) -> Decimal | None:
        """Above zero when it is raised."""
        if value.amount is None:
            return None
        return (value.amount.value - self.threshold) * (-1 if self.is_low else 1)


# fmt: off
_SIGNS = (
    _Sign("accruals", "Accruals", Decimal("0.1"),
          "Above 10% of assets, profit has run well ahead of cash. See what is uncollected."),
    _Sign("receivables_outgrowth", "Receivables outgrowing sales", Decimal("0.15"),
          "More than 15 points faster can mean easier terms, slower payers or an acquisition."),
    _Sign("inventory_outgrowth", "Inventory outgrowing sales", Decimal("0.15"),
          "More than 15 points faster can mean weaker demand, or stocking up for a launch."),
    _Sign("growth(diluted_shares)", "Dilution", Decimal("0.05"),
          "With over 5% more shares than a year before, see what they were issued for."),
    _Sign("interest_cover", "Interest cover", Decimal("1.5"), is_low=True,
          meaning="Below 1.5 times, profit leaves little after interest."),
    _Sign("restatements", "Restated figures", Decimal(0),
          "In the last two years, earlier profits were changed or withdrawn. A new accounting "
          "standard or a merger does that, as a correction does: see which it was."),
    _Sign("late_filings", "Late filings", Decimal(0),
          "In the last two years, a report was late or was said to be. See the reason given."),
    _Sign("piotroski_f", "Piotroski F-score", Decimal(3), is_low=True, is_annual=True,
          meaning="Below 3 of 9, profits, funding and efficiency mostly worsened over the year."),
    _Sign("altman_z", "Altman Z″-score", Decimal("1.1"), is_low=True, is_annual=True,
          meaning="Below 1.1 is the model’s zone of distress. Years of buybacks lower it too, so "
          "see the liquidity discussion."),
    _Sign("beneish_m", "Beneish M-score", Decimal("-1.78"), is_annual=True,
          meaning="Above −1.78, the year’s ratios resemble those of companies that later restated. "
          "Fast growth alone raises it, so see which index does."),
)
# fmt: on

EXPRESSIONS = tuple(terms.read(sign.key) for sign in _SIGNS)


def signs_of(company: CompanyFigures, peers: Sequence[CompanyFigures]) -> tuple[WarningSign, ...]:
    """Each company is taken at its own latest period."""
    found = []
    for sign, asked in zip(_SIGNS, EXPRESSIONS, strict=True):
        own, *others = (sign.value_of(each, asked) for each in (company, *peers))
        strength = sign.strength(own)
        known = [each for each in map(sign.strength, others) if each is not None]
        is_ranked = strength is not None and bool(known)
        found.append(
            WarningSign(
                key=sign.key,
                label=sign.label,
                value=own,
                is_raised=strength is not None and strength > 0,
                meaning=sign.meaning,
                rank=1 + sum(each >= (strength or 0) for each in known) if is_ranked else None,
                ranked=len(known) + 1 if is_ranked else 0,
            )
        )
    return tuple(found)
