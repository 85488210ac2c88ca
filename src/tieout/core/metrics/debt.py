"""Debt and leases."""

from functools import partial

from tieout.core.metrics.models import Measure, Metric, Statement
from tieout.core.metrics.recipes import concepts, stand_in, tagged

_balance = partial(Metric, statement=Statement.BALANCE, measure=Measure.BALANCE)

# fmt: off
NONCURRENT = concepts(
    "LongTermDebtNoncurrent", "LongTermDebtAndCapitalLeaseObligations", "LongTermNotesAndLoans",
    "ifrs-full:LongtermBorrowings")
NONCURRENT_KINDS = concepts(
    "LongTermNotesPayable", "SeniorLongTermNotes", "UnsecuredLongTermDebt", "SecuredLongTermDebt",
    "ConvertibleDebtNoncurrent", "ConvertibleLongTermNotesPayable", "SubordinatedLongTermDebt",
    "ConvertibleSubordinatedDebtNoncurrent", "LongTermLineOfCredit", "LongTermLoansPayable",
    "LongTermLoansFromBank", "OtherLongTermDebtNoncurrent",
    "ifrs-full:NoncurrentPortionOfNoncurrentBondsIssued")
ALL_BORROWINGS = concepts(
    "ShortTermBorrowings", "NotesAndLoansPayable", "ShortTermBankLoansAndNotesPayable",
    "ifrs-full:ShorttermBorrowings")
BORROWINGS = ALL_BORROWINGS + concepts("CommercialPaper", "OtherShortTermBorrowings")
CURRENT_PORTIONS = concepts(
    "LongTermDebtAndCapitalLeaseObligationsCurrent", "LongTermDebtCurrent",
    "ifrs-full:CurrentPortionOfLongtermBorrowings")
CURRENT_KINDS = concepts(
    "NotesPayableCurrent", "SeniorNotesCurrent", "UnsecuredDebtCurrent", "SecuredDebtCurrent",
    "ConvertibleDebtCurrent", "ConvertibleNotesPayableCurrent", "LinesOfCreditCurrent",
    "LoansPayableCurrent", "LoansPayableToBankCurrent", "OtherLongTermDebtCurrent")

SHORT_TERM = _balance(
    "short_term_debt", "Short-term debt",
    definition="Borrowings due within a year, with the current part of long-term debt.",
    wordings="current debt, debt (due|maturing|payable) within one year",
    loosely="short term borrowings",
    recipes=tagged("DebtCurrent"), parts=CURRENT_PORTIONS + BORROWINGS + CURRENT_KINDS)

LONG_TERM = _balance(
    "long_term_debt", "Long-term debt",
    definition="Borrowings due after a year. Where the balance sheet does not set current "
    "liabilities apart, all long-term debt.",
    wordings="long term borrowings, noncurrent debt, lt debt, long term debt "
    "(noncurrent|(less|excluding|net of) current (portion|maturities|installments))",
    recipes=tagged(*NONCURRENT), parts=(*concepts("LongTermDebt"), *NONCURRENT_KINDS))

DEBT = (
    SHORT_TERM,
    LONG_TERM,
    _balance("total_debt", "Total debt",
             definition="Short-term plus long-term debt. Finance leases count only where the "
             "company's debt lines hold them, and operating leases never do.",
             wordings="total (borrowings|indebtedness), gross debt",
             loosely="debt [load], borrowings, indebtedness",
             recipes=tagged("DebtLongtermAndShorttermCombinedAmount",
                            stand_in("DebtAndCapitalLeaseObligations")),
             formula="short_term_debt + long_term_debt"),
    _balance("net_debt", "Net debt", is_signed=True, is_for_banks=False,
             definition="Total debt less cash and equivalents. Investments are not deducted.",
             formula="total_debt - cash"),
    _balance("operating_lease_liabilities", "Operating lease liabilities",
             definition="Operating lease liabilities, current and noncurrent.",
             wordings="operating lease obligations", loosely="operating leases",
             recipes=tagged("OperatingLeaseLiability", stand_in(
                 "OperatingLeaseLiabilityNoncurrent", "OperatingLeaseLiabilityCurrent"))),
    _balance("finance_lease_liabilities", "Finance lease liabilities",
             definition="Finance or capital lease liabilities, current and noncurrent.",
             wordings="(finance|capital) lease obligations", loosely="(finance|capital) leases",
             recipes=tagged(
                 "FinanceLeaseLiability", "CapitalLeaseObligations",
                 stand_in("FinanceLeaseLiabilityNoncurrent", "FinanceLeaseLiabilityCurrent"),
                 stand_in("CapitalLeaseObligationsNoncurrent", "CapitalLeaseObligationsCurrent"))),
    _balance("lease_liabilities", "Lease liabilities",
             definition="Operating plus finance lease liabilities. IFRS gives only this total.",
             formula="operating_lease_liabilities + finance_lease_liabilities"),
)
# fmt: on
