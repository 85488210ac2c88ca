import pytest

from tests.checking import acme
from tests.checking.cases import assert_only_the_true_version_passes
from tests.support.documents import document, item, table
from tieout.checking import Checker, Verdict
from tieout.parsing import parse

ANNUAL = Checker({"10-K": acme.annual()})
QUARTERLY = Checker({"10-Q": acme.quarterly()})
BOTH = Checker({"10-K": acme.annual(), "10-Q": acme.quarterly()})


def income_of(*rows, **cover):
    income = acme.statement("Statements of Earnings", acme.YEARS, *rows)
    statements = item("8", "Financial Statements", income)
    return parse(document("10-K", statements, period_end="2025-02-02", **cover))


@pytest.mark.parametrize(
    "case",
    [
        "Revenue was {$8.42 billion|$8.24 billion|$8.42 million|€8.42 billion|$7.51 billion}.",
        "The top line came to {$8.4bn|$8.5bn} in {FY24|FY25|FY23}.",
        "For the year ended {February 2, 2025|January 28, 2024}, sales were $8,420m.",
        "{Acme's|Humana's|Lowe's} revenue was $8.42 billion.",
        "{Acme|Initech} reported revenue of $8.42 billion.",
        "{The retailer had revenue|Revenue from drones was a total} of $8.42 billion.",
        "Revenue {was|was not|is expected to be} $8.42 billion.",
        "{Diluted|Adjusted|Non-GAAP} EPS was $4.42.",
        "{R&D|Capex|Net income} was $640 million.",
        "Total assets were {$6.93 billion|$392 million|$3.81 billion}.",
        "Total cost of sales was {$5.05|$8.42} billion.",
        "{Income taxes paid were|Income tax expense was} $299 million.",
        "Acme turned a {profit|loss} of $1.1 billion attributable to its owners.",
        "Sales were {over|under} $8 billion.",
        "Acme racked up {$8.42 billion|$910 million} of sales.",
        "Robotics had an operating loss of $215 million on sales of {$2.19|$8.42} billion.",
        "Acme had net income of $1.1 billion on sales of {$8.42|$2.19} billion.",
        "R&D ate up {7.6|8.7}% of revenue.",
        "Acme had {negative |}shareholders' equity of $470 million.",
        "Acme booked an income tax {benefit|expense} of $48 million.",
        "Acme ended the year with {$912|$921} million in cash and no debt.",
        "Operating cash flow of {$1.77|$1.40} billion covered the dividend.",
        "Capex and R&D were {$433m and $640m|$640m and $433m}, respectively.",
        "After tax, Acme earned {$1,105|$1,137} million.",
        "Operating profit of {$1.14|$1.41} billion underpins our valuation.",
        "Acme spent {$433|$390} million on property, plant and equipment.",
        "Operations threw off {$1.77|$1.40} billion of cash.",
        "Annual revenue was $7.51 billion in fiscal {2023|2024}.",
        "Inventories went {down|up} to $1.34 billion.",
        "Between fiscal 2023 and fiscal 2024, sales rose {$910|$190} million.",
    ],
)
def test_a_level_matches_in_value_metric_period_and_sign(case):
    assert_only_the_true_version_passes(ANNUAL, case)


@pytest.mark.parametrize(
    "case",
    [
        "{Garden|Robotics|Total} revenue was $6.23 billion.",
        "Robotics {lost|earned} $215 million in fiscal 2024.",
        "The Robotics operating loss {narrowed|widened} to $215 million from $340 million.",
        "The Robotics operating loss {improved|worsened} by $125 million.",
        "Garden made up {74%|69%|26%} of revenue.",
        "Robotics was {a quarter|a third|half} of revenue.",
        "Garden's operating margin was {21.7%|16.1%|13.5%}.",
    ],
)
def test_a_segment_is_not_the_company_or_another_segment(case):
    assert_only_the_true_version_passes(ANNUAL, case)


