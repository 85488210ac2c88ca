"""A comparison as one HTML file. The site uses the same macros and styles."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from tieout.changes.models import Comparison

TEMPLATES = Path(__file__).parent / "templates"
"""Holds `macros.html` and `redline.css`."""


def page(comparison: Comparison, title: str, subtitle: str, *, side_by_side: bool = False) -> str:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("page.html").render(
        comparison=comparison, title=title, subtitle=subtitle, side_by_side=side_by_side
    )
