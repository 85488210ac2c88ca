"""Sets the figures that a claim could mean against one another.

A wrong figure in a draft is most often the filing's figure for something else. So the question is
never only whether the words fit the figure that has the value, but whether they fit another better.
"""

import math
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, islice

from tieout.checking.assertions.models import StatedFigure
from tieout.checking.assertions.reader import stated_in
from tieout.checking.evidence.prose import direction_of, movement_of
from tieout.checking.matching import excuses, guided, weights
from tieout.checking.matching.arithmetic import Arithmetic
from tieout.checking.matching.candidates import Contender, as_printed, best_first
from tieout.checking.matching.fields import Sought
from tieout.checking.matching.lookup import with_the_others, with_the_value
from tieout.checking.matching.marks import NearMiss
from tieout.checking.matching.sources import Holdings
from tieout.checking.matching.standard import as_standardised
from tieout.checking.matching.terms import EITHER_WAY
from tieout.checking.matching.values import are_alike, could_be, has_value, is_far_off, is_rescaled
from tieout.checking.matching.weights import Clues, weighed
from tieout.checking.models import Field
from tieout.core.amounts.models import Hedge, Unit
from tieout.core.figures import Nature

# "Less than $1 billion" is no figure to put in another's place.
_BOUNDS = (Hedge.OVER, Hedge.UNDER)
_CLEAR_LEAD = 4.0
"""In fit. A greater lead makes a choice no surer."""
_MOST_RIVALS = 8
_ANOTHER_KIND = 100_000
"""So many times apart, one is a total and the other is per share."""
_SURE_FIT = 3.0
_LEAST_FIT_TO_CORRECT = 1.5
_AS_GOOD = 0.25
"""Fits that are this close are not told apart."""


