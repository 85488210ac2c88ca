"""Joins runs of differently set text into one line, and notes an opening that stands out."""

from tieout.parsing.lines import Line, Look, clean

Run = tuple[str, Look]


def line_of(runs: list[Run], page: int) -> Line | None:
    if len(runs) == 1:
        text = clean(runs[0][0])
        return Line(text, runs[0][1], page) if text else None
    text = clean("".join([piece for piece, _ in runs]))
    if not text:
        return None
    # Punctuation and spaces are often set apart from the words around them, to no purpose.
    worded = [i for i, (piece, _) in enumerate(runs) if any(map(str.isalnum, piece))] or [0]
    first = runs[worded[0]][1]
    change = next((i for i in worded if _is_plainer(runs[i][1], first)), None)
    if change is None:
        return Line(text, first, page)
    lead = clean("".join([piece for piece, _ in runs[:change]]))
    _, rest = max(runs[change:], key=lambda run: len(run[0]))
    if not _is_plainer(rest, first):
        return Line(text, first, page)
    return Line(text, rest, page, lead=len(lead), lead_look=first)


def _is_plainer(look: Look, first: Look) -> bool:
    if first.bold:
        return not look.bold
    if first.emphasised:
        return not look.emphasised
    return bool(first.colour) and not look.colour
