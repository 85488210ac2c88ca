"""The matters that a report always looks up, wherever a filing puts them.

Each is asked of the newest filing first, and the first filing that answers it has the last word.
Patterns match lower-case text.
"""

from tieout.core.amounts.words import MARKED
from tieout.research.writers.quoting.questions import AnalystQuestion, any_of

_MONEY = r"[$€£¥]\s?\d|\d [mb]illion"
_MILLIONS = r"\d [mb]illion"
_PERCENT = r"\d ?(?:%|percent)"
_BUYBACK = r"repurchas|buy-?back"
_HYPOTHETICAL = r"\bhypothetical|\bif\b|\bwould\b|\bcould\b|\bmay (?!\d)"
# Sizes, as `FilingContext.materiality` measures them: 0.1%, 0.5% and 2% of the period's revenue.
_SLIGHT, _NOTABLE, _LARGE = -0.99, -0.3, 0.3

ONE_OFFS = AnalystQuestion(
    (
        any_of(
            r"\b(?:record|recogni[sz]|incurr|includ|reflect)\w+ .{0,70}"
            r"\b(?:charges?|impairments?|write-?(?:down|off)s?|(?:a|net|pre-?tax) (?:loss|gain))\b",
            r"\bincurred .{0,50}costs|discontinued operations",
            r"(?:one-time|non-?recurring),? (?:[\w-]+ ){0,3}"
            r"(?:charge|gain|loss|benefit|expense|item)",
            r"\b(?:53rd|fifty-third|14th|extra|additional) week",
        ),
        _MILLIONS,
    ),
    unless=any_of(
        r"cash (?:used|provided|flows?)|had no |not (?:have a )?(?:material|significant)|payable",
        r"proceeds|accumulated deficit|carry-?forward|unrecognized|hedg|derivative",
        r"cumulative (?!foreign)|since (?:it |its |(?:the )?inception)",
        r"\bnet loss(?:es)? (?:of|attrib)|lease|advertising|actuarial",
        r"(?:expects? to|will) (?:record|incur|recogni)|outlook|guidance",
        _HYPOTHETICAL,
    ),
    most=2,
    under="recent|overview|development|highlight|summary",
    prefers=r"one-time|non-?recurring|\bcharge|per (?:diluted )?share|\bweek",
    with_lead=True,
    least_size=_NOTABLE,
    by_size=3,
)

CONCENTRATION = AnalystQuestion(
    (
        r"\b(?:customers?|clients?|distributors?|payers?|wholesalers?)\b|revenues? from",
        rf"(?:represent|account|constitut|compris|made up)\w*.{{0,50}}{_PERCENT}"
        r".{0,70}\b(?:revenues?|sales)\b",
    ),
    unless=r"\b(?:no|none|not)\b|receivable|outside|located"
    r"|countr|increase|decrease|international|\bin the united states|billing",
    prefers=r"\b(?:one|two|three|top|largest|single)\b|customer [a-z]\b|total (?:\w+ )?revenue",
    under="concentration|customer",
)

BACKLOG = (
    AnalystQuestion(
        (r"backlog|remaining (?:performance obligation|\w+ value)", _MONEY),
        unless=r"^(?:of|in addition)\b",
        prefers=r"\btotal\b|\bup\b|compared",
        by_size=3,
    ),
    AnalystQuestion(
        (
            r"\b(?:had|have|serve[sd]?) (?:\w+ ){0,2}\d[\d,.]+ "
            r"(?:million )?(?:customers|subscribers)",
        ),
        unless=_HYPOTHETICAL,
        prefers=r"\b20\d\d\b",
    ),
)