class Trial:
    def __init__(self, sought: Sought, holdings: Holdings) -> None:
        self.sought, self.holdings, self._stated = sought, holdings, sought.stated
        stated = sought.stated
        self._arithmetic = Arithmetic(sought, holdings)
        named = dict(holdings.named(stated.words + stated.share_of, stated.inherited))
        named |= {m.contender.caption: m.contender.likeness for m in self._printed_with_value}
        open_to_it = [pair for pair in named.items() if not pair[1].is_barred]
        found = [*as_printed(sought, open_to_it), *self._arithmetic.contenders()]
        if holdings.with_prose and not any(c.is_the_metric and has_value(stated, c) for c in found):
            found += as_standardised(sought, holdings)
        self._anchors = with_the_others(sought, holdings)
        self.contenders = best_first(map(self._with_its_size, found))
        """Each agrees with the claim in every field but, perhaps, its value."""
        self.equal = [each for each in self.contenders if has_value(stated, each)]

    def _with_its_size(self, found: Contender) -> Contender:
        """A writer seldom errs by tenfold, and takes a sentence's figures from one row."""
        times = _ANOTHER_KIND if found.is_plainly_named else 10
        own = found.printed[0]
        anchors = (each for each in self._anchors if each is not own or found.working)
        return found.with_clues(
            far_off=is_far_off(self._stated, found, times),
            anchored=any(each.quote == own.quote for each in anchors),
        )

    @cached_property
    def _printed_with_value(self) -> list[NearMiss]:
        return list(with_the_value(self.sought, self.holdings))

    @cached_property
    def sound(self) -> list[Contender]:
        """Those that have its value, sign and direction."""
        if self._stated.is_denied or self._stated.is_unclear:
            return []
        return [c for c in self.equal if not c.printed[0].is_unclear and not self.fault(c)]

    def tied(self) -> Contender | None:
        closest = (each for each in self.sound if each.score > self.sound[0].score - 1)
        sure = (each for each in closest if self.odds(each) >= weights.LEAST_TO_TICK)
        return next(chain(sure, (each for each in self.sound if each.is_the_metric)), None)

    def odds(self, found: Contender) -> float:
        """That the claim means this figure, against its rival and against one that was not read."""
        rival = next(self.rivals(found), None)
        if found.is_the_metric:
            return math.inf
        if any(_outranks(other, found) for other in self.rivals(found)):
            return -math.inf
        against = math.log1p(math.exp(rival.score)) if rival else 0
        return found.score + weighed(self.value_clues(found), weights.TICK) - against

    def value_clues(self, found: Contender) -> Clues:
        written = self._stated.amount
        digits = 3 if self._stated.ends else written.digits
        rivals = list(islice(self.rivals(found), _MOST_RIVALS))
        as_good = [each for each in rivals if each.score > found.score - _AS_GOOD]
        is_variant = bool(as_good) and all(are_alike(each, found) for each in as_good)
        unexplained = found.likeness.unexplained
        return {
            "base": 1,
            "exact": found.likeness.is_exact,
            "corroborated": any(_bears_out(each, found) for each in self.sound),
            "substituted": bool(unexplained and as_good) and "omit_share" in found.likeness.clues,
            "unrivalled": not as_good,
            "rival_better": any(each.score > found.score + _AS_GOOD for each in as_good),
            "rival_says_more": any(each.likeness.unexplained < unexplained for each in as_good),
            "rival_beside": any(each.is_beside(found) for each in as_good),
            "rival_variant": is_variant,
            "two_digits": digits >= 2,
            "three_digits": digits >= 3,
            "derived": bool(found.working),
            "hedged": written.hedge is not None,
        }

    def rivals(self, found: Contender) -> Iterator[Contender]:
        """Those that would make the claim wrong if it meant them, the best fit first."""
        row = found.printed[0].quote
        is_footed = any(each.working and each.printed[0].quote == row for each in self.sound)
        for other in self.contenders:
            if other.is_conjecture or other.printed[0].is_unclear or not self._vies(other, found):
                continue
            # Where a row's own levels give the value, a change that is printed there is another's.
            is_like = other.likeness.score < found.likeness.score + _AS_GOOD
            if is_footed and is_like and not other.working and self._stated.nature is Nature.CHANGE:
                continue
            if other in self.equal:
                if self.fault(other):
                    yield other
            elif not could_be(self._stated, other):
                yield other

    def _vies(self, other: Contender, found: Contender) -> bool:
        """Not if it is of another period that the claim leaves open, or another filing's turn."""
        is_of_another_period = other.period and found.period and other.period != found.period
        if is_of_another_period and other.likeness.score < found.likeness.score + 1:
            return False
        is_same_line = other.caption.line == found.caption.line or self.sought.is_guidance
        if is_same_line and other.printed[0].source != found.printed[0].source:
            return False
        # A count may be read twice, with and without the scale of the money around it.
        return other.printed[0].figure.source != found.printed[0].figure.source or bool(
            other.working or found.working
        )

    def superseding(self, tied: Contender) -> Contender | None:
        """What a later filing gives for the same line, unless one has the claim's value too."""
        order = {ledger.source: at for at, ledger in enumerate(self.holdings.ledgers)}

        def age(each: Contender) -> int:
            return order.get(each.printed[0].source or "", 0)

        def is_same(each: Contender) -> bool:
            is_guided_alike = self.sought.is_guidance and each.score > tied.score - 1
            is_same_line = each.caption.line == tied.caption.line or is_guided_alike
            return is_same_line and each.is_of_the_period_of(tied)

        same = list(filter(is_same, self.contenders))
        newest = [each for each in same if age(each) == min(map(age, same))]
        is_kept = (c in self.equal or (could_be(self._stated, c) and not c.high) for c in newest)
        return None if any(is_kept) else next(iter(newest), None)

    def fault(self, found: Contender) -> Field | None:
        """What is wrong with a figure of the right size."""
        stated, metric = self._stated, found.caption.metric
        if stated.revision and stated.revision * guided.revision(found, self.holdings) < 0:
            return Field.STATUS
        if stated.nature is Nature.CHANGE:
            return Field.DIRECTION if movement_of(stated, metric) * found.sign < 0 else None
        is_news = (metric and metric not in EITHER_WAY) or found.amount.is_rate
        is_news = is_news or (found.caption.is_prose and stated.metric is not None)
        wanted = stated.sign or (1 if is_news else 0)
        if wanted * found.sign < 0 and not (stated.ends and stated.ends[0].value < 0):
            return Field.SIGN
        wanted = 0 if stated.ends else direction_of(stated, metric)
        moved = self._movements(found) if wanted else set()
        return Field.DIRECTION if moved and wanted not in moved else None

    def is_direction_shown(self, tied: Contender) -> bool:
        """ "Grew to 7.4 million" needs an earlier figure, or the filing's word for it."""
        stated = self._stated
        is_level = stated.nature is not Nature.CHANGE and not stated.ends
        if not is_level or self.sought.is_guidance or not direction_of(stated, tied.caption.metric):
            return True
        return stated.earlier_value is not None or bool(self._movements(tied))

    def _movements(self, found: Contender) -> set[int]:
        """Which way a level has gone, from each period that it may be compared with."""
        stated = self._stated
        if stated.earlier_value is not None:
            return {_against_earlier(stated)} - {0}
        if found.period is None or self.sought.is_guidance:
            return {_as_its_sentence_says(found)} - {0}
        unit = Unit.POINTS if stated.amount.is_rate else Unit.MONEY
        values = {each.printed[0] for each in self.equal}
        changes = self._arithmetic.changes(found.period, unit)
        changes = best_first(change for change in changes if change.printed[0] in values)
        own = {change.sign for change in changes if change.caption is changes[0].caption}
        return (own or {_as_its_sentence_says(found)}) - {0}

    def corrector(self) -> Contender | None:
        """The one figure that the claim's words mean, if they leave no doubt of it."""
        named = self.likeliest()
        odds = weighed(self.correction_clues(named), weights.CORRECTION) if named else -math.inf
        return named if odds >= weights.LEAST_TO_CORRECT else None

    def likeliest(self) -> Contender | None:
        """The best fit, if it would show the claim to be wrong."""
        stated = self._stated
        best = next(filter(_may_correct, self.contenders or self._in_points()), None)
        if best is None or best.score < _LEAST_FIT_TO_CORRECT:
            return None
        if excuses.is_excused(self.sought, best, self.near_misses):
            return None
        if has_value(stated, best):
            is_said = stated.sign or stated.direction or best.likeness.is_exact
            is_turned = self.fault(best) in (Field.SIGN, Field.DIRECTION) and not self.sound
            return best if is_turned and is_said and not stated.betterment else None
        is_excused = any(each.likeness.is_exact or are_alike(each, best) for each in self.sound)
        return None if is_excused or could_be(stated, best) else best

    def correction_clues(self, named: Contender) -> Clues:
        stated = self._stated
        is_turned = has_value(stated, named)
        others = (c for c in self.contenders if self._vies(c, named) and not are_alike(c, named))
        close = self.sound if is_turned else [c for c in self.contenders if could_be(stated, c)]
        printed = [] if is_turned else self._printed_with_value
        slips = [miss for miss in printed if excuses.is_a_slip(miss, named)]
        is_slip = bool(slips) or is_rescaled(stated, named)
        clues = named.likeness.clues
        return {
            "base": 1,
            "fit": min(named.score, 2 * _CLEAR_LEAD),
            "lead": _lead(named, others),
            "lead_on_equal": _lead(named, close),
            "lead_on_printed": _lead(named, (m.contender for m in printed if m not in slips)),
            "slip": is_slip,
            "turned": is_turned,
            "exact": named.likeness.is_exact,
            "standard": named.caption.metric is not None,
            "prose": named.caption.is_prose,
            "derived": bool(named.working),
            "unexplained": len(named.likeness.unexplained),
            "far_off": not is_slip and is_far_off(stated, named, times=3),
            "beside_it": any(not m.fields and m.contender.is_beside(named) for m in printed),
            "has_equal": bool(self.sound),
            "unprinted": not is_turned and not any(m.contender.score > 0 for m in printed),
            "later_figure": bool(stated.inherited) or stated.is_earlier,
            "loosely_named": "metric_named" not in clues and clues.get("word_named", 0) < 1,
            "poor_fit": max(0, _SURE_FIT - named.score),
            "undated": not self.sought.is_dated,
            "omitted": sum(size for clue, size in clues.items() if clue.startswith("omit")),
        }

    def _in_points(self) -> list[Contender]:
        """For a margin that is said to have risen by so many per cent."""
        if self._stated.nature is not Nature.CHANGE or self._stated.amount.unit is not Unit.PERCENT:
            return []
        found = (c for p in self.sought.periods for c in self._arithmetic.changes(p, Unit.POINTS))
        return best_first(each for each in found if each.amount.unit is Unit.POINTS)

    @cached_property
    def near_misses(self) -> list[NearMiss]:
        """Each figure that has the claim's value, with how it differs."""
        stated, misses = self._stated, []
        for each in self.contenders:
            if each in self.equal:
                fault = self.fault(each) or (Field.STATUS if stated.is_denied else None)
                rival = next(self.rivals(each), None)
                better = rival if rival and rival.score > each.score else None
                misses.append(NearMiss(each, (fault,) if fault else (), better))
            elif could_be(stated, each):
                misses.append(NearMiss(each, (Field.VALUE,)))
        tried = {miss.contender.printed for miss in misses}
        misses += (m for m in self._printed_with_value if m.contender.printed not in tried)
        loosely = Arithmetic(self.sought, self.holdings, with_barred=True).contenders()
        misses += (
            NearMiss(c, ()) for c in loosely if c.likeness.is_barred and has_value(stated, c)
        )
        return misses


