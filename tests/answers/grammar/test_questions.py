"""What the grammar makes of questions about the sample company, whose last quarter is Q1 2026."""

import pytest

from tests.support.questions import SAMPLE_CIK
from tieout.answers.figures.books import Books
from tieout.answers.grammar import questions
from tieout.answers.grammar.tokens import UnreadError
from tieout.answers.grammar.words.clippings import spelt_out
from tieout.answers.grammar.words.scanning import scanned
from tieout.filings import companies
from tieout.filings.models import Company

BOLT = Company(2, "Bolt Corp", ("BOLT",))
READINGS = {
    "What was Larkmoor's revenue in 2024?": "revenue[FY2024]",
    "FREE CASH FLOW FOR FY25": "free_cash_flow[FY2025]",
    "Total debt at year end 2024?": "total_debt[FY2024]",
    "What were sales last quarter?": "revenue[Q1 FY2026]",
    "EPS and capex in 2023": "eps_diluted[FY2023]; capex[FY2023]",
    "Tax rate in 2025 versus 2024": "tax_rate[FY2024]; tax_rate[FY2025]",
    "Revenue over the last twelve months": "ltm(revenue)[Q1 FY2026]",
    "Revenue in calendar 2024": "revenue[FY2024]",
    "Revenue in the last two quarters": "revenue[Q4 FY2025]; revenue[Q1 FY2026]",
    "How fast did sales grow in 2025?": "growth(revenue, prior(revenue))[FY2025]",
    "By how many dollars did revenue grow in 2025?": "change(revenue, prior(revenue))[FY2025]",
    "How did revenue change sequentially?": "growth(revenue, previous(revenue))[Q1 FY2026]",
    "Net margin growth from FY23 to FY25": "change(net_margin[FY2025], net_margin[FY2023])",
    "Two-year revenue CAGR": "cagr(revenue[FY2025], revenue[FY2023])",
    "Revenue CAGR, FY23-25": "cagr(revenue[FY2025], revenue[FY2023])",
    "Average capex between 2024 and 2025": "average(capex[FY2024], capex[FY2025])",
    "How much did it spend on capex in total in 2024 and 2025?": (
        "sum(capex[FY2024], capex[FY2025])"
    ),
    "Capex as a % of sales in 2025": "(capex / revenue)[FY2025]",
    "What share of 2025 sales was spent on capex?": "(capex / revenue)[FY2025]",
    "Sales over average assets, 2025": (
        "(revenue / average(previous(total_assets), total_assets))[FY2025]"
    ),
    "How much was returned to shareholders in 2025?": "(buybacks + dividends)[FY2025]",
    "How much did it pay in income taxes in 2025?": 'line("income taxes paid")[FY2025]',
    "Gross margin in dollars in 2025": "gross_profit[FY2025]",
    "ROE in 2025, using average equity": "return_on_equity[FY2025]",
    "What were Monitoring sales in 2025?": 'segment("Monitoring", revenue)[FY2025]',
    "What share of revenue came from Monitoring?": '(segment("Monitoring", revenue) / revenue)',
    "What was stock coverage (cash / inventory) in 2025?": "(cash / inventory)[FY2025]",
    "You are a credit analyst. Using the balance sheet, what is the FY2025 plant turnover? It is "
    "defined as: FY2025 revenue / (average PP&E between FY2024 and FY2025). Round to one decimal "
    "place.": "(revenue[FY2025] / average(property_plant_equipment[FY2024], "
    "property_plant_equipment[FY2025]))",
    "What is the FY2025 EBITDA margin? Define EBITDA as net income + capex.": (
        "((net_income + capex) / positive(revenue))[FY2025]"
    ),
    "What is the 2025 cash conversion cycle (CCC)? CCC is defined as: DIO - DPO. DIO is defined "
    "as: 360 * inventory / COGS. DPO is defined as: 360 * payables / COGS.": (
        "(((360 * inventory) / cost_of_revenue) - ((360 * accounts_payable) / cost_of_revenue))"
        "[FY2025]"
    ),
    "Op inc in Q1 26, pls": "operating_income[Q1 FY2026]",
    "Net income or loss for 2024": "net_income[FY2024]",
    "Capex per the FY24 10-K": "capex[FY2024]",
    "Can I get 2024 sales in $M?": "revenue[FY2024]",
    "What did the Monitoring business bring in?": 'segment("Monitoring", revenue)',
    "2025 sales relative to 2024, in percent": "growth(revenue[FY2025], revenue[FY2024])",
    "Q1 26 sales vs the same quarter last year, % change": (
        "growth(revenue, prior(revenue))[Q1 FY2026]"
    ),
    "Where did 2024 revs land?": "revenue[FY2024]",
    "EPS in 2024, on a non-GAAP basis": "eps_diluted_adjusted[FY2024]",
    "Gross margin (non-GAAP) in 2024": "gross_margin_adjusted[FY2024]",
    "How fast did Monitoring grow in 2025?": (
        'growth(segment("Monitoring", revenue), prior(segment("Monitoring", revenue)))[FY2025]'
    ),
    "Monitoring sales in 2025, total segment sales": 'segment("Monitoring", revenue)[FY2025]',
    "2025 net debt, debt less cash": "(total_debt - cash)[FY2025]",
    "Cash less debt, divided by assets": "((cash - total_debt) / total_assets)",
    "Call cover cash over capex. What was it in 2024?": "(cash / capex)[FY2024]",
    "Let cover be cash over capex. What was cover in 2024?": "(cash / capex)[FY2024]",
    "2025 pull, meaning change in EBIT over change in sales vs 2024": (
        "(change(ebit, prior(ebit)) / change(revenue, prior(revenue)))[FY2025]"
    ),
    # A measure's words may be scattered, clipped, dictated or mistyped.
    "What did the goods that it sold in 2024 cost?": "cost_of_revenue[FY2024]",
    "How much cash did operations throw off in 2024?": "operating_cash_flow[FY2024]",
    "What did it owe suppliers when 2024 closed?": "accounts_payable[FY2024]",
    "EPS for 2024, basic": "eps_basic[FY2024]",
    "Operating plus finance lease liabilities, 2024": (
        "(operating_lease_liabilities + finance_lease_liabilities)[FY2024]"
    ),
    "divs / fcf '24": "(dividends / free_cash_flow)[FY2024]",
    "e p s for twenty twenty four": "eps_diluted[FY2024]",
    "What reveune did the pump maker book in 2024?": "revenue[FY2024]",
    # Ways of saying arithmetic.
    "How much more went on capex than on dividends in 2024?": "(capex - dividends)[FY2024]",
    "Subtract capex from EBITDA for 2024.": "(ebitda - capex)[FY2024]",
    "Divide 2024 capex by sales, then multiply by 100.": "(capex / revenue)[FY2024]",
    "How many times did EBIT cover interest in 2024?": "(ebit / interest_expense)[FY2024]",
    "Capex was how many times depreciation?": "(capex / depreciation)",
    "What share of sales was left after capex?": "((revenue - capex) / revenue)",
    "2024 EBITDA-to-interest coverage": "(ebitda / interest_expense)[FY2024]",
    "Capex against dividends, as a ratio": "(capex / dividends)",
    "Equity per the FY24 balance sheet": "equity[FY2024]",
    "From the FY24 10-K, what was 2024 capex?": "capex[FY2024]",
    "Using the FY23 and FY24 balance sheets, what was average debt?": (
        "average(total_debt[FY2023], total_debt[FY2024])"
    ),
    "The gap between cash and debt": "(cash - total_debt)",
    "Cash less debt divided by assets": "((cash - total_debt) / total_assets)",
    "Operating margin as a percentage of sales": "operating_margin",
    "The ratio of 2025 sales to 2023 sales": "(revenue[FY2025] / revenue[FY2023])",
    "How much higher were 2023 sales than 2024's?": "change(revenue[FY2023], revenue[FY2024])",
    "How much more was 2025 capex than two years earlier?": (
        "change(capex, prior(capex, 2))[FY2025]"
    ),
    "2024 net income / year-end equity": "(net_income / equity)[FY2024]",
    "Q2 2024 capex / full-year capex": "(capex[Q2 FY2024] / capex[FY2024])",
    "2024 ROE on closing equity": "(ltm(net_income) / equity)[FY2024]",
    "DSO in 2024, using a 360-day year": "(receivables / positive(revenue) * 360)[FY2024]",
    "Cash at the start of 2024": "previous(cash)[FY2024]",
    "Sales year to date through Q3 2025": "revenue[9M FY2025]",
    "Q1 26 sales y/y": "growth(revenue, prior(revenue))[Q1 FY2026]",
    "Sales in the December quarter, fiscal Q4 2024": "revenue[Q4 FY2024]",
    # What is said around a question.
    "I am drafting a tedious memo. What was 2024 capex? No commentary.": "capex[FY2024]",
    "What was 2024 capex? Do not annualize or adjust it.": "capex[FY2024]",
    "My editor wants the tax rate for 2024": "tax_rate[FY2024]",
    "Our goodwill rose 9% after a merger; how much did Larkmoor's rise in 2024?": (
        "change(goodwill, prior(goodwill))[FY2024]"
    ),
    "2024 capex over sales use the cash flow statement and round your answer": (
        "(capex / revenue)[FY2024]"
    ),
    "Average net margin for 2023-25. Take the plain mean of the three ratios.": (
        "average(net_margin[FY2023], net_margin[FY2024], net_margin[FY2025])"
    ),
    "What was the 2024 burden? Add dividends and buybacks, and divide by sales.": (
        "((dividends + buybacks) / revenue)[FY2024]"
    ),
    "Could you check the 2024 burden, which we define as capex over sales?": (
        "(capex / revenue)[FY2024]"
    ),
    "What share of 2024 net income went out as dividends?": "(dividends / net_income)[FY2024]",
    "Plant burden (PB) is capex over EBITDA. Give PB for 2024.": "(capex / ebitda)[FY2024]",
    "How heavy was 2024 spending on plant, measured as capex over sales?": (
        "(capex / revenue)[FY2024]"
    ),
}
REFUSALS = {
    "What was 2024 revenue? I mean rentals.": "rentals",
    "What was 2024 revenue? Rentals only.": "Rentals",
    "In rentals, what was 2024 revenue?": "rentals",
    "I follow the rental business. What was its 2024 revenue?": "rental",
    "In the parent balance sheet, what was 2024 cash?": "parent",
    "Given the listing, what was revenue?": "listing",
    "What was 2024 revenue? Who are its rivals?": "rivals",
    "What was 2024 revenue in the US?": "US",
    "How much revenue did it defer in 2024?": "defer",
    "How much debt did it take on in 2024?": "take on",
    "How much did it earn in dividends?": "earn",
    "What was the 2024 burden for rentals, defined as capex / EBITDA?": "rentals",
    "What acquisitions were there in 2024?": "acquisitions",
    "What was its clearing revenue in 2024?": "clearing",
    "Contract revenue, 2024": "Contract",
    "What was 2024 debt? Do not count leases.": "leases",
    "Sales to inventory turnover": "inventory turnover",
    "What was 2024 revenue? Double it.": "Double",
    "What was 2024 revenue? Sorry, I meant the year before.": "meant",
    "Bolt is a big rival. What was its 2024 revenue?": "rival",
    "Given weaker prices, what would 2024 revenue have been?": "prices",
    "Change in inventory on the 2024 cash flow statement": "cash flow statement",
    "Revenue in 2024, 53": "53",
    "What was the capex ratio?": "ratio",
    "What was 2024 debt, using long-term debt?": "long-term debt",
    "Capex as a share of sales (EBIT over assets)": "cannot be a share",
    "What was revenue in Peru in 2025?": "Peru",
    "Revenue growth excluding acquisitions": "excluding",
    "What was current inventory in 2025?": "current",
    "How much cash did it generate?": "generate",
    "How much did it spend on inventory?": "spend",
    "How is revenue recognized?": "How",
    "What makes up revenue?": "makes up",
    "What is the debt for?": "for",
    "How many buybacks were there?": "How many",
    "Cash and marketable securities": "marketable securities",
    "What was Compute revenue?": "Compute",
    "What did the CFO earn?": "CFO",
    "Goodwill as a share of the balance sheet in 2025": "share of",
    "Revenue in March 2025": "do not begin and end",
    "Revenue over the last six months": "last six months",
    "Sum of gross margin from 2023 to 2025": "no sense",
    "Cash plus debt divided by 2": "brackets",
    "Average revenue growth from 2023 to 2025": "compound growth",
    "What is the 2025 yield in Peru, defined as cash / assets?": "Peru",
    "What is 2025 revenue? Use the income statement, and exclude rentals.": "exclude",
    "What is 2025 revenue? Define FCF as cash - capex.": "does not use it",
    "What is the 2025 payout ratio (using buybacks and net income)?": "buybacks",
    "Monitoring operating income as a share of revenue": "or the total",
    "2023 capex per the FY24 10-K": "FY24",
    "How much revenue did Monitoring lose in 2025?": "lose",
    "How much did Monitoring lose in 2025?": "lose",
    "What was the loss on Monitoring?": "loss",
    "What did Monitoring make in 2025?": "make",
    "Where is the cash held?": "Where",
    "How much cash did it get?": "get",
    "How did Monitoring change in 2025?": "Monitoring",
    "EPS in 2024, GAAP and non-GAAP": "non-GAAP",
    "Capex over net income, non-GAAP": "non-GAAP",
    "Is revenue guidance above last quarter?": "above",
    "How much stock does it fund? Take inventory less payables for 2024. Round it, and keep the "
    "minus sign if lenders fund more than all of it.": "lenders",
    "What is the 2024 cushion, halved? It is defined as cash less debt.": "halved",
    "What is the 2024 cushion with goodwill added? It is defined as cash less debt.": "goodwill",
    "Was 2024 capex more than that?": "than",
    "I am drafting a memo on the second quarter. What was 2024 capex?": "drafting",
    "I am checking it against 2022. How much did capex grow in 2025?": "checking",
    "Our base year is 2022. How much did capex grow in 2025?": "base",
    "By how much did 2024 sales clear capex?": "how much",
    "Call cover rental revenue over capex. What was it in 2024?": "rental",
    "2025 pull, meaning change in EBIT over change in sales vs 2022": "vs",
}


