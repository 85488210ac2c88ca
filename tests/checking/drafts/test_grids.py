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
    ],
)
def test_a_cell_is_read_with_its_row_column_and_unit(table, expected):
    assert cells(table) == expected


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
