"""Prints the figure for each `{F7}`, provided that the words around it describe that figure."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tieout.checking.assertions.reader import stated_in
from tieout.checking.assertions.words import WordUse, words_of
from tieout.core import metrics
from tieout.core.figures import FigureStatus, Nature
from tieout.core.periods.mentions import Mention, periods_in
from tieout.core.periods.models import PARTS_OF_A_YEAR, Period, When
from tieout.research.facts.models import PLACEHOLDER, FactSheet, SheetFact
from tieout.research.facts.wording import TiedFigure, Words, claim_of, during, named, text_of
from tieout.research.models import Claim
from tieout.research.writers.checks import Rejected
from tieout.research.writers.model.support import is_name_of
from tieout.text.clauses import clauses_of, terms_of
from tieout.text.direction import FALL, MOVEMENT, RISE

_MOVED = re.compile(rf"{MOVEMENT.pattern}(?: by| of)? $")
_LOSS = re.compile(r"\b(?:loss(?:es)?|lost)\b", re.I)
_BENEFIT = re.compile(r"\bbenefit\b", re.I)
_INCOME = re.compile(r"(?i)\b(operating|net|pretax) (?:income|profit)(?= (?:was|of) \{(F\d+)\})")
_PHRASE_END = re.compile(r"[,;:(.]| (?:and|with|on|or|from|after|including) ")
_COMPARED = re.compile(r"\b(?:from|against|versus|vs\.?|with|to|than|over) (?:the )?$")
_COMPARED_WITH = re.compile(r"\b(?:from|against|versus|compared (?:with|to)) $")
_FIRST_STATEMENT = re.compile(r".*\b(?:was|were|had|has|rose|fell|grew)\b.* and ")
_OF_THE_WHOLE = re.compile(r"\b(?:total|company|consolidated|overall|group)", re.I)
_NARROWING = (WordUse.METRIC, WordUse.NAME, WordUse.NOUN)


@dataclass(frozen=True)
class _Use:
    """A placeholder with the words that say what it is."""

    name: str
    fact: SheetFact
    is_change: bool
    before: str
    """The whole claim up to it."""
    lead: str
    tail: str
    """The words of its own phrase, before and after it."""
    after: str

    @property
    def phrase(self) -> str:
        return f"{self.lead} {self.tail}"


def cited_in(text: str, sheet: FactSheet) -> list[SheetFact]:
    names = dict.fromkeys(found[1] for found in PLACEHOLDER.finditer(text))
    return [sheet.by_id[name] for name in names if name in sheet.by_id]


def restored(text: str, names: Sequence[str], sheet: FactSheet, said: str) -> str:
    """With its placeholder for a figure that was copied from the sheet, and not from `said`."""
    for name in filter(sheet.by_id.__contains__, names):
        fact = sheet.by_id[name]
        spellings = {f"{{{name}}}": fact.figure.text}
        if fact.growth:
            spellings[f"{{{name}.change}}"] = fact.rate(abs(fact.growth)).text
        for placeholder, figure in spellings.items():
            if figure not in said:
                text = re.sub(rf"(?<![\w.,]){re.escape(figure)}(?![.,]?\d)", placeholder, text)
    return text


def filled(text: str, sheet: FactSheet, company: str) -> Claim | Rejected:
    """Its period is that of its facts, if its words give none."""
    text = _INCOME.sub(lambda found: _as_a_loss(found, sheet), text)
    words: Words = ()
    uses: list[_Use] = []
    done = 0
    for found in PLACEHOLDER.finditer(text):
        fact = sheet.by_id.get(found[1])
        if fact is None or (found[2] and not fact.change):
            return Rejected((f"There is no {found[0]} among the facts. Leave it out.",))
        use = _use(text, found, done, fact)
        if faults := list(_faults(use, uses[-1] if uses else None, company)):
            return Rejected((f"{{{use.name}}} is {fact.name} {during(fact.period)}. {faults[0]}",))
        words += (text[done : found.start()], *_printed(use))
        uses.append(use)
        done = found.end()
    if re.search(r"\{|\}|\bF\d+\b", PLACEHOLDER.sub("", text)) and sheet.facts:
        return Rejected(("Write a fact exactly as {F1} or {F1.change}.",))
    claim = replace(claim_of((*words, text[done:])), is_from_xbrl=False)
    if uses and not any(_names_a_time(mention.when) for mention in periods_in(text)):
        claim = replace(claim, period=named(uses[0].fact.period))
    return claim


def _as_a_loss(found: re.Match[str], sheet: FactSheet) -> str:
    """Nobody writes "operating income was a loss of"."""
    fact = sheet.by_id.get(found[2])
    return f"{found[1]} loss" if fact and fact.is_loss else found[0]


def _use(text: str, found: re.Match[str], done: int, fact: SheetFact) -> _Use:
    before, after = text[: found.start()], text[found.end() :]
    clause = clauses_of(text[done : found.start()] + "X")[-1].text.removesuffix("X")
    # The "and" of "cash and equivalents" ends no phrase.
    for name in (fact.part.name, fact.measure) if fact.part else (fact.measure,):
        joined = name.replace(" and ", " & ").replace(", ", " ")
        clause = re.sub(re.escape(name), joined.replace("\\", ""), clause, flags=re.I)
    # "In Europe, revenue was" is all one phrase, but not "demand was weak, and margin was".
    is_second = done or _FIRST_STATEMENT.match(clause)
    lead = re.split(r"(?:,| and| with) ", clause)[-1] if is_second else clause
    following = clauses_of("X" + after.partition("{")[0])[0].text.removeprefix("X")
    tail = _PHRASE_END.split(following)[0]
    return _Use(found[1], fact, bool(found[2]), before, lead, tail, after)


def _printed(use: _Use) -> Words:
    """Without the "up" or "a loss of" that the model's own words have said."""
    fact = use.fact
    words = fact.change if use.is_change else fact.value
    opening = _LOSS if fact.is_loss else _BENEFIT
    is_said = _MOVED.search(use.before) if use.is_change else opening.search(use.lead)
    has_opening = len(words) == 2 and isinstance(words[1], TiedFigure)
    return words[1:] if is_said and has_opening else words


