"""What part a sentence plays in the story of a dispute."""

from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from functools import cached_property
from re import Pattern

from tieout.core.amounts.prose import measured_in
from tieout.core.periods.mentions import periods_in
from tieout.parsing.models import Block
from tieout.research.models import Citation
from tieout.research.writers.quoting.legal import wording
from tieout.research.writers.quoting.standalone import points_away

LONG_AGO = timedelta(days=2 * 365)
_LATELY = timedelta(days=120)
_A_YEAR_AND_ITS_REPORT = timedelta(days=440)
_LEAST_SUM = 10**5
# In characters.
_MAIN_CLAUSE, _OBJECT_OF_A_VERB = 130, 45


@dataclass(frozen=True, eq=False)
class LegalSentence:
    text: str
    citation: Citation
    block: Block
    today: date
    """When it was filed."""

    @cached_property
    def lowered(self) -> str:
        return self.text.lower()

    def has(self, words: Pattern[str]) -> bool:
        return words.search(self.lowered) is not None

    @cached_property
    def day(self) -> date | None:
        """The last that it names, of those that have come."""
        said = (mention.when for mention in periods_in(self.text))
        days = (when.date or date(when.year, when.month or 1, 1) for when in said if when.year)
        return max((day for day in days if day <= self.today), default=None)

    @property
    def is_current(self) -> bool:
        """It speaks of the day of the balance sheet, or of one since."""
        return self.day is not None and self.today - self.day < _LATELY

    @property
    def is_of_this_year(self) -> bool:
        return self.day is not None and self.today - self.day < _A_YEAR_AND_ITS_REPORT

    @property
    def is_old(self) -> bool:
        return self.day is not None and self.today - self.day > LONG_AGO

    @property
    def is_general(self) -> bool:
        """Any company could say it."""
        is_particular = self.day is not None or " alleging " in self.lowered
        return not is_particular and bool(wording.GENERAL.search(self.lowered[:_MAIN_CLAUSE]))

    @cached_property
    def is_idle(self) -> bool:
        """It is general, or what the company hopes and fears, and so tells of nothing that is."""
        if self.day and self.lowered.startswith(("on ", "in ")):
            return False
        return self.is_general or bool(wording.AN_OPINION.search(self.lowered[:_MAIN_CLAUSE]))

    @cached_property
    def opens(self) -> bool:
        """Whether it brings up a suit or an inquiry that the reader has not met."""
        is_particular = bool(self.day) or self.says_what_for or self.has(wording.A_NUMBER)
        return is_particular and not self.is_idle and self.has(wording.OPENS)

    @cached_property
    def introduces(self) -> bool:
        """Whether a story can begin with it."""
        if self.opens or self.has(wording.A_MULTITUDE):
            return True
        clause = self.lowered if self.day else self.lowered[:_MAIN_CLAUSE]
        is_done = wording.BROUGHT.search(clause) or wording.ALLEGES.match(clause)
        is_brought = self.has(wording.A_MATTER) and bool(is_done)
        is_charged = self.has(wording.AN_AUTHORITY) and self.has(wording.AN_ACCUSATION)
        is_told = is_charged or (is_brought and bool(self.says_what_for or self.day))
        return is_told and not (self.is_idle or (self.day is None and points_away(self.text)))

    @property
    def says_what_for(self) -> bool:
        return self.has(wording.WHAT_FOR) and not self.is_idle

    @cached_property
    def is_a_ruling(self) -> bool:
        """A court or an authority decided, or the parties agreed. A motion for that is none."""
        ruling = wording.A_RULING.search(self.lowered)
        is_an_afterthought = self.day is None and " also " in self.lowered
        if ruling is None or self.is_idle or is_an_afterthought:
            return False
        if wording.NOT_YET_DECIDED.search(self.lowered[: ruling.start()]):
            return False
        is_paperwork = wording.PAPERWORK.search(self.lowered[: ruling.end() + _OBJECT_OF_A_VERB])
        return self.has(wording.A_REVIEW) or not (is_paperwork or self.has(wording.A_DETOUR))

    @cached_property
    def is_a_step(self) -> bool:
        """Anything that happened on a day, or that says how things stand, but for paperwork."""
        if self.is_a_ruling or self.has(wording.AN_APPEAL):
            return True
        if self.is_idle or " would " in self.lowered or points_away(self.text):
            return False
        is_news = self.is_an_event and self.has(wording.OF_THE_CASE)
        return self.has(wording.A_STANDING) or (is_news and not self.has(wording.PAPERWORK))

    @property
    def is_an_event(self) -> bool:
        return bool(self.day) and self.has(wording.A_DAY) and not self.has(wording.A_RECITAL)

    @cached_property
    def sum(self) -> Decimal:
        """The largest that is claimed, owed or provided for. One paid long ago is history."""
        is_spent = self.is_old and self.has(wording.SPENT)
        if is_spent or not self.has(wording.AT_STAKE) or self.has(wording.NOT_OWED):
            return Decimal(0)
        sums = (a.value for a in measured_in(self.text) if a.currency and a.value >= _LEAST_SUM)
        return max(sums, default=Decimal(0))

    @property
    def is_a_balance(self) -> bool:
        """It gives what is now provided for."""
        return bool(self.sum) and self.is_current and self.has(wording.PROVIDED)

    @property
    def is_an_estimate(self) -> bool:
        """It gives what more could be lost."""
        return bool(self.sum) and self.has(wording.POSSIBLE) and (self.is_current or not self.day)
