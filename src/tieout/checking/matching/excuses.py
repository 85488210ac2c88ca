"""Reasons to hold back a correction: the claim may be true on another reading."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tieout.checking.assertions.models import StatedFigure
from tieout.checking.assertions.words import WordUse
from tieout.checking.evidence.printed import terms
from tieout.checking.matching.candidates import Contender
from tieout.checking.matching.fields import Sought, is_of
from tieout.checking.matching.marks import NearMiss
from tieout.checking.matching.values import has_value, is_far_off, is_rescaled
from tieout.checking.models import Field
from tieout.core.amounts.models import Unit

_ADDING = terms("together combined")
_NET = terms("net")
_FEW = 100
_SLIPS = (Field.PERIOD, Field.BASIS, Field.UNIT, Field.STATUS)
_FISCAL = re.compile(r"(?i)fiscal|fy|fq")
_CLEAR_LEAD = 1.0
"""In fit, of the figure that corrects a claim over any other that has the claim's value."""


def is_excused(sought: Sought, named: Contender, misses: Sequence[NearMiss]) -> bool:
    """Whether the claim may be of something else than the figure that would correct it."""
    stated = sought.stated
    return (
        _is_not_plain(stated)
        or _says_more(stated, named)
        or _may_be_its_value(stated, named)
        or (bool(misses) and _may_be_of_another_period(sought, named))
        or any(_may_be_meant(sought, miss, named) for miss in misses)
    )


def is_a_slip(miss: NearMiss, named: Contender) -> bool:
    """Whether the value is the named line's own, in another period, basis, status or scale."""
    found, own = miss.contender.caption, named.caption
    is_same_line = not set(found.names).isdisjoint(own.names) and found.scope == own.scope
    return is_same_line and bool(miss.fields) and all(field in _SLIPS for field in miss.fields)


def _is_not_plain(stated: StatedFigure) -> bool:
    if stated.is_denied or stated.is_unclear or stated.is_supposed or stated.is_widened:
        return True
    is_a_sum = any(word.term in _ADDING for word in stated.words)
    return is_a_sum or stated.is_vague or (stated.is_part and not stated.words)


def _says_more(stated: StatedFigure, named: Contender) -> bool:
    """Whether it has words that the figure does not account for, and which may name another."""
    caption = named.caption
    if stated.share_of and named.amount.value == 1:
        return True  # Only the whole is named, and not the part.
    if stated.is_part and not caption.is_part and caption.is_prose:
        return True
    verbs = {word.term for word in stated.words if word.use is WordUse.VERB}
    said = {word.term for word in stated.words}
    is_netted = bool(said & _NET - caption.near) and not stated.metric
    return is_netted or bool(named.likeness.unexplained - verbs)


def _may_be_its_value(stated: StatedFigure, named: Contender) -> bool:
    written = stated.amount
    if is_rescaled(stated, named) and _may_have_a_scale_unread(stated, named):
        return True
    if written.unit is Unit.NUMBER and written.value < _FEW and named.caption.is_prose:
        return True  # So small a number is as often part of a name: "60-day delinquencies".
    if not written.admits(named.amount.value):
        return False
    if written.value < 0 and named.is_in_brackets:
        return True  # The minus sign is copied from the statement.
    # Its brackets may only show that it is deducted.
    return named.is_tagged and not named.caption.metric and named.sign < 0 < named.amount.value


def _may_have_a_scale_unread(stated: StatedFigure, named: Contender) -> bool:
    """As in "1,944 kb/d", or a sentence's "$9,230" in a filing that counts in thousands."""
    if stated.amount.unit is Unit.NUMBER and stated.amount.scale == 1:
        return bool(named.likeness.unexplained) or named.amount.unit is None
    return named.caption.is_prose and named.amount.unit is Unit.MONEY and named.amount.scale == 1


def _may_be_of_another_period(sought: Sought, named: Contender) -> bool:
    own = named.printed[0].periods
    if named.period is None:
        return False
    if not named.working and own and not any(p.is_instant or is_of(p, named.period) for p in own):
        return True  # One month's row is not the quarter's.
    if not sought.stated.is_earlier:
        return False
    later = replace(sought, stated=replace(sought.stated, is_earlier=False))
    # In "to 17% from 26% in 2024", the year may be either figure's.
    return any(is_of(named.period, period) for period in later.periods)


def _may_be_meant(sought: Sought, miss: NearMiss, named: Contender) -> bool:
    """Whether a figure that has the claim's value is a fair reading of the claim."""
    stated, found = sought.stated, miss.contender
    if sought.sentence in found.printed[0].quote and not found.working:
        return True
    if has_value(stated, named) or not has_value(stated, found) or found.likeness.is_barred:
        return False
    lead = named.likeness.score - found.likeness.score
    if is_a_slip(miss, named):
        # With no period, only a metric is taken to be the latest: a row may recur in each year.
        is_open = Field.PERIOD in miss.fields and not (sought.is_dated or named.caption.metric)
        return is_open or lead < -_CLEAR_LEAD / 2 or _is_of_the_calendar_year(sought, miss)
    if found.working:
        return False
    is_borne_out = not (miss.fields or found.likeness.unexplained) and found.score > _CLEAR_LEAD
    if is_borne_out and found.caption.is_prose and not named.is_named_outright:
        return True  # A sentence has its value and all its words, among others.
    is_remote = is_far_off(stated, named, times=3) or is_rescaled(stated, named)
    return lead < _CLEAR_LEAD or (is_remote and found.score > 0)


def _is_of_the_calendar_year(sought: Sought, miss: NearMiss) -> bool:
    """ "The end of 2023" may be December, whenever the company's year ends."""
    when = sought.stated.when
    if not when or not when.year or when.month or _FISCAL.search(sought.sentence):
        return False
    is_year_end = when.quarter == 4 and not when.months
    ends = (period.end for period in miss.contender.printed[0].periods)
    return is_year_end and any((end.year, end.month) == (when.year, 12) for end in ends)
