"""Spells out what people clip, so that the grammar meets each word in one form."""

import re

from tieout.core.periods.mentions import periods_in

_BEFORE_A_MEASURE = r"(?=[- ](?:cash|income|profit|earnings|margin|expense|loss|inc\b|cf\b))"
_IN_FULL = {
    rf"op(?:er|s)?\.?{_BEFORE_A_MEASURE}": "operating",
    r"(?:(?<=operating )|(?<=net ))inc": "income",
    r"(?:(?<=operating )|(?<=free ))cf": "cash flow",
    r"(?<=from )ops": "operations",
    r"cashflows?": "cash flow",
    r"ads?(?= (?:revenue|sales|rev|spend|expense|cost))": "advertising",
    r"revs?(?! rec)": "revenue",
    r"(?:(?<=gross )|(?<=operating )|(?<=net ))mgn": "margin",
    r"eff\.?(?= tax)": "effective",
    r"chg": "change",
    r"qtr": "quarter",
    r"yr": "year",
    r"yrs": "years",
    r"intl|int['’]l": "international",
    r"b/w|btwn": "between",
    r"same (quarter|period) (?:(?:of )?last year|a year (?:ago|earlier))": r"year-ago \1",
    # A line that may have either sign is named by both, and its value tells which.
    r"(income|profit|earnings)(?: or (?:a )?loss| ?/ ?loss| \(loss\))": r"\1",
    r"loss or (income|profit)": r"\1",
    # After a quarter, two digits are its year, unless they count something or name a form.
    r"(q[1-4]|[1-4]q) (1[3-9]|[23]\d)(?![-–%]|[.,]\d| (?:percent|days|weeks|[mb]illion))": r"\1'\2",
}
_DATED_REPORT = re.compile(
    r"\b(?:per|according to|in|from) (?:the|its|their) ((?:fy|fiscal )?\d{2,4}) 10-?k\b", re.I
)


def spelt_out(question: str) -> str:
    for clipped, in_full in _IN_FULL.items():
        question = re.sub(rf"(?<![\w-])(?:{clipped})(?!\w)", in_full, question, flags=re.I)
    # A report's year is the figure's, unless the figure has one of its own.
    return _DATED_REPORT.sub(r"in \1", question) if len(periods_in(question)) == 1 else question
