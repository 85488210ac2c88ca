from dataclasses import make_dataclass
from datetime import date
from decimal import Decimal
from enum import StrEnum

import pytest

from tieout.core.fingerprint import fingerprint


def test_stored_fingerprints_still_hold():
    """These are in users' stores and links. Another would have research written again."""
    assert fingerprint(("1A", "supply chain"), 1, length=12) == "a032c2bb7a20"
    assert fingerprint(1, [{"model": "m", "temperature": 0.2}], [None], length=12) == "027afa844f59"


def test_names_of_classes_and_fields_do_not_count():
    def record(name, field):
        state = StrEnum(name, {field.upper(): "stored"})("stored")
        return make_dataclass(name, [field, "day"])(state, date(2025, 1, 31))

    assert fingerprint(record("Before", "state")) == fingerprint(record("After", "status"))


def test_values_count():
    values = [1, "1", None, Decimal("1.5"), date(2025, 1, 31), (1, 2), (2, 1), {"a": 1}, {"a": 2}]

    assert len(set(map(fingerprint, values))) == len(values)


def test_a_set_has_no_order():
    assert fingerprint(set("cab")) == fingerprint(["a", "b", "c"])


def test_what_has_no_lasting_spelling_is_refused():
    with pytest.raises(TypeError, match="object has no fingerprint"):
        fingerprint([object()])