@pytest.mark.parametrize(
    "case",
    [
        "Net income {ballooned|collapsed} {40%|38%} in fiscal 2024.",
        "R&D {slipped|climbed} {2.3%|3.2%} to $640 million.",
        "R&D growth was {(2.3)%|2.3%}.",
        "R&D growth was {(2.3%)|+2.3%}.",
        "Revenue: $8.42B ({+12%|-12%|+25%} YoY)",
        "EPS went from {$3.11 to $4.42|$4.42 to $3.11}.",
        "Inventories were {down|up} $145 million.",
        "Inventories {fell|rose} by $145 million over fiscal 2024.",
        "Net income was $1.1bn, or $4.42 a share, versus {$790m|$1.1bn}, or {$3.11|$4.42} a share.",
        "R&D was $640m, or 7.6% of sales, compared with $655m, or {8.7%|7.6%}, a year earlier.",
        "Revenue has grown {40%|12%} since fiscal 2022.",
        "Revenue grew at an {18%|40%} CAGR from fiscal 2022 to fiscal 2024.",
        "Gross margin {expanded|contracted} {150|120} bps to 40.0%.",
        "Operating margin of {13.5%|14.2%} compares with 14.2% in the prior year.",
        "Return on equity {deteriorated|improved} to 15.9% from 27.0%.",
        "Free cash flow was {$1.3|$1.8} billion.",
        "Operating cash flow was {1.6x|2.2x} net income.",
    ],
)
def test_changes_and_ratios_are_worked_out(case):
    assert_only_the_true_version_passes(ANNUAL, case)


@pytest.mark.parametrize(
    "case",
    [
        "Headcount was {4,150|3,900} at the end of fiscal 2024.",
        "Acme has {4,150|1,620} employees.",
        "Acme repurchased {1.8|22.2} million shares in 2024.",
        "{Operating|Subscription operating} cash flow was $1.77 billion.",
        "Acme {expects|had} capex of $600 million to $650 million in 2025.",
        "Comps rose {3.1%|3.6%}.",
        "Wholesale customers placed {56%|44%} of orders.",
        "Acme operated {2,264|317} stores at year end.",
        "Net income increased by {$315|$37} million.",
        "Freight rose {$29|$37} million in 2024.",
        "Acme took a $61 million restructuring charge in Q4 of fiscal {2024|2023}.",
        "AOV was {$90.07|$86.40}.",
        "Catalog sales were {72%|40%} of revenue in fiscal 2024.",
    ],
)
def test_untagged_figures_are_read_from_prose_and_tables(case):
    assert_only_the_true_version_passes(ANNUAL, case)


@pytest.mark.parametrize(
    "case",
    [
        "{Third-quarter|Nine-month|Second-quarter|Full-year} sales were $2.1 billion.",
        "{Year-to-date|Fiscal 2024|Q3} sales were $6.11 billion.",
        "Year-to-date sales were {$6.1|$2.1} billion.",
        "Sales grew 3% {sequentially|year over year} in Q3.",
        "Sales grew 12% {year over year|quarter over quarter} in Q3.",
        "The quarterly dividend was {$0.52|$1.56} per share.",
        "{Trailing twelve-month|Third-quarter} operating cash flow was $1.7 billion.",
        "Acme swung to a {profit|loss} of $86m in Q3 from a loss of $121m a year ago.",
        "The nine-month net {loss|income} was $227 million.",
        "Lease expense for the first nine months of fiscal 2024 was {$310|$109|$264} million.",
        "First-half sales were {$4.0|$6.1} billion.",
    ],
)
def test_a_quarter_is_not_the_year_to_date(case):
    assert_only_the_true_version_passes(QUARTERLY, case)


@pytest.mark.parametrize(
    "case",
    [
        "Noninterest {expense|income} was $5.46 billion.",
        "{NII|Interest income|Revenue} fell 9% to $4.77 billion.",
        "The bank's deposits were {$137.2|$38.4|$135.8} billion at year end.",
        "Investments were {$51.9 billion|$212 million}.",
        "NIM {narrowed|widened} {33|23} bps to 2.73%.",
        "The efficiency ratio {improved|worsened} to 66%.",
        "{Tangible book|Book} value per share was $41.24.",
    ],
)
def test_a_banks_lines_are_told_apart(case):
    assert_only_the_true_version_passes(Checker({"10-K": acme.bank()}), case)


