"""Joins runs of differently set text into one line, and notes an opening that stands out."""

import re

from tieout.parsing.layout.lines import Line, Look, clean

_WORD = re.compile(r"[^\W_]")

Run = tuple[int, Look]
"""The piece of a line's text at which a look starts, and that look."""


def line_of(text: str, pieces: list[str], runs: list[Run], page: int) -> Line:
    """`text` is the pieces, joined and cleaned."""
    ends = [*(start for start, _ in runs[1:]), len(pieces)]
    texts = ["".join(pieces[start:end]) for (start, _), end in zip(runs, ends, strict=True)]
    looks = [look for _, look in runs]
    # Punctuation and spaces are often set apart from the words around them, to no purpose.
    worded = [i for i, piece in enumerate(texts) if _WORD.search(piece)] or [0]
    first = looks[worded[0]]
    change = next((i for i in worded if _is_plainer(looks[i], first)), None)
    if change is None:
        return Line(text, first, page)
    rest = looks[max(range(change, len(runs)), key=lambda i: len(texts[i]))]
    if not _is_plainer(rest, first):
        return Line(text, first, page)
    return Line(text, rest, page, lead=len(clean("".join(texts[:change]))), lead_look=first)


def _is_plainer(look: Look, first: Look) -> bool:
    if first.bold:
        return not look.bold
    if first.emphasised:
        return not look.emphasised
    return bool(first.colour) and not look.colour
