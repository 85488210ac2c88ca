"""The hits of a search."""

from rich.console import Console
from rich.padding import Padding
from rich.style import Style
from rich.text import Text

from tieout.core.forms import item_name
from tieout.render.terminal.text import inert, inert_lines, reading_width
from tieout.search.models import Hit


def print_hit(out: Console, number: int, hit: Hit) -> None:
    width = reading_width(out)
    title = f"{number:>2}. {hit.company.name}, {hit.filing.label}"
    # An excerpt may open with its own heading.
    above = hit.heading.removesuffix(hit.excerpt.partition("\n")[0]).removesuffix(" › ")
    place = " › ".join(filter(None, [hit.item and item_name(hit.item), above]))
    excerpt = inert_lines(hit.excerpt)
    for span in hit.marks:
        excerpt.stylize("bold yellow", *span)
    repeats = "; ".join(filing.label for filing in hit.also_in)
    link = hit.filing.sec_url if hit.filing.is_on_edgar else None
    out.print(inert(title, Style(bold=True, link=link)), width=width)
    lines = (inert(place, "cyan"), excerpt, inert(repeats and f"Also in: {repeats}", "dim"))
    out.print(
        Padding(Text("\n").join(filter(None, lines)), (0, 0, 1, 4), expand=False), width=width
    )
