"""Reads what a sentence says with each figure: of what, for when, and which way it moved.

A draft and a filing's own prose are read by the same rules, so that they can be compared.
"""

import re
from dataclasses import dataclass, replace

from tieout.checking.amounts import HEDGE, Amount, Unit, amounts_in
from tieout.checking.clauses import Clause, clauses_of, listed
from tieout.checking.periods import Mention, When, mentions_in, without
from tieout.checking.terms import METRICS, Terms, firm_terms_of, terms_of, verbs_in


@dataclass(frozen=True, slots=True)
class Subject:
    terms: Terms = frozenset()
    firm: Terms = frozenset()
    """Those of the terms that the evidence may not lack."""
    nearby: Terms = frozenset()
    """Words elsewhere in the sentence that may also apply."""
    parts: tuple[Terms, ...] = ()
    """The things added up, if this is a sum, or the two of a difference."""
    is_difference: bool = False
    whole: Terms | None = None
    """What a percentage is a share of. Empty for a margin, which is on its own revenue."""
    verbs: Terms = frozenset()


@dataclass(frozen=True, slots=True)
class Assertion:
    amount: Amount
    subject: Subject
    is_change: bool = False
    direction: int = 0
    """1 for up and -1 for down: the sign of a change, or how a level is said to have moved."""
    is_loss: bool = False
    when: When | None = None
    base: When | None = None
    """The period compared with."""
    is_base: bool = False
    """Whether the figure is for that earlier period, as in "up from $6.08"."""


_UP = (
    r"rose|ris(?:e|es|en|ing)|gr[eo]w(?:s|n|ing|th)?|increas\w+|(?<!made )(?<!make )(?<!makes )"
    r"(?<!making )(?<!added )(?<!took )up(?! to\b)|higher|climb\w*|jump\w*|surg(?:e|ed|ing)|soar\w*"
    r"|gained|expan(?:d\w*|sion)|widen\w*|advanced|exceed\w*|rais(?:ed|ing)(?= [a-z]+ )|boosted|swelled|lifted"
)
_DOWN = (
    r"fell|fall(?:s|en|ing)?|declin\w+|decreas\w+|drop\w*|(?<!wrote )(?<!paid )(?<!write )down|lower(?:ed)?|slip\w*|slid|shr[aiu]nk\w*"
    r"|contract(?:ed|ion)|narrow\w+|dip(?:ped)?|plung\w+|tumbl\w+|reduc\w+|cut|eased|compress\w+|sank"
)
_MOVE = re.compile(
    rf"(?i)(?<![\w-])(?:(?P<up>{_UP})|(?P<down>{_DOWN})|improv\w+|changed?)(?![\w-])"
)
_MOVE_AFTER = re.compile(
    r"(?i)[\s\0]*(?:(?:net|organic|revenue|sales|earnings) ){0,2}(?:(?P<up>increase|rise|growth|jump"
    r"|higher|more|above|greater|expansion)|(?P<down>decrease|decline|drop|fall|reduction|lower|less"
    r"|fewer|below|contraction)|improvement)\b"
)
_MOVE_NOUN = re.compile(r"(?i)growth|(?:in|de)crease|decline|drop|rise|\w+ion|\w+ment|change|jump")
_LINK = re.compile(
    r"(?i)\b(to|at|of|was|were|is|are|reach\w*|total\w*|hit\w*|from|for|with)[\s\0:]*(?:an? )?$"
)
COMPARED = (
    r"compared (?:with|to)|comparison (?:with|to)|versus|vs\.?|against|relative to|from|than|since"
)
_COMPARED_FIGURE = re.compile(rf"(?i)^\W*(?:as |up |down )?(?:{COMPARED})(?!\w)|\bfrom\W*$")
_COMPARED_PERIOD = re.compile(
    rf"(?i)\b(?:{COMPARED}|(?<!\0 )over|exceeded|above|below)(?: (?:the|in|at|that|of|its|end|it"
    r"|was|they|were|start|beginning|as))* $"
)
_SHARE_OF = re.compile(r"(?i)\b(?:as (?:a )?)?(?:percent(?:age)?|share|proportion|%) of ([^,;]*)")
_LINKING_VERB = re.compile(r"(?i)\b(?:was|were|is|came|went|comes?|stood|for|in|during)\b")
_MARGIN = re.compile(r"(?i)\b(?:margins?|intensity|profit rate)\b")
_LOSS = re.compile(
    r"(?i)(?<!\()\b(?:loss(?:es)?|lost|negative|deficit|burn\w*|used (?:in|by|for)|used(?=.* activities)|activities.* used|outflow(?! for))\b"
)
# After a first figure, these do not start a new subject: "or $4.65 per diluted share".
_SAME_LINE = terms_of("per diluted share; loss; profit; income")
_LESS = re.compile(r"(?i)\b(?:less(?! than)|minus|exceeded)\b")


