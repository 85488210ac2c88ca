"""The words in which filings tell of disputes. Patterns match lower-case text."""

import re

from tieout.research.writers.quoting.questions import any_of


def _either(*alternatives: str) -> re.Pattern[str]:
    return re.compile(any_of(*alternatives))


# How a matter begins

_A_CASE = any_of(
    r"(?:law)?suits?|complaints?|actions?|cases?|proceedings?|litigation|arbitration|indictment",
    r"investigations?|inquir(?:y|ies)|subpoenas?|investigative demands?",
    r"(?:notice|finding) of (?:deficiency|violation|proposed|default)|statement of objections",
)
_BRINGS = any_of(
    r"filed|brought|commenced|initiated|instituted|opened|launched|issued|received|served with",
    r"(?:named|defendants?|involved) in|defend(?:ing|ed)|responding to|(?:subject|party) (?:to|of)",
)
_KNOWN = (
    r"the|this|these|that|those|such|its|their|our|all"
    r"|amended|consolidated|supplemental|motions?|chapter"
)
# "A class action", and not "the complaint", "an amended complaint" or "a motion in one case".
_ANOTHER = rf"(?:(?!(?:{_KNOWN}|in|to|of|for|on|with|against)\b)[\w.,()-]+ ){{0,6}}{_A_CASE}\b"

A_MATTER = re.compile(
    rf"\b(?:{_A_CASE}|claims|disput\w+|investigated|sued|assessments?|review|notice)\b"
)
BROUGHT = re.compile(rf"\b(?:{_BRINGS}|named|asserted|sued|investigated|cooperating|disputed)\b")
OPENS = _either(
    rf"\b{_BRINGS} {_ANOTHER}",
    rf"(?:^|\d, |addition, ){_ANOTHER}.{{0,400}}?\b(?:was|were|been) (?:also )?{_BRINGS}",
    r"\b(?:an?|another) (?:[\w-]+ ){0,2}(?:lawsuit|suit|case|action) (?:brought|filed) by",
    r"\basserted (?:\w+ ){0,3}claims against",
    r"^the (?:\w+ ){1,4}(?:lawsuit|action)s? .{0,200}(?:captioned|titled|\bv\. )",
)
AN_ADDITION = re.compile(rf"^(?:in addition|separately|additionally),.*\b{_BRINGS} .*\b{_A_CASE}\b")
THE_SAME_CASE = re.compile(r"\bth(?:e|is) (?:case|lawsuit|suit|action)\b")
A_CHANGE_OF_SUBJECT = re.compile(rf"^(?:with (?:respect|regard) to|as to|as for) .*\b{_A_CASE}\b")
ALLEGES = re.compile(r"the (?:complaint|lawsuit|suit|action)s? allege")
AN_ACCUSATION = _either(
    r"\balleg(?:es?|ing)\b|ha\w+ (?:alleged|challenged|disallowed)|violate",
    r"assess(?:ed|ments? of) (?:\w+ ){0,2}tax",
)
A_NUMBER = re.compile(rf"\b(?:an?|another|two|three|four|five|several|\d+) {_ANOTHER}")
A_MULTITUDE = re.compile(
    r"\b(?:\d+(?:,\d{3})+|\d{3}) (?:[\w-]+ ){0,2}(?:lawsuits|cases|claimants|plaintiffs|claims)\b"
)
WHAT_FOR = _either(
    r"alleg(?:e[sd]?|edly|ing|ations?)\b(?! (?:a class period|stockholder|shareholder))",
    r"\bassert(?:s|ed) (?:that|claims|\w+ claims)|asserting|claiming|claims for|requesting",
    r"concern(?:ing|ed)|regarding|relat\w+ to|in connection with|aris\w+ (?:from|out|under)",
    r"infring|violat|disputing|challeng|disallow|in which (?:the )?plaintiff",
    r"as a result of|to resolve|\bseek\w* .{0,40}\d|investigation (?:into|of)",
)
AN_INQUIRY = re.compile(r"investigat|inquir|subpoena|review|notice of|statement of objections")
FOLLOWS_ON = re.compile(r"\bsimilar\b|the same (?:\w+ )?(?:facts|matters|claims|allegations)")
AN_AUTHORITY = _either(
    r"commission\b|department of|attorneys? general|attorney.s office|authorit(?:y|ies)",
    r"\b(?:doj|ftc|sec|irs|cfpb|bureau|regulators?|governments|directorate|grand jury)\b",
)

# What says nothing of it

GENERAL = _either(
    r"\b(?:various|variety of|other|certain) (?:\w+ ){0,2}(?:legal|claims|litig|govern|lawsuits)",
    r"time to time|occasional|(?:ordinary|normal) course|^any ",
)
AN_OPINION = _either(
    r"\b(?:believes?|intends? to|assurance|cannot|unable to|not (?:able|possible)|difficult)\b",
    r"\b(?:uncertain|vigorously|disagrees?|(?:do|does) not (?:expect|admit)|continues? to deny)\b",
    r"^(?:the company|we) (?:\w+ly )?(?:review|estimate|record|accrue|evaluate|consider)s? ",
    r"^(?:if|in th\w+ event|should|unless|until)\b|\b(?:could|would|might|may(?! \d))\b",
)
PAPERWORK = _either(
    r"\bbrief|oral argument|\btransfer(?:red|ring)?\b(?! pric| agent)|\bremov(?:ed|al)\b|\banswer",
    r"\bconsolidat(?:ed|ing) (?:the|these|in|into|for)|(?:were|been) consolidated|lead plaintiff",
    r"\bopposition|\breply\b|extension|\bdeadline|intervene|\bremand (?:the|order)|for remand",
)
A_RECITAL = re.compile(r"^(?:\S+ ){1,8}(?:alleges?|asserts?|seeks?|purports?|claims)\b")

