"""Reads what a sentence says with each figure: of what, for when, and which way it moved.

A draft and a filing's own prose are read by the same rules, so that they can be compared.
"""

import re
from dataclasses import replace

from tieout.checking.amounts import HEDGE, Amount, Unit, amounts_in
from tieout.checking.clauses import Clause, clauses_of, listed
from tieout.checking.mentions import mentions_in, without
from tieout.checking.movement import GAIN, LINK, MOVE, is_loss_in, movement
from tieout.checking.statements import Assertion, Subject
from tieout.checking.terms import (
    METRICS,
    QUALIFIERS,
    Terms,
    firm_terms_of,
    owner_in,
    terms_of,
    verbs_in,
)
from tieout.checking.timing import COMPARED, paired_in_order, with_periods

_COMPARED_FIGURE = re.compile(
    rf"(?i)^\W*(?:as |up |down )?(?:{COMPARED})(?!\w)|^, when\b|\bfrom\W*$"
)
_SHARE_OF = re.compile(r"(?i)\b(?:as (?:a )?)?(?:percent(?:age)?|share|proportion|%) of ([^,;]*)")
_LINKING_VERB = re.compile(r"(?i)\b(?:was|were|is|came|went|comes?|stood|for|in|during)\b")
_MARGIN = re.compile(r"(?i)\b(?:margins?|intensity|profit rate)\b")
_DENIED = re.compile(r"(?i)(?:\bnot|n['’]t|\bnever)(?: \w+){0,2} $")
_ANNUALIZED = re.compile(r"(?i)\bcagr\b|\bcompound(?:ed)? annual(?: growth)?(?: rate)?")
_FUTURE = re.compile(r"\b(?:will|should|(?:plans?|intends?|aims?) to|targets|projects|sees)\b")
_SAME_CLAUSE = re.compile(r",? or | ?(?:to|for|on|of) [a-z ]*[a-z] ")
_RESPECTIVELY = re.compile(r",? respectively,?")
# After a first figure, these do not start a new subject: "or $4.65 per diluted share".
_SAME_LINE = terms_of("per diluted share; loss; profit; income")
_GAINS = terms_of("profit; income; net income; operating income")
_REVENUE = frozenset({"revenue"})
# In "Robotics lost $2 million on sales of $9 million", the sales are that segment's too.
_ON_REVENUE = re.compile(r"\W*on\b")
_LESS = re.compile(r"(?i)\b(?:less(?! than)|minus|exceeded)\b")


def assertions_in(sentence: str) -> list[Assertion]:
    mentions = mentions_in(sentence)
    text = _RESPECTIVELY.sub(lambda match: " " * len(match[0]), without(mentions, sentence))
    clauses = clauses_of(text, amounts_in(text))
    found: list[Assertion] = []
    for clause in clauses:
        found.append(_read(clause, found, text[: clause.amount.start]))
    found = with_periods(found, clauses, mentions, text)
    if _RESPECTIVELY.search(sentence):
        found = paired_in_order(found, clauses, mentions)
    return _completed(found)


def _read(clause: Clause, earlier: list[Assertion], before: str) -> Assertion:
    amount, lead = clause.amount, HEDGE.sub("", clause.lead)
    subject = _subject(clause)
    is_change, direction = movement(amount, lead, clause.tail, before[-200:])
    if amount.unit is Unit.PERCENT and _ANNUALIZED.search(lead + clause.tail):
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
        if _ON_REVENUE.match(lead) and subject.terms == _REVENUE:
            whose = last.subject.firm - METRICS - QUALIFIERS
            subject = replace(subject, terms=_REVENUE | whose, owner=last.subject.owner)
    # "Compared with $3 billion used in 2022 to buy 22 million shares" is all about 2022.
    is_base |= last.is_base and not is_change and bool(_SAME_CLAUSE.fullmatch(clause.lead))
    return Assertion(amount, subject, is_change, direction, is_loss, is_base=is_base)


def _ends_in_from(lead: str) -> bool:
    return lead.rstrip().lower().endswith("from")


def _is_from_level(lead: str, amount: Amount) -> bool:
    return _ends_in_from(lead) and amount.unit is not Unit.PERCENT


def _subject(clause: Clause) -> Subject:
    lead = clause.lead if clause.amount.unit is Unit.DOLLARS else GAIN.sub(" ", clause.lead)
    lead, tail = _ANNUALIZED.sub(" ", HEDGE.sub("", lead)), _ANNUALIZED.sub(" ", clause.tail)
    whole: Terms | None = None
    if clause.amount.is_multiple and terms_of(tail) & METRICS:
        whole, tail = terms_of(tail), ""
    elif clause.amount.unit in (Unit.PERCENT, Unit.POINTS):
        if share := _SHARE_OF.search(lead):
            named = MOVE.split(_LINKING_VERB.split(share[1])[0])[0]
            whole, lead = terms_of(named) or _REVENUE, lead.replace(f"of {named}", " ", 1)
        elif tail.startswith(" of "):
            named = re.split(r"\b(?:came|comes?|was|were|is|went)\b", tail)[0]
            whole, tail = terms_of(named) or _REVENUE, tail.removeprefix(named)
        if _MARGIN.search(lead + tail) and whole in (None, _REVENUE):
            whole = frozenset()
    text = f"{lead} ; {tail}"
    terms = terms_of(lead) | terms_of(tail)
    if not terms & METRICS - {"per_share"} and re.search(r"(?i)\b(?:earn(?:ed|s)|lost)\b", lead):
        terms |= {"profit"}
    if terms - verbs_in(text) - owner_in(lead) - {"per_share"} == {"loss"}:
        terms = terms - {"loss"} | {"profit"}
    if _DENIED.search(HEDGE.sub("", lead)):
        terms |= terms_of("denied")
    halves = _LESS.split(text)
    is_difference = len(halves) == 2 and all(map(terms_of, halves))
    parts = tuple(filter(None, map(terms_of, halves if is_difference else listed(text))))
    firm = firm_terms_of(lead) | firm_terms_of(tail)
    nearby = terms_of(_FUTURE.sub("expect", clause.aside))
    parts = parts if len(parts) > 1 else ()
    verbs = verbs_in(text) - firm
    return Subject(terms, firm, nearby, parts, is_difference, whole, verbs, owner_in(lead))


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
