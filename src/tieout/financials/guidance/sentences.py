"""Guidance in a sentence or a bullet.

Each value is read with the words since the value before it. Those name its measure and period,
or show that it is the earlier guidance, or leave it to inherit from the value before.
"""

import re
from dataclasses import replace

from tieout.core import metrics
from tieout.core.amounts.models import ONE
from tieout.core.amounts.ranges import Bounds
from tieout.core.figures import FigureSource
from tieout.core.periods.mentions import MONTH, periods_in
from tieout.core.periods.models import Period
from tieout.financials.guidance.models import Guided
from tieout.financials.prose import grammar, subjects
from tieout.financials.prose.clauses import ValueClause, clauses_of
from tieout.financials.prose.grammar import COMPARING
from tieout.financials.prose.horizon import is_for_some_day
from tieout.financials.prose.naming import Naming
from tieout.financials.prose.setting import LeadIn, Surroundings
from tieout.financials.prose.subjects import NamedMeasure, Phrase
from tieout.financials.prose.values import StatedValue

_RANGE_GOES_ON = re.compile(
    r"(?i) ?(?:[-–—]|to|\+/-|±|,? plus or minus) ?(?:[a-z]+ ){0,4}\(?[$€£]?\d"
)
_BY_SO_MUCH = re.compile(
    rf"(?i)(?:\bby|{grammar.MOVING.pattern}(?: of| in the range of| between)?)"
    r"(?: approximately| about| roughly| at least)? ~?$"
)
_CONTINUES = re.compile(r"(?i)\W*(?:and|or|with|less|to|which|represent\w+|reflect\w+)\b|\)?[,;]")
# In a sentence, any other word before a value may be a verb.
_ENDS_AS_A_NAME = re.compile(
    r"(?: (?i:margins?|ratios?|rates?|income|expenses?|costs?|flows?|spend|spending"
    r"|investments?|fees|loss)|\b(?i:bookings|billings|backlog|orders|volumes?|production"
    r"|deliveries|repurchases)|[A-Z]{3,})$"
)
_IS_REVISING = re.compile(rf"(?i)\b(?:is|are) (?:now |also )?{grammar.REVISING.pattern}")
_IS_PASSIVE = re.compile(rf"(?i)\b(?:was|were) {grammar.REVISING.pattern}")
_BACK_THEN = re.compile(rf"In {MONTH}\b.*\b(?:guided|expected|forecast|projected|gave)\b")
_COMES_FROM = re.compile(r"(?:[^,;]|,\d)* from (?:the (?!prior|previous)|(?:an?|our) |[A-Z][a-z])")
_WAS_EARLIER = re.compile(r"(?i) (?:previously|prior\b(?![- ]year))")


