"""Reads typewritten text into lines."""

import re

from tieout.parsing.lines import Line, Look, clean


def read(text: str) -> list[Line]:
    return [
        Line(words, Look(), number)
        for number, page in enumerate(re.split(r"<PAGE>|\f", text))
        for chunk in re.split(r"\n\s*\n", page)
        if (words := clean(chunk))
    ]
