"""Spells out what people clip, dictate or mistype, so that each word has one form."""

import re

from rapidfuzz.distance import OSA

from tieout.core.periods.mentions import MONTH
from tieout.text.words import stem

_BEFORE_A_MEASURE = r"(?=[- ](?:cash|income|profit|earnings|margin|expense|loss|inc\b|cf\b))"
_A_BALANCE = r"(?:average|ending|closing|year[- ]end|period[- ]end|beginning|opening)"
_EPITHETS = (
    r"\w*maker|giant|behemoth|titan|powerhouse|juggernaut|retailer|manufacturer|designer"
    r"|(?:restaurant|burger|food|retail|store|improvement|grocery|discount|box) chain"
)
_IN_FULL = {
    r"(it|that)['’]s(?= \(| (?:just|defined|calculated|the|cash))": r"\1 is",
    # What writers call a company, so as not to name it again.
    rf"the (?:[\w'’-]+ ){{0,3}}(?:{_EPITHETS})(?!s)": "the company",
    r"the (?:chain|bank|group|insurer)": "the company",
    r"f([1-4]q\d\d)": r"\1",
    r"annual(?= (?:profit|revenue|sales|income|earnings|net|operating))": "",
    r"jan\w* ?(?:to|through|-) ?mar\w*": "quarter ended March",
    r"apr\w* ?(?:to|through|-) ?jun\w*": "quarter ended June",
    r"jul\w* ?(?:to|through|-) ?sep\w*": "quarter ended September",
    r"oct\w* ?(?:to|through|-) ?dec\w*": "quarter ended December",
    r"(?:fiscal |fy ?)?\d{4},? no,? (?:sorry|wait|actually)(?:,? (?:make that|i mean))?,?": "",
    r"(expense|provision) (?:or |/ ?|\()benefit\)?": r"\1",
    r"(?:leave|leaving) out": "excluding",
    r"the numerator is ([^.;]+?)[.;,]? (?:and )?the denominator is ([^.;]+)": (
        r"It is defined as (\1) / (\2)"
    ),
    r"(?:on (?:a|today['’]s|the current) )?split[- ]adjusted(?: basis| share count)?"
    r"|after the (?:stock )?split": "",  # as every figure per share is
    r"year-ends": "year end",
    r"semester": "half",
    r"trimester": "quarter",
    r"(\d\d?)\.(\d\d?)\.(\d{4})": r"\3-\2-\1",
    r"one(?= (?:minus|less|plus) )": "1",
    r"(?<=minus )one|(?<=subtract )one(?! year)": "1",
    r"(?<=divided by )two|(?<=divide by )two|(?<=over )two(?!\W*\w)": "2",
    rf"(?:instead of|rather than|not) (?:the |an )?{_A_BALANCE}(?: balances?| one)?(?! ?\w)": "",
    r"(i|we|you|they)['’](?:m|re|ve|ll)": r"\1",
    r"(i|we|you)['’]d": r"\1 would",
    r"(\w+)n['’]t": r"\1 not",
    r"\((?:formerly|previously|then) [^()]*\)": "",
    r"(\d+(?:\.\d+)?)x": r"\1 x",
    r"(?:fye ?['’]?|['’])((?:20)?\d\d)": r"FY\1",
    r"((?:(?:long|short)[- ]term|net) debt)[- ]to[- ]equity": r"\1 over equity",
    r"(?<=\w )to (cash|operating cash flow|working capital) ratio": r"over \1",
    r"(\w+)[- ]to[- ]interest cover(?:age)?": r"\1 over interest expense",
    r"fy(?= end(?:ed|ing) [a-z])": "fiscal year",
    r"(year|quarter|months) (?:to|through|(?:that|which) (?:closed|finished)(?: in| on)?)"
    rf"(?= {MONTH})": r"\1 ended",
    r"(?:each|every|per) (sales|revenue) dollar": r"each dollar of \1",
    rf"return on (?!average)({_A_BALANCE}) ((?:total |\w+holders['’]? )?(?:equity|assets))": (
        r"return on \2 using \1 \2"
    ),
    rf"(?<!return )(?<!based )(?:on|with)(?= {_A_BALANCE} [a-z])": "using",
    rf"op(?:er|s)?\.?{_BEFORE_A_MEASURE}": "operating",
    r"(?:(?<=operating )|(?<=net ))inc": "income",
    r"(?:(?<=operating )|(?<=free ))cf": "cash flow",
    r"(?<=from )ops": "operations",
    r"cashflows?": "cash flow",
    r"ads?(?= (?:revenue|sales|rev|spend|expense|cost))": "advertising",
    r"revs?(?! rec)": "revenue",
    r"eff\.?(?= tax)": "effective",
    r"int\.?(?= (?:exp|inc|cov|paid))": "interest",
    r"(?:cur|curr)\.?(?= (?:asset|liab|ratio))": "current",
    r"(\d\d?)[- ]?(?:y(?!/)|yrs?)": r"\1 year",
    r"(?:last|final) (?:three|3) months (?:of|in)": "fourth quarter of",
    r"first (?:three|3) months (?:of|in)": "first quarter of",
    r"(?:last|final) (?:six|6) months (?:of|in)": "second half of",
    r"same (quarter|period) (?:(?:of )?last year|a year (?:ago|earlier))": r"year-ago \1",
    # A line that may have either sign is named by both, and its value tells which.
    r"(income|profit|earnings)(?: or (?:a )?loss| ?/ ?loss| \(loss\))": r"\1",
    r"loss or (income|profit)": r"\1",
    # After a quarter, two digits are its year, unless they count something or name a form.
    r"(q[1-4]|[1-4]q) (1[3-9]|[23]\d)(?![-–%]|[.,]\d| (?:percent|days|weeks|[mb]illion))": r"\1'\2",
}
_CLIPPED = {
    "acq": "acquisitions", "adv": "advertising", "amort": "amortization", "approx": "roughly",
    "avg": "average", "bal": "balance", "b/s": "balance sheet", "b/w": "between", "btwn": "between",
    "chg": "change", "cume": "cumulative", "cum": "cumulative", "depr": "depreciation",
    "dep": "depreciation", "diff": "difference", "dil": "diluted", "div": "dividends",
    "divs": "dividends", "divvy": "dividends", "eoy": "year end", "ye": "year end",
    "equiv": "equivalents", "equivs": "equivalents", "exp": "expense", "excl": "excluding",
    "gp": "gross profit", "gw": "goodwill", "incl": "including", "incr": "increase",
    "intl": "international", "int'l": "international", "inv": "inventory",
    "invty": "inventory", "liab": "liabilities", "liabs": "liabilities", "lt": "long-term",
    "ltd": "long-term debt", "mgmt": "management", "mgn": "margin", "mktg": "marketing",
    "mo": "month", "mos": "months", "nwc": "net working capital", "wc": "working capital",
    "oi": "operating income", "om": "operating margin", "opm": "operating margin",
    "opinc": "operating income", "o/s": "outstanding", "qtr": "quarter", "qtrs": "quarters",
    "recv": "receivables", "repo": "repurchases", "repos": "repurchases", "sh": "share",
    "shr": "share", "shs": "shares", "shrs": "shares", "st": "short-term", "tot": "total",
    "ttl": "total", "wtd": "weighted", "w/": "with", "yr": "year", "yrs": "years",
}  # fmt: skip
_UNMISTAKABLE = (
    "revenue", "inventory", "operating", "liabilities", "dividends", "depreciation", "amortization",
    "receivables", "percentage", "expenditures", "goodwill", "shareholders", "quarter", "fiscal",
    "earnings", "diluted", "effective", "equivalents", "repurchases", "compensation",
)  # fmt: skip
NUMBERS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
_SPOKEN_YEAR = re.compile(
    rf"\b(?:(?:twenty|two thousand(?: and)?)[- ]|(?<=fiscal )|(?<=fy ))"
    rf"(?:(?P<teen>{'|'.join(NUMBERS[10:])})|twenty(?:[- ](?P<unit>{'|'.join(NUMBERS[:10])}))?)\b",
    re.I,
)
_SPELT = re.compile(r"(?<![\w'’&/.])(?!a |i a\b)[a-z](?: [a-z])+(?![\w'’&/.])")
_A_CLIPPING = re.compile(rf"(?<![\w&-])(?:{'|'.join(map(re.escape, _CLIPPED))})(?![\w&])", re.I)


def spelt_out(question: str) -> str:
    question = question.replace("->", " to ")
    question = _A_CLIPPING.sub(lambda word: _CLIPPED[word[0].lower()], question)
    question = _SPOKEN_YEAR.sub(_in_digits, _SPELT.sub(_as_one_word, question))
    question = re.sub(r"\b[a-z]{5,}\b", lambda word: _respelt(word[0]), question)
    for clipped, in_full in _IN_FULL.items():
        question = re.sub(rf"(?<![\w-])(?:{clipped})(?!\w)", in_full, question, flags=re.I)
    return question


def _respelt(word: str) -> str:
    """One slip of the fingers, in a word that no other word is so like."""
    alike = (each for each in _UNMISTAKABLE if each[0] == word[0] and stem(each) != stem(word))
    return next((each for each in alike if OSA.distance(word, each) == 1), word)


def _in_digits(year: re.Match[str]) -> str:
    last = NUMBERS.index((year["teen"] or year["unit"] or "zero").lower())
    return str(last + (2000 if year["teen"] else 2020))


def _as_one_word(letters: re.Match[str]) -> str:
    """Dictated, as "e p s" is."""
    return letters[0].replace(" ", "").upper()
