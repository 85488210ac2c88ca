"""Reasons to hold back a tick or a correction that the words and the value alone would give.

Each is a sign, and no proof, so the figure is left unconfirmed.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tieout.checking.assertions import vocabulary
from tieout.checking.assertions.models import StatedFigure
from tieout.checking.assertions.reader import stated_in
from tieout.checking.assertions.tokens import spelt_out, tokens_of_label
from tieout.checking.assertions.words import is_verb
from tieout.checking.evidence.printed import PROFIT, PROFITS, terms
from tieout.checking.evidence.tabled import sides_of
from tieout.checking.matching import parties
from tieout.checking.matching.candidates import Contender
from tieout.checking.matching.fields import Sought, is_of
from tieout.checking.matching.marks import NearMiss
from tieout.checking.matching.sources import Holdings
from tieout.checking.matching.values import is_rescaled
from tieout.checking.models import Field
from tieout.core.amounts.models import Unit
from tieout.core.figures import FigureStatus
from tieout.core.periods.models import SLIP_DAYS
from tieout.text import sentences

_ADDING = terms("together combined")
_FEW = 100


def to_tick(sought: Sought, tied: Contender, holdings: Holdings, sentence: str) -> Field | None:
    """The field in which the claim seems to say something else than the figure does."""
    stated = sought.stated
    if _is_turned_by_heading(stated, tied):
        return Field.SIGN
    if parties.are_swapped(sentence, tied, holdings):
        return Field.PARTY
    if _began_before_the_period(stated, tied):
        return Field.PERIOD
    if _is_revised_the_other_way(stated, tied) or _is_yet_to_be_booked(stated, tied):
        return Field.STATUS
    is_denied = tied.caption.is_prose and _is_denied_nearby(stated, tied, holdings)
    return Field.STATUS if is_denied else None


def to_correction(sought: Sought, named: Contender, misses: Sequence[NearMiss]) -> bool:
    """Whether the claim may be of something else than the figure that would correct it."""
    stated, printed = sought.stated, named.printed[0]
    if stated.is_denied or stated.is_unclear or stated.is_supposed or stated.is_widened:
        return True
    is_a_sum = any(word.term in _ADDING for word in stated.words)
    if is_a_sum or stated.is_vague or (stated.is_part and not stated.words):
        return True
    if is_rescaled(stated, named) and _may_have_a_scale_unread(stated, named):
        return True
    if stated.amount.unit is Unit.NUMBER and stated.amount.value < _FEW and named.caption.is_prose:
        return True  # So small a number is as often part of a name: "60-day delinquencies".
    if (
        named.is_tagged
        and not named.caption.metric
        and named.sign < 0 < named.amount.value
        and stated.amount.admits(named.amount.value)
    ):
        return True  # Its brackets may only show that it is deducted.
    own = printed.periods
    if not misses or named.period is None:
        return False
    if not named.working and own and not any(p.is_instant or is_of(p, named.period) for p in own):
        return True  # One month's row is not the quarter's.
    if not stated.is_earlier:
        return False
    later = replace(sought, stated=replace(stated, is_earlier=False))
    # In "to 17% from 26% in 2024", the year may be either figure's.
    return any(is_of(named.period, period) for period in later.periods)


def _may_have_a_scale_unread(stated: StatedFigure, named: Contender) -> bool:
    """As in "1,944 kb/d", or a sentence's "$9,230" in a filing that counts in thousands."""
    if stated.amount.unit is Unit.NUMBER and stated.amount.scale == 1:
        return bool(named.likeness.unexplained) or named.amount.unit is None
    return named.caption.is_prose and named.amount.unit is Unit.MONEY and named.amount.scale == 1


def _is_turned_by_heading(stated: StatedFigure, tied: Contender) -> bool:
    """A row that is only "Europe" is a profit or a loss by the heading above it."""
    measure = tied.printed[0].figure.measure
    if tied.sign or tied.working or not measure or measure.metric or not measure.parents:
        return False
    is_profit = any(word.term == PROFIT or word.term in PROFITS for word in stated.words)
    plain, bracketed = sides_of(measure.parents[-1])
    return is_profit and stated.sign * (plain if tied.amount.value > 0 else bracketed) < 0


def _began_before_the_period(stated: StatedFigure, tied: Contender) -> bool:
    """What a balance gained during a quarter is counted from the day that the quarter opened."""
    start = tied.period.start if tied.period else None
    if not stated.is_during or stated.base or start is None or not tied.working:
        return False
    days = (period.end for each in tied.printed for period in each.periods if period.is_instant)
    return any((start - day).days > SLIP_DAYS for day in days)


def _is_revised_the_other_way(stated: StatedFigure, tied: Contender) -> bool:
    """By its own sentence, which says so even where the earlier guidance is not at hand."""
    said = stated_in(tied.printed[0].quote) if stated.revision else []
    own = (each for each in said if each.amount.value == stated.amount.value)
    return any(each.revision == -stated.revision for each in own)


def _is_yet_to_be_booked(stated: StatedFigure, tied: Contender) -> bool:
    """An estimate or a ceiling, in a sentence that looks ahead, is no amount that was booked."""
    printed = tied.printed[0]
    said = {word.text.lower() for word in stated.words}
    if stated.status is not FigureStatus.ACTUAL or said.isdisjoint(vocabulary.BOOKED):
        return False
    words = {token.word for token in tokens_of_label(printed.quote)}
    return printed.is_estimate and not words.isdisjoint(vocabulary.FORECASTS)


def _is_denied_nearby(stated: StatedFigure, tied: Contender, holdings: Holdings) -> bool:
    """Whether the figure's paragraph denies, of the same thing, a verb that the claim adds."""
    printed = tied.printed[0]
    block_id = printed.figure.source.block_id
    filing = next((each.filing for each in holdings.ledgers if each.source == printed.source), None)
    if stated.has_denial or filing is None or block_id is None:
        return False
    added = {word.term for word in stated.words} - tied.caption.near
    return any(
        not added.isdisjoint(_denied_verbs(sentence))
        for sentence in sentences.split(filing.blocks[block_id].text)
        if tied.caption.names[0] & spelt_out(sentence)
    )


def _denied_verbs(sentence: str) -> Iterator[str]:
    """The term of the first after each denial: "are not covered", "none of them is covered"."""
    tokens = tokens_of_label(sentence)
    is_denying = False
    for at, token in enumerate(tokens):
        if token.word in vocabulary.NEGATIONS:
            is_denying = True
        elif not token.terms and not token.when:
            is_denying = False
        elif is_denying and is_verb(tokens, at) and token.word not in vocabulary.AUXILIARIES:
            is_denying = False
            yield from token.terms
