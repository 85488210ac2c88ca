"""What the headings and the lead-in above a sentence or a table say of it."""

import re
from dataclasses import dataclass, replace

from tieout.core import metrics
from tieout.core.figures import GAAP, WHOLE_COMPANY, Scope
from tieout.core.periods.models import Period
from tieout.financials.figures.names import undated
from tieout.financials.figures.terms import Terms
from tieout.financials.prose import grammar
from tieout.financials.prose.horizon import Horizon, is_for_some_day
from tieout.financials.prose.subjects import basis_named, is_for_something

# "Raises 2025 Guidance" stands over results as well, where "Updated 2025 Guidance" does not.
_HEADLINE = re.compile(
    r"\b(?:reports?|announces?|delivers?|provides|issues|results|highlights|record)\b"
    rf"|(?=\w+(?:s|ing)\b)(?:{grammar.REVISING.pattern}|{grammar.KEEPING.pattern}|[\w-]*establishes)",
    re.IGNORECASE,
)
_BASIS = re.compile(r"(?i)gaap\b")
_OF_THE_MEASURES = re.compile(r"(?i)\breconcil|\bfinancial measures?\b|\binclud")
_TO_EFFECTS = re.compile(
    rf"(?i)\bfollowing (?:\w+ )?{grammar.EFFECT.pattern}|\b(?:add|contribute)s?(?: \w+){{0,2}}:$"
)
_HEADINGS_READ = 3


@dataclass(frozen=True, slots=True, kw_only=True)
class LeadIn:
    is_outlook: bool = False
    """What follows is guidance, whether or not it says so."""
    period: Period | None = None
    scope: Scope | None = WHOLE_COMPANY
    """None under the name of some part that is not known."""
    basis: str | None = None


def basis_led_to(text: str) -> str | None:
    """That of all that a heading or a lead-in stands over. One that names a measure gives only
    that measure's, as "Revenue and Adjusted EPS Outlook" does."""
    basis = basis_named(text)
    is_of_some = len(metrics.mentions(text)) > 1 or _OF_THE_MEASURES.search(text)
    return None if basis == GAAP or is_of_some else basis


@dataclass(frozen=True)
class Surroundings:
    """What is known of the whole filing."""

    terms: Terms
    horizon: Horizon

    def under(self, headings: tuple[str, ...]) -> LeadIn:
        setting = LeadIn()
        for heading in headings[-_HEADINGS_READ:]:
            is_headline = bool(_HEADLINE.search(heading) or grammar.BOILERPLATE.search(heading))
            is_outlook = bool(grammar.GUIDANCE.search(heading))
            if is_headline:
                period = self.horizon.only_one_in(heading) if is_outlook else None
                setting = LeadIn(period=period, scope=self.scope_in(heading, setting.scope))
            elif is_outlook or (setting.is_outlook and self._only_narrows(heading)):
                setting = self.led_in(setting, heading)
            else:
                period = None if undated(heading) else self.horizon.only_one_in(heading)
                setting = LeadIn(period=period, scope=self.scope_in(heading, setting.scope))
        return setting

    def led_in(self, setting: LeadIn, text: str) -> LeadIn:
        """After "For the third quarter, we expect:", or a heading that says as much."""
        if _TO_EFFECTS.search(text) or is_for_something(text, self.terms):
            return LeadIn()
        names_periods = bool(self.horizon.named_in(text)) or is_for_some_day(text)
        return replace(
            setting,
            is_outlook=True,
            period=self.horizon.only_one_in(text) if names_periods else setting.period,
            scope=self.scope_in(text, setting.scope),
            basis=basis_led_to(text) if _BASIS.search(text) or basis_named(text) else setting.basis,
        )

    def scope_in(self, text: str, otherwise: Scope | None) -> Scope | None:
        named = self.terms.parts.segments_in(text)
        if part := self.terms.read(grammar.GUIDANCE.sub("", text)).part:
            return (part,)
        if named:
            return (named[0],) if len(named) == 1 else None
        if grammar.WHOLE.search(text):
            return WHOLE_COMPANY
        return None if grammar.SOME_PART.search(text) and not otherwise else otherwise

    def _only_narrows(self, heading: str) -> bool:
        return bool(self.horizon.named_in(heading) or self.terms.read(heading).words == "")
