import pytest

from tieout.text import sentences
from tieout.text.fidelity import Retelling

MARGIN = (
    "Gross margin decreased primarily due to higher freight costs, partially offset by price "
    "increases in some markets."
)
MOVE = "We moved casting from Ohio to Mexico during the second quarter."
CHANNELS = "We sell pumps mostly through dealers, and valves through our website."
SUPPLY = "Norvik supplies castings to Larkmoor under a contract."
CREDIT = "We have agreements with banks who extend credit to customers."
ORDERS = "We cancelled orders for castings in the spring."
SALE = "We are working with Norvik to complete the sale of the foundry."
HEDGING = "Our contracts are economic hedges. We do not apply hedge accounting to them."
PARTS = "Pump sales increased, but valve sales decreased."
SEGMENTS = "Our segments are Europe, Japan and Rest of Asia."
GOODWILL = "Goodwill is tested, and may not be recoverable."
PLANTS = "Our Ohio plant makes pumps and is leased. Our Texas plant makes valves and is owned."


def doubt(claim, source):
    return Retelling(claim, sentences.split(source), "Acme", "Acme".__eq__).doubt()


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("Gross margin fell mainly because of higher freight costs.", MARGIN),
        ("Higher freight costs drove gross margin down, despite price increases.", MARGIN),
        ("In the second quarter, Acme moved casting from Ohio to Mexico.", MOVE),
        ("Acme moved casting to Mexico.", MOVE),
        ("Acme sells pumps mainly through dealers.", CHANNELS),
        ("Under a contract, Norvik supplies castings to Larkmoor.", SUPPLY),
        ("Banks extend credit to Acme's customers.", CREDIT),
        ("Acme has cancelled orders for castings.", ORDERS),
        ("Acme plans to complete the sale of the foundry.", SALE),
        ("Acme does not apply hedge accounting to its contracts.", HEDGING),
        ("Pump sales rose while valve sales fell.", PARTS),
        ("Acme's Texas plant makes valves.", PLANTS),
        ("Acme's segments are Europe, Japan and Rest of Asia.", SEGMENTS),
    ],
)
def test_a_summary_that_uses_the_words_as_the_source_does_is_not_doubted(claim, source):
    assert doubt(claim, source) is None


@pytest.mark.parametrize(
    ("claim", "source", "cause"),
    [
        ("Acme handed its foundry work to a vendor in Mexico.", MOVE, "not its source's"),
        ("Acme moved casting from Mexico to Ohio.", MOVE, "swapped"),
        ("Larkmoor supplies castings to Norvik.", SUPPLY, "swapped"),
        (
            "Acme sells valves mostly through dealers, and pumps on its website.",
            CHANNELS,
            "swapped",
        ),
        ("Acme extends credit to customers.", CREDIT, "another's part"),
        ("Customers cancelled orders for castings.", ORDERS, "another's part"),
        ("Acme completed the sale of the foundry.", SALE, "as a fact"),
        ("Acme expects to move casting to Mexico.", MOVE, "as a plan"),
        ("Acme uses hedge accounting for its contracts.", HEDGING, "affirms"),
        ("Acme never cancelled orders for castings.", ORDERS, "denies"),
        ("Gross margin fell due to freight costs and price increases.", MARGIN, "offset"),
        ("Valve sales rose while pump sales fell.", PARTS, '"rose"'),
        ("Acme always sells pumps through dealers.", CHANNELS, '"always"'),
        ("Acme raised prices in all markets.", "We raised prices in two markets.", '"all"'),
        ("Acme moved casting to Mexico in the third quarter.", MOVE, '"third"'),
        ("Norvik supplies motors to Larkmoor under a contract.", SUPPLY, "of its own"),
        ("Acme's Ohio plant makes valves.", PLANTS, "two sentences"),
        ("Hose margin decreased due to higher freight costs.", MARGIN, '"Hose margin"'),
        ("Acme's segments are Europe and Rest of Asia.", SEGMENTS, "out of a list"),
        ("Assets were not recoverable.", "Certain assets were not recoverable.", "says of some"),
        ("Acme would owe more tax.", "If we moved the cash, we would owe more tax.", "condition"),
        ("Tariffs will raise steel prices.", "Tariffs may raise steel prices.", "as a fact"),
        ("Goodwill is not tested, and may not be recoverable.", GOODWILL, "denies"),
    ],
)
def test_a_summary_that_uses_them_otherwise_is_doubted(claim, source, cause):
    assert cause in doubt(claim, source)
