import ast
from collections import Counter
from pathlib import Path

import tieout

SOURCE = Path(tieout.__file__).parent


def test_a_public_class_name_has_one_meaning():
    names = Counter(
        node.name
        for file in SOURCE.rglob("*.py")
        for node in ast.parse(file.read_bytes()).body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    )

    assert [name for name, count in names.items() if count > 1] == []
