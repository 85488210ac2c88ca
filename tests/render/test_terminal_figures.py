from io import StringIO

from rich.console import Console

from tieout.render.terminal.figures import FigureRow, print_figures

ROWS = [
    FigureRow("Results"),
    FigureRow("Sales", ["8,420", "(7,510)", "1,234,567,890d"]),
    FigureRow("Margin", ["13.5%", "–", "2.1x"], level=1),
    FigureRow("Balances"),
    FigureRow("Cash", ["640d", "", ""]),
]


def printed(width):
    out = Console(file=StringIO(), width=width)
    print_figures(out, ["FY24", "FY23", "FY22"], ROWS)
    return [line.rstrip() for line in out.file.getvalue().splitlines() if "─" not in line]


def test_digits_line_up_whatever_follows_them():
    sales, margin, _, cash = printed(100)[2:]
    assert sales.index("8,420") + 5 == margin.index("%") == cash.index("640") + 3
    assert sales.index(")") == margin.index("–") + 1


def test_columns_that_do_not_fit_follow_with_only_the_rows_that_they_fill():
    lines = printed(60)
    further = [line.split() for line in lines[lines.index("") + 1 :]]
    assert further == [["FY22"], ["Results"], ["Sales", "1,234,567,890d"], ["Margin", "2.1x"]]
