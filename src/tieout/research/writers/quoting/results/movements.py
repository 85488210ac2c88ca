"""Reads which line of the accounts a sentence says moved: "Spade revenue rose 4%"."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto

from tieout.core.periods.mentions import MONTH_NAMES
from tieout.text.clauses import terms_of
from tieout.text.direction import direction_of
from tieout.text.modality import CAUSE
from tieout.text.words import plain_words


class IncomeLine(Enum):
    """In the order of an income statement, which is the order of telling."""

    SALES = auto()
    DEMAND = auto()
    """What lies under sales: organic growth, volumes, prices, customers and orders."""
    LENDING = auto()
    GROSS_MARGIN = auto()
    COSTS = auto()
    PROFIT = auto()
    NET_INCOME = auto()


# The first that fits is taken: "cost of sales" is no kind of sales.
_NAMES = {
    IncomeLine.LENDING: r"net interest (?:income|margin|yield)|(?:provisions? for )?credit losses",
    IncomeLine.GROSS_MARGIN: r"gross (?:profit|margin|loss)(?: margin| rate)?"
    r"|(?:\w+ )?\w+(?<!cost) ratio\b"
    r"|cost of \w+(?: sold)?,? (?:\w+ )?as a percent\w* of (?:\w+ )?(?:sales|revenues?)",
    IncomeLine.PROFIT: r"(?:operating|segment) (?:income|profit|earnings|loss(?:es)?|margins?)"
    r"|(?:income|earnings|loss) from operations|contribution margin|\bebitda?\b|^profit",
    IncomeLine.COSTS: r"operating (?:expenses|costs)|\br&d\b|\bsg&a\b|research and development"
    r"|(?:selling, )?general,? and administrative|(?:sales|selling) and marketing"
    r"|marketing and sales|noninterest expense|operations? and maintenance",
    IncomeLine.NET_INCOME: r"\bnet (?:income|earnings|loss)|(?<!retained )\bearnings\b(?! per)",
    IncomeLine.DEMAND: r"(?:comparable|organic|same[- ]store)(?: \w+)? (?:sales|revenues?)"
    r"|\bvolumes?"
    r"|^(?!.*(?:revenues?|sales) (?:from|to|for) ).*?\b(?P<noun>users|subscribers|members|customers"
    r"|backlog|orders|bookings|transactions|impressions|production|deliveries|shipments"
    r"|attendance|occupancy|traffic|active people|average (?:\w+ )?price)\b",
    IncomeLine.SALES: r"\brevenues?\b|\bsales\b|\bpremiums\b|\bfees\b",
}
_LINES = {line: re.compile(names) for line, names in _NAMES.items()}
_NO_LINE = re.compile(
    r"\bcash\b|\btax|deferred|receivable|per (?:\w+ )?share|\bother\b|comprehensive|equity"
    r"|noncontrolling|-based|capital|debt|coverage|discontinued|amortiz"
    r"|\bdays\b|\bimpacts?\b|currenc|exchange"
)
_OF_A_COST = re.compile(r"\bcosts?\b|expense|as a percent")

_OCCASION = re.compile(
    r"(?:(?:(?P<where>(?:for|in|during|at|within) [^,]{3,70})|(?:as of|as an?|on an?|from an?"
    r"|excluding|compared (?:to|with)) [^,]{3,70})(?:, \d{4}(?: and \d{4})?)?, )*"
)
_VERB = (
    r"increased|decreased|grew|rose|fell|declined|improved|expanded|contracted|was|were|totaled"
    r"|benefited|reflect(?:ed|s|ing)|resulted|of \$?\d|up \d|down \d"
)
_NOUN = r"increase|decrease|decline|growth|improvement|reduction"
_FORMS = (
    re.compile(
        rf"(?:(?!{_VERB})[\w$.,%-]+ ){{0,5}}?(?P<way>{_NOUN})s? in (?!fiscal|\d|the \w+ quarter)"
        rf"(?P<subject>.{{3,110}}?) (?:{_VERB}|is|primarily|compared)"
    ),
    re.compile(rf"(?P<subject>.{{3,130}}?),? (?=(?:{_VERB}))"),
)
_IS_ACTED_ON = re.compile(
    r" (?:was|were) (?:\w+ (?:impacted|affected) by \$|(?:impacted|affected) by)"
)
# "Volume rose slightly in developed regions" is not said of all volume.
_ONLY_IN = re.compile(
    rf" (?:increased|decreased|grew|rose|fell|declined)(?: [a-z-]+){{0,3}}? in "
    rf"((?:(?!{CAUSE}|compared|primarily)[^,.])+)"
)
_ASIDE = re.compile(
    r" ?[(\[][^)\]]*[)\]]|, (?:which|defined|measured) [^,]*|\*|['’]s\b| attributable to .*"
    r"| net of interest expense|constant[- ]currency|,? collectively| and (?:adjusted|non-gaap) .*"
    r"|product (?:categor|line)\w*"
)
# A subject with a verb of its own is a clause that was cut at the wrong word.
_A_CLAUSE = re.compile(
    r"(?<![\w-])(?:we|are|is|has|have|had|will|added|paid|generated|experienced)\b"
)
_OF_ANY_LINE = terms_of(
    " ".join(MONTH_NAMES)
    + """
    total consolidated worldwide global overall net operating gaap segment business reportable
    category end market region percentage percent rate margin measured basis expense
    continuing operations unit same comparable versus revenue customers constant currency
    """
)


@dataclass(frozen=True)
class LineMovement:
    line: IncomeLine
    name: str
    """The line's, as the sentence has it."""
    subject: str
    """In lower case, without asides."""
    end: int
    """Where the subject ends in the sentence."""
    qualifiers: frozenset[str]
    """The terms that narrow the line: a segment, a country, a product, or "adjusted"."""
    direction: int


