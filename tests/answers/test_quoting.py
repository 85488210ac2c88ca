"""When a passage plainly answers."""

import pytest

from tieout.answers.quoting import Quotation, plainly_answers
from tieout.research.models import Citation

WHY = "Why did sales rise?"


@pytest.mark.parametrize(
    ("question", "passage", "is_plain"),
    [
        (WHY, "Total revenue increased 4%, due to higher prices.", True),
        (WHY, "Pump revenue increased 4%, due to higher prices.", False),
        (WHY, "Revenue for Asia increased 4%. The increase in revenue was due to prices.", False),
        (WHY, "Revenue decreased 4%, due to lower prices.", False),
        (WHY, "Revenue may increase, due to higher prices.", False),
        (WHY, "Revenue rose 4%. The increase was due to prices.", True),
        (WHY, "Revenue rose 4%. Costs rose 9%. The increase was due to wages.", False),
        (WHY, "Revenue rose, and wages grew. This growth was due to hiring.", False),
        (WHY, "Revenue was $9 million. The increase of 4% was due to prices.", True),
        (WHY, "The year over year increase in revenue was driven by prices.", True),
        (WHY, "The year over year increase in pump revenue was driven by prices.", False),
        (WHY, "Revenue increased as the new plant opened.", True),
        (WHY, "Revenue increased in regions such as the Alps.", False),
        (WHY, "Revenue was higher than planned, due to prices.", False),
        (WHY, "Revenue was higher than a year ago, due to prices.", True),
        (WHY, "Revenue of $4.1 million rose, due to prices.", True),
        ("What's behind the rise in sales?", "Revenue rose, due to prices.", True),
        ("Sales fell a lot. What happened?", "Revenue declined, due to floods.", True),
        ("Sales fell a lot. What happened?", "Revenue rose, due to prices.", False),
        ("What drove pump growth?", "Pump sales increased, due to prices.", True),
        ("What drove pump growth?", "Pump gross margin increased, due to prices.", False),
        ("What drove pump prices?", "Pump sales increased, due to higher prices.", False),
        ("What drove pump prices?", "Pump prices increased, due to demand.", True),
        ("What happened with the plant?", "The plant shut, due to floods.", False),
        ("Why did sales rise sequentially?", "Revenue rose sequentially, due to prices.", True),
        ("Why did sales rise sequentially?", "Revenue rose, due to prices.", False),
        ("Why did sales rise y/y?", "Revenue rose sequentially, due to prices.", False),
        ("Why did sales rise q/q?", "Sales rose y/y and fell q/q, due to prices.", False),
        ("Why did sales rise in Q2?", "Revenue rose in the first half, due to prices.", False),
        ("How many plants are there?", "We operate 14 plants.", True),
        ("How many plants are there?", "Floods closed 2 plants.", False),
        ("How much was the fine?", "The fine was $4 million.", True),
        ("How much was the fine?", "A fine of $4 million was cut by $1 million.", False),
        ("What is the tariff policy?", "Tariff policy is changing.", False),
    ],
)
def test_only_a_statement_of_the_very_thing_is_an_answer(question, passage, is_plain):
    cited = (Citation("", 0, 0, passage),)
    quotation = Quotation(citations=cited, filing=None, columns="", heading="", closeness=1)

    assert plainly_answers(question, quotation) is is_plain
