import ast
import re
from datetime import date
from pathlib import Path

import pytest

import tieout
from tieout.core import forms
from tieout.core.forms import FORMS, Theme, form_spec, is_read, is_transition
from tieout.core.forms.spec import FormRole, FormSpec, ItemSpec, Lookback
from tieout.filings import scope
from tieout.filings.models import Filing
from tieout.parsing import parse
from tieout.parsing.filing import DATA_READERS
from tieout.parsing.items.readers import READERS

SOURCE = Path(tieout.__file__).parent
# The specs themselves, a typesetter of invented filings, and history that must not change.
MAY_NAME_FORMS = ("core/forms/", "demo/", "db/migrations/")
FORM_NAMES = {name for form in FORMS for name in form.names}
NAMES = FORM_NAMES | {exhibit.type for form in FORMS for exhibit in form.exhibits}
NUMBERS = {item.id for form in FORMS for item in form.items}


def forms_and_items_named_in(code):
    """Text for people may mention them. Code may not compare them, or look anything up by them."""
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.ImportFrom):
            yield from (alias.name for alias in node.names if alias.name.startswith("FORM_"))
        for text in _strings_used_by(node):
            # A bare "7" is an Item or a form only where the code around it speaks of those.
            is_item = text in NUMBERS and (not text.isdigit() or _speaks_of("item", node))
            is_form = text in NAMES and (not text.isdigit() or _speaks_of("form", node))
            if is_form or is_item:
                yield text


def _speaks_of(word, node):
    """In its names. The prose among a table's values may use any word."""
    names = (getattr(each, "id", None) or getattr(each, "attr", "") for each in ast.walk(node))
    return any(word in name.lower() for name in names)


def _strings_used_by(node):
    if isinstance(node, ast.Compare):
        parts = [node.left, *node.comparators]
    elif isinstance(node, ast.Dict):
        parts = node.keys
    elif isinstance(node, ast.Assign | ast.MatchValue):
        parts = [node.value]
    elif isinstance(node, ast.Call) and re.search(
        r"(section|item|form_spec|frozenset|startswith|get)$", ast.unparse(node.func)
    ):
        parts = node.args
    else:
        return []
    leaves = [leaf for part in parts for leaf in getattr(part, "elts", [part])]
    return [n.value for n in leaves if isinstance(n, ast.Constant) and isinstance(n.value, str)]


def test_no_feature_names_a_form_or_an_item():
    found = {}
    for path in SOURCE.rglob("*.py"):
        name = path.relative_to(SOURCE).as_posix()
        if not name.startswith(MAY_NAME_FORMS):
            found[name] = sorted(forms_and_items_named_in(path.read_text()))
    assert {name: named for name, named in found.items() if named} == {}, "Ask the FormSpec."


def test_no_template_or_query_tests_a_form():
    test = re.compile(rf"form\w* (?:[!=]?=|(?i:in)) [(\[]?['\"](?:{'|'.join(FORM_NAMES)})")
    paths = [*SOURCE.rglob("*.html"), *SOURCE.rglob("*.py")]
    features = [p for p in paths if not p.relative_to(SOURCE).as_posix().startswith(MAY_NAME_FORMS)]
    assert [path.name for path in features if test.search(path.read_text())] == []


@pytest.mark.parametrize(
    "code",
    [
        'filing.form == "10-Q"',
        'filing.form == "4"',
        'block.item in ("7", "3")',
        'RISKS = ("1A", "II-1A")',
        '{"2.02": earnings}',
        'parsed.section("7A")',
        "from tieout.core.forms.current import FORM_8K",
    ],
)
def test_the_lint_sees_each_way_of_naming_one(code):
    assert list(forms_and_items_named_in(code))


def test_variants_and_amendments_have_their_forms_spec():
    assert form_spec("10-k405/a").name == "10-K"
    assert is_transition("10-KT/A")
    assert not is_transition("10-K")
    assert not is_read("S-1")
    assert not form_spec("S-1").is_periodic


def test_one_number_has_another_theme_in_each_form():
    assert form_spec("10-K").item("7").theme is Theme.DISCUSSION
    assert form_spec("8-K").item("7").theme is Theme.EXHIBITS
    assert form_spec("10-Q").item("7").theme is Theme.OTHER


@pytest.mark.parametrize("form", FORMS, ids=lambda form: form.name)
def test_a_spec_agrees_with_itself(form):
    assert form.reader in READERS | DATA_READERS
    assert len({item.id for item in form.items}) == len(form.items)
    for item in form.items:
        if item.continues:
            assert form.updates.item(item.continues).title
            assert form.updates.item(item.continues).theme is item.theme


@pytest.fixture
def new_form(monkeypatch):
    def add(**fields):
        spec = FormSpec(title="Invented report", reader="periodic", **fields)
        monkeypatch.setitem(forms._BY_NAME, spec.name, spec)

    return add


def test_a_spec_alone_lets_a_form_be_parsed(new_form):
    items = (
        ItemSpec("1", "Hazards", "hazards", Theme.RISKS),
        ItemSpec("2", "The Firm", "thefirm", Theme.BUSINESS),
    )
    new_form(name="77-Z", role=FormRole.ANNUAL, lookback=Lookback.EACH_YEAR, items=items)
    parsed = parse(
        b"<p>FORM 77-Z</p><p><b>Item 1. Hazards</b></p><p>The river may flood.</p>"
        b"<p><b>Item 2. The Firm</b></p><p>We mill flour.</p>"
    )
    risks = form_spec(parsed.cover.form).item_about(Theme.RISKS)
    assert parsed.text_of(parsed.section(risks.id)) == "The river may flood."


def test_a_spec_alone_says_how_much_history_is_wanted(new_form):
    new_form(name="77-Z", role=FormRole.SUPPORTING, lookback=Lookback.FILED_IN_YEARS)
    years = (2021, 2022, 2023)
    annual = [Filing(1, f"k{y}", "10-K", date(y + 1, 2, 1), date(y, 12, 31)) for y in years]
    others = [Filing(1, f"z{y}", "77-Z", date(y + 1, 4, 1)) for y in years]
    covered = scope.covered([*annual, *others], years=2)
    assert [filing.accession for filing in covered] == ["k2022", "z2022", "k2023", "z2023"]