DEALS = AnalystQuestion(
    (
        r"\bacquired\b|acquisition of|purchase (?:price|consideration)|agreement to (?:sell|acq)",
        _MONEY,
        # A deal was done or agreed. A law on deals is told in the present tense.
        r"\b(?:(?<!being )acquired|completed|closed|agreed|entered|announced|paid|utilized|used"
        r"|funded|total(?:ed|ing)|was|were)\b",
    ),
    unless=r"goodwill|intangible|amortiz|pro forma|cash (?:used|provided)|repurchas|shares of"
    r"|(?:acquisition|transaction)[- ](?:related )?costs|propert|\bsales\b|revenue|proceeds",
    prefers=r"completed|consideration|purchase price",
    with_lead=True,
    least_size=_LARGE,
    by_size=3,
)
DEBT = AnalystQuestion(
    (
        any_of(
            r"\b(?:had|have|were|was) no (?:outstanding )?(?:debt|borrowings)\b(?!.*\bunder\b)",
            r"\bdebt[- ]to[- ](?:total[- ])?(?:capital|equity)\b.{0,40}\d",
            rf"\bissued\b.{{0,60}}(?:{_MONEY}).{{0,80}}\b(?:notes|bonds|debentures)",
        ),
    ),
    unless=rf"covenant|not exceed|commercial paper|{_HYPOTHETICAL}",
    by_size=2,
)
COMMITMENTS = AnalystQuestion(
    (
        r"\bcommit(?:ted to|ments?)\b|(?:purchase|contractual) obligations?|not yet commenced",
        _MONEY,
    ),
    unless=r"credit (?:facilit|agreement)|revolv|lenders?|\bcharges?\b|provisions?|accru|repurchas"
    r"|backlog|remaining (?:performance|deal)|expenses? (?:was|were)|sufficient|cash flow",
    most=2,
    under="commitment|obligation",
    with_lead=True,
    least_size=_LARGE,
    by_size=3,
)
RETURNS = (
    AnalystQuestion(
        (r"\b(?:repurchased|returned)\b|repurchases (?:of [\w ]{0,30})?(?:were|of|total)", _MONEY),
        unless=r"authoriz|may be repurchased|\bnotes\b|inception|withh|excise|\bif\b",
        prefers=r"quarter|three months",
        least_size=_SLIGHT,
    ),
    AnalystQuestion(
        (_BUYBACK, r"authoriz|approved", _MONEY),
        unless=r"\bnotes\b",
        prefers=r"additional|\bnew\b|approved|authorized a|remain",
    ),
    AnalystQuestion(
        (_BUYBACK, r"\b(?:paused?|suspend(?:ed)?|resume[d]?)\b"),
        unless=rf"cash flows?|{_HYPOTHETICAL}",
        prefers="resume",
    ),
    AnalystQuestion(
        (
            r"dividend",
            r"\b(?:increased?|raised?|reduced|cut|suspended|initiat\w+)\b",
            r"\$\d+\.\d\d",
        ),
        unless=r"earnings|diluted|equivalent|cash (?:used|flows?)",
        prefers=_PERCENT,
    ),
)

WARNINGS = AnalystQuestion(
    (r"\b(?:could|may)\b.{0,120}\b(?:significant|material)\w* .{0,30}(?:impact|loss|effect)",),
    unless=r"forward-looking|uncertainties|reconcil|non-gaap|actual results|unavailable|unable",
    most=2,
    prefers=r"\b20\d\d\b|quarter",
    head_start=3,
)
"""Asked only of a release, where a warning is rare enough to be news."""

PLANS = AnalystQuestion(
    (r"\b(?:expects?|anticipates?|plans?|intends?|scheduled|will)\b", rf"{MARKED}|\b20\d\d\b"),
    unless=r"amortiz|contribut|recogni[sz]|benefit (?:plan|payment)|pension|not expect|adopt|expire"
    r"|assum|plan assets|credit (?:agreement|facilit|line)|conversion price"
    r"|maturit|matures? (?:in|on)|of record"
    r"|sufficient|reclassif|\bleases?\b|\bvest|\bbelieve|carry-?forward",
    most=3,
    under="outlook|trend|recent|development|overview",
    prefers=r"\bclose\b|significantly|tariff|headwind|launch|\bramp|capital expenditure",
)
