"""Spells out an analyst's shorthand, and keeps track of where each character came from."""

import re
from collections.abc import Container

from tieout.core.periods.mentions import MONTH, MONTH_NAMES

_CLIPPED = {
    "rev": "revenue", "revs": "revenue", "op": "operating", "oper": "operating",
    "dil": "diluted", "incl": "including", "excl": "excluding", "mgmt": "management",
    "avg": "average", "auth": "authorization", "shs": "shares", "sh": "share", "div": "dividend",
    "divs": "dividends", "divi": "dividend", "qtrly": "quarterly", "qtr": "quarter",
    "intl": "international", "int'l": "international", "seg": "segment", "mgn": "margin",
    "mgns": "margins", "exp": "expense", "amort": "amortization", "depr": "depreciation",
    "vol": "volume", "vols": "volumes", "subs": "subscribers", "attrib": "attributable",
    "seq": "sequentially", "e-comm": "e-commerce", "ecomm": "e-commerce", "repo'd": "repurchased",
    "consol": "consolidated", "w/": "with",
}  # fmt: skip
_INITIALS = {
    "GM": "gross margin", "GMs": "gross margin", "GPM": "gross margin", "GP": "gross profit",
    "OM": "operating margin", "OPM": "operating margin", "OI": "operating income",
    "OP": "operating profit", "NI": "net income", "PBT": "pretax income", "EBT": "pretax income",
    "CFFO": "operating cash flow", "LT": "long-term",
    "ST": "short-term", "FV": "fair value", "CP": "commercial paper", "AR": "accounts receivable",
    "A/R": "accounts receivable", "A/P": "accounts payable", "LY": "a year ago",
    "PY": "a year ago", "YA": "a year ago", "SSS": "comparable sales", "NCO": "net charge-off",
    "NCOs": "net charge-offs", "BVPS": "book value per share", "AUM": "assets under management",
    "TBVPS": "tangible book value per share", "YE": "the end of", "FYE": "the end of",
    "LatAm": "Latin America", "APAC": "Asia Pacific",
}  # fmt: skip
_PHRASES = {
    "all_debt": "total debt",
    "ended": "ended",
    "zero": "$0",
    "last_quarter": "prior quarter",
    "of_a_dollar": "percent",
}
_MONTHS = "|".join(MONTH_NAMES)
_SPANS = {3: "three", 6: "six", 9: "nine", 12: "twelve"}
_TIMES = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SHORT = re.compile(
    rf"""(?<![\w&'’-])(?:
    (?P<year_end>F?YE\ ?['’]?(?P<year>(?:20)?\d\d))\b
    |(?P<month>{MONTH})[-'’](?P<of_year>[1-3]\d)\b(?!,\ ?\d{{4}})
    |(?P<through>20\d\d)[-–](?P<last>\d\d)\b(?![-–%.]\d|%)
    |(?P<all_debt>(?i:short-?(?:term)?\ and\ long-term\ (?:debt|borrowings)))
    |(?:between\ |from\ )?(?P<opens>{_MONTHS})(?:-|–|[-\ ](?:and|to|through)[-\ ])
        (?P<closes>{_MONTHS})(?:\ period|\ quarter)?(?!\ \d\d?\b)
    |(?P<ended>(?:(?<=months\ )|(?<=weeks\ )|(?<=quarter\ ))(?:to|through))(?=\ (?:{_MONTHS}))
    |(?P<last_quarter>(?:previous|prior|preceding)\ three\ months)
    |(?P<zero>zero|nil)(?=(?:,|,?\ and)\ \$)
    |cents(?P<of_a_dollar>(?=\ (?:of|out\ of|in|on)\ (?:every|each)\ ))
    |(?P<times>{"|".join(_TIMES)})\ times(?=\ (?!in\b|a\b|this\b|during\b|since\b))
    |(?P<ordinal>the\ (?:first|second|third|fourth))(?=[.;]|$)
    |(?P<initials>{"|".join(_INITIALS)})(?![\w&/-])
    |(?P<clipped>(?i:{"|".join(_CLIPPED)}))
        (?![\w&-])(?:\.(?=\ \S))?
    )""",
    re.VERBOSE,
)


def spelt_in_full(text: str, names: Container[str]) -> tuple[str, list[int]]:
    """With the place in `text` of each character, and of the end. `names` are left as they are."""
    spelt, places, done = "", list[int](), 0
    for match in _SHORT.finditer(text):
        if match[0] not in names:
            full = _in_full(match)
            spelt += text[done : match.start()] + full
            places += [*range(done, match.start()), *[match.start()] * len(full)]
            done = match.end()
    return (spelt + text[done:]).replace(" + ", " & "), [*places, *range(done, len(text) + 1)]


def _in_full(match: re.Match[str]) -> str:
    if match["year_end"]:
        return f"the end of FY{match['year']}"
    if match.lastgroup in _PHRASES:
        return _PHRASES[match.lastgroup]
    if match["opens"]:
        first, last = map(MONTH_NAMES.index, match.group("opens", "closes"))
        span = _SPANS.get((last - first) % 12 + 1)
        return f"the {span} months ended {match['closes']}" if span else match[0]
    if match["times"]:
        return f"{_TIMES.index(match['times']) + 2}x"
    if match["ordinal"]:  # "in the second quarter, from 4% in the first"
        return match[0] + (" quarter" if "quarter" in match.string[: match.start()] else "")
    if match["month"]:
        return f"{match['month']} 20{match['of_year']}"
    if match["through"]:
        return f"{match['through']} through 20{match['last']}"
    return _INITIALS.get(match["initials"]) or _CLIPPED[match["clipped"].lower()]