class GuidanceSentence:
    """Reads one sentence. Afterwards `setting` is what it hands on to the next in its paragraph."""

    def __init__(
        self, text: str, source: FigureSource, setting: LeadIn, context: Surroundings
    ) -> None:
        self.setting = setting
        self.is_partly_in_words = False
        """Some of its guidance has a number that cannot be given as an amount."""
        self._text, self._source, self._context = text, source, context
        self._found: list[Guided] = []
        self._naming = Naming(text, context)
        self._latest: list[Guided] = []
        self._prior: StatedValue | None = None
        self._is_halfway = False
        """Through a range that could not be read, such as "a loss of $1 to income of $2"."""
        self._is_guiding = setting.is_outlook and not grammar.REPORTING.search(text)

    def targets(self) -> list[Guided]:
        clauses = clauses_of(self._text, self._context)
        # "Revenue of $5 billion and EPS of $2 for the year" names its period last.
        named_last = [period for clause in clauses for period in clause.periods]
        if len(named_last) == 1 and named_last[0]:
            self.setting = replace(self.setting, period=named_last[0])
        for clause, following in zip(clauses, (*clauses[1:], None), strict=False):
            self._read(clause, following)
        self.setting = replace(self.setting, basis=self._naming.fronted or self.setting.basis)
        self.is_partly_in_words |= bool(self._found) and any(c.value.is_band for c in clauses)
        return self._found

    def _read(self, clause: ValueClause, following: ValueClause | None) -> None:
        if self._is_halfway:
            self._is_halfway = False
            return
        lead = clause.lead
        phrase, is_new = self._naming.take(lead, self.setting, is_first=not self._found)
        self._take_setting(clause, phrase, is_new)
        value = clause.value
        if is_new:
            self._prior, self._latest = None, []
        if self._is_earlier(clause, following, is_new):
            self._take_prior(clause, following)
            return
        if clause.move:
            if not grammar.REVISING.search(lead):
                return
            self._prior, value = clause.move
        is_by = bool(_BY_SO_MUCH.search(lead)) and value.hedge != "under"
        is_unfinished = value.high is None and (
            (_RANGE_GOES_ON.match(clause.trail) and not value.low.is_rate)
            or "between" in (*phrase.before[-3:], *phrase.after)
        )
        if (is_by and not value.low.is_rate) or is_unfinished:
            if not is_by:
                self._naming.subjects, self._is_halfway = [], True
            return
        is_revision = is_by and grammar.GUIDANCE.search(lead) and lead.rstrip().endswith("by")
        period = clause.periods[0] if clause.periods else self.setting.period
        if not self._is_guiding or period is None or is_revision:
            return
        is_of_each = "quarterly" in phrase.before[-1:] and not period.is_quarter
        is_included = "includ" in lead and _COMES_FROM.match(clause.trail)
        if is_of_each or is_included or grammar.NOT_THE_LEVEL.match(clause.trail):
            return
        self._latest = []
        for subject in self._naming.measures(clause, following, phrase, self.setting):
            self._add(subject, value, period)
        self._prior = None

    def _take_setting(self, clause: ValueClause, phrase: Phrase, is_new: bool) -> None:
        lead, setting = clause.lead, self.setting
        named = self._context.horizon.named_in(lead)
        looks_ahead = grammar.FORWARD.search(
            lead if named and named[-1] else grammar.LOOKING_BACK.sub("", lead)
        )
        is_listed = self._is_guiding and (
            setting.is_outlook or not is_new or _CONTINUES.match(lead) or ", and " in lead
        )
        is_a_range = clause.value.high and not (clause.move or grammar.LOOKING_BACK.search(lead))
        # No result is a range, or is being raised to something.
        is_open = is_a_range or (clause.is_reached and _IS_REVISING.search(lead))
        is_denied = grammar.DENYING.search(re.split(r"[,;]|\bbut\b", lead)[-1])
        link = grammar.FORWARD.split(" ".join((*phrase.before[-1:], *phrase.after)))[-1]
        is_past = is_new and grammar.REPORTING.search(link) and not _IS_PASSIVE.search(link)
        # "We raise our outlook, with sales up 5%" gives the reason, and not the outlook.
        is_reason = phrase.before[-2:] == (",", "with") and not (self._found or clause.value.high)
        is_past = is_past or (is_reason and not grammar.FORWARD.search(" ".join(phrase.after)))
        is_ahead = looks_ahead or is_listed or (is_open and not grammar.REPORTING.search(lead))
        self._is_guiding = bool(is_ahead) and not (is_denied or is_past)
        if named and (is_new or not COMPARING.search(lead)):
            is_two = len(set(named[-2:])) > 1 and self._are_paired(lead)
            setting = replace(setting, period=None if is_two else named[-1])
        if is_for_some_day(lead):
            setting = replace(setting, period=None)
        if is_new:
            scope = self._naming.scope_before(phrase, setting.scope, is_first=not self._found)
            setting = replace(setting, scope=scope)
        self.setting = setting

    @staticmethod
    def _are_paired(lead: str) -> bool:
        mentions = periods_in(lead)[-2:]
        return bool(
            re.fullmatch(
                r" (?:and|&) (?:for )?(?:the )?", lead[mentions[0].end : mentions[1].start]
            )
        )

    def _is_earlier(self, clause: ValueClause, following: ValueClause | None, is_new: bool) -> bool:
        """Whether the value is what was guided before, or something else that is compared with."""
        lead = re.split(r"(?i)\bnow\b", clause.lead)[-1]
        if not is_new and self._latest and COMPARING.search(lead):
            return True
        leads_on = (
            following and following.is_reached and following.lead.strip(" ,").startswith("to")
        )
        if leads_on and COMPARING.search(lead):
            return True
        is_revised_to = grammar.REVISING.search(lead) and clause.is_reached
        is_kept = grammar.KEEPING.search(lead) and not self._latest
        says_so = grammar.EARLIER.search(lead) or _WAS_EARLIER.match(clause.trail)
        says_so = says_so or _BACK_THEN.match(lead)
        return bool(says_so) and not (is_revised_to or is_kept)

    def _take_prior(self, clause: ValueClause, following: ValueClause | None) -> None:
        is_of_the_past = bool(clause.periods) or any(
            (mention.when.quarters_back or 0) > 0 or mention.when.year
            for mention in periods_in(clause.trail[:20])
        )
        said = f"{clause.lead} {clause.trail[:12]}"
        is_guidance = (
            grammar.EARLIER.search(said) or grammar.GUIDANCE.search(said) or clause.value.high
        )
        if not self._latest:
            self._prior = clause.value if following and COMPARING.search(clause.lead) else None
        elif is_guidance and not is_of_the_past and self._naming.subjects:
            last = self._latest[-1]
            prior = self._bounds(self._naming.subjects[-1], clause.value, last)
            self._found[-1] = self._latest[-1] = replace(last, prior=last.prior or prior)

    def _add(self, subject: NamedMeasure, value: StatedValue, period: Period) -> None:
        if not (metrics.mentions(subject.words) or _ENDS_AS_A_NAME.search(subject.words)):
            return
        self.is_partly_in_words |= subjects.is_inexact(subject, value)
        if figure := subjects.figure_of(subject, value, period, value.within(self._source)):
            guided = Guided(
                figure=figure,
                text=self._text,
                proviso=subject.proviso,
                states_basis=bool(subject.basis),
            )
            if any(guided.target == earlier.target for earlier in self._found):
                return  # Some remark on it, as in "$5 billion (+$0.5 billion on our last)".
            prior = self._bounds(subject, self._prior, guided) if self._prior else None
            self._latest.append(replace(guided, prior=prior))
            self._found.append(self._latest[-1])

    @staticmethod
    def _bounds(subject: NamedMeasure, value: StatedValue, beside: Guided) -> Bounds | None:
        if value.low.is_money != beside.figure.amount.is_money:
            return None
        value = value.measured(beside.figure.amount.unit, value.low.currency, ONE)
        figure = subjects.figure_of(subject, value, beside.period, beside.figure.source)
        return Guided(figure=figure, text="").bounds if figure else None