def movement_in(sentence: str) -> LineMovement | None:
    lowered = sentence.lower()
    occasion = _OCCASION.match(lowered)
    assert occasion
    for form in _FORMS:
        said = form.match(lowered, occasion.end())
        if said is None or _IS_ACTED_ON.match(predicate := lowered[said.end("subject") :]):
            continue
        if movement := movement_of(said["subject"], said.groupdict().get("way") or predicate):
            afterwards = _ONLY_IN.match(predicate)
            places = f"{occasion['where'] or ''} {afterwards[1] if afterwards else ''}"
            qualifiers = movement.qualifiers | narrowing(places)
            return replace(movement, end=said.end("subject"), qualifiers=qualifiers)
    return None


def movement_of(name: str, predicate: str) -> LineMovement | None:
    """`name` is a sentence's subject, or the heading that stands in for one."""
    subject = _ASIDE.sub("", name.lower()).strip()
    fitting = ((line, names.search(subject)) for line, names in _LINES.items())
    line, named = next((pair for pair in fitting if pair[1]), (IncomeLine.SALES, None))
    if named is None or _NO_LINE.search(subject) or _A_CLAUSE.search(subject):
        return None
    if line in (IncomeLine.SALES, IncomeLine.DEMAND) and _OF_A_COST.search(subject):
        return None
    noun = named.groupdict().get("noun") or named[0]
    rest = re.sub(r"as a percent.*", "", subject.replace(noun, " "))
    ways = map(direction_of, plain_words(before_its_reasons(predicate)))
    direction = next(filter(None, ways), 0)
    return LineMovement(line, noun.removesuffix("s"), subject, 0, narrowing(rest), direction)


def narrowing(words: str) -> frozenset[str]:
    spelled = re.sub(r"(?i)\bu\.s\.", "usa", words)
    return terms_of(re.sub(r"\d\w*", " ", spelled)) - _OF_ANY_LINE


def before_its_reasons(sentence: str) -> str:
    return re.split(rf"(?i){CAUSE}|includ|primarily", sentence)[0]