def test_annual_revenue_is_not_a_quarters():
    assert_only_the_true_version_passes(QUARTERLY, "{Total|Annual} revenue was $2,105 million.")


def test_a_product_in_an_untagged_table_is_not_the_company():
    mowers = {"member": "srt:ProductOrServiceAxis=acme:MowersMember"}
    sales = acme.statement(
        "Sales", acme.YEARS, acme.row("Mowers", "Revenues", acme.YEARS, "3,100", **mowers)
    )
    margins = table(
        ["", "Fiscal 2024"],
        ["Gross margin percentage:", ""],
        ["Mowers", "36.3%"],
        ["Total gross margin percentage", "43.3%"],
    )
    parts = item("7", "Management's Discussion", margins), item("8", "Statements", sales)
    checker = Checker(
        {
            "10-K": parse(
                document("10-K", *parts, period_end="2025-02-02", DocumentFiscalYearFocus=2024)
            )
        }
    )

    assert_only_the_true_version_passes(checker, "Gross margin was {43.3|36.3}%.")
    assert_only_the_true_version_passes(checker, "Gross margin on mowers was {36.3|43.3}%.")


@pytest.mark.parametrize(
    ("label", "case"),
    [
        ("Net income (loss)", "It had {net income|a net loss} of about $607,000."),
        ("Net loss", "It had a net loss of about {$607,000|$760,000}."),
    ],
)
def test_an_unbracketed_figure_is_a_loss_only_if_its_label_says_just_that(label, case):
    results = item("8", "Financial Statements", table(["", "2024"], [label, "$606,562"]))

    assert_only_the_true_version_passes(Checker({"10-K": parse(document("10-K", results))}), case)


def test_fourth_quarter_is_the_year_less_nine_months():
    assert_only_the_true_version_passes(BOTH, "Q4 sales rose {20%|12%} to {$2.31|$8.42} billion.")
    (mark,) = BOTH.check("Fourth-quarter sales were $2.31 billion.").figures
    assert mark.working == "$8,420 million − $6,110 million = $2,310 million"
    assert [evidence.source for evidence in mark.evidence] == ["10-K", "10-Q"]


def test_an_older_filing_does_not_answer_for_a_sentence_with_no_period():
    assert QUARTERLY.check("Sales were $2.1 billion.").passed
    assert not BOTH.check("Sales were $2.1 billion.").passed


def test_a_conflict_gives_the_right_figure_in_the_writers_rounding():
    (mark,) = ANNUAL.check("Revenue was $7.5bn in fiscal 2024.").figures
    assert (mark.verdict, mark.text, mark.correction) == (Verdict.CONFLICTS, "$7.5bn", "$8.4bn")
    assert mark.evidence[0].quote == "Net sales | 8,420 | 7,510 | 6,020"


def test_a_wrong_direction_is_corrected():
    (mark,) = ANNUAL.check("R&D rose 2.3%.").figures
    assert mark.correction == "down 2.3%"


def test_a_derived_figure_shows_its_working():
    (mark,) = ANNUAL.check("Net margin was 13.1%.").figures
    assert mark.verdict is Verdict.DERIVED
    assert mark.working == "Net margin, FY2024: $1,105 million / $8,420 million = 13.1235%"


def test_a_figure_under_the_wrong_name_says_whose_it_is():
    (mark,) = ANNUAL.check("Drone revenue was $8.42 billion.").figures
    assert (mark.verdict, mark.doubts) == (Verdict.UNCONFIRMED, ("measure",))
    assert "nothing there says “Drone”" in mark.reason
    assert "$8.42 billion is the figure for Net sales, FY2024" in mark.reason


@pytest.mark.parametrize(
    "sentence",
    [
        "See Note 7 and p. 14 of the 10-K.",
        "The iPhone 16 shipped on September 20, 2024, in Q4 FY24.",
        "COVID-19 hurt 3M under its 2024 plan.",
        "Demand was better in the first half of the year.",
    ],
)
def test_names_and_dates_are_not_figures(sentence):
    assert ANNUAL.check(sentence).verdict is Verdict.NO_FIGURE


