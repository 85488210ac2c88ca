"""The cash flow statement's metrics. Payments are positive."""

from functools import partial

from tieout.core.metrics.models import Measure, Metric, Statement
from tieout.core.metrics.recipes import concepts, stand_in, tagged

_flow = partial(Metric, statement=Statement.CASH_FLOW, measure=Measure.FLOW)

OPERATING_CASH = (
    "NetCashProvidedByUsedInOperatingActivities",
    "NetCashProvidedByUsedInOperatingActivitiesContinuingOperations",
)
INVESTING_CASH = (
    "NetCashProvidedByUsedInInvestingActivities",
    "NetCashProvidedByUsedInInvestingActivitiesContinuingOperations",
)
_NET_CASH = "[net] cash [flow] (from|provided by|used in|used for|used by|generated (by|from))"

# fmt: off
KINDS = concepts(
    "PaymentsToAcquireMachineryAndEquipment", "PaymentsToAcquireOtherPropertyPlantAndEquipment",
    "PaymentsToAcquireOilAndGasPropertyAndEquipment", "PaymentsToAcquireOilAndGasEquipment",
    "PaymentsToExploreAndDevelopOilAndGasProperties", "PaymentsToAcquireMiningAssets",
    "PaymentsForConstructionInProcess", "PaymentsForCapitalImprovements",
    "PaymentsForFlightEquipment", "PaymentsToAcquireBuildings",
    "PaymentsToAcquireFurnitureAndFixtures")
"""Kinds of property and equipment, which a total for it may or may not count."""
FOR_LEASE = concepts("PaymentsToAcquireEquipmentOnLease")
SOFTWARE = concepts("PaymentsToDevelopSoftware", "PaymentsForSoftware", "PaymentsToAcquireSoftware")

CAPEX = _flow(
    "capex", "Capital expenditures",
    definition="Cash paid for property and equipment, with equipment to lease or rent out.",
    wordings="([cash] purchases of|additions to|payments for [acquisition of]|expenditures for) "
    "property [plant] and equipment, property [plant] and equipment additions, [cash] capex, "
    "cap ex, capital (spending|spend|outlays), (cash|investment in) capital expenditures",
    loosely="capital investment",
    recipes=tagged(
        "PaymentsToAcquirePropertyPlantAndEquipment", "PaymentsToAcquireProductiveAssets",
        stand_in("PaymentsToAcquireOtherProductiveAssets", unless=(
            "PaymentsToAcquirePropertyPlantAndEquipment", "PaymentsToAcquireProductiveAssets",
            *KINDS, *FOR_LEASE))),
    parts=KINDS + FOR_LEASE)

DEPRECIATION_AMORTIZATION = _flow(
    "depreciation_amortization", "Depreciation and amortization",
    definition="Depreciation, depletion and amortization, with that of intangible assets.",
    wordings="depreciation [depletion] and amortization [expense], d&a",
    recipes=tagged("DepreciationAmortizationAndAccretionNet",
                   "DepreciationDepletionAndAmortization", "DepreciationAndAmortization"),
    parts=concepts("Depreciation", "OtherDepreciationAndAmortization",
                   "AmortizationOfIntangibleAssets", "CapitalizedComputerSoftwareAmortization1"))

CASH_FLOW = (
    _flow("depreciation", "Depreciation",
          definition="Depreciation, where the company gives it apart from amortization.",
          wordings="depreciation expense", recipes=tagged("Depreciation")),
    DEPRECIATION_AMORTIZATION,
    _flow("stock_compensation", "Share-based compensation",
          definition="The expense of pay in shares and options.",
          wordings="(stock|share|equity) based (compensation|comp|pay) [expense], sbc, "
          "(stock|equity) (compensation|comp) [expense]",
          recipes=tagged("ShareBasedCompensation",
                         stand_in("AllocatedShareBasedCompensationExpense"))),
    _flow("operating_cash_flow", "Operating cash flow", is_signed=True,
          definition="Net cash from operating activities; with no total, from continuing ones.",
          wordings=f"cash provided by operating activities, {_NET_CASH} "
          "(operating activities|operations), ocf",
          loosely="operating (activities|cash), cfo",
          recipes=tagged(*OPERATING_CASH)),
    CAPEX,
    _flow("acquisitions", "Acquisitions", is_signed=True,
          definition="Cash paid for businesses, net of the cash that came with them.",
          wordings="[business] acquisitions [of businesses] net of cash acquired",
          recipes=tagged("PaymentsToAcquireBusinessesNetOfCashAcquired")),
    _flow("investing_cash_flow", "Investing cash flow", is_signed=True,
          definition="Net cash from investing activities; with no total, from continuing ones.",
          wordings=f"cash used in investing activities, {_NET_CASH} investing [activities]",
          loosely="investing activities",
          recipes=tagged(*INVESTING_CASH)),
    _flow("stock_issued", "Shares issued",
          definition="Cash from issuing common stock, where that is a line of its own.",
          wordings="proceeds from [the] (issuance|sale) of common stock, (stock|equity) issuance",
          recipes=tagged("ProceedsFromIssuanceOfCommonStock")),
    _flow("buybacks", "Share repurchases",
          definition="Cash paid to buy back common stock.",
          wordings="[payments for] repurchases of common stock, "
          "[common] stock repurchases, "
          "[share|stock] (buybacks|buy backs), purchases of (treasury|company) stock, "
          "treasury stock purchases, purchases of stock for treasury",
          loosely="repurchases",
          recipes=tagged("PaymentsForRepurchaseOfCommonStock")),
    _flow("dividends", "Dividends paid",
          definition="Cash dividends paid.",
          wordings="cash dividends [paid], dividend payments, "
          "payments (of|for) dividends [and dividend equivalents|to shareholders]",
          loosely="dividends [and dividend equivalents]",
          recipes=tagged("PaymentsOfDividends", "PaymentsOfDividendsCommonStock",
                         "PaymentsOfOrdinaryDividends")),
    _flow("financing_cash_flow", "Financing cash flow", is_signed=True,
          definition="Net cash from financing activities; with no total, from continuing ones.",
          wordings=f"cash used in financing activities, {_NET_CASH} financing [activities]",
          loosely="financing activities",
          recipes=tagged("NetCashProvidedByUsedInFinancingActivities",
                         "NetCashProvidedByUsedInFinancingActivitiesContinuingOperations")),
    _flow("free_cash_flow", "Free cash flow", is_signed=True,
          definition="Operating cash flow less capital expenditures. A company's own may differ.",
          wordings="fcf", formula="operating_cash_flow - capex"),
)
# fmt: on
