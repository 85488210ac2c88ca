"""Ties one figure out: finds it by value, and verifies it by field."""

from collections.abc import Iterator
from dataclasses import replace

from tieout.checking.evidence.prose import direction_of, movement_of
from tieout.checking.matching import guided, marks, objections, rivals
from tieout.checking.matching.arithmetic import Arithmetic
from tieout.checking.matching.candidates import Contender, as_printed
from tieout.checking.matching.fields import Sought
from tieout.checking.matching.lookup import with_the_digits, with_the_value
from tieout.checking.matching.marks import NearMiss
from tieout.checking.matching.sources import Holdings
from tieout.checking.matching.standard import as_standardised
from tieout.checking.matching.values import are_one, could_be, has_value
from tieout.checking.matching.wording import is_specific_term
from tieout.checking.models import Field, Mark
from tieout.core.amounts.models import Hedge, Unit
from tieout.core.figures import Nature
from tieout.financials.figures.sentences.models import StatedFigure

_SLIPS = (Field.PERIOD, Field.BASIS, Field.UNIT, Field.DIRECTION)
# "Less than $1 billion" is no figure to put in another's place.
_BOUNDS = (Hedge.OVER, Hedge.UNDER)
_UNSIGNED_IN_SPEECH = ("investing_cash_flow", "financing_cash_flow")


def judge(stated: StatedFigure, holdings: Holdings) -> Mark:
    sought = Sought(stated, holdings.calendar, holdings.reported)
    if sought.is_guidance or sought.is_ahead:
        holdings = replace(holdings, with_guidance=holdings.with_prose)
    elif holdings.with_prose and holdings.cited is None:
        # Most figures are in a table under their own name, and then no prose need be read.
        for ledgers in (holdings.ledgers[:1], holdings.ledgers)[: len(holdings.ledgers)]:
            quick = _Trial(sought, replace(holdings, ledgers=ledgers, with_prose=False))
            tied = quick.tied()
            if tied and tied.likeness.is_exact and not quick.superseding(tied):
                return _tick_unless_doubted(sought, tied, holdings)
        # Against a metric's own line, only a sentence that has the value could excuse the claim.
        if quick.has_its_own_line():
            return _Trial(sought, replace(holdings, only_with=stated.amount)).mark()
    return _Trial(sought, holdings).mark()


def _tick_unless_doubted(sought: Sought, tied: Contender, holdings: Holdings) -> Mark:
    if doubt := objections.to_tick(sought, tied, holdings):
        return marks.unconfirmed(sought.stated, [NearMiss(tied, (doubt,))], holdings)
    return marks.tick(sought.stated, tied, holdings)


