import re
import shlex
import tomllib

import pytest

from scripts import reference
from tieout.pipeline import registry
from tieout.runtime.settings.general import Environment
from tieout.runtime.settings.groups import GROUPS
from tieout.web import prometheus

ROOT = reference.DOCS.parent
PAGES = [ROOT / "README.md", *sorted(reference.DOCS.rglob("*.md"))]


def test_the_generated_pages_are_current():
    stale = [file.name for file, text in reference.pages().items() if file.read_text() != text]
    assert stale == [], "Run `make docs`."


def test_every_group_of_settings_is_in_the_manual():
    list(reference.commands())  # imports all of the program
    assert set(GROUPS.values()) == set(Environment.__subclasses__())


def test_each_commands_example_uses_it_with_options_that_it_has():
    for _, name, command in reference.commands():
        assert f"tieout {name}" in command.epilog
        used = {word for word in shlex.split(command.epilog) if word.startswith("--")}
        assert used <= _options(command), name


def test_the_manual_shows_only_commands_and_options_that_exist():
    known = {name: _options(command) for _, name, command in reference.commands()}
    groups = {name.split()[0] for name in known if " " in name}
    shown = [line for page in PAGES for line in _command_lines(page)]
    assert len(shown) > 100
    for line in shown:
        words = re.findall(r"[\w-]+", line)
        name = " ".join(words[:2]) if words[0] in groups else words[0]
        assert name in known, line
        assert set(re.findall(r"(?<= )--[a-z-]+", line)) <= known[name], line


def test_the_manual_shows_what_each_command_prints():
    only_log_or_serve = {"serve", "orchestrator", "mcp"}
    manual = "".join(page.read_text() for page in PAGES)
    unshown = {name for _, name, _ in reference.commands() if f"\n$ tieout {name}" not in manual}
    assert unshown == only_log_or_serve


def _options(command):
    return {o for each in command.params for o in (*each.opts, *each.secondary_opts)}


def _command_lines(page):
    """What follows `tieout` in a code span or a block of commands, without its comment."""
    text = page.read_text().replace("\\\n", "")
    return re.findall(r"(?m)(?:^|^\$ |`)tieout ([a-z][^`#&\n]*)", text)


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)(?:#([^)]+))?\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page for page in PAGES[1:] if f"({page.relative_to(ROOT)})" not in readme] == []


def test_the_architecture_lists_the_packages_in_their_import_order():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    layers = project["tool"]["importlinter"]["contracts"][0]["layers"]
    page = (reference.DOCS / "contributors" / "architecture.md").read_text()
    table = page.split("| Package | Owns |")[1].split("\n\n")[0]
    rows = [re.findall(r"\w+", cell) for cell in re.findall(r"(?m)^\| (`.+?) \|", table)]
    assert rows == [layer.split(" | ") for layer in layers]


def test_the_manuals_sql_runs(conn):
    blocks = [
        sql for page in PAGES for sql in re.findall(r"(?s)```sql\n(.*?)```", page.read_text())
    ]
    queries = [sql for sql in blocks if re.match(r"(--.*\n)*SELECT", sql)]
    assert len(queries) >= 4
    for query in queries:
        assert conn.execute(query).description


def test_the_manual_lists_every_type_of_job_and_every_metric(conn):
    queue_page, monitoring = (
        (reference.DOCS / "operators" / n).read_text() for n in ("queue.md", "monitoring.md")
    )
    names = re.findall(r"# TYPE (\w+)", prometheus.exposition(conn).decode())
    assert [kind for kind in registry.JOB_TYPES if f"| `{kind}` |" not in queue_page] == []
    assert sorted(re.findall(r"\| `(tieout_\w+)`", monitoring)) == sorted(names)
