import pytest

from tests.support.drafts import placed
from tieout.checking.drafts.reading import read_draft
from tieout.checking.drafts.tying import assertions_in


def cells(table):
    found = assertions_in(read_draft(table.encode(), "model.csv"))
    return [said.sentence for said in found if said.value_at is not None]


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("Revenue ($m),8420", ["Revenue: $8420 million"]),
        ("Capex ($m),2010\nR&D ($m),640", ["Capex: $2010 million", "R&D: $640 million"]),
        ("Stores,2010\nSales,$2bn", ["Stores: 2010", "Sales: $2bn"]),
        ("Stores,2010,1995\nSales,$2bn", ["Stores: 2010", "Stores: 1995", "Sales: $2bn"]),
        ("Fuel ($m),2010\nSales,$2bn", ["Fuel: $2010 million", "Sales: $2bn"]),
        ("Acme,2024\nSales,$2bn", ["Acme: 2024", "Sales, 2024: $2bn"]),
        ("Metrics,2024\nSales,$2bn", ["Sales, 2024: $2bn"]),
        ("Fiscal year ($m),2024\nSales,8420", ["Sales, 2024: $8420 million"]),
        (",2024,2023\nSales,$1bn,$2bn", ["Sales, 2024: $1bn", "Sales, 2023: $2bn"]),
        ("Acme\n(USD in billions)\n\n,,FY24\n,Sales,8.42", ["Sales, FY24: USD8.42 billion"]),
        ("Year,Sales ($m),EPS\n2024,8420,4.42", ["2024, Sales: $8420 million", "2024, EPS: 4.42"]),
        ("Metric,Period,Value,Unit\nSales,FY24,8420,$m", ["Sales, FY24, Value: $8420 million"]),
        (
            "$m,FY24\nMargin (%),40.0\nShares,250",
            ["Margin, FY24: 40.0%", "Shares, FY24: 250 million"],
        ),
        ("$m,FY24\nCurrent ratio,1.2", ["Current ratio, FY24: 1.2"]),
        ("$m,FY24\nGross margin,3368", ["Gross margin, FY24: $3368 million"]),
        ("FY24,$m\n8420,Sales", ["Sales, FY24: $8420 million"]),
        ("$m,FY24\nSales,8 420", ["Sales, FY24: $8,420 million"]),
        (
            "$m,FY24\nSales,8.42E+03\nTax,48-",
            ["Sales, FY24: $8420 million", "Tax, FY24: -$48 million"],
        ),
        (",FY24\n,Q3\nSales,$2bn", ["Sales, FY24 Q3: $2bn"]),
        (",FY24\nSales,$8bn\n,FY23\nSales,$7bn", ["Sales, FY24: $8bn", "Sales, FY23: $7bn"]),
        ("$000,FY24,FY23\nTax,n/a,(48)", ["Tax, FY24: n/a", "Tax, FY23: $(48) thousand"]),
        (
            "$m,FY24\nSales,8'420\nR&D,640 (1)",
            ["Sales, FY24: $8,420 million", "R&D, FY24: $640 million"],
        ),
        ("$m;FY24\nSales;8.420\nEPS;4,42", ["Sales, FY24: $8,420 million", "EPS, FY24: $4.42"]),
        ("$m;FY24\nTax;4.8\nEPS;4,42", ["Tax, FY24: $4.8 million", "EPS, FY24: $4,42"]),
        ("$m,FY24\nGross margin,0.400", ["Gross margin, FY24: 40.0%"]),
        ("$m,FY24\nGross margin,40.0", ["Gross margin, FY24: 40.0"]),
        ("metric,fiscal_year,value\nnet_income,2024,$2bn", ["net income, 2024, value: $2bn"]),
        (
            ",Dec-24,31-Dec-23\nCash,$2bn,$1bn",
            ["Cash, Dec 31, 2024: $2bn", "Cash, Dec 31, 2023: $1bn"],
        ),
        (
            ",FY23,,FY24\n,H1,H2,H1\nSales,,$3bn,$4bn",
            ["Sales, FY23 H2: $3bn", "Sales, FY24 H1: $4bn"],
        ),
        (
            "$m,FY24,,$bn,FY23\nTax,48,,Sales,7.5",
            ["Tax, FY24: $48 million", "Sales, FY23: $7.5 billion"],
        ),
        ("$m,FY24,,YoY,\nTax,(48,),12,%", ["Tax, FY24: $(48) million", "Tax, YoY: +12%"]),
        ("$m,FY24\nTax,48\n,FY23\nTax,41", ["Tax, FY24: $48 million", "Tax, FY23: $41 million"]),
        (",FY24\n($m)\nCosts:\nTax,48", ["Tax, FY24: $48 million"]),
        ("$m,FY24\nEarnings per share:\nDiluted,4.42", ["Diluted Earnings per share, FY24: $4.42"]),
        ("$m,FY24\nDividends ($0.10 a share),25", ["Dividends, FY24: $25 million"]),
        ("$m,FY24\nChanges in:\nInventory,(9)", ["Change in Inventory, FY24: $(9) million"]),
        ("$m,FY24\nShares (000)\nBasic,250", ["Basic Shares, FY24: 250 thousand"]),
    ],
)
def test_a_cell_is_read_with_its_row_column_and_unit(table, expected):
    assert cells(table) == expected


@pytest.mark.parametrize("unit", ["$MM", "m$", "$ (m)", "million $", "(In millions of dollars)"])
def test_a_unit_may_be_written_in_either_order(unit):
    assert cells(f"{unit},FY24\nSales,8420") == ["Sales, FY24: $8420 million"]


def test_a_row_of_rates_is_about_the_line_above_it():
    table = "$m,FY24\nSales,8420\n% growth,12.1\nGross profit,3368\ny/y,9%\n% margin,40.0"
    assert cells(table)[1::] == [
        "Sales growth, FY24: +12.1%",
        "Gross profit, FY24: $3368 million",
        "Gross profit y/y, FY24: +9%",
        "Gross profit margin, FY24: 40.0%",
    ]


def test_a_formula_in_error_fails():
    assert placed("$m,FY24\nSales,#REF!", "model.csv") == [("B2", "not-found")]


def test_a_line_of_only_a_unit_speaks_for_the_table_below_it():
    draft = "US$ in millions\n\n| | FY24 |\n| - | - |\n| Sales | 8,420 |"
    assert placed(draft, "memo.md") == [("line 5", "ties")]


def test_a_table_of_every_kind_of_unit_ties():
    table = (
        "Acme model\nUSD in millions,\n,FY24\nSales,8420\nDiluted EPS,4.42\n"
        "Operating margin (%),13.5\nIncome tax,(48)\nRobotics\nRevenue,2190"
    )
    verdicts = [verdict for _, verdict in placed(table, "model.csv")]
    assert verdicts == ["ties", "ties", "derived", "ties", "ties"]


def test_a_figure_in_a_label_or_a_remark_is_checked():
    table = ",FY24,Remark\nSales of $9.9bn,,\nEPS,$4.42,Net income was $1.3bn."
    assert placed(table, "model.csv") == [("A2", "conflicts"), ("B3", "ties"), ("C3", "conflicts")]
