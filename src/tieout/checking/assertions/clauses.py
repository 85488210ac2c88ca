"""Shares out the words of a sentence among its figures."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from tieout.checking.assertions.terms import METRICS, phrase_spans, terms_of, verbs_in
from tieout.core.amounts.models import WrittenAmount


@dataclass(frozen=True, slots=True)
class Clause:
    amount: WrittenAmount
    lead: str
    """The words before the figure that say what it is."""
    tail: str
    aside: str
    """The causes and remarks around them."""
    start: int
    end: int
    said_until: int
    """Where the tail ends and any remark begins."""
    is_out_of_the_next: bool = False


_CAUSE = (
    r"due (?:primarily |mainly |largely )?to|driven|reflect\w+|because|thanks to|owing to|helped"
    r"|led by|primarily|mainly|largely|mostly|partially|partly|offset by|as a result|resulting"
    r"|despite|amid|fueled|boosted by|on (?:higher|lower|strong\w*|weak\w*|the back)|according to"
    r"|(?<=[\0\w] )as (?!of\b|a\b|compared|well|at\b)|defined as|calculated as|measured as"
)
# Where one figure's words end and the next one's begin, the surest sign first.
_BREAKS = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r";|\b(?:while|whereas|but|although|though)\b|, (?:and|when)\b",
        r",? (?:as )?(?:compare[ds] (?:with|to)|versus|vs\.?|against|(?:up|down) from)[^,\0]*$",
        rf",|\(|—| – |\b(?:{_CAUSE}|including|of which)\b",
        r"\b(?:and|or|plus|exceeded|topped|trailed)\b",
        r"\b(?:from|to|for|on|at|with|by|up|down)\b(?: \w+){0,2} ?$|\bfrom an? (?:\w+ ){1,3}of $",
    )
)
_REMARK = re.compile(
    rf"(?i)[,;(—]| – |\b(?:{_CAUSE}|which|while|but|including|following"
    r"|even as|after(?! tax)|to (?:support|fund|finance))\b"
    r"|\band (?:no|that|it|we|they|there|will|expects|[a-z]+ed (?:an?|the|its))\b"
)
# What follows a figure that is the subject's own: "Revenue of $5 billion | covered the dividend".
_PREDICATE = re.compile(r" (?:[a-z]+ed|w(?:as|ere)|is|are|compares)\b")
_TAKES_AN_OBJECT = re.compile(r" (?!across|versus|plus|less)[a-z]{3,}(?:s|ed) (?:an?|the|our|its) ")
# What is left of a clause after a remark: "317 stores, or 14% of the total, | were in Canada".
_RESUMED = re.compile(r"[^,]*,( (?:were|was|are|is) [^,;]*)")
# In "$4 billion of the $6 billion price | went to the brand", the rest is about the first figure.
_OUT_OF = re.compile(r" of (?:the|our|its) ")
_PAST_THE_NOUN = re.compile(r" (?:to|was|were|is|went|came)\b.*")
_PREAMBLE = re.compile(
    rf"(?i)(?:, |^\W*)(?:{_CAUSE}|which|with|after|although|while|following)\b[^,]*,(?=.*\w)"
)
_LAST_CLAUSE = re.compile(
    rf"(?i).*(?:;|, (?:and|but) (?=.*\b(?:was|were|\w+ed)\b)|\b(?:{_CAUSE})\b)"
)
_A_CAUSE = re.compile(rf"(?i)\b(?:{_CAUSE})\b")
_LAST_ITEM = re.compile(r" (?:and|plus) ")
_LISTING = re.compile(r",? (?:and|plus) |, ")


def clauses_of(text: str, amounts: list[WrittenAmount]) -> list[Clause]:
    cuts = [0]
    for amount, following in pairwise(amounts):
        cuts.append(amount.end + _cut(text[amount.end : following.start]))
    cuts.append(len(text))
    clauses = [_clause(text, amount, *cuts[at : at + 2]) for at, amount in enumerate(amounts)]
    for at, remark in enumerate(clauses[1:]):
        resumed = _RESUMED.match(text, remark.amount.end, remark.end)
        if resumed and remark.lead == ", or ":
            clauses[at] = replace(clauses[at], tail=clauses[at].tail + resumed[1])
        elif _OUT_OF.fullmatch(text, amounts[at].end, remark.amount.start):
            clauses[at] = replace(clauses[at], tail=remark.tail, is_out_of_the_next=True)
            clauses[at + 1] = replace(remark, tail=_PAST_THE_NOUN.sub("", remark.tail))
    return clauses


def before_causes(text: str, start: int) -> str:
    """The text up to the first "due to" or the like that comes after `start`."""
    cause = _A_CAUSE.search(text, start)
    return text[: cause.start()] if cause else text


def listed(text: str) -> list[str]:
    """The items of "dividends and buybacks", where "research and development" is one."""
    if not _outside_names(_LAST_ITEM, text):
        return [text]
    edges = [0, *(at for m in _outside_names(_LISTING, text) for at in m.span()), len(text)]
    return [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def _cut(gap: str) -> int:
    breaks = (match for pattern in _BREAKS for match in _outside_names(pattern, gap))
    return next((match.start() for match in breaks), 0)


def _outside_names(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    matches = list(pattern.finditer(text))
    spans = phrase_spans(text) if matches else []
    return [m for m in matches if not any(start < m.start() < end for start, end in spans)]


def _clause(text: str, amount: WrittenAmount, start: int, end: int) -> Clause:
    before, after = text[start : amount.start], text[amount.end : end]
    remark = next(iter(_outside_names(_REMARK, after)), None)
    tail = after[: remark.start()] if remark else after
    lead = _PREAMBLE.sub(" ", before)
    if earlier := _LAST_CLAUSE.match(lead):
        last = lead[earlier.end() :]
        lead = last if start or terms_of(last + tail) - verbs_in(last) else lead
    predicate = _PREDICATE.search(tail)
    is_about_another = predicate and terms_of(tail[predicate.start() :]) & METRICS
    if lead.endswith(" of ") and terms_of(lead) & METRICS:
        if predicate and is_about_another:
            tail = tail[: predicate.start()]
        elif _TAKES_AN_OBJECT.match(tail):
            tail = ""
    return Clause(amount, lead, tail, f"{before} ; {after}", start, end, amount.end + len(tail))
