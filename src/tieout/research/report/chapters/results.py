"""The latest period and why it moved."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from tieout.research.facts.models import sentence
from tieout.research.facts.wording import capitalised, named
from tieout.research.models import Claim, Stage, Subject
from tieout.research.report.chapters.material import Material
from tieout.research.report.financial_table import quarterly_table
from tieout.research.report.models import Chapter, ChapterKey, Part

_MARGINS = ("gross_margin", "operating_income", "operating_margin")
_OF_A_LENDER = ("net_interest_income", "credit_loss_provision", "net_interest_margin")


def results(material: Material) -> Chapter:
    period, prose = material.period, material.written(Stage.COMPANY, Subject.RESULTS)
    said = [claim for claim in prose.claims if not material.is_superseded(claim)]
    latest = [claim for claim in said if material.is_of_the_latest_period(claim)]
    earlier = [claim for claim in said if claim not in latest]
    if period is None:
        return Chapter(ChapterKey.RESULTS, "Results", tuple(_by_filing(material, prose, said)))
    table = quarterly_table(material.reader) if period.is_quarter else None
    # The table of quarters has the margins.
    profits = ("operating_income",) if table else _MARGINS
    lines = _OF_A_LENDER if material.reader.is_a_lender(period) else profits
    margins = sentence(material.reader.standard(key, period) for key in (*lines, "ebitda_adjusted"))
    parts = [replace(prose, claims=(*margins, *latest), table=table)]
    if earlier:
        parts.append(Part(tuple(earlier), "Earlier results"))
    title = f"The latest {'quarter' if period.is_quarter else 'year'}: {named(period)}"
    return Chapter(ChapterKey.RESULTS, title, tuple(parts))


def history(material: Material) -> Chapter:
    prose = material.written(Stage.COMPANY, Subject.OVERVIEW)
    return Chapter(
        ChapterKey.HISTORY, "Earlier periods", tuple(_by_filing(material, prose, prose.claims))
    )


def _by_filing(material: Material, whole: Part, claims: Iterable[Claim]) -> Iterator[Part]:
    for filing, group in groupby(claims, material.cited):
        yield replace(whole, claims=tuple(group), heading=capitalised(filing.label))
