"""The words for a rise and for a fall."""

import re

from tieout.text.words import word_set

RISES = word_set(
    """
    increase increases increased increasing rise rises rose risen rising grow grows grew grown
    growing growth higher up climb climbs climbed climbing jump jumps jumped jumping surge surged
    surging soar soars soared soaring gained expand expands expanded expanding expansion widened
    widening raised boosted lifted swelled ballooned rebounded spiked leapt leaped hiked uptick
    rocketed skyrocketed strengthened
    """
)
FALLS = word_set(
    """
    decrease decreases decreased decreasing fall falls fell fallen falling decline declines declined
    declining lower lowered down drop drops dropped dropping slip slips slipped slipping slid shrank
    shrunk shrinks shrinking contracted contraction narrowed narrowing dip dipped plunge plunged
    tumble tumbled reduced reduction cut eased compressed compression sank collapsed plummeted slump
    slumped cratered sagged retreated softened weakened eroded dwindled trimmed slashed dived tanked
    """
)
BETTER = word_set("improve improves improved improving improvement better favorable")
WORSE = word_set("deteriorated deteriorating deterioration worsened worsening worse unfavorable")
"""Like `BETTER`, these go with the measure: a cost that improves has fallen."""

MORE = RISES | word_set(
    """
    raise raises raising lift lifts lifting boost boosts boosting hike hikes doubled widen
    strong stronger robust bigger larger wider heavier dearer costlier pricier upward
    """
)
LESS = FALLS | word_set(
    """
    lowers lowering reduce reduces reducing reductions cuts cutting shrink trim slash pare pared
    curb curbed halved pullback weak weaker soft softer smaller fewer narrower lighter
    cheaper downward
    """
)
"""With the words that compare or that act on something, which never introduce a figure's change."""

OPPOSITES = tuple(
    (word_set(one), word_set(other))
    for one, other in (
        ("gain gains profit profitable", "loss losses unprofitable"),
        ("won win wins prevailed", "lost lose loses"),
        ("approved granted accepted cleared", "rejected denied refused blocked"),
        ("upheld affirmed", "reversed overturned vacated"),
        ("acquired acquire acquisition bought buy", "sold sell divested divestiture"),
        ("opened opening", "closed closure closures shut"),
        ("began started resumed launched reinstated", "ended suspended halted paused discontinued"),
        ("extended renewed", "terminated cancelled canceled shortened"),
        ("appointed hired joined elected", "resigned retired dismissed departed"),
        ("above exceeded exceeding beat", "below missed"),
        ("accelerated accelerating faster", "slowed slowing slower decelerated"),
        ("strong strength robust", "weak weakness soft softness"),
        ("positive positively favorably", "negative negatively unfavorably adversely"),
        ("helped benefited tailwind tailwinds", "hurt headwind headwinds"),
        ("effective", "ineffective"),
        ("sufficient adequate enough", "insufficient inadequate"),
        ("material significant substantial", "immaterial insignificant"),
        ("inflow inflows", "outflow outflows"),
        ("borrowed issued", "repaid redeemed"),
        ("includes included including", "excludes excluded excluding"),
    )
)
"""Words of which a faithful summary never puts one in the place of the other."""


def _any_of(words: frozenset[str]) -> re.Pattern[str]:
    return re.compile(rf"(?i:(?<![\w-])(?:{'|'.join(sorted(words))})(?![\w-]))")


RISE, FALL = _any_of(RISES), _any_of(FALLS)
MOVEMENT = _any_of(RISES | FALLS | BETTER | WORSE | {"flat", "unchanged"})


def direction_of(word: str) -> int:
    """1 for a word of rising, -1 for one of falling, and 0 for any other."""
    return (word.lower() in RISES) - (word.lower() in FALLS)
