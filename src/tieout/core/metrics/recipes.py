"""The ways in which a filing's tagged concepts give a metric."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property


@dataclass(frozen=True, eq=False)
class Recipe:
    """A concept, or a sum of concepts."""

    added: tuple[str, ...]
    subtracted: tuple[str, ...] = ()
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
        return frozenset(self.terms + self.unless + self.only_with)


def concepts(*names: str) -> tuple[str, ...]:
    """US GAAP's, unless a name has a taxonomy of its own, as `ifrs-full:Revenue` does."""
    return tuple(name if ":" in name else f"us-gaap:{name}" for name in names)


def recipe(*added: str, unless: Iterable[str] = (), only_with: Iterable[str] = ()) -> Recipe:
    return Recipe(concepts(*added), unless=concepts(*unless), only_with=concepts(*only_with))


def stand_in(*added: str, less: Iterable[str] = (), unless: Iterable[str] = ()) -> Recipe:
    return Recipe(concepts(*added), concepts(*less), concepts(*unless), is_stand_in=True)


@cache
def sum_of(*added: str, less: tuple[str, ...] = (), is_stand_in: bool = True) -> Recipe:
    """Of a metric's parts, as one filing has them. The same parts give the same recipe."""
    return Recipe(added, less, is_stand_in=is_stand_in)


def tagged(*ways: str | Recipe, only_with: Iterable[str] = ()) -> tuple[Recipe, ...]:
    """Recipes, best first. A bare name is that concept alone."""
    return tuple(recipe(w, only_with=only_with) if isinstance(w, str) else w for w in ways)
