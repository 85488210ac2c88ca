"""The lines of banks and insurers, which other companies do not get."""

from functools import partial

from tieout.core.metrics.models import Measure, Metric, Statement
from tieout.core.metrics.recipes import tagged

BANK = ("NoninterestExpense", "ifrs-full:DepositsFromCustomers")
INSURER = (
    "PolicyholderBenefitsAndClaimsIncurredNet",
    "PolicyholderBenefitsAndClaimsIncurredHealthCare",
    "PremiumsEarnedNet",
)
"""Concepts that mark a filing as a bank's, or an insurer's."""

_flow = partial(Metric, statement=Statement.INCOME, measure=Measure.FLOW)
_balance = partial(Metric, statement=Statement.BALANCE, measure=Measure.BALANCE)
_ratio = partial(Metric, statement=Statement.RATIOS, measure=Measure.RATIO)
_of_bank = partial(tagged, only_with=BANK)
_of_insurer = partial(tagged, only_with=INSURER)

# fmt: off
INCOME = (
    _flow("interest_income", "Interest income",
          definition="A bank's interest and dividend income, before interest expense.",
          wordings="interest and dividend income",
          recipes=_of_bank("InterestAndDividendIncomeOperating")),
    _flow("net_interest_income", "Net interest income", is_signed=True,
          definition="A bank's interest income less its interest expense, before credit losses.",
          wordings="nii", recipes=_of_bank("InterestIncomeExpenseNet")),
    _flow("noninterest_income", "Noninterest income", is_signed=True,
          definition="A bank's fees, trading and other revenue.",
          wordings="noninterest revenue", loosely="fee income",
          recipes=_of_bank("NoninterestIncome")),
    _flow("credit_loss_provision", "Provision for credit losses", is_signed=True,
          definition="A bank's charge for expected credit losses. A release is negative.",
          wordings="provision for loan [and lease] losses, (credit|loan) loss provision",
          recipes=_of_bank("ProvisionForLoanLeaseAndOtherLosses", "ProvisionForLoanAndLeaseLosses",
                           "FinancingReceivableExcludingAccruedInterestCreditLossExpenseReversal",
                           "ProvisionForLoanLossesExpensed")),
    _flow("noninterest_expense", "Noninterest expense",
          definition="A bank's costs other than interest and credit losses.",
          recipes=_of_bank("NoninterestExpense")),
    _flow("premiums_earned", "Premiums earned",
          definition="An insurer's premiums earned, net of reinsurance.",
          wordings="net premiums earned, [net] earned premiums, premiums, premium revenue",
          recipes=_of_insurer("PremiumsEarnedNet")),
    _flow("investment_income", "Net investment income", is_signed=True,
          definition="An insurer's income from its investments, before gains and losses.",
          loosely="investment income",
          recipes=_of_insurer("NetInvestmentIncome", "InvestmentIncomeInterestAndDividend")),
    _flow("claims_incurred", "Claims and benefits",
          definition="An insurer's claims, benefits or medical costs, net of reinsurance.",
          wordings="losses and loss [adjustment] expenses, claims and claim adjustment expenses, "
          "medical costs, policyholder benefits [and claims], (claims|losses) incurred",
          recipes=_of_insurer("PolicyholderBenefitsAndClaimsIncurredNet",
                              "PolicyholderBenefitsAndClaimsIncurredHealthCare",
                              "IncurredClaimsPropertyCasualtyAndLiability")),
)

ASSETS = (
    _balance("loans", "Loans, net",
             definition="A bank's loans held for investment, after the allowance for losses.",
             wordings="net loans [and leases], loans net of allowance [for (loan|credit) losses]",
             loosely="loans, loan book",
             recipes=_of_bank(
                 "FinancingReceivableExcludingAccruedInterestAfterAllowanceForCreditLoss",
                 "LoansAndLeasesReceivableNetReportedAmount", "NotesReceivableNet")),
    _balance("credit_loss_allowance", "Allowance for credit losses",
             definition="What a bank has set aside against its loans.",
             wordings="allowance for loan [and lease] losses, loan loss (reserve|allowance)",
             recipes=_of_bank(
                 "FinancingReceivableAllowanceForCreditLossExcludingAccruedInterest",
                 "FinancingReceivableAllowanceForCreditLosses",
                 "LoansAndLeasesReceivableAllowance")),
)

LIABILITIES = (
    _balance("deposits", "Deposits",
             definition="What a bank owes its depositors. It is not counted as debt.",
             wordings="customer deposits", recipes=_of_bank("Deposits")),
    _balance("claims_reserves", "Unpaid claims",
             definition="An insurer's reserves for claims and their expenses, before reinsurance.",
             wordings="unpaid losses and loss [adjustment] expenses, (loss|claims) reserves, "
             "claims and claim adjustment expense reserves, medical costs payable",
             recipes=_of_insurer("LiabilityForClaimsAndClaimsAdjustmentExpense")),
)

RATIOS = (
    _ratio("net_interest_margin", "Net interest margin",
           definition="Net interest income over average earning assets, as the bank reports it.",
           wordings="nim, net yield on interest earning assets"),
    _ratio("efficiency_ratio", "Efficiency ratio",
           definition="A bank's noninterest expense over its revenue.",
           wordings="overhead ratio, cost [to] income ratio",
           formula="noninterest_expense / positive(revenue)"),
    _ratio("loans_to_deposits", "Loans to deposits",
           definition="A bank's net loans over its deposits.",
           wordings="loan to deposit ratio", formula="loans / positive(deposits)"),
    _ratio("loss_ratio", "Loss ratio",
           definition="An insurer's claims and benefits over its premiums earned.",
           wordings="medical (care|loss|cost) ratio, (benefit|claims) ratio",
           formula="claims_incurred / positive(premiums_earned)"),
    _ratio("combined_ratio", "Combined ratio",
           definition="Claims and underwriting costs over premiums, as the insurer reports it."),
)
# fmt: on
