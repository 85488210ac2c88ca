"""What each of a company's filings is compared with. It depends only on which are stored."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from tieout.changes.align.comparable import FULL_STATEMENT
from tieout.changes.models import COMPARER_VERSION
from tieout.core.fingerprint import fingerprint
from tieout.core.forms import Theme
from tieout.filings.editions import Edition, editions
from tieout.filings.models import Filing


@dataclass(frozen=True)
class PairedFiling:
    filing: Filing
    subjects: frozenset[str]
    """The Items to take from it. The rest of it only shows what has been said before."""


@dataclass(frozen=True)
class Pairing:
    new: tuple[PairedFiling, ...]
    """The filing itself, then the amendments that lie over it."""
    old: tuple[PairedFiling, ...] = ()

    @property
    def filing(self) -> Filing:
        return self.new[0].filing

    @property
    def earlier(self) -> list[Filing]:
        return sorted((each.filing for each in self.old), key=lambda f: (f.filed, f.accession))

    @property
    def fingerprint(self) -> str:
        sides = [
            [(each.filing.accession, each.filing.parse_id, sorted(each.subjects)) for each in side]
            for side in (self.old, self.new)
        ]
        return fingerprint(COMPARER_VERSION, sides, length=16)


def pairings(filings: Iterable[Filing]) -> Iterator[Pairing]:
    """One for each stored filing. An 8-K, or the first of its form, has nothing before it."""
    every = sorted(editions(filings), key=_period)
    for position, edition in enumerate(every):
        old = _baseline(edition, every[:position])
        yield Pairing(_readings(edition) if old else _readings(Edition(edition.original)), old)
        for amendment in edition.amendments:
            yield Pairing(_readings(Edition(amendment)), _readings(edition.before(amendment)))


def of_two(filings: Iterable[Filing], one: Filing, other: Filing) -> Pairing:
    """Two that a reader chose, each as it read on the day it was filed."""
    through = {
        filing: Edition(edition.original, edition.amendments[:count])
        for edition in editions(filings)
        for count, filing in enumerate((edition.original, *edition.amendments))
    }
    old, new = sorted((one, other), key=lambda f: (_period(through[f]), f.filed, f.accession))
    is_its_amendment = through[new].original is through[old].original
    later = Edition(new) if is_its_amendment else through[new]
    return Pairing(_readings(later), _readings(through[old]))


def _baseline(edition: Edition, before: Sequence[Edition]) -> tuple[PairedFiling, ...]:
    form = edition.original.spec
    if form.compared_within is None or edition.original.is_amendment:
        return ()
    recent = [
        each
        for each in reversed(before)
        if each.original.spec in (form, form.updates)
        and not each.original.is_amendment
        and timedelta() < _period(edition) - _period(each) <= form.compared_within
    ]
    prior = next((each for each in recent if each.original.spec is form), None)
    risks = form.item_about(Theme.RISKS)
    if form.updates is None or risks is None:
        return _readings(prior) if prior else ()
    stating_risks = _stating_risks(recent)

    def is_taken(subject: str, source: Edition) -> bool:
        return source in stating_risks if subject == risks.subject else source is prior

    return tuple(
        PairedFiling(reading.filing, frozenset(s for s in reading.subjects if is_taken(s, source)))
        for source in recent
        if source is prior or source in stating_risks
        for reading in _readings(source)
    )


def _stating_risks(recent: Sequence[Edition]) -> list[Edition]:
    """Newest first: the 10-Qs that update the risk factors, back to their last full statement."""
    annual = next((each for each in recent if each.original.spec.is_annual), None)
    stating = []
    for edition in recent:
        stating.append(edition)
        if annual and (
            edition is annual or 0 < FULL_STATEMENT * _risk_words(annual) <= _risk_words(edition)
        ):
            break
    return stating


def _risk_words(edition: Edition) -> int:
    return sum(
        outline.words
        for item, (_, outline) in edition.items().items()
        if edition.original.spec.item(item).theme is Theme.RISKS
    )


def _readings(edition: Edition) -> tuple[PairedFiling, ...]:
    """The original, and each amendment that still supplies an Item."""
    form = edition.original.spec
    stated_by = {form.item(item).subject: filing for item, (filing, _) in edition.items().items()}
    if statements := form.item_about(Theme.STATEMENTS):
        stated_by.setdefault(statements.subject, edition.original)
    readings = (
        PairedFiling(
            filing, frozenset(subject for subject in stated_by if stated_by[subject] is filing)
        )
        for filing in (edition.original, *edition.amendments)
    )
    return tuple(each for each in readings if each.subjects or each.filing is edition.original)


def _period(edition: Edition) -> date:
    return edition.original.period_end or edition.original.filed
