"""Gives one figure its verdict: a tick, a correction, or where its value is printed."""

from dataclasses import replace

from tieout.checking.assertions.models import StatedFigure
from tieout.checking.matching import guided, marks, objections
from tieout.checking.matching.candidates import Contender, best_first
from tieout.checking.matching.fields import Sought
from tieout.checking.matching.lookup import with_the_digits
from tieout.checking.matching.marks import NearMiss
from tieout.checking.matching.sources import Holdings
from tieout.checking.matching.trial import Trial
from tieout.checking.models import Field, Mark
from tieout.core.amounts.prose import amounts_in


def judge(stated: StatedFigure, holdings: Holdings, sentence: str) -> Mark:
    trial = trial_of(stated, holdings, sentence)
    if tied := trial.tied():
        return _tick(trial, tied)
    if named := trial.corrector():
        return marks.conflict(stated, named, trial.fault(named), trial.holdings)
    misses = trial.near_misses or list(with_the_digits(trial.sought, trial.holdings))
    if not misses:
        return marks.not_found(stated)
    rivals = {each.amount.value: each for each in reversed(list(trial.rivals(misses[0].contender)))}
    return marks.unconfirmed(stated, misses, trial.holdings, best_first(rivals.values()))


def trial_of(stated: StatedFigure, holdings: Holdings, sentence: str) -> Trial:
    """Against as little of the filings as will settle it, since prose is slow to read."""
    others = [each for each in amounts_in(sentence) if not stated.start <= each.start < stated.end]
    sought = Sought(stated, holdings.calendar, holdings.reported, others, sentence)
    holdings = replace(holdings, subject=stated.subject, asides=sought.asides)
    if sought.is_guidance or sought.is_ahead:
        return Trial(sought, replace(holdings, with_guidance=holdings.with_prose))
    if not holdings.with_prose or holdings.cited is not None:
        return Trial(sought, holdings)
    for ledgers in (holdings.ledgers[:1], holdings.ledgers)[: len(holdings.ledgers)]:
        quick = Trial(sought, replace(holdings, ledgers=ledgers, with_prose=False))
        tied = quick.tied()
        if tied and tied.is_own_line and not quick.superseding(tied):
            return quick
    # Against a metric's own line, only a sentence that has the value could excuse the claim.
    is_plain = not stated.ends and not stated.amount.hedge
    if is_plain and quick.contenders and quick.contenders[0].is_own_line:
        return Trial(sought, replace(holdings, only_with=stated.amount))
    return Trial(sought, holdings)


def _tick(trial: Trial, tied: Contender) -> Mark:
    """Unless the company has said otherwise since, or the claim says more than the figure."""
    stated, holdings = trial.sought.stated, trial.holdings
    if newer := trial.superseding(tied):
        return marks.superseded(stated, tied, newer, holdings)
    if history := guided.withdrawal(tied, holdings):
        return marks.withdrawn(stated, tied, history, holdings)
    if not trial.is_direction_shown(tied):
        return marks.unconfirmed(stated, [NearMiss(tied, (Field.DIRECTION,))], holdings)
    if doubt := objections.to_tick(trial.sought, tied, holdings):
        return marks.unconfirmed(stated, [NearMiss(tied, (doubt,))], holdings)
    return marks.tick(stated, tied, holdings)
