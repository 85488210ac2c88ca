from collections import Counter
from datetime import date
from decimal import Decimal

from tieout.queries.service import Queries
from tieout.queries.shapes.financials import SplitJson


def test_no_subject_hides_a_query_of_another():
    names = Counter(name for base in Queries.__mro__ for name in vars(base))

    assert [name for name, count in names.items() if count > 1 and "__" not in name] == []


def test_an_amount_is_never_written_with_an_exponent():
    split = SplitJson(ratio=Decimal("1E+1"), first_filed=date(2024, 8, 28))

    assert split.model_dump_json() == '{"ratio":"10","first_filed":"2024-08-28"}'
