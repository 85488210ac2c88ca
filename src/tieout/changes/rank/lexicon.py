"""The general language of disclosure: how filings hedge, quantify, and report bad news."""

import re

from tieout.core.periods.mentions import MONTH
from tieout.text.direction import BETTER, FALLS, RISES, WORSE
from tieout.text.modality import HEDGES, NEGATIONS
from tieout.text.words import word_set

HEDGES_DROPPED = frozenset(
    {(("may",), ()), (("may", "be"), ("is",)), (("may",), ("has",)), (("may", "be"), ("was",))}
)
"""As meanings, in which "could", "might" and "can" all read "may"."""
UPWARD = RISES | BETTER | {"gain"}
DOWNWARD = FALLS | WORSE | {"loss"}

# How much, from 1 (hardly any) to 9 (all). The longest phrase that fits is the one that counts.
QUANTIFIERS = {
    "immaterial": 1,
    "not material": 1,
    "not significant": 1,
    "insignificant": 1,
    "minimal": 1,
    "remote": 1,
    "rarely": 1,
    "slight": 2,
    "slightly": 2,
    "a few": 2,
    "occasionally": 2,
    "modest": 2,
    "modestly": 2,
    "a portion": 3,
    "some": 3,
    "sometimes": 3,
    "several": 3,
    "partially": 3,
    "reasonably possible": 3,
    "many": 4,
    "often": 4,
    "frequently": 4,
    "numerous": 4,
    "significant": 5,
    "significantly": 5,
    "substantial": 5,
    "substantially": 5,
    "material": 5,
    "materially": 5,
    "probable": 5,
    "most": 6,
    "majority": 6,
    "significant majority": 7,
    "substantial majority": 7,
    "large majority": 7,
    "vast majority": 7,
    "substantially all": 8,
    "almost all": 8,
    "nearly all": 8,
    "virtually all": 8,
    "all": 9,
    "always": 9,
    "entirely": 9,
    "solely": 9,
    "exclusively": 9,
}
QUANTIFYING = word_set(" ".join(QUANTIFIERS))
QUANTIFIER = re.compile(
    rf"\b(?:{'|'.join(sorted(QUANTIFIERS, key=len, reverse=True))})\b(?<!the most)(?<!our most)"
)

DECISIVE = (
    HEDGES
    | NEGATIONS
    | UPWARD
    | DOWNWARD
    | word_set("is are was were has have had will all most majority some")
)
"""Words that can turn a sentence round, and so are never house style."""

_PERFECT = (
    r"\bha(?<!may ha)(?<!could ha)(?<!would ha)(?<!might ha)(?<!\bto ha)"
    r"(?:ve|s)(?:,? (?:also|already|recently|previously|in the past|from time to time),?)*"
    r" (?:been|had|seen|led|made|become|begun|taken|lost|grown|(?!limited)\w{3,}ed)\b"
)
_MODAL = r"\b(?:may|could|can|might|will|expect|continue)\b"
HAS_HAPPENED = re.compile(
    rf"(?:{_PERFECT}|\b(?:in the past|from time to time|at times|(?:is|are) currently)\b)"
)
HAS_AND_MAY_AGAIN = re.compile(
    rf"{HAS_HAPPENED.pattern}[^;]{{0,70}}?\b(?:and|or),? (?:\w+,? ){{0,4}}{_MODAL}"
    rf"|{_MODAL}[^;]{{0,40}}?\band,? (?:\w+,? ){{0,4}}{_PERFECT}"
)
"""The form that a risk takes once it has come true: "has harmed, and may again harm"."""
FACT = re.compile(
    rf"{_PERFECT}|\b(?:was|were|had|began|became|took|brought|won"
    r"|(?:we|company) (?:\w+ly |also )?\w{2,}[^e]ed"
    r"|(?<!\bbe )(?<!\bis )(?<!\bare )(?:announced|issued|filed|published|adopted|enacted|imposed"
    r"|opened|initiated|launched|entered|completed|received|recorded|recognized|incurred|approved"
    r"|ruled|ordered|agreed|determined|identified|experienced|observed|acquired|informed|passed"
    r"|resulted|found|made|sold|lost|paid)(?! by))\b"
)
SUPPOSITION = re.compile(r"\b(?:if|unless|whether|in the event|may(?! \d)|could|might)\b[^,;]*")
OPENS_WITH_DATE = re.compile(
    rf"(?:[^,]{{0,20}}, |• )?(?i:in|on|during|beginning(?: in| on)?|effective)\s"
    rf"(?:{MONTH}\s[\d, ]+|(?:[a-z]+ ){{0,6}}\d{{4}}),"
)
DATED = re.compile(rf"\b(?i:in|on|by|since|beginning|effective)\s+(?:\w+\s)?({MONTH})\s+\d")
OUTLOOK = re.compile(
    r"\b(?:we|company|management)\s(?:\w+ly\s|also\s|now\s|do(?:es)? not\s)?"
    r"(?:expect|anticipate|plan|intend|estimate|project)s?\b"
    r"|\b(?:is|are) (?:expected|estimated) to\b"
)
CONCENTRATION = re.compile(
    r"\b(?:(?:one|two|three|four|five|ten|single|largest|top)\b.{0,30}?"
    r"\b(?:customer|client|supplier|distributor|partner)s?|customers? [a-e])\b.{0,200}?"
    r"\b(?:represent|account)\w* .{0,40}?\d ?(?:%|percent)"
)
REFERS_BACK = re.compile(
    r"(?:This|These|Those|Such|That|It|They|Any such|Any of (?:these|the foregoing)|As a result"
    r"|In response|If|Although|While|However|There (?:can be|is) no)\b"
)
"""The opening of a sentence that only comments on the one before."""
LEANS_ON_LAST = re.compile(r"(?:\w+,? ){0,4}?(?i:this|these|such(?! as))\b")
"""The opening of one that cannot be understood without it: "In connection with this finding"."""
SERIOUS = re.compile(
    r"\b(?:investigat|subpoena|inquir(?:y|ies)|indict|lawsuit|class action|complaint|verdict"
    r"|injunction|court order|proceedings|antitrust|violat|infring|fine[ds]?\b|penalt|settlement"
    r"|enforcement|sanction|tariff|export control|ban(?:s|ned)?\b|prohibit|recall|cyber-?attack"
    r"|breach|ransomware|outage|fraud|impairment|write-?(?:down|off)|restructur|layoff"
    r"|workforce reduction|default|covenant|downgrad|bankrupt|delist|going concern"
    r"|material weakness|restatement|valuation allowance|shortage|suspend|terminat|resign"
    r"|discontinu|divest|strikes|work stoppage|warning letter)\w*"
)
ROUTINE = re.compile(
    r"^(?:see|refer to|for (?:a |an )?(?:additional|further|more|discussion|description))\b"
    r"|\b(?:following tables?|tables? (?:below|above)|as follows|forward-looking statements"
    r"|incorporated (?:herein )?by reference|fasb|asu|s?fas ?\d*|fsp|eitf"
    r"|accounting (?:standards|pronouncements?|principles board))\b"
)
"""Signposts and formulas, which tell an investor little even when they are new."""
