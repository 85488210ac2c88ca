import pytest

from tests.checking import acme
from tieout.checking import discrepancies
from tieout.parsing import parse


def raised(*sentences):
    found = discrepancies(parse(acme.annual_report(*sentences)))
    return [(each.figure.text, each.figure.correction) for each in found]


@pytest.mark.parametrize(
    ("sentence", "written", "right"),
    [
        ("Net sales were $8,240 million in fiscal 2024.", "$8,240 million", "$8,420 million"),
        ("Net income was $1,105 billion in fiscal 2024.", "$1,105 billion", "$1,105 million"),
        ("Net sales increased 16% to $8.42 billion in fiscal 2024.", "16%", "12%"),
        ("Research and development rose 2.3% to $640 million.", "2.3%", "down 2.3%"),
    ],
)
def test_a_slip_in_the_mdna_is_raised(sentence, written, right):
    assert raised(sentence) == [(written, right)]


@pytest.mark.parametrize(
    "sentence",
    [
        *acme.RESULTS,
        "Net income was $1,105 million, or $4.42 per diluted share, compared with $790 million, or"
        " $3.11 per diluted share, a year earlier.",
        "Net sales for fiscal 2024 and 2023 were $8,420 million and $7,510 million, respectively,"
        " an increase of $910 million, or 12%.",
        "Adjusted net income was $1,130 million in fiscal 2024.",
        "Capital expenditures, including payments on finance leases, were $441 million.",
        "We generated $8.4 billion in revenue, a 12% growth rate from fiscal 2023, when we"
        " generated $7.5 billion in revenue.",
        "Net sales were $6,230 million in fiscal 2024.",
    ],
)
def test_another_measure_period_or_segment_is_not(sentence):
    assert raised(sentence) == []
