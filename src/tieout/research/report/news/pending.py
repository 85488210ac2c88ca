"""What is under way at a report's date: deals, cuts, rates, rules and labor contracts."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import takewhile

from tieout.core.amounts.prose import measured_in
from tieout.core.forms import Theme
from tieout.core.periods.mentions import MONTH_NAMES, periods_in
from tieout.research.models import Claim
from tieout.research.report.essentials.matters import NOTABLE
from tieout.research.report.news.prose import (
    EXPECTS,
    LEAST_EVENT,
    ROUTINE,
    SUPPOSED,
    ProseSentence,
    has_lapsed,
    sentences_of,
    sentences_with,
    told,
)
from tieout.research.writers.quoting.context import FilingContext
from tieout.research.writers.quoting.informativeness import names_in

_A_YEAR = timedelta(days=380)
_OF_THE_BUSINESS = (Theme.DISCUSSION, Theme.STATEMENTS, Theme.BUSINESS, Theme.OTHER_EVENTS)

_DEAL = re.compile(
    r"\b(?:entered into|signed|reached|announced)\b.{0,120}agreements?\b.{0,200}?"
    r"\b(?:to|will) (?:acquire|sell|purchase|merge|divest|combine)\b"
    r"|\bagreed to (?:acquire|sell|purchase)\b|\bentered into .{0,30}(?:plan of merger|merger agr)"
    r"|\bannounced\b.{0,60}\b(?:plans?|intent(?:ion)?)\b.{0,60}"
    r"(?:spin|to (?:sell|acquire|separate)|to form (?:two|three))"
)
_TO_CLOSE = re.compile(
    r"\b(?:expect|anticipat|intend|target|work)\w*.{0,80}\b(?:to close|clos(?:e|ing) (?:of )?the"
    r"|be (?:completed|consummated)|complet(?:e|ing) the|will close)\b"
    r"|\b(?:closing|completion)\b.{0,40}\bis (?:\w+ly )?(?:expected|anticipated)"
    r"|\b(?:is|are|remains?) (?:still )?subject to .{0,80}(?:approval|closing conditions)"
)
_A_PRICE = re.compile(
    r"price|consideration|\bvalued?\b|\bfor (?:\w+ )?\W?\d|capital required|proceeds"
)
_JUST_AGREED = timedelta(days=60)
_A_SPLIT = re.compile(r"\bspin|to separate|to form (?:two|three)")
_PLANNED_SPLIT = re.compile(
    r"\b(?:planned|proposed|pending|plan to(?: pursue a)?) (?:spin|separat)"
)
_OVER = re.compile(r"(?<!\bbe )(?<!\bis )\b(?:completed|closed|consummated|terminated)\b")
_PARAGRAPHS_OF_A_DEAL, _BRIEF = 3, 180

_CUTS = re.compile(r"restructur|reorganiz|productivity|cost.(?:reduction|saving)|workforce")
_TO_COME = re.compile(
    rf"{EXPECTS.pattern}|\bwill (?:be|total|incur|record) (?:about |approx|\W?\d)"
)
_OF_STAFF = re.compile(r"\d ?(?:%|percent) of .{0,30}workforce|\d (?:positions|roles|employees)")
_COST_OR_SAVING = re.compile(r"charge|cost|expense|saving")
_RATES = re.compile(
    r"\brate (?:case|review|request|filing|proceeding)s?\b|\bbase rates?\b|revenue requirement"
    r"|\b(?:rate|revenue) (?:in|de)crease|(?:in|de)crease (?:\w+ ){0,4}(?:rates|revenues)"
)
_A_STEP = re.compile(r"\b(?:filed|request\w*|approv\w+|authoriz\w+|order|settlement|stipulat)")
_REGULATION = re.compile(r"regulat|\brate (?:matters|cases?|reviews?|proceedings|activit)")
_A_PROPOSAL = re.compile(
    r"\b(?:proposed|issued a proposal|introduced)\b.{0,120}\b(?:would|to) (?:\w+ )?"
    r"(?:lower|reduce|cut|cap|limit|decrease)\b.{0,80}\b(?:fee|rate|price|cap|reimbursement)s?\b"
)
_EXPIRES = re.compile(r"\bexpir|amendable")
_UNION = re.compile(r"(?i)collective(?:ly)? bargain|\bunions?\b(?<!european union)|labor agreement")
_A_TIME = re.compile(rf"\b(?:{'|'.join(MONTH_NAMES).lower()}),? \d|^subsequent to ")
_AFTER_THE_END = re.compile(r"subsequent to (?:the )?(?:end of|\w+.end\b)")
_NO_OCCASION = re.compile(r"(?i)\b(?:as of|at|through|due|until|by|from|to|ended|ending|\w+ing) $")
_SUBSEQUENT = re.compile(r"subsequent event")


def deals(context: FilingContext, later: Sequence[FilingContext], today: date) -> Iterator[Claim]:
    """Each with its price and when it is to close. `later` filings may say that it has."""
    stories = (_of_a_deal(each) for each in sentences_with(_DEAL, context))
    over = [s for filing in later for s in sentences_with(_OVER, filing)]
    parties: set[str] = set()
    for story in sorted(filter(None, stories), key=lambda s: (_size(s), len(s)), reverse=True):
        names = names_in(story[0].text)
        has_closed = any(names & names_in(each.text) for each in over)
        is_overdue = has_lapsed(story[-1].text, context, today)
        # The tellings of a split may name none of its parts.
        names = {"a split"} if _A_SPLIT.search(story[0].lowered) else names
        if not (has_closed or is_overdue or names & parties):
            shorter = (story, [story[0], story[-1]], story[:1])
            claims = next(filter(None, (told(each, "Pending deal") for each in shorter)), [])
            parties |= names if claims else set()
            yield from claims


def _of_a_deal(agreed: ProseSentence) -> list[ProseSentence]:
    opening = (
        agreed.introduced() if agreed.theme in (*_OF_THE_BUSINESS, Theme.LEGAL, Theme.OTHER) else []
    )
    story = [agreed, *takewhile(lambda each: not _DEAL.search(each.lowered), _after(agreed))]
    closing = [each for each in story if _TO_CLOSE.search(each.lowered)]
    dated = [each for each in closing if each.is_ahead and each.is_quotable][:1]
    sized = (each for each in story if each.size is not None and each.is_quotable)
    priced = [each for each in sized if _A_PRICE.search(each.lowered)][:1]
    # Long after a deal has closed, it is still told as agreed "subject to conditions".
    is_fresh = any(day > agreed.context.filing.filed - _JUST_AGREED for day in agreed.days[:1])
    is_open = closing or (is_fresh and "subject to" in agreed.lowered)
    is_open = is_open and not any(_OVER.search(each.lowered) for each in story)
    if _A_SPLIT.search(agreed.lowered):
        # It has no price, and is often told beside one that is done.
        planned = " ".join(s.text for s in sentences_with(_PLANNED_SPLIT, agreed.context))
        is_planned = is_open or any(name in planned for name in names_in(agreed.text))
        return [*opening, *dated] if opening and is_planned else []
    is_weighty = _size(priced) >= LEAST_EVENT if priced else dated and len(opening) == 1
    is_a_loan = "notes due" in agreed.lowered
    is_pending = opening and is_open and not is_a_loan
    return [*opening, *priced, *dated] if is_pending and is_weighty else []


def _after(first: ProseSentence) -> Iterator[ProseSentence]:
    """The rest of its paragraph, and the next ones under its heading."""
    yield from first.following
    assert first.context.parsed
    blocks = first.context.parsed.blocks[first.block.id + 1 :][: _PARAGRAPHS_OF_A_DEAL - 1]
    for block in takewhile(lambda each: not (each.level or each.cells), blocks):
        sentences = sentences_of(first.context, block)
        if not sentences or sentences[0].stands_alone:
            return
        yield from sentences


def since_the_period(context: FilingContext) -> Iterator[Claim]:
    """A large sum from anywhere, and any event that the company itself set apart."""
    stories = []
    for event in sentences_with(_A_TIME, context):
        is_routine = ROUTINE.search(event.lowered) or SUPPOSED.search(event.lowered)
        if is_routine or not _is_since_the_period(event):
            continue
        sequel = [each for each in event.following[:1] if _goes_on(event, each)]
        opening = event.introduced()
        # A lead from far back would be of another event.
        is_whole = opening == [event] or (opening and opening[0].following[0] == event)
        story = [*opening, *sequel] if is_whole else []
        if any(each.size is not None for each in (event, *sequel)):
            is_news = _size([event, *sequel]) >= NOTABLE
        else:
            # A purchase whose price is not given is a small one.
            is_news = event.is_under(_SUBSEQUENT) and "acqui" not in event.lowered
        if story and is_news:
            stories.append(story)
    for story in sorted(stories, key=_size, reverse=True):
        yield from told(story, "Since the period")


def _is_since_the_period(event: ProseSentence) -> bool:
    """By the first time that it names, which is that of an event and not of a balance."""
    end, filed = event.context.filing.period_end, event.context.filing.filed
    if event.theme not in _OF_THE_BUSINESS or end is None:
        return False
    if event.lowered.startswith("subsequent to"):
        return end in event.days[:1] or bool(_AFTER_THE_END.match(event.lowered))
    first = next(iter(periods_in(event.text)), None)
    if not (first and first.when.year and first.when.month):
        return False
    day = first.when.date or date(first.when.year, first.when.month, 1)
    return end < day <= filed and not _NO_OCCASION.search(event.text, 0, first.start)


def _goes_on(event: ProseSentence, sequel: ProseSentence) -> bool:
    """It gives the price that the event lacked, or what came of an event that has none."""
    is_another = _is_since_the_period(sequel)
    is_its_size = _A_PRICE.search(sequel.lowered) or sequel.is_ahead
    adds = is_its_size if sequel.size is not None else event.start == 0 or len(sequel.text) < _BRIEF
    return event.size is None and adds and sequel.is_quotable and not is_another


def restructuring(context: FilingContext, today: date) -> Iterator[Claim]:
    """What a plan is still to cost or to save."""
    stories = []
    for each in sentences_with(_TO_COME, context):
        if each.theme not in _OF_THE_BUSINESS or SUPPOSED.search(each.lowered):
            continue
        has_a_cost = _COST_OR_SAVING.search(each.lowered) and _size([each]) >= NOTABLE
        is_sized = has_a_cost or _OF_STAFF.search(each.lowered)
        if is_sized and not has_lapsed(each.text, context, today):
            stories.append(each.introduced())
    # "The total charge" of a plan that the paragraph does not name could be of any.
    named = (story for story in stories if any(_CUTS.search(each.lowered) for each in story))
    for story in sorted(named, key=_size, reverse=True):
        # A company may have several plans, and the day of its announcement says which this is.
        announced = [
            s for s in story[0].paragraph[:1] if len(story) > 1 and s.days and s.stands_alone
        ]
        saved = [s for s in story[-1].following if _is_a_saving(s)]
        in_full = [*announced, *story, *saved[:1]]
        yield from told(in_full, "Restructuring") or told(story, "Restructuring")


def _is_a_saving(sentence: ProseSentence) -> bool:
    is_sized = "saving" in sentence.lowered and sentence.size is not None
    return is_sized and bool(EXPECTS.search(sentence.lowered))


def rate_cases(context: FilingContext, today: date) -> Iterator[Claim]:
    """A request gives way to the order on it, so each heading has only its last word."""
    last_words: dict[tuple[str, ...], tuple[date, list[ProseSentence]]] = {}
    for each in sentences_with(_RATES, context):
        if not each.is_under(_REGULATION) or each.theme is Theme.RISKS or each.size is None:
            continue
        steps = [s for s in each.paragraph if s.days and _A_STEP.search(s.lowered)]
        for step in [step for step in steps if step.start <= each.start][-1:]:
            # What followed, or else when a decision is due.
            later = [s for s in each.following if s in steps or s.is_ahead][-1:]
            day, story = min(step.days[0], today), step.introduced()
            if story and day >= last_words.get(each.block.path, (today - _A_YEAR,))[0]:
                last_words[each.block.path] = day, [*story, each, *later]
    stories = (story for _, story in last_words.values() if _size(story) >= NOTABLE)
    for story in sorted(stories, key=_size, reverse=True):
        whose = "" if _REGULATION.search(story[0].subject.lower()) else story[0].subject
        yield from told(story, whose or "Rates")


def proposed_rules(context: FilingContext, today: date) -> Iterator[Claim]:
    """One that would cut a regulated price, if it is of the last year and says by how much."""
    for each in sentences_with(_A_PROPOSAL, context):
        is_of_the_law = each.is_under(_REGULATION) or each.theme is Theme.RISKS
        is_new = any(today - day < _A_YEAR for day in each.days[:1])
        if is_of_the_law and is_new and measured_in(each.text) and "tax" not in each.lowered:
            yield from told(each.introduced(), "Proposed rule")


def labor_contracts(context: FilingContext, today: date) -> Iterator[Claim]:
    for each in sentences_with(_EXPIRES, context):
        around = (each.block.label, *(cell.header for cell in each.block.cells))
        is_of_a_union = _UNION.search(" ".join((each.text, *around)))
        is_particular = names_in(each.text) or measured_in(each.text)
        if is_of_a_union and is_particular and _is_within_a_year(each, today):
            yield from told(each.introduced(), each.block.label or "Labor contracts")


def _is_within_a_year(sentence: ProseSentence, today: date) -> bool:
    return any(today < day <= today + _A_YEAR for day in sentence.days)


def _size(story: Sequence[ProseSentence]) -> float:
    return max((each.size for each in story if each.size is not None), default=-1)
