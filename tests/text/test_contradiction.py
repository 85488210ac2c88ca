import pytest

from tieout.text import sentences
from tieout.text.contradiction import Paraphrase

MARGIN = (
    "Gross margin decreased primarily due to higher freight costs and unfavorable product mix, "
    "partially offset by price increases."
)
PARTS = (
    "Pumps revenue increased due to orders from shipyards. "
    "Valves revenue increased due to the launch of a brass range."
)
BOTH_WAYS = "Backlog decreased from a year ago as orders slowed. Backlog increased sequentially."
TARIFFS = "If tariffs on steel are extended, our suppliers may raise prices and delay deliveries."
HAPPENED = "Storms have disrupted, and may again disrupt, production at our Ohio foundry."
PLAN = "We expect to complete the sale of the foundry in the spring."
SUIT = "Norvik filed a lawsuit against the Company, alleging that we copied its valve design."
DENIAL = "We have not drawn on the credit facility, and we believe that our cash is sufficient."
COVENANTS = "We were in compliance with all covenants under the credit facility."
RULING = "The court granted our motion to dismiss the complaint."
DEMAND = "Strong demand from shipyards drove an increase in overtime pay."
CONTROLS = "Our controls were not effective, because they did not prevent errors in inventory."


def fault(claim, source):
    return Paraphrase(claim, sentences.split(source), is_filer="Acme".__eq__).contradiction()


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("Dearer freight and a worse mix cut gross margin, despite higher prices.", MARGIN),
        ("Gross margin fell on higher freight costs.", MARGIN),
        ("Higher freight costs drove gross margin down, though price increases helped.", MARGIN),
        ("Shipyard orders lifted Pumps revenue.", PARTS),
        ("Pumps rose due to shipyards, and Valves rose due to a brass range.", PARTS),
        ("Backlog was lower than a year ago.", BOTH_WAYS),
        ("Backlog grew sequentially.", BOTH_WAYS),
        ("Acme warns of late deliveries from suppliers under steel tariffs.", TARIFFS),
        ("Longer steel tariffs are a risk to supplier prices.", TARIFFS),
        ("Storms disrupted production at the Ohio foundry.", HAPPENED),
        ("The foundry sale should be complete in the spring.", PLAN),
        ("Acme faces a lawsuit filed by Norvik, which claims that a valve was copied.", SUIT),
        ("Norvik filed suit against Acme.", SUIT),
        ("The credit facility is undrawn.", DENIAL),
        ("Acme has not drawn and was in compliance with all covenants.", DENIAL + " " + COVENANTS),
        ("Acme thinks that it has enough cash.", DENIAL),
        ("Acme met every covenant of its credit facility.", COVENANTS),
        ("Acme's motion to dismiss succeeded.", RULING),
        ("Overtime pay rose because of shipyard demand.", DEMAND),
        ("Acme's controls were ineffective.", CONTROLS),
    ],
)
def test_a_faithful_summary_passes(claim, source):
    assert fault(claim, source) is None


@pytest.mark.parametrize(
    ("claim", "source", "cause"),
    [
        ("Gross margin expanded on pricing.", MARGIN, '"expanded" where'),
        ("Gross margin fell due to lower freight costs.", MARGIN, '"lower" where'),
        ("Gross margin fell even with a favorable product mix.", MARGIN, '"favorable" where'),
        ("Gross margin fell mainly because of price increases.", MARGIN, "what offset it"),
        ("Gross margin fell despite higher freight costs.", MARGIN, "what offset it"),
        ("Gross margin fell because of wage inflation.", MARGIN, "another reason"),
        ("Pumps revenue rose thanks to a new brass range.", PARTS, "for something else"),
        ("Backlog rose from a year ago.", BOTH_WAYS, '"rose" where'),
        ("Suppliers have raised prices and delayed deliveries.", TARIFFS, "as a fact"),
        ("Acme completed the sale of the foundry.", PLAN, 'Keep its "expect"'),
        ("Acme copied Norvik's valve design.", SUIT, 'Keep its "alleging"'),
        ("Acme filed a lawsuit against Norvik.", SUIT, "two parties"),
        ("Acme filed the lawsuit.", SUIT, 'subject of "filed"'),
        ("Suppliers delayed deliveries, and Acme faces lawsuits.", TARIFFS, "as a fact"),
        ("Gross margin improved on pricing.", MARGIN, '"improved" where'),
        ("Acme has drawn on its credit facility.", DENIAL, "the opposite"),
        ("Acme believes that its cash is insufficient.", DENIAL, '"insufficient" where'),
        ("Acme was not in compliance with its covenants.", COVENANTS, 'Leave out "not"'),
        ("The court denied Acme's motion to dismiss.", RULING, '"denied" where'),
        ("Demand from shipyards was strong because of overtime pay.", DEMAND, "and the effect"),
        ("Acme's controls were effective.", CONTROLS, "the opposite"),
        ("Acme's controls prevented errors in inventory.", CONTROLS, "the opposite"),
    ],
)
def test_a_contradiction_is_named_with_what_to_do(claim, source, cause):
    assert cause in fault(claim, source)
