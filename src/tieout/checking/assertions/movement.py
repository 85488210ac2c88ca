"""Reads whether a figure is a level or a change, which way it went, and whether it is a loss."""

import re

from tieout.checking.assertions.terms import SIGNED, terms_of
from tieout.core.amounts.models import Unit, WrittenAmount
from tieout.core.amounts.prose import HEDGE

_UP = (
    r"rose|ris(?:e|es|en|ing)|gr[eo]w(?:s|n|ing|th)?|increas\w+|higher|climb\w*|jump\w*|soar\w*"
    r"|(?<!made )(?<!make )(?<!makes )(?<!making )(?<!added )(?<!took )up(?! to\b)|surg(?:e|ed|ing)"
    r"|gained|expan(?:d\w*|sion)|widen\w*|advanced|exceed\w*(?=.* by\b)|rais(?:ed|ing)(?= [a-z]+ )"
    r"|boosted|swelled|lifted|balloon(?:ed|ing)|rebounded|spik(?:ed|ing)|leap(?:t|ed)|hiked|uptick"
    r"|(?:sky)?rocketed|exploded|ramped|strengthened|deepened|accelerated(?= to\b)"
    r"|(?:went|gone|moved|ticked|edged|inched|crept|shot|stepped)(?= up to\b)"
)
_DOWN = (
    r"fell|fall(?:s|en|ing)?|declin\w+|decreas\w+|drop\w*|(?<!wrote )(?<!paid )(?<!write )"
    r"(?<!written )down|lower(?:ed)?|slip\w*|slid|shr[aiu]nk\w*|contract(?:ed|ion)"
    r"|narrow\w+|dip(?:ped)?|plung\w+|tumbl\w+|reduc\w+|cut|eased|compress\w+|sank|collaps\w+"
    r"|plummet\w+|slump\w*|crater(?:ed|ing)|sagged|retreated|softened|weakened|erod(?:ed|ing)"
    r"|dwindled|trimmed|slashed|dived|tanked|(?:slowed|decelerated)(?= to\b)"
)
_BETTER_OR_WORSE = r"(?P<better>improv\w+)|(?P<worse>deteriorat\w+|worsen\w*)"
MOVE = re.compile(
    rf"(?i)(?<![\w-])(?:(?P<up>{_UP})|(?P<down>{_DOWN})|{_BETTER_OR_WORSE}|changed?)(?![\w-])"
)
_MOVE_AFTER = re.compile(
    r"(?i)[\s\0]*(?:(?:net|organic|revenue|sales|earnings) ){0,2}(?:(?P<up>increase|rise|growth"
    r"|jump|surge|uptick|higher|more|above|greater|larger|wider|expansion)|(?P<down>decrease"
    r"|decline|drop|fall|reduction|lower|less|fewer|below|smaller|narrower|contraction)"
    r"|(?P<better>improvement|better)|(?P<worse>deterioration|worse))\b"
)
_GROWTH_AFTER = re.compile(r"(?: (?!(?:of|in|on|to|with|and)\b)[a-z-]+){1,3} growth\b")
# In "ate up 40% of revenue" and "rang up $5 billion of sales", nothing went up.
_PARTICLE = re.compile(r"(?<!,) up $")
_ADDED = re.compile(r"\badd(?:ed|ing|s) $")
GAIN = re.compile(r"(?i)\ba gain of $")
_MOVE_NOUN = re.compile(
    r"(?i)(?:growth|(?:in|de)crease|decline|drop|rise|\w+ion|\w+ment|change|jump)s?"
)
LINK = re.compile(
    r"(?i)\b(to|at|of|was|were|is|are|reach\w*|total\w*|hit\w*|from|for|with)[\s\0:]*(?:an? )?$"
)
_LOSS = re.compile(
    r"(?i)(?<!\()\b(?:loss(?:es)?|lost|negative|deficit|burn\w*|used (?:in|by|for)|uses? of cash"
    r"|(?:used|consumed|absorbed)(?=.* (?:activities|operations))|outflow(?! for)|in the red"
    r"|(?:activities|operations).* (?:used|consumed|absorbed)"
    r"|tax benefit|benefit (?:from|for) income tax\w*)\b"
)
_UNWELCOME = re.compile(r"(?i)\b(?:cost|expense|debt|leverage|efficiency|combined|charge-off)s?\b")
_WELCOME = SIGNED | terms_of("revenue; return on equity; return on assets; net interest margin")


def is_loss_in(words: str) -> bool:
    """Whether the words make a figure negative: a loss, a deficit, cash used, a tax benefit."""
    return bool(_LOSS.search(words))


def is_added(lead: str) -> bool:
    return bool(_ADDED.search(HEDGE.sub("", lead)))


def movement(amount: WrittenAmount, lead: str, tail: str, before: str) -> tuple[bool, int]:
    """Whether the figure is the size of a change, and which way the words say it went."""
    if tail.startswith(" of "):
        lead = _PARTICLE.sub("", lead)
    moves = list(MOVE.finditer(lead))
    link = LINK.search(lead)
    is_rate = amount.unit is Unit.PERCENT
    sign = -1 if amount.value < 0 else 1
    if after := _MOVE_AFTER.match(tail):
        return True, _direction(after, before)
    if is_rate and (_GROWTH_AFTER.match(tail) or any(m[0].lower() == "growth" for m in moves)):
        return True, sign
    if amount.has_sign and (amount.unit is Unit.POINTS or (is_rate and not link) or moves):
        return not (link and link[1] == "to"), sign
    if amount.unit in (Unit.PERCENT, Unit.POINTS) and GAIN.search(lead):
        return True, 1
    if not moves:
        return amount.unit is Unit.POINTS, 0
    direction = _direction(moves[-1], before)
    if link is None or amount.unit is Unit.POINTS:
        return True, direction
    if link[1].lower() in ("of", "was", "were", "is") and _MOVE_NOUN.fullmatch(moves[-1][0]):
        return True, direction
    return False, direction if link[1].lower().startswith(("to", "from", "reach")) else 0


def _direction(move: re.Match[str], subject: str) -> int:
    """A profit improves by rising, and a loss or a cost by falling."""
    if not move["better"] and not move["worse"]:
        return 1 if move["up"] else -1 if move["down"] else 0
    is_unwelcome = is_loss_in(subject) or bool(_UNWELCOME.search(subject))
    better = bool(terms_of(subject) & _WELCOME and not is_loss_in(subject)) - is_unwelcome
    return better if move["better"] else -better
