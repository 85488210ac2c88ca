"""What an element's tag and inline style say about its text."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from tieout.parsing.layout.lines import Look

_BLOCK_TAG = re.compile(
    "address|article|blockquote|body|br|caption|center|d[dlt]|div|footer|h[1-6r]|header|li|[ou]l|p"
    "|page|section|table|t[dhr]"
)
_STYLE_OF_TAG = {
    **dict.fromkeys(("b", "strong", "th", "h1", "h2", "h3", "h4", "h5", "h6"), "font-weight:bold"),
    **dict.fromkeys(("i", "em"), "font-style:italic"),
    **dict.fromkeys(("head", "script", "style", "title", "ix:header"), "display:none"),
    "u": "text-decoration:underline",
    "sup": "vertical-align:super",
    "center": "text-align:center",
    "table": "text-align:left",
    "hr": "page-break-after:always",
    "page": "page-break-before:always",
}
_POINTS_OF_FONT_SIZE = {"1": 8, "2": 10, "3": 12, "4": 14, "5": 18, "6": 24, "-1": 10, "-2": 8}
_POINTS_PER_UNIT = {"pt": 1.0, "px": 0.75, "in": 72.0, "em": 10.0, "%": 0.1}
_LENGTH = re.compile(r"(-?\d{0,6}\.?\d{1,9})(pt|px|in|em|%)")
_BOLD = re.compile(r"\b(?:bold|bolder|[6-9]00)\b(?![.%])")
_BLACK = frozenset(("#000000", "#000", "black", "rgb(0,0,0)", "windowtext", "auto"))
_NEW_PAGE = frozenset(("always", "page"))


@dataclass(frozen=True, slots=True)
class Style:
    changes: tuple[tuple[str, Any], ...]
    """The fields of `Look` that it sets."""
    is_block: bool
    is_hidden: bool
    is_raised: bool
    is_spaced: bool
    """Padding stands in for a space before it, as after a bullet."""
    is_boxed: bool
    """It has a width of its own, so a space follows it too."""
    breaks_before: bool
    breaks_after: bool
    indent: float
    """How far it moves the start of its first line, in points."""

    def applied_to(self, look: Look) -> Look:
        return _changed(look, self.changes)


@lru_cache(maxsize=4096)
def _changed(look: Look, changes: tuple[tuple[str, Any], ...]) -> Look:
    return look._replace(**dict(changes))


def with_older_attributes(tag: str, css: str, attributes: Mapping[str, str]) -> str:
    """The style with the `align` or `size` of older HTML put in, where it can be overruled."""
    if tag == "font" and (points := _POINTS_OF_FONT_SIZE.get(attributes.get("size", ""))):
        return f"font-size:{points}pt;{css}"
    if tag != "table" and (alignment := attributes.get("align")):
        return f"text-align:{alignment};{css}"
    return css


@lru_cache(maxsize=8192)
def style_of(tag: str, css: str) -> Style:
    rules = _rules(f"{_STYLE_OF_TAG.get(tag, '')};{css}")
    get = rules.get
    display = get("display", "")
    is_block = display == "block" or bool(_BLOCK_TAG.fullmatch(tag) and "inline" not in display)
    return Style(
        changes=tuple(_changes(rules).items()),
        is_block=is_block,
        is_hidden=display == "none",
        is_raised=get("vertical-align") == "super" or _points(get("top")) < -1,
        is_spaced=not is_block
        and (
            display.startswith("inline-") or _points(get("padding-left") or get("margin-left")) > 1
        ),
        is_boxed=display.startswith("inline-"),
        breaks_before=(get("page-break-before") or get("break-before")) in _NEW_PAGE,
        breaks_after=(get("page-break-after") or get("break-after")) in _NEW_PAGE,
        indent=_left(rules, "padding") + _left(rules, "margin") + _points(get("text-indent")),
    )


def _left(rules: dict[str, str], box: str) -> float:
    """The left side of a padding or a margin, alone or in its shorthand of one to four sides."""
    sides = rules.get(box, "").split()
    in_shorthand = sides[3] if len(sides) > 3 else sides[:2][-1] if sides else ""
    return _points(rules.get(f"{box}-left", in_shorthand))


def _rules(css: str) -> dict[str, str]:
    pairs = (rule.partition(":") for rule in css.lower().split(";"))
    return {name.strip(): value.strip() for name, _, value in pairs}


def _changes(rules: dict[str, str]) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    font = rules.get("font")
    if weight := rules.get("font-weight", font):
        changes["bold"] = bool(_BOLD.search(weight))
    if slant := rules.get("font-style", font):
        changes["italic"] = "italic" in slant
    if "underline" in rules.get("text-decoration", ""):
        changes["underlined"] = True
    if size := _points(rules.get("font-size", font)):
        changes["size"] = round(size * 2) / 2
    if colour := rules.get("color"):
        changes["colour"] = "" if colour.replace(" ", "") in _BLACK else colour
    if alignment := rules.get("text-align"):
        changes["centred"] = alignment == "center"
    return changes


def _points(length: str | None) -> float:
    match = length and _LENGTH.search(length)
    return float(match[1]) * _POINTS_PER_UNIT[match[2]] if match else 0.0
