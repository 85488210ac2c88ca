"""How analysts speak, and how filings put the same thing."""

import re

from tieout.core import metrics
from tieout.text.words import stems

_GLOSSES = {
    # Results
    r"turnover": "revenue, net sales",
    r"profitab\w+|profits?": "margin, operating income",
    r"overhead": "operating expenses",
    r"comps|same[- ]store": "comparable sales",
    r"asps?": "average selling price",
    r"fx|forex|(?:strong|weak)\w* dollar": "foreign currency exchange rates",
    r"write[- ]?(?:downs?|offs?)|(?:wr[io]te|written) (?:\w+ )?(?:down|off)": "impairment charge",
    r"one[- ](?:offs?|time)": "charges, nonrecurring",
    r"taxman|tax authorit\w+": "IRS, tax examination",
    # Cash and capital
    r"buy ?backs?|(?:buy\w*|bought) (?:\w+ )?back": "repurchased shares, repurchase program",
    r"payouts?": "dividends",
    r"revolver|credit lines?": "revolving credit facility",
    r"leverage|borrow\w*": "debt, indebtedness",
    r"(?:comes?|coming|falls?) due|refinanc\w+": "maturities",
    r"floating[- ]rate": "variable rate",
    r"dilution": "dilutive",
    r"rent": "lease",
    r"bonds?": "senior notes",
    r"runway|war chest|cash pile": "cash and cash equivalents, liquidity",
    r"burn\w*|los(?:e|es|ing) money": "operating loss",
    r"m&a|takeovers?|bought(?! back)": "acquisition, acquired",
    r"spin[- ]?offs?|spun off|divest\w*|sold off": "separation, disposition, sale of business",
    r"ipo": "initial public offering",
    r"jvs?": "joint venture",
    r"order book": "backlog, remaining performance obligations",
    r"nols?": "net operating loss carryforwards",
    r"guid(?:e|ed|ance)|outlook|forecasts?": "we expect, anticipate",
    r"bankrupt\w*|go(?:ing)? under": "going concern, bankruptcy",
    # The parts of a group
    r"units?(?! (?:sales|sold|volumes?|costs?|prices?|cases?))|arms?|divisions?": (
        "segment, subsidiaries"
    ),
    r"holding compan(?:y|ies)|holdco": "parent company",
    r"upstream(?:ed)?(?= (?:\w+ )?to)": "dividends",
    # Banks and insurers
    r"bad (?:loans?|debts?)|npls?": "credit losses, nonperforming, doubtful accounts",
    r"paper loss\w*|underwater": "unrealized losses",
    r"cet ?1": "common equity tier 1",
    r"cat loss\w*": "catastrophe losses",
    r"aum": "assets under management",
    r"cre": "commercial real estate",
    # Drugs, energy and property
    r"patent cliff|loe|off[- ]patent": "loss of exclusivity, patent expiration, generic",
    r"fda": "Food and Drug Administration",
    r"output": "production",
    r"ffo": "funds from operations",
    r"vacan\w+": "occupancy",
    # People and control
    r"headcount|staff\w*|workforce|workers|people work": "employees",
    r"lay ?offs?|laid off|(?:job|staff) cuts?|cut\w* jobs": "restructuring, severance",
    r"unioni[sz]\w+|unions?": "collective bargaining",
    r"ceo|boss": "chief executive officer",
    r"quit\w*|step\w* down": "resigned, retirement",
    r"salar(?:y|ies)|payroll": "wages, compensation",
    r"walkouts?|strikes?": "work stoppage",
    r"cfo": "chief financial officer",
    r"key[- ](?:man|person)": "key personnel",
    r"shareholders?": "stockholders",
    r"stockholders?": "shareholders",
    r"auditors?": "independent registered public accounting firm",
    # The business
    r"rivals?|threats?": "competitors, competition",
    r"moat": "competitive advantage",
    r"clients?": "customers",
    r"vendors?": "suppliers",
    r"factor(?:y|ies)|fabs?|plants?": "manufacturing facilities",
    r"who (?:\w+ )?(?:makes|builds)|(?:made|built|assembled) (?:in|by)": "manufactured",
    r"chips?|silicon": "semiconductor",
    r"hyperscalers?": "cloud service providers",
    r"online": "e-commerce",
    r"overseas|abroad": "international, outside the United States",
    r"hq": "headquarters",
    r"ads?": "advertising",
    r"ai": "artificial intelligence",
    r"ip": "intellectual property",
    r"theft|shoplift\w+": "shrink",
    r"depend(?:s|ent|ence)?|rel(?:y|ies|iant|iance)|concentrat\w+": (
        "accounted for, represented, percentage of total"
    ),
    r"churn|attrition": "retention, renewal rate",
    r"foot ?(?:fall|traffic)": "customer transactions, traffic",
    r"price (?:hikes?|rises?)|pricing power|rais\w+ prices": "price increases, higher pricing",
    r"discount(?:s|ing)|price cuts?": "promotions, markdowns",
    r"input costs?": "raw materials, commodity costs",
    r"shipping": "freight, transportation",
    r"bottlenecks?|shortages?": "supply constraints",
    r"glut|overstock\w*|unsold": "excess inventory",
    r"outages?|downtime": "interruption, disruption",
    r"copycats?|knock-?offs?": "counterfeit, infringement",
    # Law and risk
    r"lawsuits?|sued?|suing": "litigation, complaint, sued, legal proceedings",
    r"probes?": "investigation",
    r"penali[sz]\w+|fine[sd]": "fine, penalty",
    r"hack\w*|ransomware|breach\w*": "cyberattack, cybersecurity incident",
    r"eu|brussels": "European Commission, European Union",
    r"doj": "Department of Justice",
    r"ftc": "Federal Trade Commission",
    r"watchdogs?": "regulators",
    r"brib\w+|fcpa": "Foreign Corrupt Practices Act",
    r"export bans?": "export controls, license requirements",
    r"clean-?ups?|pollut\w+": "environmental remediation",
    r"wars?": "conflict",
    r"recessions?|slowdowns?": "economic conditions, downturn",
    r"monopol\w+": "antitrust",
    r"trade wars?": "tariffs",
    r"esg|carbon|global warming": "climate change, emissions",
    r"covid\S*|coronavirus": "pandemic",
    # Verbs whose past has another stem
    r"pay(?:s|ing)?": "paid",
    r"sell(?:s|ing)?": "sold",
    r"spend(?:s|ing)?": "spent",
    r"build(?:s|ing)?": "built",
    # Superlatives
    r"biggest|most important|matters? (?:the )?most": "largest",
    r"strongest|busiest|peak": "highest",
    # Directions
    r"(?:go|goes|going|went|gone) up|r[io]se|risen|rising|gr[eo]w|jump\w*|climb\w*": "increased",
    r"(?:go|goes|going|went|gone) down|f[ae]ll|fallen|falling|drop\w*|declin\w+|shr[aiu]nk": (
        "decreased"
    ),
    r"(?<!climate )(?:chang|mov)ed?(?=\W*$| (?:in|this|last|since|from) )": "increased, decreased",
    r"why|drove|driv(?:es?|ers?)": "primarily due to",
    r"hurt\w*|headwinds?": "negatively impacted",
    r"helped|tailwinds?": "favorable",
}
_PATTERNS = [(re.compile(rf"\b(?:{said})\b", re.I), filed) for said, filed in _GLOSSES.items()]


def glosses(text: str) -> dict[str, str]:
    """The filings' own words for whatever shorthand the text has, each with that shorthand."""
    return _of_metrics(text) | {
        gloss: said[0]
        for pattern, filed in _PATTERNS
        if (said := pattern.search(text))
        for gloss in filed.split(", ")
    }


def _of_metrics(text: str) -> dict[str, str]:
    """Each named metric's label and commonest wording, unless they hold what was typed."""
    found: dict[str, str] = {}
    for mention in metrics.mentions(text):
        if mention.is_loose or mention.metric.adjusts:
            continue
        said = text[mention.start : mention.end]
        typed = set(stems(said)) or {said}
        names = metrics.phrases(mention.metric)[:2]
        found |= {name: said for name in names if not typed.issubset(stems(name))}
    return found
