"""The matters that a report always looks up, wherever a filing puts them.

Each is asked of the newest filing first, and the first filing that answers it has the last word.
Patterns match lower-case text.
"""

import re
from dataclasses import replace

from tieout.research.writers.quoting.questions import AnalystQuestion, any_of
from tieout.text.direction import MOVEMENT

MONEY = r"[$€£¥]\s?\d|\d [mb]illion"
MILLIONS = r"\d [mb]illion"
PERCENT = r"\d ?(?:%|percent)"
_BUYBACK = r"repurchas|buy-?back"
HYPOTHETICAL = r"\bhypothetical|\bif\b|\bwould\b|\bcould\b|\bmay (?!\d)"
# Sizes, as `FilingContext.materiality` measures them: 0.1%, 0.5%, 2% and 10% of revenue.
SLIGHT, NOTABLE, LARGE, A_TENTH = -0.99, -0.3, 0.3, 1

ONE_OFF_WORDS = re.compile(r"charge|impair|write|loss|gain|incurr|benefit|discontinued|week")
ONE_OFFS = AnalystQuestion(
    (
        any_of(
            r"\b(?:record|recogni[sz]|incurr|includ|reflect)\w+ (?!of ).{0,70}"
            r"\b(?:charges?|impairments?|write-?(?:down|off)s?|(?:a|net|pre-?tax) (?:loss|gain))\b",
            r"\bresult(?:ed|ing) in .{0,30}\b(?:charges?|impairments?) of",
            r"\bincurred .{0,50}costs|(?:income|loss|earnings|gain).{0,40} discontinued operations",
            r"(?:one-time|non-?recurring),? (?:[\w-]+ ){0,3}"
            r"(?:charge|gain|loss|benefit|expense|item)",
            r"\b(?:53rd|fifty-third|14th|extra|additional) week",
        ),
        MILLIONS,
    ),
    unless=any_of(
        r"cash (?:used|provided|flows?|from)|had no |not (?:have a )?(?:material|significant)",
        r"payable|proceeds|accumulated deficit|carry-?forward|unrecognized|hedg|derivative",
        r"cumulative (?!foreign)|since (?:it |its |(?:the )?inception)",
        r"\bnet loss(?:es)? (?:of|attrib)|lease|advertising|actuarial",
        r"costs.{0,60}(?:development|construction) of|no longer|^the (?:in|de)crease in amortiz",
        r"(?:expects? to|will) (?:record|incur|recogni)|outlook|guidance|^as previously",
        HYPOTHETICAL,
    ),
    most=2,
    under="recent|overview|development|highlight|summary",
    prefers=r"one-time|non-?recurring|\bcharge|per (?:diluted )?share|\bweek|three months",
    with_lead=True,
    least_size=NOTABLE,
    by_size=3,
)

TAX_MOVE = AnalystQuestion(
    (r"^.{0,60}effective (?:income )?tax rate", any_of(MOVEMENT.pattern, "compared")),
    unless=rf"statutory|expect|{HYPOTHETICAL}",
    wants_a_reason=True,
    prefers="one-time|charge|benefit",
)
OTHER_INCOME_MOVE = AnalystQuestion(
    (
        r"^(?:total |net )?(?:other \(?(?:gains?|income|expenses?)|non-?operating)",
        any_of(MOVEMENT.pattern, "compared|change"),
        MILLIONS,
    ),
    unless=HYPOTHETICAL,
    wants_a_reason=True,
    least_size=SLIGHT,
    head_start=1,
)
CASH_FLOW_MOVE = AnalystQuestion(
    (
        r"^.{0,90}(?:operating activities|from operations|operating cash flow)",
        r"\bcash\b",
    ),
    unless=rf"investing|financing activ|discontinued|free cash|expect|{HYPOTHETICAL}",
    wants_a_reason=True,
    prefers="crease",
)

CONCENTRATION = AnalystQuestion(
    (
        r"\b(?:customers?|clients?|distributors?|payers?|wholesalers?|tenants?)\b"
        r"|largest .{0,30}partners|revenues? from (?!which)|(?:^|, |our )(?:net )?sales to ",
        rf"(?:represent|account|constitut|compris|made up|generat|deriv|illion, or)"
        rf"\w*.{{0,50}}{PERCENT}"
        r".{0,70}\b(?:revenues?|sales|rent|premiums|volume)\b",
    ),
    unless=r"\b(?:no|none|not)\b|receivable|outside|located|headquarter|non-u\.s|less than"
    r"|countr|deferred|increase|decrease|international|\bin the united states|billing|segment.s",
    prefers=r"\b(?:one|two|three|top|largest|single)\b|customer [a-z]\b|total (?:\w+ )?revenue",
    most=2,
)

BACKLOG = (
    AnalystQuestion(
        (r"backlog|remaining (?:performance obligation|(?:deal|contract) value)", MONEY),
        unless=r"^(?:of|in addition)\b|^[^$]* includes? \$|believe|exemption|expedient",
        least_size=0.7,
        prefers=r"\btotal\b|\bup\b|compared",
        by_size=3,
    ),
    AnalystQuestion(
        (
            r"\b(?:had|have|serve[sd]?) (?:\w+ ){0,2}\d[\d,.]+ "
            r"(?:million )?(?:customers|subscribers)",
        ),
        unless=HYPOTHETICAL,
        prefers=r"\b20\d\d\b",
    ),
)

