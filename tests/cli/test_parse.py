import json
import subprocess
import sys

import pytest

from tests.support.documents import document, fact, heading, item, table

FILING = document(
    "10-K",
    item("1A", "Risk Factors", heading("Supply"), "Steel may run short."),
    item(
        "2",
        "Properties",
        table(
            ["", "2024"],
            ["Plants", fact("ex:Plants", "1.5", "2024-12-31", member="ex:Axis=ex:Ohio")],
        ),
    ),
    item("11", "Executive Compensation", "See our proxy statement."),
)


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "annual report.htm"
    path.write_bytes(FILING)
    return path


def test_json_has_the_cover_the_items_and_exact_amounts(tieout, file):
    read = json.loads(tieout("parse", file, "--json").stdout)
    assert (read["form"], read["company"]) == ("10-K", "Example Corp")
    assert (read["period_end"], read["warnings"]) == ("2024-12-31", [])
    assert [(s["item"], s["status"]) for s in read["sections"]] == [
        ("1A", "found"),
        ("2", "found"),
        ("11", "pointer"),
    ]
    assert read["sections"][0]["text"] == "Supply\nSteel may run short."
    assert read["facts"] == [
        {
            "concept": "ex:Plants",
            "value": "1500000",
            "unit": "USD",
            "start": None,
            "end": "2024-12-31",
            "dimensions": {"ex:Axis": "ex:Ohio"},
        }
    ]


def test_the_outline_says_why_an_item_is_not_found(tieout, file):
    printed = tieout("parse", file).stdout
    assert "Example Corp, 10-K for 2024-12-31" in printed
    assert "It refers to the proxy statement" in printed


def test_one_item_is_printed_with_its_headings(tieout, file):
    printed = tieout("parse", file, "--item", "item 1a").stdout
    assert printed == "## Supply\n\nSteel may run short.\n"


def test_an_item_that_is_not_there_is_answered_with_those_that_are(tieout, file):
    done = tieout("parse", file, "--item", "7")
    assert done.returncode == 1
    assert "has no Item 7. Its Items: 1A, 2, 11." in done.stderr


def test_bad_files_are_named_and_the_others_are_still_read(tieout, file, tmp_path):
    (tmp_path / "print.htm").write_bytes(b"%PDF-1.7")
    done = tieout("parse", tmp_path / "print.htm", tmp_path / "gone.htm", file, "--json")
    assert done.returncode == 1
    assert "print.htm: It is a PDF." in done.stderr
    assert "gone.htm: No such file" in done.stderr
    assert json.loads(done.stdout)["form"] == "10-K"


def modules_loaded_by(*arguments):
    script = (
        "import atexit, sys; from tieout.cli import main\n"
        "atexit.register(lambda: print(*sys.modules, file=sys.stderr)); main()"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments], capture_output=True, text=True, check=True
    )
    return set(done.stderr.split())


def test_parsing_loads_no_database_driver_or_web_framework(file):
    loaded = modules_loaded_by("parse", file, "--json")
    assert "lxml" in loaded
    assert not loaded & {"psycopg", "sqlalchemy", "fastapi", "numpy", "rich", "tieout.queries"}


def test_the_other_commands_on_plain_files_load_no_database_driver(file):
    loaded = modules_loaded_by("diff", file, file, "--json")
    loaded |= modules_loaded_by("check", "--mdna", "--against", file, "--json")
    assert {"tieout.queries.shapes.changes", "tieout.queries.shapes.checking"} <= loaded
    assert not loaded & {"psycopg", "sqlalchemy", "fastapi"}
