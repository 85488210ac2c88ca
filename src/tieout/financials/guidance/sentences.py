"""Guidance in a sentence or a bullet.

Each value is read with the words since the value before it. Those name its measure and period,
or show that it is the earlier guidance, or leave it to inherit from the value before.
"""

import re
from dataclasses import replace

from tieout.core import metrics
from tieout.core.amounts.models import ONE
from tieout.core.figures import GAAP, FigureSource, Scope
from tieout.core.periods.mentions import periods_in
from tieout.core.periods.models import Period
from tieout.financials.figures.terms import basis_in
from tieout.financials.guidance import grammar, subjects
from tieout.financials.guidance.clauses import ValueClause, clauses_of
from tieout.financials.guidance.models import EXCLUDING, Bounds, Guided
from tieout.financials.guidance.setting import LeadIn, Surroundings
from tieout.financials.guidance.subjects import ON_A_BASIS, GuidedMeasure, Phrase
from tieout.financials.guidance.values import StatedValue

_BOTH_BASES = re.compile(r"(?i)\b(?:both )?(?:gaap|reported) and (non.?gaap|adjusted)\b")
_PROVISO = re.compile(r"(?i)(?:, | \(| )((?:in|ex)clu(?:ding|sive of) [^,;()$]+)(?:[,)]|$)")
_INTERJECTED = re.compile(
    r"(?i)(?:, | \()((?:(?:in|ex)cluding|net of|which (?:in|ex)cludes) [^,;()]+)[,)]"
    r"(?= (?:to|is|are|of|will|in|for) )"
)
_NOT_THE_LEVEL = re.compile(
    r"(?i) (?:higher|lower|above|below|more|less(?= than)|better|worse|ahead|favorable|unfavorable"
    r"|of|annually|per|a (?:year|quarter|month)|through|over the|by|increase|decrease|reduction"
    r"|related|from (?!(?:an? |the |its |our )?(?:\W?\d|prior|previous|range|approx|about|betw))"
    r"|in (?![\w ]*(?:line|constant|dollars))|at the mid-?point)\b"
    rf"| (?:[\w-]+ ){{0,2}}{grammar.EFFECT.pattern}"
)
_RANGE_GOES_ON = re.compile(
    r"(?i) ?(?:[-–—]|to|\+/-|±|,? plus or minus) ?(?:[a-z]+ ){0,4}\(?[$€£]?\d"
)
_COMPARING = re.compile(r"(?i)\b(?:from|compared (?:with|to)|versus|vs)\b")
_BY_SO_MUCH = re.compile(
    rf"(?i)(?:\bby|{grammar.MOVING.pattern}(?: of| in the range of| between)?)"
    r"(?: approximately| about| roughly| at least)? ~?$"
)
_TO = re.compile(
    r"(?i)\bto (?:an? |the |new |range |of |between |approximately |about |at least )*~?$"
)
_CONTINUES = re.compile(r"(?i)\W*(?:and|or|with|less|to|which|represent\w+|reflect\w+)\b|\)?[,;]")
# In a sentence, any other word before a value may be a verb.
_ENDS_AS_A_NAME = re.compile(
    r"(?:\b(?i:margins?|ratios?|rates?|income|expenses?|costs?|bookings|billings|backlog|orders|flows?"
    r"|volumes?|production|deliveries|spend|spending|investments?|repurchases|fees|loss)|[A-Z]{3,})$"
)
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
        self._subjects: list[GuidedMeasure] = []
        self._latest: list[Guided] = []
        self._prior: StatedValue | None = None
        self._proviso = ""
        self._fronted: str | None = None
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
        self.setting = replace(self.setting, basis=self._fronted or self.setting.basis)
        self.is_partly_in_words |= bool(self._found) and any(c.value.is_band for c in clauses)
        return self._found

    def _read(self, clause: ValueClause, following: ValueClause | None) -> None:
        if self._is_halfway:
            self._is_halfway = False
            return
        lead = clause.lead
        phrase, is_new = self._take_subject(lead)
        self._take_setting(lead, phrase, is_new)
        value = clause.value
        if self._is_earlier(clause, following, is_new):
            self._take_prior(clause, following)
            return
        if _COMPARING.search(" ".join(phrase.after)) and self._is_a_move(clause, following):
            first, last = (replace(value, low=end.amount, high=None) for end in value.written)
            if not grammar.REVISING.search(lead):
                return
            self._prior, value = first, last
        is_by = bool(_BY_SO_MUCH.search(lead)) and value.hedge != "under"
        is_unfinished = value.high is None and (
            (_RANGE_GOES_ON.match(clause.trail) and not value.low.is_rate)
            or "between" in (*phrase.before[-3:], *phrase.after)
        )
        if (is_by and not value.low.is_rate) or is_unfinished:
            self._subjects, self._is_halfway = (self._subjects, False) if is_by else ([], True)
            return
        is_revision = is_by and grammar.GUIDANCE.search(lead) and lead.rstrip().endswith("by")
        period = clause.periods[0] if clause.periods else self.setting.period
        if not self._is_guiding or period is None or is_revision:
            return
        if _NOT_THE_LEVEL.match(clause.trail):
            return
        self._latest = []
        for subject in self._subjects_for(following):
            self._add(self._moved(subject, clause, phrase), value, period, clause)
        self._prior = None

    def _take_subject(self, lead: str) -> tuple[Phrase, bool]:
        """Whether the words name a measure, or leave the last one standing."""
        terms = self._context.terms
        interjected, both = _INTERJECTED.search(lead), _BOTH_BASES.search(lead)
        said = ON_A_BASIS.search(lead)
        words = ON_A_BASIS.sub(" ", _BOTH_BASES.sub("", _INTERJECTED.sub("", lead)))
        words = re.sub(r"(?i)^\W*(?:and|or|which|represent\w+|reflect\w+)\b", "", words)
        words = re.sub(r"(?i)\bcompared (?:with|to)|\bversus|\bvs\b\.?", "from", words)
        phrase = subjects.phrase_of(words, terms)
        subject = subjects.subject_of(phrase.name, terms)
        if subject.basis and not subject.words and ":" in phrase.before[-1:]:
            phrase = subjects.phrase_of(words[: words.rindex(phrase.name)], terms)  # "EPS: GAAP:"
            subject = replace(subjects.subject_of(phrase.name, terms), basis=subject.basis)
        subject = subjects.scoped(subject, phrase, terms)
        if said:
            if said[0].endswith(","):  # "On a GAAP basis, ..." holds for the whole sentence.
                self._fronted = subjects.basis_said(said)
            subject = replace(subject, basis=subject.basis or subjects.basis_said(said))
        if not subject.words:
            self._subjects = [
                replace(last, basis=subject.basis or last.basis, scope=subject.scope or last.scope)
                for last in self._subjects
                if phrase.stands_alone
            ]
            return phrase, False
        around = " ".join((*phrase.before[-2:], *phrase.after))
        if grammar.WHOLE.search(" ".join(phrase.before[-2:])) and not self.setting.scope:
            subject = replace(subject, scope=subject.scope or ())
        subject = replace(subject, is_growth=bool(grammar.MOVING.search(around)))
        bases = (GAAP, basis_in(both[1])) if both else (subject.basis,)
        self._subjects = [replace(subject, basis=basis) for basis in bases if phrase.stands_alone]
        is_component = self._found and re.search(
            r"(?i)\b(?:in|ex)clud|\bof which", " ".join(phrase.before)
        )
        is_paired = "respectively" in self._text and " and " in phrase.name
        if is_component or is_paired:
            self._subjects = []
        self._proviso = interjected[1] if interjected else ""
        self._prior, self._latest = None, []
        return phrase, True

    def _take_setting(self, lead: str, phrase: Phrase, is_new: bool) -> None:
        context, setting = self._context, self.setting
        named = context.horizon.named_in(lead)
        looks_ahead = grammar.FORWARD.search(
            lead if named and named[-1] else grammar.LOOKING_BACK.sub("", lead)
        )
        is_listed = self._is_guiding and (
            setting.is_outlook or not is_new or _CONTINUES.match(lead) or ", and " in lead
        )
        is_denied = grammar.DENYING.search(re.split(r"[,;]|\bbut\b", lead)[-1])
        self._is_guiding = bool(looks_ahead or is_listed) and not is_denied
        if named and (is_new or not _COMPARING.search(lead)):
            is_two = len(set(named[-2:])) > 1 and self._are_paired(lead)
            setting = replace(setting, period=None if is_two else named[-1])
        if is_new:
            setting = replace(setting, scope=self._scope_before(phrase, setting))
        self.setting = setting

    def _scope_before(self, phrase: Phrase, setting: LeadIn) -> Scope | None:
        """Cloud in "For Cloud, we expect", but not in "Thanks to Cloud, we expect"."""
        if own := next((subject.scope for subject in self._subjects if subject.scope), None):
            return own if phrase.after and not self._found else setting.scope
        before = " ".join(phrase.before)
        speaker = re.split(r" , ", before)
        fronted = [part for part in speaker[:-1] if re.match(r"(?i)\W*(?:for|in|at|within) ", part)]
        scope = self._context.scope_in(" ".join((*fronted, speaker[-1])), setting.scope)
        is_of_something = any(
            subjects.names_something(part, self._context.terms) for part in fronted
        )
        return None if is_of_something and not scope else scope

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
        if not is_new and self._latest and _COMPARING.search(lead):
            return True
        leads_on = following and _TO.match(following.lead.strip(" ,") + " ")
        if leads_on and _COMPARING.search(lead):
            return True
        is_revised_to = grammar.REVISING.search(lead) and _TO.search(lead)
        is_kept = grammar.KEEPING.search(lead) and not self._latest
        says_so = grammar.EARLIER.search(lead) or _WAS_EARLIER.match(clause.trail)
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
            self._prior = clause.value if following and _COMPARING.search(clause.lead) else None
        elif is_guidance and not is_of_the_past and self._subjects:
            last = self._latest[-1]
            prior = self._bounds(self._subjects[-1], clause.value, last)
            self._found[-1] = self._latest[-1] = replace(last, prior=last.prior or prior)

    def _is_a_move(self, clause: ValueClause, following: ValueClause | None) -> bool:
        """ "From $2.00 to $2.10", which is a range only where it is called one."""
        is_called_a_range = re.search(r"(?i)\brang(?:e|es|ing) (?:from|of) $", clause.lead)
        joint = self._text[clause.value.written[0].end : clause.value.written[-1].start]
        return bool(clause.value.high) and " to " in joint and not is_called_a_range

    def _subjects_for(self, following: ValueClause | None) -> list[GuidedMeasure]:
        """Of "GAAP and non-GAAP ... 70% and 71%", each value takes one."""
        waiting = self._subjects
        if len(waiting) > 1 and following and following.lead.strip(" ,") == "and":
            self._subjects = waiting[1:]
            return waiting[:1]
        return waiting

    def _moved(self, subject: GuidedMeasure, clause: ValueClause, phrase: Phrase) -> GuidedMeasure:
        link = " ".join(phrase.after if phrase.name else (*phrase.before, *phrase.after))
        is_moving = grammar.MOVING.search(link) or clause.growth or clause.value.is_signed
        falls = grammar.FALLING.search(link) or grammar.FALLING.search(" ".join(phrase.before[-2:]))
        scope = self.setting.scope if subject.scope is None else subject.scope
        is_sales = re.search(r"(?i)\b(?:revenues?|sales|capital)\b", subject.words)
        return replace(
            subject,
            scope=scope,
            basis=clause.basis
            or subject.basis
            or (None if is_sales else self._fronted or self.setting.basis),
            is_growth=subject.is_growth or bool(is_moving),
            is_falling=bool(falls and not _TO.search(clause.lead))
            or bool(clause.growth and grammar.FALLING.search(clause.growth)),
            share_of=clause.share_of,
        )

    def _add(
        self, subject: GuidedMeasure, value: StatedValue, period: Period, clause: ValueClause
    ) -> None:
        trailing = _PROVISO.match(clause.trail)
        is_excluding = trailing and trailing[1].lower().startswith("ex")
        proviso = self._proviso or (trailing[1].rstrip(". ") if trailing and is_excluding else "")
        if subject.words.lower().startswith("cash cap"):
            proviso = proviso or "as the company counts its cash spending"
        if re.match(r"(?i)(?:which )?ex", proviso) and subject.basis is None:
            subject = replace(subject, basis=EXCLUDING)
        offset = self._source.characters[0] if self._source.characters else 0
        source = replace(self._source, characters=(offset + value.start, offset + value.end))
        if not (metrics.mentions(subject.words) or _ENDS_AS_A_NAME.search(subject.words)):
            return
        self.is_partly_in_words |= subjects.is_inexact(subject, value)
        if figure := subjects.figure_of(subject, value, period, source):
            guided = Guided(
                figure=figure, text=self._text, proviso=proviso, states_basis=bool(subject.basis)
            )
            if any(guided.target == earlier.target for earlier in self._found):
                return  # Some remark on it, as in "$5 billion (+$0.5 billion on our last)".
            prior = self._bounds(subject, self._prior, guided) if self._prior else None
            self._latest.append(replace(guided, prior=prior))
            self._found.append(self._latest[-1])

    @staticmethod
    def _bounds(subject: GuidedMeasure, value: StatedValue, beside: Guided) -> Bounds | None:
        if value.low.is_money != beside.figure.amount.is_money:
            return None
        value = value.measured(beside.figure.amount.unit, value.low.currency, ONE)
        figure = subjects.figure_of(subject, value, beside.period, beside.figure.source)
        return Guided(figure=figure, text="").bounds if figure else None
