from tests.support.documents import document, item, table
from tieout.parsing import parse
from tieout.web.views.filing_tables import LaidOutTable
from tieout.web.views.reading import laid_out


def spans(row):
    return [(cell.text, cell.span) for cell in row.cells]


def grids_of(*rows):
    parsed = parse(document("10-K", item("8", "Financial Statements", table(*rows))))
    grids = [piece for piece in laid_out(parsed.blocks) if isinstance(piece, LaidOutTable)]
    return [[spans(row) for row in grid.rows] for grid in grids]


def singles(*texts):
    return [(text, 1) for text in texts]


def test_a_figure_stays_under_its_header_when_the_row_has_empty_cells():
    [grid] = grids_of(
        ["", "2025", "2024", "2023"], ["Impairment", "", "", "7"], ["Sales", "30", "20", "10"]
    )
    assert grid == [
        singles("2025", "2024", "2023"),
        singles("", "", "7"),
        singles("30", "20", "10"),
    ]


def test_a_header_spans_the_columns_under_it():
    [grid] = grids_of(
        ["", ("Three Months Ended", 2), ("Nine Months Ended", 2)],
        ["", "2025", "2024", "2025", "2024"],
        ["Sales", "1", "2", "3", "4"],
    )
    assert grid[0] == [("Three Months Ended", 2), ("Nine Months Ended", 2)]
    assert grid[1] == singles("2025", "2024", "2025", "2024")


def test_a_repeated_header_is_told_apart_by_its_neighbours():
    [grid] = grids_of(
        ["", "2025", "Change", "2024", "Change", "2023"],
        ["Pumps", "30", "50%", "20", "100%", "10"],
        ["Valves", "", "", "6", "20%", "5"],
    )
    assert grid[2] == singles("", "", "6", "20%", "5")


def test_a_second_set_of_headers_starts_a_new_grid():
    first, second = grids_of(["", "2025"], ["Sales", "1"], ["", "2024"], ["Sales", "2"])
    assert (first, second) == ([singles("2025"), singles("1")], [singles("2024"), singles("2")])


def test_a_header_over_an_empty_column_is_not_lost():
    parsed = parse(document("10-K", table(["", "2025", "Pro forma"], ["Sales", "1", ""])))
    [grid] = (piece for piece in laid_out(parsed.blocks) if isinstance(piece, LaidOutTable))
    assert grid.rows[0].label == "Pro forma"
    assert spans(grid.rows[0])[-1] == ("2025", 1)