@pytest.fixture(scope="module")
def books(samples):
    return Books(samples, samples.run(companies.company, SAMPLE_CIK))


def read(question, books):
    question = spelt_out(question)
    return questions.read(question, scanned(question, [books.company]), books)


@pytest.mark.parametrize(("question", "expressions"), READINGS.items())
def test_a_question_becomes_expressions(books, question, expressions):
    assert "; ".join(each.expression for each in read(question, books).wanted) == expressions


@pytest.mark.parametrize(("question", "named"), REFUSALS.items())
def test_a_word_that_could_change_the_meaning_stops_the_reading(books, question, named):
    with pytest.raises(UnreadError, match=named):
        read(question, books)


@pytest.mark.parametrize(
    "question", ["Revenue compared with Bolt's", "Who has higher sales, Larkmoor or BOLT?"]
)
def test_another_company_is_compared_with(books, question):
    tokens = scanned(question, [books.company, BOLT])

    assert questions.companies_in(tokens, "XMPLA") == ["XMPLA", "BOLT"]


@pytest.mark.parametrize(
    "question",
    ["Revenue from Bolt", "Larkmoor's sales to Bolt", "Larkmoor's sales minus Bolt's sales"],
)
def test_a_customer_is_not_taken_for_a_company_to_compare_with(books, question):
    with pytest.raises(UnreadError, match="Bolt"):
        questions.companies_in(scanned(question, [books.company, BOLT]), "XMPLA")
