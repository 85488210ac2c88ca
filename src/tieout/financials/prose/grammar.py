"""The words that results and guidance are given in.

A value is tied to a measure only across words that are known to say nothing of their own, so a
wording that is missing here makes a gap and not a wrong figure.
"""

import re

from tieout.core.periods.mentions import MONTH


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})(?=\d?\b)", re.IGNORECASE)  # A digit is a footnote's.


_NOUNS = r"guidance|outlooks?|forecasts?|targets?|projections?|expectations?|guide"
_VERBS = (
    r"expect(?:s|ed|ing)?|anticipat(?:es?|ed|ing)|forecast(?:ed|ing)|project(?:s|ed|ing)?"
    r"|target(?:ed|ing)|guid(?:es|ed|ing)|estimat(?:es?|ed)|sees?|plan(?:s|ned|ning)|will|should"
    r"|on track|(?:plan|intends?)(?= to)"
)
_REVISING = (
    r"rais(?:es?|ed|ing)|lower(?:s|ed|ing)|increas(?:es|ed|ing)|decreas(?:es|ed|ing)|cuts?"
    r"|reduc(?:es?|ed|ing)|updat(?:es?|ed|ing)|revis(?:es?|ed|ing)|narrow(?:s|ed|ing)?"
    r"|tighten(?:s|ed|ing)?|lift(?:s|ed|ing)?|boost(?:s|ed|ing)?|adjust(?:s|ing)"
)
_KEEPING = (
    r"(?:re-?)?(?:affirm|confirm)(?:s|ed|ing)?|reiterat(?:es?|ed|ing)|maintain(?:s|ed|ing)?"
    r"|unchanged|remains?|continues?|consistent|no change"
)
_EARLIER = (
    r"prior(?![- ](?:year|quarter|period))|previous(?:ly)?(?![- ]year)|original(?:ly)?|earlier"
)
_RISING = r"growth|grow|increase|rise|up|expand|expansion|improve|improvement|positive"
_FALLING = r"decline|decrease|fall|down|contract|contraction|drop|negative"
_HAPPENED = (
    r"grew|rose|fell|declined|improved|expanded|totall?ed|reached|stood|delivered|generated"
    r"|returned|achieved"
)

