"""The ways in which a filing's tagged concepts give a metric."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

Choice = tuple[str, ...]
"""Concepts for the same amount, of which the first that a filing gives is taken."""


@dataclass(frozen=True, eq=False)
class Recipe:
    """A concept, or a sum of concepts."""

    added: tuple[str, ...]
    subtracted: tuple[str, ...] = ()
    plus_any: tuple[Choice, ...] = ()
    """Further parts, each of which a company may or may not have."""
    less_any: tuple[Choice, ...] = ()
    unless: tuple[str, ...] = ()
    """Concepts whose presence in the filing shows that this would be some other amount."""
    only_with: tuple[str, ...] = ()
    """It is the metric only in a filing that has one of these, as a bank's has deposits."""
    is_stand_in: bool = False
    """It only usually means the metric, so it never overrules a filing that named the metric."""

    @cached_property
    def terms(self) -> tuple[str, ...]:
        """Those that must all be given."""
        return self.added + self.subtracted

    @cached_property
    def concepts(self) -> frozenset[str]:
        """All that it looks at."""
        optional = (*self.plus_any, *self.less_any)
        return frozenset(self.terms + self.unless + self.only_with).union(*optional)

    @cached_property
    def is_single(self) -> bool:
        return len(self.terms) == 1 and not self.plus_any and not self.less_any


def concepts(*names: str) -> tuple[str, ...]:
    """US GAAP's, unless a name has a taxonomy of its own, as `ifrs-full:Revenue` does."""
    return tuple(name if ":" in name else f"us-gaap:{name}" for name in names)


def recipe(
    *added: str,
    less: Iterable[str] = (),
    plus_any: Iterable[Choice] = (),
    less_any: Iterable[Choice] = (),
    unless: Iterable[str] = (),
    only_with: Iterable[str] = (),
    is_stand_in: bool = False,
) -> Recipe:
    return Recipe(
        added=concepts(*added),
        subtracted=concepts(*less),
        plus_any=tuple(concepts(*choice) for choice in plus_any),
        less_any=tuple(concepts(*choice) for choice in less_any),
        unless=concepts(*unless),
        only_with=concepts(*only_with),
        is_stand_in=is_stand_in,
    )


def stand_in(
    *added: str,
    less: Iterable[str] = (),
    plus_any: Iterable[Choice] = (),
    less_any: Iterable[Choice] = (),
    unless: Iterable[str] = (),
    only_with: Iterable[str] = (),
) -> Recipe:
    return recipe(
        *added,
        less=less,
        plus_any=plus_any,
        less_any=less_any,
        unless=unless,
        only_with=only_with,
        is_stand_in=True,
    )


def alone(*names: str) -> list[Recipe]:
    """Each is the whole only for a company that reports none of the others."""
    return [stand_in(name, unless=[other for other in names if other != name]) for name in names]


def tagged(*ways: str | Recipe, only_with: Iterable[str] = ()) -> tuple[Recipe, ...]:
    """Recipes, best first. A bare name is that concept alone."""
    return tuple(recipe(w, only_with=only_with) if isinstance(w, str) else w for w in ways)
