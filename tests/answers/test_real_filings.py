from decimal import Decimal

import pytest

from tests.support.corpus import needs_corpus, real_document
from tests.support.stored import ACME, store_filing
from tieout.answers.figures.books import Books
from tieout.answers.figuring import Figuring
from tieout.parsing import parse

pytestmark = [needs_corpus, pytest.mark.slow]

ROUNDING = Decimal("0.000001")


@pytest.mark.parametrize(
    "name", ["csco-20240727.htm", "unh-20241231.htm", "ko-20241231.htm", "hd-20250202.htm"]
)
def test_every_value_of_the_statements_is_answered_under_its_label(db, name):
    db.run(store_filing, parse(real_document(name)), ACME)
    books = Books(db, ACME)
    asked = {f"{v.metric.label} in {v.period.label}": v.amount for v in books.statements.values}

    given = {question: Figuring(question, books, db).answer().value for question in asked}

    assert len(asked) > 100
    assert {q: v for q, v in given.items() if v is None or abs(v - asked[q]) > ROUNDING} == {}
