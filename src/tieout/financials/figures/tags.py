"""What a tag says of its number's measure and scope."""

from collections.abc import Mapping

from tieout.core import metrics
from tieout.core.figures import Scope, ScopeKind, ScopePart
from tieout.core.metrics import Metric
from tieout.financials.figures.names import local, member_in_words
from tieout.parsing.models import Fact

AXES = {
    "StatementBusinessSegmentsAxis": ScopeKind.SEGMENT,
    "SegmentsAxis": ScopeKind.SEGMENT,
    "SubsegmentsAxis": ScopeKind.SEGMENT,
    "ProductOrServiceAxis": ScopeKind.PRODUCT,
    "ProductsAndServicesAxis": ScopeKind.PRODUCT,
    "StatementGeographicalAxis": ScopeKind.GEOGRAPHY,
    "GeographicalAreasAxis": ScopeKind.GEOGRAPHY,
    "StatementClassOfStockAxis": ScopeKind.SHARE_CLASS,
}
_CONSOLIDATION_AXES = frozenset({"ConsolidationItemsAxis", "SegmentConsolidationItemsAxis"})
_OPERATING_SEGMENTS = "OperatingSegmentsMember"
_FORECASTS = frozenset({"ScenarioForecastMember", "ScenarioPlanMember"})
_IDLE_MEMBERS = _FORECASTS | {"SegmentContinuingOperationsMember"}
_CONCENTRATIONS = frozenset({"ConcentrationRiskByTypeAxis", "ConcentrationRiskByBenchmarkAxis"})


def narrowing(fact: Fact) -> list[tuple[str, str]]:
    """Its dimensions, less those that say why or when it is given, and not of what."""
    kept = [
        (axis, member) for axis, member in fact.dimensions if local(member) not in _IDLE_MEMBERS
    ]
    by_place = any("GeographicConcentration" in member for _, member in kept)
    return [each for each in kept if not (by_place and local(each[0]) in _CONCENTRATIONS)]


def scope_of(fact: Fact, printed: Mapping[tuple[str, str], str]) -> Scope:
    """`printed` has the filing's own names, by axis and member."""
    parts = [
        ScopePart(
            printed.get((axis, member)) or member_in_words(member),
            AXES.get(local(axis), ScopeKind.OTHER),
            member,
        )
        for axis, member in narrowing(fact)
    ]
    # Beside a segment, "operating segments" says only that it is before eliminations.
    named = [part for part in parts if local(part.member or "") != _OPERATING_SEGMENTS]
    return tuple(sorted(named or parts, key=lambda part: part.name))


def is_own(fact: Fact) -> bool:
    """It is of the company or a part of it, and not of an investee, a plan or a kind of asset."""
    axes = (local(axis) for axis, _ in narrowing(fact))
    return all(axis in AXES or axis in _CONSOLIDATION_AXES for axis in axes)


def is_forecast(fact: Fact) -> bool:
    return any(local(member) in _FORECASTS for _, member in fact.dimensions)


def is_as_reported(fact: Fact) -> bool:
    """A segment's figure is given before eliminations, and any other after them."""
    is_before = any(local(member) == _OPERATING_SEGMENTS for _, member in fact.dimensions)
    is_segments = any(AXES.get(local(axis)) is ScopeKind.SEGMENT for axis, _ in fact.dimensions)
    return is_before == is_segments


def metric_of(fact: Fact, by_label: Metric | None, concepts: frozenset[str]) -> Metric | None:
    """Its concept's metric or, where the concept does not rule that out, its label's.

    `concepts` are all that the filing tags.
    """
    if not is_own(fact):
        return None
    if metric := metrics.of_concept(fact.concept):
        recipe = metric.recipes[preference(metric, fact.concept)]
        is_allowed = not recipe.only_with or not concepts.isdisjoint(recipe.only_with)
        return metric if is_allowed and concepts.isdisjoint(recipe.unless) else None
    if by_label is None:
        return None
    is_extension = not fact.concept.startswith(("us-gaap:", "ifrs-full:"))
    could_be = preference(by_label, fact.concept) < len(by_label.recipes)
    return by_label if is_extension or could_be or not by_label.recipes else None


def preference(metric: Metric, concept: str) -> int:
    """Where the concept stands among the metric's, best first; after them if it is not one."""
    places = (at for at, recipe in enumerate(metric.recipes) if recipe.terms == (concept,))
    return next(places, len(metric.recipes))