def _faults(use: _Use, previous: _Use | None, company: str) -> Iterator[str]:
    fact = use.fact
    if stranger := _stranger(use, company):
        yield f'It is not "{stranger}". Call it "{fact.name}", in a clause of its own.'
    if not _has_measure(use, previous):
        yield f'Say "{fact.measure}" before it.'
    if not _has_scope(use, previous, company):
        yield f'Say "{fact.part.name if fact.part else "total"} {fact.measure}" before it.'
    if not all(_has_period(use, mention, text) for mention, text in _periods(use)):
        yield "Name that period and no other. Its change is on a year earlier."
    if use.is_change and _MOVED.search(use.before) and not fact.growth:
        yield f'Its change reads "{text_of(fact.change)}". Put it after a comma, with no verb.'
    if _is_reversed(use):
        yield f"It is {text_of(fact.change)}. Keep that direction."
    yield from _faults_of_nature(use)


def _stranger(use: _Use, company: str) -> str | None:
    """A word that would make it another measure, or that of another part of the company."""
    fact = use.fact
    own = {word.term for word in words_of(fact.name)}
    narrowing = (word for word in words_of(f"the {use.phrase}") if word.use in _NARROWING)
    for word in narrowing:
        is_filer = is_name_of(company, re.sub(r"['’]s$", "", word.text))
        is_own = word.term in own or _means(word.text, fact) or word.text.lower() == "segment"
        if not (is_own or is_filer):
            return word.text
    return None


def _means(words: str, fact: SheetFact) -> bool:
    mentioned = {metric.key for found in metrics.mentions(words) for metric in found.metrics}
    return fact.metric in mentioned or (not mentioned and terms_of(fact.measure) <= terms_of(words))