def _outranks(rival: Contender, found: Contender) -> bool:
    """Whether it rules the other out: in its own sentence, or as the metric's own line."""
    if found.caption.is_prose and rival.printed[0].quote == found.printed[0].quote:
        is_better = (
            rival.score > found.score + _AS_GOOD and rival.caption.is_part <= found.caption.is_part
        )
        return is_better and rival.likeness.unexplained <= found.likeness.unexplained
    if (
        not rival.is_named_outright
        or rival.likeness.score < found.likeness.score
        or are_alike(rival, found)
    ):
        return False
    if found.is_own_line:
        return rival.is_tagged and not (found.is_tagged or found.is_conjecture)
    return bool(found.working) or not rival.working or found.caption.is_prose


def _bears_out(other: Contender, found: Contender) -> bool:
    """Whether the value is printed, or works out, a second time under words that fit as well."""
    is_apart = bool(other.working) != bool(found.working) or not other.is_beside(found)
    return is_apart and other is not found and other.score > found.score - 1


def _may_correct(each: Contender) -> bool:
    is_bound = any(printed.figure.hedge in _BOUNDS for printed in each.printed)
    is_sure = not (each.is_conjecture or each.printed[0].is_unclear or is_bound)
    return is_sure and bool(each.amount.value)


def _lead(named: Contender, others: Iterable[Contender]) -> float:
    leads = (named.score - other.score for other in others)
    return max(-_CLEAR_LEAD, min([_CLEAR_LEAD, *leads]))


def _against_earlier(stated: StatedFigure) -> int:
    """Which way its size has gone from the figure that its sentence compares it with."""
    now, then = abs(stated.amount.value) * (stated.sign or 1), stated.earlier_value
    if then is None or now == then:
        return 0
    flip = -1 if now < 0 and then < 0 and not stated.amount.is_rate else 1
    return flip * (1 if now > then else -1)


def _as_its_sentence_says(found: Contender) -> int:
    printed = found.printed[0]
    said = stated_in(printed.quote) if found.caption.is_prose and not printed.direction else []
    own = (each for each in said if each.amount.admits(found.amount.value))
    return next(map(_against_earlier, own), printed.direction)