DEDUCTIONS = AnalystQuestion(
    (r"\brebates\b|gross-to-net", r"revenue|\bsales\b", MILLIONS, MOVEMENT.pattern),
    unless=rf"accru|liabilit|receivable|reserve|vendor|supplier|{HYPOTHETICAL}",
    least_size=A_TENTH,
)

DEALS = AnalystQuestion(
    (
        r"\bacquired\b|acquisitions? of|purchase (?:price|consideration)|agreement to (?:sell|acq)",
        MONEY,
        # A deal was done or agreed. A law on deals is told in the present tense.
        r"\b(?:(?<!being )acquired|completed|closed|agreed|entered|announced|paid|utilized|used"
        r"|funded|total(?:ed|ing)|was|were)\b",
    ),
    unless=r"goodwill|intangible|amortiz|pro forma|cash (?:used|provided)|repurchas|shares of"
    r"|(?:acquisition|transaction)[- ](?:related )?costs|propert|\bsales\b|revenue|proceeds"
    r"|crease in cash|price adjustment|\bnotes due|term loan|credit (?:agreement|facility)",
    prefers=r"completed|consideration|purchase price",
    with_lead=True,
    least_size=0.5,
    by_size=3,
)
SEPARATED = AnalystQuestion(
    (r"\bcompleted the .{0,40}(?:separation|spin-?off|split-?off) of", r"^(?:on|in) \w+ \d"),
    unless=r"\btax",
)
DEBT = AnalystQuestion(
    (
        any_of(
            r"\b(?:had|have|were|was) no (?:outstanding )?(?:debt|borrowings)\b"
            r"(?!.*\b(?:under|against|facilit\w+|lines?)\b)",
            r"\bdebt[- ]to[- ](?:total[- ])?(?:capital|equity)\b.{0,40}\d",
        ),
    ),
    unless=rf"covenant|not exceed|commercial paper|{HYPOTHETICAL}",
    by_size=2,
)
NOTES_ISSUED = replace(
    DEBT, needs=(rf"\bissued\b.{{0,60}}(?:{MONEY}).{{0,80}}\b(?:notes|bonds|debentures)",)
)
EQUITY_RAISED = AnalystQuestion(
    (r"\b(?:sold|sale|issued|issuance|offering)\b", r"\b(?:shares|units)\b", r"proceeds", MONEY),
    unless=rf"\bnotes\b|option|employee|intend|up to|{HYPOTHETICAL}",
    least_size=LARGE,
    by_size=3,
)
RUNWAY = AnalystQuestion(
    (
        any_of(
            r"cash burn.{0,60}not sustainable|not (?:be )?sufficient to (?:fund|meet)",
            r"to fund (?:\w+ ){1,4}(?:into|through|until) (?:\w+ ){0,4}20\d\d",
            r"not in compliance with.{0,60}covenant",
        ),
    ),
    unless=r"\bif\b|\bmay not|\bmight",
    head_start=3,
)
COMMITMENTS = AnalystQuestion(
    (
        r"\bcommit(?:ted to|ments?)\b|(?:purchase|contractual) obligations?|not yet commenced",
        MONEY,
    ),
    unless=r"credit (?:facilit|agreement)|revolv|lenders?|\bcharges?\b|provisions?|accru|repurchas"
    r"|backlog|remaining (?:performance|deal)|expenses? (?:was|were)|sufficient|cash flow"
    r"|\bdebt totaled|interest payments|senior notes",
    most=2,
    under="commitment|obligation",
    with_lead=True,
    least_size=A_TENTH,
    by_size=3,
)
REPURCHASED = AnalystQuestion(
    (
        r"\brepurchased\b|\breturned\b.*holders|repurchases (?:of [\w ]{0,30})?(?:were|of|total)",
        MONEY,
    ),
    unless=r"authoriz|may be repurchased|\bnotes\b|inception|aggregate under|withh|excise"
    r"|\bloans?\b|\bif\b",
    prefers=r"quarter|three months",
    least_size=SLIGHT,
)
AUTHORISED = AnalystQuestion(
    (
        _BUYBACK,
        r"authoriz|approved",
        MONEY,
        r"remain|available|additional|\bnew\b|up to|approved a",
    ),
    unless=r"\bnotes\b|inception|initially|\bsince\b",
    prefers=r"additional|\bnew\b|approved|authorized a|remain",
)
RETURNS = (
    AnalystQuestion(
        (_BUYBACK, r"\b(?:paused?|suspend(?:ed)?|resume[d]?)\b"),
        unless=rf"cash flows?|{HYPOTHETICAL}",
        prefers="resume",
    ),
    AnalystQuestion(
        (
            r"dividend",
            r"\b(?:increased?|raised?|reduced|cut|suspended|initiat\w+)\b",
            r"\$\d+\.\d\d\b(?! [mb]illion)",
        ),
        unless=r"earnings|diluted|equivalent|cash (?:used|flows?)",
        prefers=PERCENT,
    ),
)
