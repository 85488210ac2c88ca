"""Reads what a sentence says with each figure: of what, for when, and which way it moved.

A draft and a filing's own prose are read by the same rules, so that they can be compared.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from tieout.checking.assertions.amounts import amounts_to_match
from tieout.checking.assertions.clauses import Clause, clauses_of
from tieout.checking.assertions.models import Assertion
from tieout.checking.assertions.movement import LINK, MOVE, is_added, is_loss_in, movement
from tieout.checking.assertions.subjects import ANNUALIZED, subject_of
from tieout.checking.assertions.terms import METRICS, QUALIFIERS, REVENUE, terms_of
from tieout.checking.assertions.timing import COMPARED, paired_in_order, with_periods
from tieout.core.amounts.models import Unit, WrittenAmount
from tieout.core.amounts.prose import HEDGE
from tieout.core.periods.mentions import periods_in, without

_COMPARED_FIGURE = re.compile(
    rf"(?i)^\W*(?:as |up |down )?(?:{COMPARED})(?!\w)|^, when\b|\bfrom\W*$"
)
_SAME_CLAUSE = re.compile(r",? or | ?(?:to|for|on|of) [a-z ]*[a-z] ")
_RESPECTIVELY = re.compile(r",? respectively(?:,(?! and ))?")
# After a first figure, these do not start a new subject: "or $4.65 per diluted share".
_SAME_LINE = terms_of("per diluted share; loss; profit; income")
_GAINS = terms_of("profit; income; net income; operating income")
# In "Robotics lost $2 million on sales of $9 million", the sales are that segment's too.
_ON_REVENUE = re.compile(r"\W*on\b")
_LAST_WORDS_OF_AN_ITEM = re.compile(r"(?:,|\band)\s*$|^\s*$")
_OF_A_TOTAL = re.compile(r"\W*Of (?:the|our|its|this|these|that|those)\b.*?, ")
_INCLUDING = re.compile(r"\W*(?:including|of which|which includ\w+)\b")


def assertions_in(sentence: str) -> list[Assertion]:
    mentions = periods_in(sentence)
    text = _RESPECTIVELY.sub(lambda match: " " * len(match[0]), without(mentions, sentence))
    clauses = clauses_of(text, amounts_to_match(text))
    found: list[Assertion] = []
    for at, clause in enumerate(clauses):
        is_a_total = at and clauses[at - 1].is_out_of_the_next
        read = _read(clause, [] if is_a_total else found, text[: clause.amount.start])
        found.append(replace(read, may_be_a_change=is_added(clause.lead)))
    found = list(_with_totals(found, clauses, text))
    found = with_periods(found, clauses, mentions, text)
    if _RESPECTIVELY.search(sentence):
        found = paired_in_order(found, clauses, mentions)
    return _completed(found)


def _read(clause: Clause, earlier: list[Assertion], before: str) -> Assertion:
    amount, lead = clause.amount, HEDGE.sub("", clause.lead)
    subject = subject_of(clause)
    is_change, direction = movement(amount, lead, clause.tail, before[-200:])
    if amount.unit is Unit.PERCENT and ANNUALIZED.search(lead + clause.tail):
        moves = (move for move in MOVE.finditer(lead) if move["down"])
        direction = -1 if amount.value < 0 or any(moves) else 1
        subject = subject if subject.terms or not earlier else earlier[-1].subject
        return Assertion(amount, subject, True, direction, is_annualized=True)
    is_base = bool(_COMPARED_FIGURE.search(lead)) and (bool(earlier) or _ends_in_from(lead))
    is_loss = is_loss_in(lead + clause.tail) or (amount.value < 0 and not is_change)
    if not earlier:
        return Assertion(amount, subject, is_change, direction, is_loss, is_base=is_base)
    last = earlier[-1]
    if amount.scale > 1:
        # "$128 million, or $2.46 per share, compared with $102 million" is back at the total.
        last = next((a for a in reversed(earlier) if "per_share" not in a.subject.terms), last)
    if subject.terms - subject.verbs - _SAME_LINE <= last.subject.terms:
        whole = last.subject.whole if subject.whole is None else subject.whole
        terms = last.subject.terms | subject.terms - terms_of("loss; profit; income")
        verbs = last.subject.verbs | subject.verbs
        subject = replace(last.subject, terms=terms, whole=whole, verbs=verbs)
        is_loss |= last.is_loss and not terms_of(lead + clause.tail) & _GAINS and not terms_of(lead)
        if is_base or not (is_change or direction or LINK.search(lead)):
            peer = next((a for a in reversed(earlier) if a.amount.unit is amount.unit), None)
            model = peer if is_base else last
            if model and model.is_change and not is_change and not _is_from_level(lead, amount):
                is_change, direction = True, model.direction
            is_base |= last.is_base and peer is last
    else:
        nearby = subject.nearby | last.subject.terms | last.subject.nearby
        subject, is_base = replace(subject, nearby=nearby), is_base and _ends_in_from(lead)
        if last.is_change and _is_next_in_a_list(clause, last):
            is_change, direction = True, last.direction
        if _ON_REVENUE.match(lead) and subject.terms == REVENUE:
            whose = last.subject.firm - METRICS - QUALIFIERS
            subject = replace(subject, terms=REVENUE | whose, owner=last.subject.owner)
    # "Compared with $3 billion used in 2022 to buy 22 million shares" is all about 2022.
    is_base |= last.is_base and not is_change and bool(_SAME_CLAUSE.fullmatch(clause.lead))
    return Assertion(amount, subject, is_change, direction, is_loss, is_base=is_base)


def _with_totals(found: list[Assertion], clauses: list[Clause], text: str) -> Iterator[Assertion]:
    """Marks the figures that are parts of another, or of what the text opens with."""
    opening = _OF_A_TOTAL.match(text)
    total = terms_of(opening[0]) if opening else frozenset()
    is_part = False
    for at, (assertion, clause) in enumerate(zip(found, clauses, strict=True)):
        before = text[clause.start : clause.amount.start]
        is_counted_out = clause.amount.unit is Unit.NUMBER and clause.tail.startswith(" were ")
        is_part = bool(
            (opening and opening.end() <= clause.amount.start)
            or (at and (_INCLUDING.match(before) or is_counted_out))
            or (is_part and _LAST_WORDS_OF_AN_ITEM.search(HEDGE.sub("", before)))
        )
        if clause.is_out_of_the_next:
            is_part, total = True, found[at + 1].subject.terms
        elif not is_part and not opening:
            total = assertion.subject.terms
        yield replace(assertion, part_of=total if is_part else None)


def _is_next_in_a_list(clause: Clause, last: Assertion) -> bool:
    """As the second figure is in "increases of $12 million in hosting and $9 million in pay"."""
    is_listed = _LAST_WORDS_OF_AN_ITEM.search(HEDGE.sub("", clause.lead))
    is_alike = clause.amount.unit is last.amount.unit
    return bool(is_listed) and is_alike and clause.tail.startswith((" in ", " for ", " from "))


def _ends_in_from(lead: str) -> bool:
    return lead.rstrip().lower().endswith("from")


def _is_from_level(lead: str, amount: WrittenAmount) -> bool:
    return _ends_in_from(lead) and amount.unit is not Unit.PERCENT


def _completed(found: list[Assertion]) -> list[Assertion]:
    """Shares what one figure's words say of its neighbour: "was $7.46, up from $6.08"."""
    done = list(found)
    for at, assertion in enumerate(found):
        kin = [other for other in found if other.subject.terms == assertion.subject.terms]
        if not assertion.subject.terms and at + 1 < len(found):
            done[at] = replace(assertion, subject=found[at + 1].subject)
        elif not assertion.is_change:
            is_sized = assertion.is_base or any(other.is_change for other in kin)
            said = next((other.direction for other in kin if other.is_base), 0)
            direction = 0 if is_sized else assertion.direction or said
            done[at] = replace(assertion, direction=direction)
    return done