def _has_measure(use: _Use, previous: _Use | None) -> bool:
    fact = use.fact
    if _means(use.phrase, fact) or terms_of(fact.measure) <= terms_of(use.phrase):
        return True
    if metrics.mentions(use.phrase):
        return False
    if previous:
        return previous.fact.measure == fact.measure
    earlier = metrics.mentions(use.before)
    return bool(earlier) and _means(use.before[earlier[-1].start : earlier[-1].end], fact)


def _has_scope(use: _Use, previous: _Use | None, company: str) -> bool:
    """A later figure is taken to be of the same part as the one before, unless it says not."""
    part = use.fact.part
    if part and terms_of(part.name) <= terms_of(use.phrase):
        return True
    is_whole = _OF_THE_WHOLE.search(use.lead) is not None
    if part:
        return previous is not None and previous.fact.part == part and not is_whole
    names_filer = any(is_name_of(company, word) for word in re.findall(r"[A-Z]\w+", use.lead))
    return previous is None or previous.fact.part is None or is_whole or names_filer


def _periods(use: _Use) -> list[tuple[Mention, str]]:
    """Those of its own phrase; or else the nearest before it, or after it, that names a time."""
    own = [(mention, text) for text in (use.lead, use.tail) for mention in periods_in(text)]
    if use.is_change:
        own += [(m, use.after) for m in periods_in(use.after)[:1] if m.start <= len(" from the ")]
    if any(_names_a_time(mention.when) for mention, _ in own):
        return own
    around = [(mention, use.before) for mention in reversed(periods_in(use.before))]
    around += [(mention, use.after) for mention in periods_in(use.after)]
    return own + [pair for pair in around if _names_a_time(pair[0].when)][:1]


def _names_a_time(when: When) -> bool:
    return bool(when.year or when.quarter or when.month)


def _has_period(use: _Use, mention: Mention, text: str) -> bool:
    fact, when = use.fact, mention.when
    is_base = _COMPARED.search(text, 0, mention.start) is not None
    if when.quarters_back:
        is_of_a_move = use.is_change or is_base or MOVEMENT.search(use.lead) is not None
        return is_of_a_move and (when.quarters_back == 4 or not use.is_change)
    period = fact.year_ago.period if is_base and fact.year_ago else fact.period
    return _agrees(when, period)


def _agrees(when: When, period: Period) -> bool:
    end = period.end
    quarter = PARTS_OF_A_YEAR.get(period.fiscal_period, (None,))[0]
    is_a_bare_year = when.year and not (when.quarter or when.month or when.months)
    months = 12 if is_a_bare_year else when.months
    said_and_true = (
        (when.year, end.year if when.month or when.is_calendar else period.fiscal_year),
        (when.fiscal_year, period.fiscal_year),
        (when.quarter, quarter),
        (when.month, end.month),
        (None if period.is_instant else months, period.months),
    )
    return all(said is None or said == true for said, true in said_and_true)


def _is_reversed(use: _Use) -> bool:
    fact = use.fact
    is_sequential = any(m.when.quarters_back == 1 for m in periods_in(use.phrase))
    if fact.year_ago is None or is_sequential:
        return False
    moved = fact.amount.value - fact.year_ago.amount.value
    if _LOSS.search(use.lead):
        moved = -moved
    rose, fell = bool(RISE.search(use.lead)), bool(FALL.search(use.lead))
    return rose != fell and (moved <= 0 if rose else moved >= 0)


def _faults_of_nature(use: _Use) -> Iterator[str]:
    fact = use.fact
    if _LOSS.search(use.lead) and fact.amount.value > 0 and "loss" not in fact.measure:
        yield "It is not a loss."
    if use.is_change:
        return
    for stated in stated_in(f"{use.lead}{fact.figure.text}{use.tail}")[-1:]:
        is_adjusted = bool(fact.metric and metrics.get(fact.metric).adjusts)
        if stated.nature is Nature.CHANGE or _COMPARED_WITH.search(use.lead):
            yield f"It is the period's own amount. For the change, write {{{use.name}.change}}."
        if stated.status is not FigureStatus.ACTUAL:
            yield "It is a result, not a forecast."
        if fact.metric and (stated.basis not in (None, "GAAP")) != is_adjusted:
            yield f'Call it "{fact.name}".'