GUIDANCE = _words(_NOUNS)
FORWARD = _words(f"{_NOUNS}|{_VERBS}")
REVISING = _words(_REVISING)
KEEPING = _words(_KEEPING)
EARLIER = _words(f"{_EARLIER}|had|was|were|former|old")
MOVING = _words(f"{_RISING}|{_FALLING}")
FALLING = _words(_FALLING)
WITHDRAWING = _words(
    r"withdr[ae]w(?:s|n|ing)?|suspend(?:s|ed|ing)?|rescind(?:s|ed|ing)?|paus(?:es|ed|ing)"
    r"|no longer (?:\w+ )?(?:provid|reaffirm|affirm)\w+"
)
DENYING = _words(r"not(?! (?:to )?exceed| more| less| includ\w+| reflect)|no longer|cannot|unable")
REPORTING = _words(f"was|were|{_HAPPENED}")
STATING = re.compile(
    r"(?i)\b(?:was|were|of|totall?ed|reached|at|to)(?: a record| approximately| about)?$"
)
"""At the end of the words before a value, they say that it is the level."""
COMPARING = _words(r"from|compare[ds] (?:with|to)|versus|vs|based on")
LOOKING_BACK = re.compile(
    r"(?i)\b(?:above|below|exceed\w*|beat\w*|ahead of|in.line with|within|met|meeting"
    r"|versus|vs\.?|than|surpass\w*|ends? of|midpoint of)[- ]"
    rf"(?:[\w'’-]+ ){{0,4}}?(?:{_NOUNS}|expected|anticipated)\b"
)
"""Results set against old guidance, which gives none."""
BOILERPLATE = _words(
    r"forward.looking(?! guidance| outlook)|safe harbor|reconcil\w+|conference call|webcast"
    r"|unreasonable|no obligation"
    r"|risks? (?:and|factors)|financial measures?|could differ|following tables?|as follows"
)
EFFECT = _words(
    r"impacts?|headwinds?|tailwinds?|benefits?|effects?|charges?|savings|synergies|contribut\w+"
    r"|dilution|dilutive|accreti\w+|incremental|additional|drag|mid-?point|cumulative|run.rate"
)
"""Some of a measure, or an effect on it."""
ACTING = re.compile(
    r"(?i)(?P<doer>\S+) (?:will|would|should|(?:is|are|was|were) (?:\w+ )?"
    r"(?:expected|anticipated|projected|estimated|forecast) to) (?!be\b)"
    rf"|\b(?:adds?|adding|subtracts?|changes) |{EFFECT.pattern} (?:on|to|:) "
)
"""Before a measure, they say that the value is what something does to it, or brings to it."""
OURSELVES = _words(rf"we|it|and|company|corporation|group|firm|management|year|quarter|{_NOUNS}")
ANOTHERS = re.compile(
    r"(?i)\b(?:analysts|consensus)\b(?!.*\b(?:we|company)\b)|\bwe \w+ (?:its|their)$"
)
"""Before a measure, they say that it or its forecast is not the company's."""
SOME_DAY = re.compile(
    rf"(?i)\b(?:long|longer|medium|mid)[- ](?:term|run|range)(?:,| (?:[\w-]+ ){{0,3}}?"
    rf"(?:{_NOUNS}|goals?|objectives?|models?|algorithm|framework|ambitions?)\b)"
    r"|\b(?:next|coming) (?:\w+ ){1,3}years\b|\bthrough.the.cycle\b|\bover time\b"
    r"|\bat (?:full \w+|maturity|scale)\b|^\W*(?:once|when) "
)
"""An aim with no date, which the year of the heading above does not give it."""
SPECIAL_ITEMS = _words(r"compensation|amortization|restructuring|impairments?|items?|charges")
"""What an adjusted measure leaves out."""
NOT_THE_LEVEL = re.compile(
    r"(?i) (?:higher|lower|above|below|more|less(?= than)|better|worse|ahead|favorable|unfavorable"
    r"|of|annually|per|a (?:year|quarter|month)|through|over the|by|increase|decrease|reduction"
    r"|related|from (?!(?:an? |the |its |our )?(?:\W?\d|prior|previous|range|approx|about|betw))"
    r"|in (?![\w ]*(?:line|constant|dollars))|at the mid-?point|exiting)\b"
    r"| for (?:the|our) (?:\w+ ){0,2}(?:acquisition|business|unit|week)\b"
    rf"| (?:for|at) (?!{MONTH}\b)(?-i:[A-Z][a-z])"
    rf"| (?!exclu|inclu|before)(?:[\w-]+ ){{0,2}}{EFFECT.pattern}"
)
"""Right after a value, they show that it is not the level of the measure before it."""
LINKING = _words(
    rf"{_NOUNS}|{_VERBS}|{_REVISING}|{_KEEPING}|{_EARLIER}|{_RISING}|{_FALLING}|{_HAPPENED}"
    r"|a|an|the|its|our|their|this|we|it|company|management|is|are|be|being|been|has|have|was|were|had"
    r"|of|to|in|at|for|from|by|as|on|with|within|between|ranges?|ranging|now|also|still|currently"
    r"|again|today|new|current|latest|total|consolidated|overall|worldwide|annual|fiscal|financial"
    r"|approximately|approx|about|around|roughly|nearly|least|most|more|greater|less|than|no|over"
    r"|exceed|excess|above|below|under|come|reach|equal|deliver|generate|achieve|report|spend|invest|assum(?:es?|ing)"
    r"|issu(?:es|ed|ing)|provid(?:es|ed|ing)|announced|communicated|stated|given"
    r"|establish(?:es|ed|ing)|initiat(?:es|ed|ing)|introduc(?:es|ed|ing)|ending|segment|low|high"
    r"|approximate|year|floor|budget|plan|intends?|mak(?:e|ing)|incur|record|quarterly|during|exiting"
)
"""Words that may stand between a measure and its value."""
OPENING = _words(r"and|but|while|that|through|with|less|includ(?:es|ing)|reflect(?:s|ing)?|be")
"""Words after which a measure starts afresh, as it does after a comma or `FORWARD`."""
SOME_PART = _words(
    r"segments?|divisions?|unit(?= [a-z]+s\b)|"
    r"business(?:es)?(?! outlook| update| highlights)|subsidiary|brands?"
    r"|acquisitions?|acquired|joint venture|transaction|combined|industry|market(?! conditions)"
)
"""The speaker may be speaking of something other than the whole company."""
WHOLE = _words(r"consolidated|total(?: company)?|company-?wide|enterprise")
