from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.facts import filing, statements_of
from tieout.filings.models import Company
from tieout.financials import display
from tieout.queries.shapes.financials import FinancialsJson

SPANS = [f"{name} {year}" for name in ("Q1", "Q2", "6M", "9M", "FY") for year in (2023, 2024)]
SPANS += ["2024-12-31", "0001-01-01..2024-12-31", "2024-12-31..2024-01-01", "9999-12-31"]
CONCEPTS = ["Revenues", "Sales", "NetIncomeLoss", "EPS", "Shares", "Assets", "Capex"]
AMOUNTS = st.sampled_from([0, 1, -1, 0.01, 2.5, 1000, 1020, -1000, 10**6, 10**15, 10**40, 1e-30])
COLUMNS = st.dictionaries(
    st.sampled_from(SPANS), st.dictionaries(st.sampled_from(CONCEPTS), AMOUNTS, min_size=3)
)


@settings(max_examples=100)
@given(st.lists(st.tuples(st.sampled_from(["10-K", "10-Q", "10-KT"]), COLUMNS), max_size=6))
def test_any_facts_give_one_traceable_value_for_each_line_and_period(reports):
    filings = [
        filing(form, f"2025-{month:02}-01", columns)
        for month, (form, columns) in enumerate(reports, 1)
    ]
    filed = {fact for facts in filings for fact in facts}

    built = statements_of(*filings)

    assert len(FinancialsJson.of(Company(1, "Acme"), built).rows) == len(
        {(v.metric, v.period) for v in built.values}
    )
    for value in built.values:
        assert set(value.sources) <= filed
        assert value.is_derived or value.is_split_adjusted or value.amount == value.source.value
        assert display.provenance(value).endswith(".")
