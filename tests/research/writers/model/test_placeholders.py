from datetime import date
from decimal import Decimal

import pytest

from tieout.core.amounts.formatting import in_words
from tieout.core.amounts.models import Amount, Unit
from tieout.core.figures import ScopePart
from tieout.core.periods.models import Period
from tieout.research.facts.models import FactSheet, SheetFact
from tieout.research.facts.wording import TiedFigure
from tieout.research.writers.model.placeholders import filled, restored


def fact(measure, metric, now, then, part=None):
    def of(value, year, **more):
        is_rate = abs(value) < 1
        amount = (
            Amount(Decimal(str(value)), Unit.PERCENT)
            if is_rate
            else Amount(Decimal(value) * 10**6, Unit.MONEY, "USD")
        )
        return SheetFact(
            measure=measure,
            metric=metric,
            part=part and ScopePart(part),
            period=Period(year, "Q2", date(year, 4, 1), date(year, 6, 30)),
            amount=amount,
            figure=TiedFigure(in_words(amount), "A tagged fact", ()),
            **more,
        )

    return of(now, 2025, year_ago=of(then, 2024))


SHEET = FactSheet(
    (
        fact("revenue", "revenue", 120, 100),
        fact("gross margin", "gross_margin", 0.4, 0.45),
        fact("revenue", "revenue", 30, 40, "Marine Pumps"),
        fact("operating income", "operating_income", -5, -2, "Marine Pumps"),
        fact("net income", "net_income", 12, 10),
        fact("medical care ratio", None, 0.89, 0.85),
        fact("income tax", "income_tax", -3, 2),
    )
)


def fill(text):
    return filled(text, SHEET, "Acme Widgets")


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("Revenue was {F1}, {F1.change}, on demand.", "Revenue was $120.0 million, up 20.0%, on"),
        ("Acme's sales rose {F1.change} to {F1} in Q2 fiscal 2025.", "rose 20.0% to $120.0"),
        ("Demand for valves lifted quarterly revenue to {F1}.", "to $120.0 million"),
        ("Revenue was {F1}, {F1.change} from the second quarter of 2024.", "up 20.0% from"),
        ("Revenue rose year over year to {F1}, driven by Marine Pumps.", "$120.0 million"),
        ("Gross margin fell to {F2}, {F2.change}.", "40.0%, against 45.0% a year earlier"),
        (
            "Marine Pumps had {F3} of revenue and an operating loss of {F4}.",
            "an operating loss of $5",
        ),
        ("Marine Pumps operating income was {F4}.", "Pumps operating loss was $5.00 million"),
        ("In the Marine Pumps segment, revenue fell to {F3}.", "$30.0 million"),
        ("Marine Pumps revenue was {F3}, and total revenue was {F1}.", "$120.0 million"),
        ("Revenue was {F1} on orders from Norway, and net income was {F5}.", "$12.0 million"),
        ("Demand in Norway was strong and net income was {F5}.", "$12.0 million"),
        ("The medical care ratio rose to {F6}.", "89.0%"),
        ("Income tax was {F7}.", "was a benefit of $3.00 million"),
    ],
)
def test_code_prints_the_figure_and_ticks_it(text, printed):
    claim = fill(text)

    assert printed in claim.text
    assert len(claim.ticks) == text.count("{")


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Net income was {F1}.", 'Call it "revenue"'),
        ("The total came to {F1}.", "revenue"),
        ("Marine Pumps revenue was {F1}.", 'not "Marine"'),
        ("Revenue was {F1} in Europe.", 'not "Europe"'),
        ("Subscription revenue was {F1}.", 'not "Subscription"'),
        ("Revenue was {F3}.", 'Say "Marine Pumps revenue"'),
        ("Marine Pumps revenue was {F3}, and net income was {F5}.", 'Say "total net income"'),
        ("Revenue was {F1} and net income was {F1.change}.", 'Call it "revenue"'),
        ("Revenue was {F1} in Q1 fiscal 2025.", "that period"),
        ("In fiscal 2025, revenue was {F1}.", "that period"),
        ("Revenue for the first six months was {F1}.", "that period"),
        ("Full-year revenue was {F1}.", "that period"),
        ("Revenue was {F1} a year earlier.", "that period"),
        ("Revenue was {F1}, {F1.change} sequentially.", "a year earlier"),
        ("Revenue fell to {F1}.", "It is up 20.0%"),
        ("Revenue fell {F1.change}.", "It is up 20.0%"),
        ("Revenue rose by {F1}.", "{F1.change}"),
        ("Revenue rose from {F1}.", "{F1.change}"),
        ("Gross margin fell {F2.change}.", "after a comma"),
        ("Revenue is expected to be {F1}.", "not a forecast"),
        ("Adjusted net income was {F5}.", 'Call it "net income"'),
        ("The net loss was {F5}.", "not a loss"),
        ("Revenue was {F9}.", "There is no {F9}"),
        ("Revenue was {F1.value}.", "exactly as"),
    ],
)
def test_words_that_describe_another_figure_are_refused(text, fault):
    assert fault in fill(text).reasons[0]


def test_a_claim_that_names_no_period_is_given_that_of_its_fact():
    assert fill("Revenue was {F1}.").period == "Q2 fiscal 2025"
    assert fill("Revenue was {F1} in Q2 fiscal 2025.").period == ""


def test_a_figure_typed_from_the_sheet_is_taken_as_its_placeholder():
    typed = "Revenue rose 20.0% to $120.0 million, or 120.0% of plan."

    assert (
        restored(typed, ["F1"], SHEET, "") == "Revenue rose {F1.change} to {F1}, or 120.0% of plan."
    )
