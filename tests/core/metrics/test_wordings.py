import pytest

from tieout.core import metrics
from tieout.core.metrics import Measure


@pytest.mark.parametrize(
    ("label", "key"),
    [
        ("Total net sales", "revenue"),
        ("Total debt", "total_debt"),
        ("Total long-term debt", "long_term_debt"),
        ("Long-term debt, less current portion", "long_term_debt"),
        ("Net income (loss)", "net_income"),
        ("Inventories, net (Note 4)", "inventory"),
        ("Net cash provided by (used in) operating activities", "operating_cash_flow"),
        ("Net cash (used in)/provided by financing activities", "financing_cash_flow"),
        ("Total stockholders’ equity", "equity"),
        ("Selling, general & administrative expenses", "selling_general_administrative"),
        ("Non-interest expense", "noninterest_expense"),
        ("Non-GAAP diluted EPS (1)", "eps_diluted_adjusted"),
        ("Operating income (non-GAAP)", "operating_income_adjusted"),
        ("Other revenue", None),
        ("Revenue (excluding fuel)", None),
        ("Current portion of long-term debt", None),
        ("Debt", None),
        ("Total equity", None),
        ("Total", None),
        ("", None),
    ],
)
def test_a_label_names_a_metric_only_as_a_whole(label, key):
    assert metrics.of_label(label) == (key and metrics.get(key))


def test_the_heading_and_the_kind_of_figure_settle_a_label():
    assert metrics.of_label("Diluted", "Earnings per share:").key == "eps_diluted"
    assert metrics.of_label("Diluted", "Weighted-average shares:").key == "diluted_shares"
    assert metrics.of_label("Gross margin").key == "gross_margin"
    assert metrics.of_label("Gross margin", measures=[Measure.FLOW]).key == "gross_profit"
    assert metrics.of_label("Inventories", measures=[Measure.FLOW]) is None


def test_the_longest_phrase_wins_in_a_sentence():
    text = "Pre-tax income, adj. EPS and free cash flow margin rose after a sale; total debt fell."
    assert [(m.metric.key, text[m.start : m.end]) for m in metrics.mentions(text)] == [
        ("pretax_income", "Pre-tax income"),
        ("eps_diluted_adjusted", "adj. EPS"),
        ("free_cash_flow_margin", "free cash flow margin"),
        ("total_debt", "total debt"),
    ]


def test_a_loose_name_says_that_it_is_loose():
    debt, long_term = metrics.mentions("debt, and long term debt")
    assert (debt.metric.key, debt.is_loose) == ("total_debt", True)
    assert (long_term.metric.key, long_term.is_loose) == ("long_term_debt", False)


@pytest.mark.parametrize("metric", metrics.METRICS, ids=lambda metric: metric.key)
def test_every_metric_has_a_definition_and_answers_to_its_label(metric):
    assert metric.definition.endswith(".")
    assert metrics.of_label(metric.label) is metric
    assert [mention.metric for mention in metrics.mentions(metric.label)] == [metric]


def test_keys_and_concepts_find_their_metric():
    assert metrics.get("gross_margin_adjusted").adjusts is metrics.get("gross_margin")
    assert metrics.find("gross_margins") is None
    assert metrics.near("gross_margins")[0].key == "gross_margin"
    assert metrics.of_concept("us-gaap:GrossProfit").key == "gross_profit"