class _Trial:
    def __init__(self, sought: Sought, holdings: Holdings) -> None:
        self._sought, self._stated, self._holdings = sought, sought.stated, holdings
        stated = sought.stated
        self._named = holdings.named(stated.words + stated.share_of, stated.inherited)
        agreeing = [(caption, likeness) for caption, likeness in self._named if likeness.agrees]
        self._arithmetic = Arithmetic(sought, holdings)
        found = [*as_printed(sought, agreeing), *self._arithmetic.contenders()]
        found += as_standardised(sought, holdings) if holdings.with_prose else ()
        self._contenders = sorted(found, key=lambda each: each.rank)
        self._equal = [each for each in self._contenders if has_value(stated, each)]

    def mark(self) -> Mark:
        stated, holdings = self._stated, self._holdings
        if tied := self.tied():
            return self._tick(tied)
        misses = sorted(self._near_misses(), key=lambda miss: miss.rank)
        if tied := self._paraphrased(misses):
            return self._tick(tied)
        named = self._plainly_named(misses)
        if named and objections.to_correction(self._sought, named, misses):
            named = None
        if named and not any(self._excuses(miss, named) for miss in misses):
            return marks.conflict(stated, named, self._fault(named), holdings)
        misses = misses or list(with_the_digits(self._sought, holdings))
        return marks.unconfirmed(stated, misses, holdings) if misses else marks.not_found(stated)

    def _tick(self, tied: Contender) -> Mark:
        """Unless the company has said otherwise since."""
        stated, holdings = self._stated, self._holdings
        if newer := self.superseding(tied):
            return marks.superseded(stated, tied, newer, holdings)
        if history := guided.withdrawal(tied, holdings):
            return marks.withdrawn(stated, tied, history, holdings)
        return _tick_unless_doubted(self._sought, tied, holdings)

    def _paraphrased(self, misses: list[NearMiss]) -> Contender | None:
        """The figure with the claim's value and fields, where its words could mean no other."""
        stated = self._stated
        if stated.is_denied or stated.is_unclear or self._contenders:
            return None
        alike = (miss.contender for miss in misses if not miss.fields)
        printed = (each for each in alike if not each.working and not each.printed[0].is_unclear)
        worded = (each for each in printed if each.likeness.is_paraphrase)
        sound = (each for each in worded if has_value(stated, each) and not self._fault(each))
        return next((each for each in sound if not self._is_outdone(each)), None)

    def _is_outdone(self, found: Contender) -> bool:
        """Whether a figure of another value has as many of the claim's words, or more."""
        own = len(found.likeness.unexplained) + found.likeness.ignored
        near = [
            (caption, likeness)
            for caption, likeness in self._named
            if likeness.is_paraphrase and len(likeness.unexplained) + likeness.ignored <= own
        ]
        return any(not could_be(self._stated, each) for each in as_printed(self._sought, near))

    def tied(self) -> Contender | None:
        if self._stated.is_denied or self._stated.is_unclear:
            return None
        sound = (each for each in self._equal if not self._fault(each) and not self._rival(each))
        return next((each for each in sound if not each.printed[0].is_unclear), None)

    def has_its_own_line(self) -> bool:
        best = next(iter(self._contenders), None)
        is_exact = best and best.caption.metric and best.likeness.is_exact
        return bool(is_exact and not self._stated.ends and not self._stated.amount.hedge)

    def superseding(self, tied: Contender) -> Contender | None:
        """What a later filing gives for the same line, unless one has the claim's value too."""
        order = {ledger.source: at for at, ledger in enumerate(self._holdings.ledgers)}

        def age(each: Contender) -> int:
            return order.get(each.printed[0].source or "", 0)

        same = [
            each
            for each in self._contenders
            if rivals.is_beside(each, tied) and each.likeness.rank[:3] <= tied.likeness.rank[:3]
            if each.caption.line == tied.caption.line or self._sought.is_guidance
        ]
        newest = [each for each in same if age(each) == min(map(age, same))]
        if any(
            each in self._equal or (could_be(self._stated, each) and not each.high)
            for each in newest
        ):
            return None
        return next(iter(newest), None)

    def _rival(self, candidate: Contender) -> Contender | None:
        others = (each for each in self._contenders if each not in self._equal)
        return rivals.best_of(others, candidate, self._sought)

    def _fault(self, candidate: Contender) -> Field | None:
        """What is wrong with a figure of the right size."""
        stated = self._stated
        if stated.revision and stated.revision * guided.revision(candidate, self._holdings) < 0:
            return Field.STATUS
        if stated.nature is Nature.CHANGE:
            wanted = movement_of(stated, candidate.caption.metric)
            return (
                Field.DIRECTION if wanted and candidate.sign and wanted != candidate.sign else None
            )
        metric = candidate.caption.metric
        is_news = (metric and metric not in _UNSIGNED_IN_SPEECH) or candidate.amount.is_rate
        is_news = is_news or (candidate.caption.is_prose and stated.metric is not None)
        wanted = stated.sign or (1 if is_news else 0)
        if wanted * candidate.sign < 0 and not (stated.ends and stated.ends[0].value < 0):
            return Field.SIGN
        wanted = direction_of(stated, candidate.caption.metric)
        moved = self._movements(candidate) if wanted else set()
        return Field.DIRECTION if moved and wanted not in moved else None

    def _movements(self, candidate: Contender) -> set[int]:
        """Which way a level has gone, from each period that it may be compared with."""
        stated = self._stated
        if stated.earlier_value is not None:
            now = abs(stated.amount.value) * (stated.sign or 1)
            then = stated.earlier_value
            flip = -1 if now < 0 and then < 0 and not stated.amount.is_rate else 1
            return {flip * (1 if now > then else -1)} if now != then else set()
        if candidate.period is None or self._sought.is_guidance:
            return {candidate.printed[0].direction} - {0}
        unit = Unit.POINTS if stated.amount.is_rate else Unit.MONEY
        changes = self._arithmetic.changes(candidate.period, unit)
        values = {each.printed[0] for each in self._equal}
        changes = sorted((c for c in changes if c.printed[0] in values), key=lambda c: c.rank)
        own = {change.sign for change in changes if change.caption is changes[0].caption}
        return (own or {candidate.printed[0].direction}) - {0}

    def _plainly_named(self, misses: list[NearMiss]) -> Contender | None:
        """The one figure that the claim's words mean, if they leave no doubt of it."""
        stated = self._stated
        if stated.is_denied or stated.is_unclear or stated.is_supposed or stated.is_part:
            return None
        contenders = [
            each
            for each in self._contenders or self._in_points()
            if not each.is_conjecture and not each.printed[0].is_unclear
            if not any(printed.figure.hedge in _BOUNDS for printed in each.printed)
        ]
        if not contenders or len(self._sought.bases_of_measure) > 1:
            return None
        best = contenders[0]
        closest = [each for each in contenders if each.likeness.rank == best.likeness.rank]
        if not (_is_plain(best) or any(self._is_misread(miss, best) for miss in misses)):
            return None
        if not all(are_one(best, each) or rivals.is_a_variant(best, each) for each in closest):
            return None
        if has_value(stated, best):
            is_turned = self._fault(best) in (Field.SIGN, Field.DIRECTION)
            return best if is_turned and not stated.betterment else None
        return None if any(could_be(stated, each) for each in closest) else best

    def _is_misread(self, miss: NearMiss, named: Contender) -> bool:
        """Whether the value is the named line's own, in another period, basis or scale."""
        found = miss.contender
        is_same_line = (found.caption.names, found.caption.scope) == (
            named.caption.names,
            named.caption.scope,
        )
        is_slip = len(miss.fields) == 1 and miss.fields[0] in _SLIPS
        # In "4,630 koebd", the word that was passed over may be the scale.
        is_slip &= miss.fields != (Field.UNIT,) or not found.likeness.passed_over
        return is_same_line and is_slip and found.likeness.agrees

    def _in_points(self) -> list[Contender]:
        """For a margin that is said to have risen by so many per cent."""
        if self._stated.nature is not Nature.CHANGE or self._stated.amount.unit is not Unit.PERCENT:
            return []
        found = (c for p in self._sought.periods for c in self._arithmetic.changes(p, Unit.POINTS))
        return sorted((c for c in found if c.amount.unit is Unit.POINTS), key=lambda c: c.rank)

    def _excuses(self, miss: NearMiss, named: Contender) -> bool:
        """Whether the claim may fairly mean a figure that does have its value."""
        found = miss.contender
        if miss.fields or has_value(self._stated, named):
            return False
        likeness = found.likeness
        if likeness.omitted and any(part & likeness.omitted for part in found.caption.scope):
            return False
        if likeness.unexplained or (
            found.caption.scope != named.caption.scope and not found.caption.is_prose
        ):
            return False
        return found.caption.is_prose or (not found.caption.metric and not named.caption.metric)

    def _near_misses(self) -> Iterator[NearMiss]:
        """Each figure that has the claim's value, with how it differs."""
        stated, holdings = self._stated, self._holdings
        for each in self._contenders:
            if each in self._equal:
                fault = self._fault(each) or (Field.STATUS if stated.is_denied else None)
                yield NearMiss(each, (fault,) if fault else (), self._rival(each))
        for each in Arithmetic(self._sought, holdings, doubts=3).contenders():
            if not each.likeness.agrees and has_value(stated, each):
                yield NearMiss(each, ())
        for each in self._contenders:
            if each not in self._equal and could_be(stated, each):
                yield NearMiss(each, (Field.VALUE,))
        yield from with_the_value(self._sought, holdings)


def _is_plain(named: Contender) -> bool:
    """Whether the words can mean nothing else. A bare "dividends" in some other table can."""
    caption, likeness = named.caption, named.likeness
    if not likeness.is_exact or caption.is_part or not named.amount.value:
        return False
    if caption.metric or caption.is_prose:
        return True
    is_specific = caption.scope or any(map(is_specific_term, caption.names[0]))
    return bool(is_specific) and (likeness.distance < 2 or not caption.above)