def assertions_in(sentence: str) -> list[Assertion]:
    mentions = mentions_in(sentence)
    text = without(mentions, sentence)
    clauses = clauses_of(text, amounts_in(text))
    found: list[Assertion] = []
    for clause in clauses:
        found.append(_read(clause, found))
    found = _with_periods(found, clauses, mentions, text)
    if "respectively" in text:
        found = _paired_in_order(found, clauses, mentions)
    return _completed(found)


def period_of(text: str) -> When | None:
    """The period that the text's last dated line is about, and not one that it compares with."""
    for line in reversed(text.splitlines()):
        for mention in mentions_in(line):
            is_compared = _COMPARED_PERIOD.search(line[max(0, mention.start - 50) : mention.start])
            if (mention.when.year or mention.when.quarter) and not is_compared:
                return mention.when
    return None


def _read(clause: Clause, earlier: list[Assertion]) -> Assertion:
    amount, lead = clause.amount, HEDGE.sub("", clause.lead)
    subject = _subject(clause)
    is_change, direction = _movement(amount, lead, clause.tail)
    is_base = bool(_COMPARED_FIGURE.search(lead)) and (bool(earlier) or _ends_in_from(lead))
    is_loss = bool(_LOSS.search(lead + clause.tail)) or (amount.value < 0 and not is_change)
    if not earlier:
        return Assertion(amount, subject, is_change, direction, is_loss, is_base=is_base)
    last = earlier[-1]
    if subject.terms - subject.verbs - _SAME_LINE <= last.subject.terms:
        whole = last.subject.whole if subject.whole is None else subject.whole
        terms = last.subject.terms | subject.terms - terms_of("loss; profit; income")
        verbs = last.subject.verbs | subject.verbs
        subject = replace(last.subject, terms=terms, whole=whole, verbs=verbs)
        is_loss |= last.is_loss and not terms_of(lead)
        if not is_change and not direction and not _LINK.search(lead) or is_base:
            peer = next((a for a in reversed(earlier) if a.amount.unit is amount.unit), None)
            model = peer if is_base else last
            if model and model.is_change and not is_change and not _is_from_level(lead, amount):
                is_change, direction = True, model.direction
            is_base |= last.is_base and peer is last
    else:
        nearby = subject.nearby | last.subject.terms | last.subject.nearby
        subject, is_base = replace(subject, nearby=nearby), is_base and _ends_in_from(lead)
    return Assertion(amount, subject, is_change, direction, is_loss, is_base=is_base)


def _ends_in_from(lead: str) -> bool:
    return lead.rstrip().lower().endswith("from")


def _is_from_level(lead: str, amount: Amount) -> bool:
    return _ends_in_from(lead) and amount.unit is not Unit.PERCENT


def _movement(amount: Amount, lead: str, tail: str) -> tuple[bool, int]:
    """Whether the figure is the size of a change, and which way the words say it went."""
    moves = list(_MOVE.finditer(lead))
    link = _LINK.search(lead)
    is_rate = amount.unit is Unit.PERCENT
    if after := _MOVE_AFTER.match(tail):
        return True, _direction(after)
    if is_rate and any(move[0].lower() == "growth" for move in moves):
        return True, -1 if amount.value < 0 else 1
    if amount.has_sign and (amount.unit is Unit.POINTS or (is_rate and not link) or moves):
        return not (link and link[1] == "to"), -1 if amount.value < 0 else 1
    if not moves:
        return amount.unit is Unit.POINTS, 0
    if link is None or amount.unit is Unit.POINTS:
        return True, _direction(moves[-1])
    if link[1].lower() in ("of", "was", "were", "is") and _MOVE_NOUN.fullmatch(moves[-1][0]):
        return True, _direction(moves[-1])
    is_trend = link[1].lower().startswith(("to", "from", "reach"))
    return False, _direction(moves[-1]) if is_trend else 0


def _direction(move: re.Match[str]) -> int:
    return 1 if move["up"] else -1 if move["down"] else 0


