"""Reads what one figure measures, from the words of its own clause."""

import re

from tieout.checking.assertions.amounts import is_multiple
from tieout.checking.assertions.clauses import Clause, listed
from tieout.checking.assertions.models import Subject
from tieout.checking.assertions.movement import GAIN, MOVE
from tieout.checking.assertions.terms import (
    METRICS,
    REVENUE,
    Terms,
    firm_terms_of,
    names_in,
    owner_in,
    terms_of,
    verbs_in,
)
from tieout.core.amounts.models import Unit
from tieout.core.amounts.prose import HEDGE

_SHARE_OF = re.compile(r"(?i)\b(?:as (?:a )?)?(?:percent(?:age)?|share|proportion|%) of ([^,;]*)")
_LINKING_VERB = re.compile(r"(?i)\b(?:was|were|is|came|went|comes?|stood|for|in|during)\b")
_MARGIN = re.compile(r"(?i)\b(?:margins?|intensity|profit rate)\b")
_DENIED = re.compile(r"(?i)(?:\bnot|n['’]t|\bnever)(?: \w+){0,2} $")
_SUPPOSED = re.compile(r"\bwould\b")
ANNUALIZED = re.compile(r"(?i)\bcagr\b|\bcompound(?:ed)? annual(?: growth)?(?: rate)?")
_FUTURE = re.compile(r"\b(?:will|should|(?:plans?|intends?|aims?) to|targets|projects|sees)\b")
_SPENT = re.compile(r"(?i)\b(?:spen[dt]|invested\b|investing in|outlay)")
_CASH_OF_OPERATIONS = terms_of("operations; cash")
_BUYERS = terms_of("customers; clients")
_LESS = re.compile(r"(?i)\b(?:less(?! than)|minus|exceeded)\b")


def subject_of(clause: Clause) -> Subject:
    lead = clause.lead if clause.amount.unit is Unit.MONEY else GAIN.sub(" ", clause.lead)
    lead, tail = ANNUALIZED.sub(" ", HEDGE.sub("", lead)), ANNUALIZED.sub(" ", clause.tail)
    whole: Terms | None = None
    named = ""
    if is_multiple(clause.amount) and terms_of(tail) & METRICS:
        whole, tail = terms_of(tail), ""
    elif clause.amount.unit in (Unit.PERCENT, Unit.POINTS):
        if share := _SHARE_OF.search(lead):
            named = MOVE.split(_LINKING_VERB.split(share[1])[0])[0]
            whole, lead = terms_of(named) or REVENUE, lead.replace(f"of {named}", " ", 1)
        elif tail.startswith(" of "):
            named = re.split(r"\b(?:came|comes?|was|were|is|went)\b", tail)[0]
            whole, tail = terms_of(named) or REVENUE, tail.removeprefix(named)
        if _MARGIN.search(lead + tail) and whole in (None, REVENUE):
            whole = frozenset()
    text = f"{lead} ; {tail}"
    terms = terms_of(lead) | terms_of(tail)
    if not terms & METRICS - {"per_share"} and re.search(r"(?i)\b(?:earn(?:ed|s)|lost)\b", lead):
        terms |= {"profit"}
    if terms - verbs_in(text) - owner_in(lead) - {"per_share"} == {"loss"}:
        terms = terms - {"loss"} | {"profit"}
    if terms - verbs_in(text) == _CASH_OF_OPERATIONS:
        terms = terms - _CASH_OF_OPERATIONS | {"operating_cash_flow"}
    if "property" in terms and _SPENT.search(text):
        terms = terms - {"property"} | {"capex"}
    if _DENIED.search(HEDGE.sub("", lead)):
        terms |= terms_of("denied")
    if _SUPPOSED.search(lead):
        terms |= terms_of("impact")
    halves = _LESS.split(text)
    is_difference = len(halves) == 2 and all(map(terms_of, halves))
    parts = tuple(filter(None, map(terms_of, halves if is_difference else listed(text))))
    firm = firm_terms_of(lead) | firm_terms_of(tail) | names_in(f"of {named}")
    nearby = terms_of(_FUTURE.sub("expect", clause.aside))
    parts = parts if len(parts) > 1 else ()
    # All revenue comes from customers, so to say so narrows nothing.
    verbs = verbs_in(text).union(terms & _BUYERS if terms >= REVENUE else ()) - firm
    return Subject(terms, firm, nearby, parts, is_difference, whole, verbs, owner_in(lead))