# How it goes on

A_REVIEW = re.compile(r"\b(?:affirm|revers|vacat|overturn|reinstat)(?:ed|ing)\b|\bupheld\b")
A_RULING = _either(
    r"\b(?:dismiss(?:ed|ing)|granted|denied|ruled|ruling (?:that|in)|found|held that|holding)\b",
    r"\b(?:awarded|fined|imposed|approved|certified|rejected|declined|sided|verdict|enjoined)\b",
    r"\b(?:issued|entered|rendered|resulted in) (?:\S+ ){0,4}"
    r"(?:decision|judgment|opinion|award|fine)",
    r"judgment was entered|preliminary findings|rescind|repealed",
    r"\bsettled|\bresolved|agreement in principle|agreed to (?:pay|settle|resolve)",
    r"\b(?:reached|entered into|executed|signed) (?:\S+ ){0,5}(?:settlement|agreement|decree)",
    A_REVIEW.pattern,
)
ON_THE_MERITS = _either(
    r"verdict|jury|awarded|\bfined|settle|in (?:our |its )?favor|found|sided|(?<!summary )judgment",
    r"(?<!motion to )(?<!motions to )dismiss|granted .{0,40} to dismiss|\bdecision",
)
"""In a ruling. It says who won, which no later ruling on a motion may hide."""
NOT_YET_DECIDED = _either(
    r"\b(?:filed|moved|requested|asked|petitioned)\b(?! by|.*\b(?:which|and)\b)",
    r"\b(?:alleg\w+|assuming|whether|expects?|including|if|be) (?!.*, and )",
)
"""Before the verb of a ruling."""
A_DETOUR = re.compile(r"\bstay|certiorari|rehearing|reconsider|interlocutory|petition")
OF_A_STRANGER = re.compile(r"\bin (?!the )(?:\S+ ){0,2}\S+[’']s case|against an unrelated")
AN_APPEAL = re.compile(
    r"(?<!not )\bappeal(?:ed|ing)\b|filed (?:\w+ ){1,3}appeal\b|appeal was filed"
)
A_DAY = re.compile(r"\b[oi]n (?:[a-z]+ (?:\d+, )?)?\d{4}\b")
OF_THE_CASE = re.compile(
    rf"{_A_CASE}|court|judge|tribunal|plaintiff|parties|motion|petition|trial|settle|hearing|claim"
)
A_TRIAL_DATE = re.compile(r"trial (?:\w+ ){0,3}(?:set\b|scheduled)|scheduled for (?:\w+ )?trial")
A_STANDING = _either(
    r"\b(?:is|are|remains?) (?:\w+ )?(?:pending|ongoing|stayed|subject to|final\b|in place)",
    rf"will (?:hear|be heard)|{A_TRIAL_DATE.pattern}",
    r"awaiting|yet to rule|not yet ruled|currently (?:in|considering)\b|in discussions",
    r"been (?:stayed|paid)|indefinitely stay|(?:was|were) (?:fully )?(?:paid|resolved)",
    r"remaining claims|(?:filed|moved)\b.{0,30} to dismiss",
)
SETTLED_FOR_GOOD = re.compile(
    r"final approval of .{0,40}settlement|settlement .{0,120}became final"
)
ENDED = _either(
    r"dismiss(?:ed|al|ing)|granted .{0,40}motions? to dismiss|final approval|(?:is|now) final",
    r"(?:was|were|been) (?:fully )?(?:resolved|settled|paid)|conclud(?:ed|ing) (?!that)",
    r"in (?:our|its) favor|in favor of (?!(?:the )?plaintiff)|for defendants",
)
SURVIVES = _either(
    r"in.part|counterclaim|certain|revers|remand|vacat|overturn|leave to amend|ongoing|whether",
    r"class certification|denied .{0,30}motions? (?:to dismiss|for summary)",
    r"remaining claims|^(?!.*appeal).*(?:remain|pending)",
)

# What it could cost

AT_STAKE = _either(
    r"accru|reserve|liabilit|damages|\bfined?s?\b|penalt|\bpa(?:y|id)\b|settle|award|judgment",
    r"\bseek|sought|assess|\bclaim|\bloss(?:es)?\b|\bcharge|exposure|\bfund",
    r"additional .{0,20}tax|\btax(?:es)?,? (?:plus |and )?(?:interest|penalties)",
)
TOGETHER = re.compile(r"aggregate|collectively|combined|in total")
NOT_OWED = _either(
    r"insurance (?:coverage|recover\w+ related)|receivable|\bgain\b|policy limit|threshold"
)
PROVIDED = _either(
    r"accru(?:al|ed (?!interest|through))|\breserves?\b|recorded liabilit|estimate of total",
    r"liability (?:\w+ ){0,6}(?:was|of) \$",
)
POSSIBLE = re.compile(r"(?:reasonably possible|range of (?:\w+ ){0,2}loss).*\d")
SPENT = re.compile(r"settled|settlement|\bpa(?:id|y)\b")