def _subject(clause: Clause) -> Subject:
    lead, tail = clause.lead, clause.tail
    whole: Terms | None = None
    if clause.amount.unit in (Unit.PERCENT, Unit.POINTS):
        if share := _SHARE_OF.search(lead):
            named = _MOVE.split(_LINKING_VERB.split(share[1])[0])[0]
            whole, lead = terms_of(named), lead.replace(f"of {named}", " ", 1)
        elif tail.startswith(" of "):
            named = re.split(r"\b(?:came|comes?|was|were|is|went)\b", tail)[0]
            whole, tail = terms_of(named), tail.removeprefix(named)
        if _MARGIN.search(lead + tail) and whole in (None, frozenset({"revenue"})):
            whole = frozenset()
    text = f"{lead} ; {tail}"
    terms = terms_of(lead) | terms_of(tail)
    if not terms & METRICS - {"per_share"} and re.search(r"(?i)\b(?:earn(?:ed|s)|lost)\b", lead):
        terms |= {"profit"}
    halves = _LESS.split(text)
    is_difference = len(halves) == 2 and all(map(terms_of, halves))
    parts = tuple(filter(None, map(terms_of, halves if is_difference else listed(text))))
    firm = firm_terms_of(lead) | firm_terms_of(tail)
    nearby = terms_of(clause.aside)
    parts = parts if len(parts) > 1 else ()
    return Subject(terms, firm, nearby, parts, is_difference, whole, verbs_in(text) - firm)


def _with_periods(
    found: list[Assertion], clauses: list[Clause], mentions: list[Mention], text: str
) -> list[Assertion]:
    """Each figure takes the period in its own clause, or else that of a figure beside it."""
    whens: list[When | None] = []
    bases: list[When | None] = []
    for assertion, clause in zip(found, clauses, strict=True):
        own = [m for m in mentions if clause.start <= m.start < clause.end]
        own.sort(key=lambda m: (m.start > clause.said_until, abs(m.start - clause.amount.start)))
        compared = [m for m in own if _is_compared(m, assertion, text)]
        whens.append(next((m.when for m in own if m not in compared), None))
        bases.append(next((m.when for m in compared), None))
    dated = []
    for at, assertion in enumerate(found):
        kin = [n for n, other in enumerate(found) if other.subject.terms == assertion.subject.terms]
        order = [at, *sorted(kin, key=lambda n: abs(n - at)), *range(at, -1, -1)]
        when = next(filter(None, (whens[n] for n in [*order, *range(at, len(found))])), None)
        base = next(filter(None, (bases[n] for n in order if n in kin)), None)
        dated.append(replace(assertion, when=when, base=base))
    return dated


def _is_compared(mention: Mention, assertion: Assertion, text: str) -> bool:
    if assertion.is_base:
        opens_sentence = mention.start < assertion.amount.start
        return not opens_sentence or bool(_COMPARED_PERIOD.search(text[: mention.start]))
    if mention.when.quarters_back and (assertion.is_change or assertion.direction):
        return True
    before = text[max(0, mention.start - 50) : mention.start]
    return bool(_COMPARED_PERIOD.search(before)) and not before.endswith("over the ")


def _paired_in_order(
    found: list[Assertion], clauses: list[Clause], mentions: list[Mention]
) -> list[Assertion]:
    """Reads "$5 and $4 in 2025 and 2024, respectively", and the like with a list of subjects."""
    runs: list[list[int]] = []
    for at, clause in enumerate(clauses):
        is_listed = re.fullmatch(r"[\s,]*(?:and )?", HEDGE.sub("", clause.lead))
        if runs and is_listed and clause.amount.unit is clauses[at - 1].amount.unit:
            runs[-1].append(at)
        else:
            runs.append([at])
    paired = list(found)
    for run in (run for run in runs if len(run) > 1):
        first, last = found[run[0]], found[run[-1]]
        own = [m for m in mentions if clauses[run[0]].start <= m.start < clauses[run[-1]].end]
        periods = own if len(own) == len(run) else mentions
        terms = first.subject.terms | last.subject.terms
        subject = replace(first.subject, terms=terms, whole=last.subject.whole)
        parts = first.subject.parts or last.subject.parts
        for place, at in enumerate(run):
            amount = found[at].amount
            is_loss = amount.value < 0 or (first.is_loss and not first.amount.has_sign)
            one = replace(first, amount=amount, subject=subject, is_loss=is_loss)
            if len(periods) == len(run):
                one = replace(one, when=periods[place].when, is_base=False)
            elif len(parts) == len(run):
                one = replace(one, subject=Subject(parts[place], nearby=terms, whole=subject.whole))
            paired[at] = one
    return paired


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
