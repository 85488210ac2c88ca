"""What there is to know about a form. Features ask a `FormSpec`, and name no form or Item."""

from dataclasses import dataclass
from datetime import timedelta
from enum import Enum, auto
from functools import cached_property


class Theme(Enum):
    """What an Item is about, whatever its number in this form."""

    BUSINESS = auto()
    RISKS = auto()
    STAFF_COMMENTS = auto()
    CYBERSECURITY = auto()
    PROPERTIES = auto()
    LEGAL = auto()
    EQUITY = auto()
    SELECTED_DATA = auto()
    DISCUSSION = auto()
    """Management's discussion and analysis."""
    MARKET_RISK = auto()
    STATEMENTS = auto()
    ACCOUNTANTS = auto()
    CONTROLS = auto()
    OFFICERS = auto()
    OFFICER_CHANGE = auto()
    EXHIBITS = auto()
    RESULTS_RELEASE = auto()
    FAIR_DISCLOSURE = auto()
    OTHER_EVENTS = auto()
    AUDITOR_CHANGE = auto()
    NON_RELIANCE = auto()
    VOTES = auto()
    LATE_FILING = auto()
    OTHER = auto()


class FormRole(Enum):
    """What a form is for. A 20-F has the role of a 10-K, and a 6-K that of an 8-K."""

    ANNUAL = auto()
    INTERIM = auto()
    CURRENT = auto()
    SUPPORTING = auto()
    """Stored and searchable, but no source of statements or of a report's events."""
    STAFF_LETTER = auto()
    REPLY = auto()
    """The company's letter to the SEC's staff."""
    OWNERSHIP = auto()
    """An insider's holdings and trades. They are data, and too many to search or list."""


class Lookback(Enum):
    """Which of a company's filings of a form are wanted."""

    EACH_YEAR = auto()
    """One for each year asked for."""
    PERIODS_SINCE_ANNUAL = auto()
    """Those for periods after that of the latest annual report."""
    FILED_SINCE_YEAR_END = auto()
    """Those filed since the end of the year that the latest annual report covers."""
    FILED_IN_YEARS = auto()
    """Those filed since the end of the first year asked for."""
    FILED_SINCE_YEARS_BEGAN = auto()
    """Those filed since the start of that year, so that there is always a whole year of them."""


@dataclass(frozen=True)
class ItemSpec:
    id: str
    """As users write it. Where each Part counts from one, the Part comes first: `II-1A`.

    It is a word where the form has no Items, and its reader finds the news by other means.
    """
    title: str
    opening: str = ""
    """A pattern for how its titles have begun over the years, in lower-case letters alone."""
    theme: Theme = Theme.OTHER
    continues: str = ""
    """The Item of the annual report that it brings up to date."""
    is_grave: bool = False
    """Whether the event matters however long ago it was."""
    is_left_to_proxy: bool = False
    within: str = ""
    """The Item in which it is usually only a subheading."""
    until: str = ""
    """A pattern for the subheading after that one. Without it, it runs to the other Item's end."""
    lead: str = ""
    """A pattern for the subheading that a summary should start from, if that is not its first."""

    @property
    def subject(self) -> str:
        """The same for an Item and those that continue it, so that they can be compared."""
        return self.continues or self.id


@dataclass(frozen=True)
class ExhibitSpec:
    type: str
    """EDGAR's word for it, without the number after the point."""
    name: str


@dataclass(frozen=True, eq=False)
class FormSpec:
    name: str
    title: str
    role: FormRole
    reader: str
    """A key of `parsing.items.readers.READERS` or, for a form that is data, of `DATA_READERS`."""
    lookback: Lookback
    variants: tuple[str, ...] = ()
    """Its other names on EDGAR. Amendments need no listing."""
    transition_variants: tuple[str, ...] = ()
    """Its names when it covers the short period left by a change of fiscal year."""
    succession_variants: tuple[str, ...] = ()
    """Its names when it gives notice that the filer succeeds another issuer."""
    items: tuple[ItemSpec, ...] = ()
    """In the order in which the form has them."""
    exhibits: tuple[ExhibitSpec, ...] = ()
    """Those that are read with it."""
    compared_within: timedelta | None = None
    """It is compared with the last of its form, if that is no older. None for never."""
    updates: "FormSpec | None" = None
    """The form whose Items still stand wherever this one says only what has changed."""
    is_background: bool = False
    """It is fetched at low priority, and no report waits for it or is rewritten because of it."""
    is_polled: bool = True
    """Each poll asks the feed for it. Otherwise the daily index brings it, a day later."""
    is_foreign: bool = False
    """It may be in any currency, and its shares may trade in the US as depositary shares."""
    shortfall: str = ""
    """What a report cannot take from it, worded for the reader."""
    printed_as: str = ""
    """Its name on its first page, if that is not its name on EDGAR."""
    text_document: str = ""
    """EDGAR's word for the document with its text, where the main document is a PDF."""
    delays: str = ""
    """The form that it says will be late."""
    has_pay_table: bool = False
    """It tags executives' pay against the company's performance."""

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.variants, *self.transition_variants, *self.succession_variants)

    @property
    def is_annual(self) -> bool:
        return self.role is FormRole.ANNUAL

    @property
    def is_interim(self) -> bool:
        return self.role is FormRole.INTERIM

    @property
    def is_periodic(self) -> bool:
        """Whether it reports on a period, with financial statements."""
        return self.is_annual or self.is_interim

    @property
    def is_current(self) -> bool:
        """Whether it reports events as they happen."""
        return self.role is FormRole.CURRENT

    @property
    def is_letter(self) -> bool:
        return self.role in (FormRole.STAFF_LETTER, FormRole.REPLY)

    @property
    def is_from_staff(self) -> bool:
        return self.role is FormRole.STAFF_LETTER

    @property
    def is_secondhand(self) -> bool:
        """What it says of the company's results is copied from reports, or is in dispute."""
        return bool(self.name) and (self.is_letter or self.role is FormRole.SUPPORTING)

    @property
    def is_ownership(self) -> bool:
        return self.role is FormRole.OWNERSHIP

    @property
    def is_searchable(self) -> bool:
        return not self.is_ownership

    @property
    def has_numbered_items(self) -> bool:
        return any(item.opening for item in self.items)

    @property
    def states_its_period(self) -> bool:
        """Whether its cover does. A period on another form's first page is some text's."""
        return self.is_periodic or self.has_numbered_items or bool(self.delays)

    @property
    def is_compared(self) -> bool:
        return self.compared_within is not None

    def item(self, number: str | None) -> ItemSpec:
        """Text in no Item, or in one that the form lacks, is about nothing in particular."""
        return self._items.get(number or "") or ItemSpec(id=number or "", title="")

    def item_about(self, theme: Theme) -> ItemSpec | None:
        return next((item for item in self.items if item.theme is theme), None)

    @cached_property
    def _items(self) -> dict[str, ItemSpec]:
        return {item.id: item for item in self.items}
