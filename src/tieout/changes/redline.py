"""A comparison as one HTML file. The site uses the same macros and styles."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from tieout.changes.models import Comparison

TEMPLATES = Path(__file__).parent / "templates"
"""Holds `macros.html` and `redline.css`."""


@dataclass(frozen=True)
class Caption:
    """What a redline says besides the comparison."""

    title: str
    subtitle: str
    warnings: Sequence[str] = ()
    topic_notes: Mapping[str, str] = field(default_factory=dict)
    """By the topic's key."""


def page(comparison: Comparison, caption: Caption, *, side_by_side: bool = False) -> str:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("page.html").render(
        comparison=comparison, caption=caption, side_by_side=side_by_side
    )
