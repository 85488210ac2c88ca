"""Joins names into a phrase."""

from collections.abc import Iterable


def listed(names: Iterable[str]) -> str:
    *most, last = list(names) or [""]
    return f"{', '.join(most)} and {last}" if most else last