@pytest.mark.parametrize(
    "case",
    [
        "Garden's margin was {21.7%|74.0%|16.1%}.",
        "{Robotics|Contribution} margin was -9.8%.",
        "Garden was {74%|22%} of the total.",
    ],
)
def test_a_margin_is_a_profit_on_its_own_revenue(case):
    assert_only_the_true_version_passes(ANNUAL, case)


def test_an_untagged_profit_is_not_divided_by_the_revenue_of_the_whole_company():
    rows = table(["Gross profit", *acme.YEARS], ["Garden", "$2,492", "$2,016", "$1,700"])
    checker = Checker({"10-K": parse(acme.annual_report("<p>(In millions)</p>" + rows))})

    assert checker.check("Garden gross profit was $2,492 million.").passed
    assert not checker.check("Garden gross margin was 29.6%.").passed


@pytest.mark.parametrize(
    "case",
    [
        "Revenue was c.{$8.4bn|$9.4bn}.",
        "Revenue grew {ca.12%|ca.21%|21pc}.",
        "Garden revenue grew {twenty one|thirty one|one hundred and twenty one} percent.",
    ],
)
def test_shorthand_and_words_are_figures(case):
    assert_only_the_true_version_passes(ANNUAL, case)


@pytest.mark.parametrize(
    "figure", ["9,4%", "$9,4bn", "Z$8.42bn", "AUD9bn", "9½%", "$9.46ps", "half a trillion"]
)
def test_a_figure_that_cannot_be_read_does_not_pass_as_no_figure(figure):
    check = ANNUAL.check(f"Revenue was {figure}.")

    assert [(mark.text, mark.verdict) for mark in check.figures] == [(figure, Verdict.NOT_FOUND)]


def test_a_profit_that_is_called_a_loss_is_corrected_in_sign():
    (mark,) = ANNUAL.check("The net loss was $1,105 million.").figures

    assert mark.correction == "positive $1,105 million"


def test_an_authorized_amount_is_not_corrected_to_the_amount_spent():
    def verdict(sentence):
        return ANNUAL.check(sentence).figures[0].verdict

    assert verdict("Acme spent $500 million on capex in 2024.") is Verdict.CONFLICTS
    assert verdict("The board authorized $500 million of capex in 2024.") is Verdict.NOT_FOUND


def test_stock_pay_within_a_line_of_the_income_statement_is_not_that_line():
    within = "us-gaap:IncomeStatementLocationAxis=us-gaap:ResearchAndDevelopmentExpenseMember"
    label, pay = "Research and development", "AllocatedShareBasedCompensationExpense"
    filing = income_of(
        acme.row(label, "ResearchAndDevelopmentExpense", acme.YEARS, "640"),
        acme.row(label, pay, acme.YEARS, "152", member=within),
    )
    checker = Checker({"10-K": filing})

    assert_only_the_true_version_passes(checker, "R&D was {$640|$152} million.")
    assert_only_the_true_version_passes(checker, "Stock comp in R&D was {$152|$640} million.")


def test_a_margin_does_not_mix_net_sales_with_total_revenues():
    filing = income_of(
        acme.row("Net sales", "SalesRevenueNet", acme.YEARS, "900"),
        acme.row("Total revenues", "Revenues", acme.YEARS, "1,000"),
        acme.row("Cost of sales", "CostOfRevenue", acme.YEARS, "700"),
    )

    case = "Gross margin was {30.0|33.3|20.0}%."
    assert_only_the_true_version_passes(Checker({"10-K": filing}), case)


def test_a_ticker_that_is_a_common_word_still_names_its_company():
    sales = acme.row("Net sales", "Revenues", acme.YEARS, "900")
    other = income_of(sales, company="Example Stores", cik=5678, TradingSymbol="COST")

    case = "COST revenue was {$900 million|$8.42 billion}."
    assert_only_the_true_version_passes(Checker({"a": acme.annual(), "b": other}), case)
