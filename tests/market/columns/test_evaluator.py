"""The columns must give what core's evaluator gives, company by company."""

import random
from dataclasses import replace
from datetime import date, timedelta
from types import SimpleNamespace

import pytest

from tests.support import corpus
from tests.support.facts import filing
from tests.support.market import Filer, quarterly
from tieout.market import store, terms
from tieout.market.figures import figures_of
from tieout.market.screening import Universe

EXPRESSIONS = (
    "cagr(revenue, 2)",
    "growth(net_income, 2)",
    "change(net_margin)",
    "previous(revenue) ** 0.5",
    "revenue[Q2 FY2023]",
    "prior(revenue[Q4 FY2023])",
    "previous(revenue)[Q1 FY2024]",
    "ltm(net_income)[Q3 FY2023] / days",
    "revenue[H1 FY2023]",
    "average(last(net_margin, 2))",
    "sum(revenue[FY2022:FY2023])",
    "max(revenue, 5 * net_income) - min(abs(-net_income), total_assets)",
    "count(net_margin >= 0.1, not revenue > 400 or net_income != 40)",
    "1 / (revenue - prior(revenue))",
)


def disagreements(conn, texts, day):
    """Also how many values there were to agree on."""
    asked, companies = list(map(terms.read, texts)), store.companies(conn)
    singly, found, known = figures_of(conn, companies, asked, day), [], 0
    for annual in (False, True):
        for each in asked:
            universe = Universe(conn, companies, day, each.tree, annual=annual)
            column = universe.evaluate(each.tree)
            for one, value, is_filing in zip(
                singly, column.versions.value, universe.is_filing, strict=True
            ):
                if not is_filing:
                    continue
                amount = one.value(each, one.latest([each], annual=annual)).amount
                expected = float(amount.value) if amount else float("nan")
                known += bool(amount)
                if value != pytest.approx(expected, 1e-9, 1e-6, nan_ok=True) or (
                    amount and amount.unit != column.unit
                ):
                    found.append((one.company.cik, each.text, annual, value, expected))
    return found, known


def untidy(cik):
    """With figures that were never filed, and others that later filings changed."""
    chance = random.Random(cik)
    plan = {"growth": chance.choice([0, 7]), "margin": chance.choice([0.1, -0.1])}
    facts = quarterly(2021, chance.randint(9, 17), closes_in=chance.choice([1, 6, 12]), **plan)
    facts = [fact for fact in facts if chance.random() > 0.08]
    is_recast = [(fact.filed - fact.end).days > 300 and chance.random() < 0.1 for fact in facts]
    facts = [
        replace(f, value=f.value * 2) if r else f for f, r in zip(facts, is_recast, strict=True)
    ]
    if cik % 5 == 0:
        last = max(fact.end for fact in facts)
        stub = {f"{last + timedelta(1)}..{last + timedelta(153)}": {"Revenues": 90}}
        facts += filing("10-KT", str(last + timedelta(200)), stub)
    return Filer(cik, f"T{cik}", facts)


def test_they_agree_on_untidy_books(market_of, db):
    market_of(*map(untidy, range(1, 31)))
    texts = (
        "revenue",
        "revenue_growth",
        "return_on_assets",
        "late_filings + restatements",
        *EXPRESSIONS,
    )
    for day in (date(2022, 9, 1), date(2023, 11, 15), date(2024, 8, 1), date(2025, 6, 1)):
        found, known = db.run(disagreements, texts, day)
        assert (found, known > 200) == ([], True)


@pytest.mark.slow
def test_they_agree_on_every_term_of_real_companies(market_of, db):
    def real(cik):
        content = corpus.real_document(f"companyfacts/CIK{cik:010d}.json")
        listed = Filer(cik, f"T{cik}", []).submissions_json
        return SimpleNamespace(
            cik=cik, ticker="", facts_json=lambda: content, submissions_json=listed
        )

    market_of(*map(real, (104169, 320193, 354950, 1045810)))
    for day in (date(2014, 8, 1), date(2020, 12, 1), date(2024, 9, 15)):
        found, known = db.run(disagreements, [*terms.glossary(), *EXPRESSIONS], day)
        assert (found, known > 500) == ([], True)
