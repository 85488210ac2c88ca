from tests.support.figures import quarters, release, series_in
from tieout.financials.series.kpis import kpis_of


def kpis(*tables):
    return sorted(each.label for each in kpis_of(series_in(release(*tables))))


def test_every_row_of_key_metrics_is_one_but_the_lines_of_the_statements():
    metrics = quarters(
        "KEY OPERATING METRICS",
        ["Revenue", "$9,412", "$8,137"],
        ["Backlog", "$3,120", "$2,870"],
        ["Annual recurring revenue", "$1,450", "$1,210"],
    )
    assert kpis(metrics) == ["Annual recurring revenue", "Backlog"]


def test_among_financial_figures_a_cut_of_a_statements_line_is_none():
    rows = ["Backlog revenue, trailing", "$3,120", "$2,870"], ["Bookings", "$1,450", "$1,210"]
    assert kpis(quarters("Financial Information and Business Metrics", *rows)) == ["Bookings"]


def test_bare_numbers_of_the_accounts_count_nothing():
    reserves = quarters("Valuation Accounts", ["Doubtful debts", "14", "11"], scale="")
    other = quarters("Activity", ["Deductions", "(4)", "3"], ["Stores", "210", "190"], scale="")
    assert kpis(reserves, other) == ["Stores"]


def test_the_lives_of_assets_are_no_measure_of_the_business():
    lives = quarters("Acquired Intangible Assets", ["Trade names", "1.2", "2.2"], scale="")
    assert kpis(lives) == []


def test_a_row_that_does_not_name_what_it_counts_is_none():
    rows = ["Ceded", "14", "11"], ["Utility", "90", "85"], ["Branches", "210", "190"]
    assert kpis(quarters("Activity", *rows, scale="")) == ["Branches"]
